"""Where a conversation's lines and windows lie on the clock of its take, or in a text run, of its script."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from wearbench.errors import InputError
from wearbench.pipeline.grading.windows import Span
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.by_time import spans_ms
from wearbench.replay.takes.take import Take
from wearbench.scenarios.script import Scenario

TAIL_S = 30.0
"""How long a script goes on after a last window, so that a model that speaks too long or too late is still heard."""


@dataclass(frozen=True)
class Timeline:
    lines: dict[str, Span]
    """By the ids of their units, in order."""
    windows: dict[str, tuple[Scenario, Span]]
    scenes: list[tuple[float, str]]
    """When each description comes into view."""
    has_own_clock: bool

    @classmethod
    def of(cls, scenario: Scenario, take: Take | None, alignment: Alignment | None) -> "Timeline":
        """A line with no time has that at which it was heard. If it was lost, it lies just after the step before."""
        known = (
            {line.cue: (start / 1000, end / 1000) for line, (start, end) in spans_ms(take, scenario).items()}
            if take
            else {}
        )
        lines, windows, scenes, latest_s = {}, {}, [], 0.0
        for unit in scenario.units_and_windows:
            line = unit.questions[0]
            turns = alignment.lines[line.cue].turns if alignment and line.cue in alignment.lines else ()
            written = line.span_s if take is None and line.span_s and math.isfinite(line.span_s[1]) else None
            heard = (turns[0].start_s, turns[-1].end_s) if turns else (latest_s, latest_s)
            if span := window_span(unit, take):
                windows[unit.id] = unit, span
            else:
                lines[unit.id] = span = known.get(line.cue) or written or heard
            scenes += [(span[0], line.scene)] if line.scene else []
            latest_s = span[1]
        return cls(lines, windows, scenes, has_own_clock=bool(take and not take.is_plain))

    @cached_property
    def starts_s(self) -> list[float]:
        return [start_s for start_s, _ in self.lines.values()]

    @property
    def end_s(self) -> float:
        """Where the script ends."""
        ends_s = [
            *(end_s for _, end_s in self.lines.values()),
            *(span[1] + TAIL_S for _, span in self.windows.values()),
        ]
        return max(ends_s, default=0)

    def scene_at(self, time_s: float) -> str | None:
        """A description stays until the next one comes, so it does not show where a window ends."""
        index = bisect_right(self.scenes, time_s, key=lambda scene: scene[0])
        return self.scenes[index - 1][1] if index else None


def window_span(unit: Scenario, take: Take | None) -> Span | None:
    """Where a window lies. A simulation has noted where it put it, and a take that was cued live holds none."""
    if not (unit.window_s and take) or take.is_plain:
        return unit.window_s
    span_ms = take.parts[0].lines_ms.get(unit.questions[0].cue)
    return (span_ms[0] / 1000, span_ms[1] / 1000) if span_ms else None


def check_is_timed(scenario: Scenario, take: Take | None) -> None:
    """Raise InputError unless the time of every line is known without listening."""
    known = spans_ms(take, scenario) if take else [line for line in scenario.lines if line.span_s]
    if untimed := next((line for line in scenario.lines if line not in known), None):
        raise InputError(
            f"In '{scenario.id}', {untimed.title} has no 'at', and --poll must know when each line is spoken. "
            "Add it, as [start, end], or replay the video without --realtime."
        )
