"""What a session has been given, on its own clock."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from wearbench.pipeline.play.stream.attribution import SpeechSpan
from wearbench.pipeline.play.stream.spool import SpooledFrame


class Stretch(NamedTuple):
    """A part of a take that a session was played without a break."""

    start_s: float
    take_start_s: float
    length_s: float


@dataclass
class SessionInput:
    """What a session has been given, on its own clock."""

    speech: list[SpeechSpan] = field(default_factory=list)
    frames: list[SpooledFrame] = field(default_factory=list)
    sound_bytes_per_s: int = 0
    stretches: list[Stretch] = field(default_factory=list)
    _lines: list[SpeechSpan] = field(default_factory=list)

    def in_take(self, time_s: float) -> float:
        """The same moment on the take's clock, which stands still while the take is held for a reply."""
        index = bisect_right(self.stretches, time_s, key=lambda one: one.start_s)
        one = self.stretches[index - 1] if index else Stretch(0, 0, 0)
        return round(one.take_start_s + min(time_s - one.start_s, one.length_s), 3)

    def set_speech(self, speech: Iterable[SpeechSpan]) -> None:
        self.speech = list(speech)
        self._lines = sorted((one for one in self.speech if one.turn), key=lambda one: one.start_s)

    def line_at(self, time_s: float) -> SpeechSpan | None:
        """The line that began last by then."""
        index = bisect_right(self._lines, time_s, key=lambda one: one.start_s)
        return self._lines[index - 1] if index else None

    def frames_in(self, since_s: float, until_s: float) -> list[SpooledFrame]:
        first, stop = (bisect_right(self.frames, 1000 * s, key=lambda one: one.time_ms) for s in (since_s, until_s))
        return self.frames[first:stop]
