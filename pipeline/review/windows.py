"""Marking a window: the footage and the remarks to choose it by, and where it goes among the steps."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import Any

from wearbench.errors import InputError
from wearbench.pipeline.grading.accepting import expectation_of
from wearbench.pipeline.grading.checks import Evidence
from wearbench.pipeline.grading.windows import Span
from wearbench.pipeline.review.builds import Build
from wearbench.pipeline.runs.records import Remark
from wearbench.scenarios.forms.conversation import Conversation
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.steps import Step

BEFORE_REMARK_S, AFTER_REMARK_S = 2, 3
"""The window that a remark suggests. A remark comes after what it is about."""
NEAREST = 6


class WindowFootage:
    """One conversation on its script's clock. A simulated take has another, so its remarks are not offered."""

    def __init__(
        self, conversation: Conversation, scenarios: ScenarioSet, builds: Sequence[Build], video_s: float | None
    ) -> None:
        self.conversation = conversation
        own = [(build, one) for build in builds for one in build.watched(conversation.id, scenarios)]
        self._watched = [(build, one) for build, one in own if not one.has_own_clock]
        played_s = [one.end_s for _, one in self._watched if one.slot.media and one.is_whole]
        self.end_s = max(filter(None, [video_s, *played_s]), default=None)
        """None if there are no media to go by."""
        spans = ((name, step.span_s) for name, step in conversation.named_steps)
        self._spans = {name: span for name, span in spans if span and math.isfinite(span[0])}

    def shown(self) -> dict[str, Any]:
        windows = {name for name, step in self.conversation.named_steps if step.during}
        ends_s = [*(end_s + 30 for _, end_s in self._spans.values()), *(one.end_s for _, one in self._watched)]
        return {
            "end_s": self.end_s or max(ends_s, default=60),
            "steps": [{"name": name, "span": span, "is_window": name in windows} for name, span in self._spans.items()],
            "remarks_s": sorted({remark.time_s for _, remark, _ in self._remarks()}),
        }

    def remarks_near(self, time_s: float, moved: str | None) -> list[dict[str, Any]]:
        """The nearest remarks in their order, each with the window and the answer that it suggests."""
        nearest = sorted(self._remarks(), key=lambda one: abs(one[1].time_s - time_s))[:NEAREST]
        return [
            {
                "build": build,
                "time_s": remark.time_s,
                "text": remark.text,
                "repeats": repeats,
                "during": self._around(remark.time_s, moved),
                "answers": expectation_of(Evidence(Step(0), remark.text, None)).get("answer", []),
            }
            for build, remark, repeats in sorted(nearest, key=lambda one: one[1].time_s)
        ]

    def index_for(self, during: Span, moved: str | None) -> int:
        """Where a window goes among the other steps. Raises InputError if it cannot be at these times."""
        (start_s, end_s), window = during, f"A window from {during[0]:g} to {during[1]:g} s"
        if not 0 <= start_s < end_s:
            raise InputError(f"{window} holds no time. Give a start of 0 or more, and a later end.")
        if self.end_s is not None and end_s > math.ceil(10 * self.end_s) / 10:
            raise InputError(f"{window} goes past the recording's end at {self.end_s:.1f} s. End it sooner.")
        for name, (from_s, until_s) in self._others(moved).items():
            if start_s < until_s and from_s < end_s:
                raise InputError(
                    f"{window} overlaps the step '{name}' at {from_s:g} to {until_s:g} s. Keep it between two steps."
                )
        others = [name for name, _ in self.conversation.named_steps if name != moved]
        earlier = [name for name, (_, until_s) in self._others(moved).items() if until_s <= start_s]
        after = others.index(earlier[-1]) + 1 if earlier else 0
        if untimed := next((name for name in others[after:][:1] if self._has_no_time(name)), None):
            raise InputError(f"The step '{untimed}' has no 'at', so it may come before this window or after. Add it.")
        return after

    @property
    def free_name(self) -> str:
        taken = {name.casefold() for name, _ in self.conversation.named_steps}
        return next(name for number in count(1) if (name := f"window-{number}") not in taken)

    def _has_no_time(self, name: str) -> bool:
        return dict(self.conversation.named_steps)[name].span_s is None

    def _others(self, moved: str | None) -> dict[str, Span]:
        return {name: span for name, span in self._spans.items() if name != moved}

    def _around(self, time_s: float, moved: str | None) -> Span:
        others = self._others(moved).values()
        start_s = max([round(time_s - BEFORE_REMARK_S, 1), 0, *(end for _, end in others if end <= time_s)])
        ends_s = [round(time_s + AFTER_REMARK_S, 1), self.end_s, *(start for start, _ in others if start >= time_s)]
        return start_s, min(filter(None, ends_s))

    def _remarks(self) -> Iterator[tuple[str, Remark, int]]:
        """Each build's remarks, with how often in a row it made each."""
        found = {}
        for build, watched in self._watched:
            for text, (first, *rest) in groupby(watched.remarks, lambda remark: remark.text):
                found[build, first.time_s, text] = build.name, first, 1 + len(rest)
        return iter(found.values())
