"""One reply of a session, timed as the wearer would have heard it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import soxr

from wearbench.capture.audio.framing import RATE
from wearbench.device.source import Samples
from wearbench.errors import whole_characters
from wearbench.pipeline.models.response.content import Instant, ReplyContent
from wearbench.pipeline.models.response.events import Filler, PartBegan, Thinking
from wearbench.pipeline.play.prompts import results_of
from wearbench.pipeline.play.stream.spool import Spooled
from wearbench.scenarios.calls import read_calls

AUDIBLE = 0.01
"""The least that a sample must reach to be heard: 40 dB below full scale."""
_SAMPLE_BYTES = 4


class PlayedSound(NamedTuple):
    """A piece of a reply's sound, and when the wearer starts to hear it."""

    start_s: float
    spooled: Spooled
    rate: int
    part: str = ""

    @property
    def samples(self) -> Samples:
        return np.frombuffer(self.spooled.read(), np.float32)

    @property
    def end_s(self) -> float:
        return self.start_s + self.spooled.size / _SAMPLE_BYTES / self.rate

    def until(self, time_s: float) -> "PlayedSound":
        return self._replace(spooled=self.spooled.part(0, _SAMPLE_BYTES * round((time_s - self.start_s) * self.rate)))

    def audible_s(self) -> tuple[float, ...]:
        """The times of its first and last audible samples, if it has any."""
        loud = np.abs(self.samples) >= AUDIBLE
        ends = (loud.argmax(), len(loud) - 1 - loud[::-1].argmax()) if loud.any() else ()
        return tuple(self.start_s + int(end) / self.rate for end in ends)


@dataclass(eq=False)
class TimedReply:
    """A reply, timed on its session's clock."""

    text: str = ""
    """Its answer, without thinking or fillers."""
    text_s: tuple[float, float] | None = None
    """When the answer's first and last words came."""
    thinking: str | None = None
    filler: str = ""
    audible_s: tuple[float, float] | None = None
    """When any of it was first and last heard, fillers included."""
    first_audio_s: float | None = None
    """When the answer itself was first heard."""
    is_filler: bool = False
    """Whether it holds only a filler, and no answer."""
    ended_s: float | None = None
    was_interrupted: bool = False
    pieces: Sequence[PlayedSound] = ()
    result_s: float | None = None
    """When the last result of its tool calls went back, if any did. The next reply is then more of the same."""
    resumed_s: float | None = None
    """When its own words went on after that result, if they did."""

    @property
    def start_s(self) -> float:
        """When the wearer could first notice it."""
        return (self.audible_s or self.text_s or (0.0,))[0]

    @property
    def end_s(self) -> float:
        return self.audible_s[1] if self.audible_s else self.ended_s or (self.text_s or (0.0,))[-1]

    @property
    def first_token_s(self) -> float:
        return min(time_s for time_s in (self.text_s and self.text_s[0], self.first_audio_s) if time_s is not None)

    def repeats(self, earlier: "TimedReply") -> bool:
        return bool(self.text) and self.text == earlier.text

    def heard_after(self, time_s: float) -> float | None:
        """The first audible moment of the sound that began to play after that time."""
        return next((heard[0] for one in self.pieces if one.start_s >= time_s and (heard := one.audible_s())), None)

    def sound(self) -> Samples:
        """What was played of it, at 16 kHz."""
        joined = np.concatenate([piece.samples for piece in self.pieces])
        return np.asarray(soxr.resample(joined, self.pieces[0].rate, RATE), np.float32)


@dataclass
class GrowingReply:
    said: ReplyContent = field(default_factory=ReplyContent)
    pieces: list[PlayedSound] = field(default_factory=list)
    audible_s: dict[str, tuple[float, float]] = field(default_factory=dict)
    """By part."""
    ended_s: float | None = None
    was_interrupted: bool = False
    answered_calls: int = 0
    _result: tuple[float, int] | None = None
    """When the last result went back, and how long its text was by then."""
    _timed: TimedReply | None = None

    def add(self, event: str | Thinking | PartBegan | Filler | PlayedSound, now_s: float) -> None:
        self._timed = None
        if not isinstance(event, PlayedSound):
            self.said.add(event, Instant(now_s))
            return
        self.pieces.append(event)
        if times := event.audible_s():
            self.audible_s[event.part] = self.audible_s.get(event.part, times)[0], times[1]

    def answer_calls(self, results: Mapping[str, object], now_s: float) -> list[tuple[str, object]]:
        """The tool's name and the result for each call that has had none."""
        calls = read_calls(text := self.timed().text)
        returned = zip((call.name for call in calls), results_of(calls, results), strict=False)
        if due := list(returned)[self.answered_calls :]:
            self.answered_calls, self._result, self._timed = len(calls), (now_s, len(text)), None
        return due

    def end(self, now_s: float) -> None:
        self.ended_s, self._timed = now_s, None

    def interrupt(self, now_s: float) -> None:
        played = [piece.until(now_s) for piece in self.pieces if piece.start_s < now_s]
        self.pieces, self.audible_s, self.was_interrupted = [], {}, True
        for piece in played:
            self.add(piece, now_s)
        self.end(now_s)

    def timed(self) -> TimedReply:
        if self._timed is None:
            answer, heard = self.said.answer(), sorted(self.audible_s.values())
            answers_sound = [times[0] for part, times in self.audible_s.items() if part not in self.said.fillers]
            later = answer.times[self._result[1] + 1 :] if answer and self._result else ()  # A call ends its line.
            self._timed = TimedReply(
                text=whole_characters(answer.text) if answer else "",
                text_s=(answer.times[0].at, answer.times[-1].at) if answer else None,
                thinking=self.said.thinking,
                filler=self.said.filler,
                audible_s=(heard[0][0], heard[-1][1]) if heard else None,
                first_audio_s=min(answers_sound, default=None),
                is_filler=not (answer or answers_sound),
                ended_s=self.ended_s,
                was_interrupted=self.was_interrupted,
                pieces=tuple(self.pieces),
                result_s=self._result[0] if self._result else None,
                resumed_s=later[0].at if later else None,
            )
        return self._timed
