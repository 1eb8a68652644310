"""What capture made of a take, set against the scenario that the take performs."""

from collections.abc import Mapping
from dataclasses import dataclass

from wearbench.capture.frames import FrameBuffer
from wearbench.capture.turn import Turn
from wearbench.capture.turn_builder import Capture
from wearbench.device.source import AudioBlock, Frame
from wearbench.replay.matching import HeardLine, match_lines
from wearbench.replay.takes import Clip, Take
from wearbench.scenarios.schema import Line, Scenario

OPENING_MS = 1000


@dataclass(frozen=True)
class Performance:
    lines: Mapping[Line, HeardLine]
    unscripted: tuple[Turn, ...]
    """Bystanders, noise and asides: all that was heard and matches no line."""
    opening: tuple[Frame, ...] = ()
    """What was in view before Turn 1, for a scenario that has such a scene."""


class Listener:
    """Runs takes through capture. A clip is captured once, however many takes and runs use it."""

    def __init__(self, capture: Capture, keep_all: bool = False) -> None:
        self.capture = capture
        self._keep_all = keep_all
        self._turns: dict[str, list[Turn]] = {}

    def hear(self, take: Take, scenario: Scenario) -> Performance:
        turns = [
            turn
            for turn in self._turns_of(take.clip)
            if turn.end_s * 1000 > take.start_ms and (take.stop_ms is None or turn.end_s * 1000 <= take.stop_ms)
        ]
        lines = match_lines(scenario, turns)
        scripted = [turn for heard in lines.values() for turn in heard.turns]
        unscripted = tuple(turn for turn in turns if turn not in scripted)
        if scenario.before is None:
            return Performance(lines, unscripted)
        end_ms = min([take.start_ms + OPENING_MS, *(int(turn.start_s * 1000) for turn in scripted)])
        return Performance(lines, unscripted, _frames_between(take.clip, take.start_ms, end_ms))

    def _turns_of(self, clip: Clip) -> list[Turn]:
        if clip.digest not in self._turns:
            if not self._keep_all:
                self._turns.clear()
            self._turns[clip.digest] = list(self.capture.open(clip.source, clip.profile).turns())
        return self._turns[clip.digest]


def _frames_between(clip: Clip, start_ms: int, end_ms: int) -> tuple[Frame, ...]:
    frames = FrameBuffer(clip.profile.rotation)
    samples = 0
    for event in clip.source.events():
        if isinstance(event, Frame):
            frames.add(event)
            frames.forget_before(start_ms)
        elif isinstance(event, AudioBlock):
            samples += len(event.samples)
            if samples * 1000 > end_ms * clip.source.audio_format.rate:
                break
    return frames.choose(start_ms, end_ms)
