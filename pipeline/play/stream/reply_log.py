"""What a session said and when, as the wearer would have heard it."""

import asyncio
import threading
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import soxr

from wearbench.capture.audio.framing import RATE
from wearbench.device.source import Samples
from wearbench.errors import first_line, whole_characters
from wearbench.pipeline.models.base import Message, ModelError, Usage
from wearbench.pipeline.models.content import Instant, ReplyContent
from wearbench.pipeline.models.events import ContextTrimmed, Filler, LateWords, PartBegan, Reconnected, Thinking
from wearbench.pipeline.models.limits import MAX_CHARACTERS
from wearbench.pipeline.models.replies import cut_before_answer
from wearbench.pipeline.models.session import Reported, SessionOutput
from wearbench.pipeline.models.tools import NativeTools
from wearbench.pipeline.play.asking import MAX_TOOL_ROUNDS
from wearbench.pipeline.play.prompts import results_of
from wearbench.pipeline.play.stream.spool import Spool, Spooled
from wearbench.pipeline.runs.records import Lapse
from wearbench.scenarios.calls import read_calls

AUDIBLE = 0.01
"""The least that a sample must reach to be heard: 40 dB below full scale."""
SAMPLE_RATES = range(8000, 48_001)
# One session may send this much, and a long one this much for every so many lines or seconds.
_LINES_PER_LIMIT, _SECONDS_PER_LIMIT = 10, 30
_SAMPLE_BYTES = 4
_UNSEEN = (
    "spoke from a thread that is older than its session, so nothing shows when it is at work. "
    "Start that thread in open(), or leave out --unpaced."
)
LIMITS = {"events": 100_000, "characters": MAX_CHARACTERS, "seconds of sound": 300, "replies": 100}


class Played(NamedTuple):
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

    def until(self, time_s: float) -> "Played":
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
    pieces: Sequence[Played] = ()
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
class _GrowingReply:
    said: ReplyContent = field(default_factory=ReplyContent)
    pieces: list[Played] = field(default_factory=list)
    audible_s: dict[str, tuple[float, float]] = field(default_factory=dict)
    """By part."""
    ended_s: float | None = None
    was_interrupted: bool = False
    answered_calls: int = 0
    _result: tuple[float, int] | None = None
    """When the last result went back, and how long its text was by then."""
    _timed: TimedReply | None = None

    def add(self, event: str | Thinking | PartBegan | Filler | Played, now_s: float) -> None:
        self._timed = None
        if not isinstance(event, Played):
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


class Bill(NamedTuple):
    """What a service reported that it had used, and when."""

    time_s: float
    usage: Usage


class ReplyLog(SessionOutput):
    """The output of one session. Its clock stands at 0 until `zero_at` is set to the moment of the first sample."""

    def __init__(self, name: str, tools: Sequence[dict[str, Any]] = (), lines: int = 1) -> None:
        self.zero_at: float | None = None
        self.media_s: float | None = None
        """In unpaced play, the time by the sound that has been given, which stands in for the clock."""
        self.unseen_threads: Collection[threading.Thread] = ()
        """The threads whose work unpaced play is racing ahead of, so that no event of theirs could be timed."""
        self.fault: ModelError | None = None
        self.bills: list[Bill] = []
        self.lapses: list[Lapse] = []
        self._name = name
        self._tools = NativeTools([Message("system", "", tools=tuple(tools))])
        self._lock = threading.RLock()
        self._replies: list[_GrowingReply] = []
        self._played_until_s = 0.0
        self._used = dict.fromkeys(LIMITS, 0.0)
        self._lines, self._spool = lines, Spool()
        self._is_sealed = False

    @property
    def now_s(self) -> float:
        if self.media_s is not None:
            return self.media_s
        return 0.0 if self.zero_at is None else time.monotonic() - self.zero_at

    @property
    def event_count(self) -> float:
        return self._used["events"]

    @property
    def replies(self) -> list[TimedReply]:
        """The replies that could be noticed. Words whose sound was dropped before any of it played never were."""
        with self._lock:
            speaks = bool(self._used["seconds of sound"])
            timed = (one.timed() for one in self._replies)
            return [one for one in timed if one.audible_s or (one.text_s and not (speaks and one.was_interrupted))]

    def answer_calls(self, results: Mapping[str, object], since_s: float) -> list[tuple[str, object]]:
        """The results that are due, with their tools' names, for the replies that have begun since then."""
        due: list[tuple[str, object]] = []
        with self._lock:
            replies = [one for one in self._replies if one.timed().start_s >= since_s]
            for index, reply in enumerate(replies):
                if sum(bool(one.answered_calls) for one in replies[:index]) < MAX_TOOL_ROUNDS:
                    due += reply.answer_calls(results, self.now_s)
        return due

    def seal(self) -> None:
        """Take no more events."""
        self._is_sealed = True

    def text(self, piece: str) -> None:
        with self._event("text") as is_wanted:
            if not isinstance(piece, str):
                raise TypeError(f"it takes a string, not {type(piece).__name__}")
            if is_wanted and piece:
                self._use("characters", len(piece))
                self._open_reply().add(piece, self.now_s)

    def sound(self, samples: Any, sample_rate: int) -> None:
        with self._event("sound") as is_wanted:
            given = np.frombuffer(samples, "<i2") if isinstance(samples, bytes | bytearray) else np.asarray(samples)
            if sample_rate not in SAMPLE_RATES:
                raise ValueError(f"its sample rate must be from 8,000 to 48,000, not {sample_rate!r:.20}")
            if given.ndim != 1 or not (given.dtype.kind == "f" or given.dtype == np.int16):
                raise ValueError(f"it takes one channel of floats or int16, not {given.dtype} shaped {given.shape}")
            if is_wanted and len(given):
                self._use("seconds of sound", len(given) / sample_rate)
                scaled = np.nan_to_num(given.astype(np.float32)) / (1 if given.dtype.kind == "f" else 32768)
                self._play(scaled.clip(-1, 1), int(sample_rate))

    def tool_call(self, name: str, arguments: object) -> None:
        with self._event("tool_call"):
            self.text(self._tools.as_text(name, arguments))

    def report(self, event: Reported) -> None:
        with self._event("report") as is_wanted:
            if not is_wanted:
                return
            if isinstance(event, Thinking | LateWords):
                self._use("characters", len(event.text))
            if isinstance(event, Usage):
                self.bills.append(Bill(self.now_s, event))
            elif isinstance(event, Reconnected):
                self.lapses.append(Lapse(time_s=self.now_s, kept=event.kept, gap_s=event.gap_s, lost_s=event.lost_s))
            elif isinstance(event, ContextTrimmed):
                self.lapses.append(Lapse(time_s=self.now_s, kept="recent"))
            elif not isinstance(event, LateWords):
                self._open_reply().add(event, self.now_s)
            elif self._replies:
                self._replies[-1].add(event.text, self.now_s)
                self._replies[-1].end(self.now_s)

    def end_reply(self, usage: Usage | None = None) -> None:
        with self._event("end_reply") as is_wanted:
            if usage:
                self.report(usage := Usage.model_validate(usage))
            if is_wanted and self._replies and (reply := self._replies[-1]).ended_s is None:
                reply.end(self.now_s)
                if usage and usage.is_cut and reply.timed().is_filler:
                    raise cut_before_answer(self._name)

    def interrupt(self) -> None:
        with self._event("interrupt") as is_wanted:
            now_s = self.now_s
            for reply in self._replies if is_wanted else ():
                if reply.ended_s is None or (reply.pieces and reply.pieces[-1].end_s > now_s):
                    reply.interrupt(now_s)
            self._played_until_s = now_s

    def fail(self, error: BaseException) -> None:
        if not self._is_sealed:
            self.note_fault(error)

    def note_fault(self, error: BaseException, place: str = "") -> None:
        """Keep the first error that ends the session."""
        words = f"{self._name} raised {type(error).__name__}{place}: {first_line(error)}."
        self.fault = self.fault or (error if isinstance(error, ModelError) else ModelError(words))

    def _open_reply(self) -> _GrowingReply:
        if not self._replies or self._replies[-1].ended_s is not None:
            self._use("replies", 1)
            self._replies.append(_GrowingReply())
        return self._replies[-1]

    def _play(self, samples: Samples, rate: int) -> None:
        reply, now_s = self._open_reply(), self.now_s
        if reply.pieces and reply.pieces[0].rate != rate:
            raise ValueError("its sample rate changed within a reply")
        spooled = self._spool.add(samples.astype(np.float32).tobytes())
        reply.add(piece := Played(max(now_s, self._played_until_s), spooled, rate, reply.said.part), now_s)
        self._played_until_s = piece.end_s

    def _use(self, what: str, amount: float) -> None:
        self._used[what] += amount
        if self._used[what] > (limit := self._limit(what)):
            raise ModelError(f"{self._name} flooded its session, with over {limit:,} {what}.")

    def _limit(self, what: str) -> int:
        return int(LIMITS[what] * max(1, self._lines / _LINES_PER_LIMIT, self.now_s / _SECONDS_PER_LIMIT))

    @contextmanager
    def _event(self, method: str) -> Iterator[bool]:
        """Take an event, and say whether it still counts. One that cannot be used is the session's fault."""
        try:
            with self._lock:
                self._use("events", 1)
                if threading.current_thread() in self.unseen_threads:
                    self.fail(ModelError(f"{self._name} {_UNSEEN}"))
                yield not (self._is_sealed or self.fault)
        except (TypeError, ValueError) as error:
            self.fail(ModelError(f"{self._name} misused output.{method}(): {first_line(error)}."))
        except ModelError as error:
            self.fail(error)
        if self._used["events"] > self._limit("events"):
            _stop_the_caller()


def _stop_the_caller() -> None:
    """End a task or a thread that floods, without a traceback, so that it cannot slow the other trials."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        raise SystemExit from None
    raise asyncio.CancelledError
