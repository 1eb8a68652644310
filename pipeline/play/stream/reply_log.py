"""What a session said and when, as the wearer would have heard it."""

import asyncio
import threading
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from wearbench.device.source import Samples
from wearbench.errors import first_line
from wearbench.pipeline.models.base import Message, ModelError, Usage
from wearbench.pipeline.models.request.tools import NativeTools
from wearbench.pipeline.models.response.events import (
    ContextTrimmed,
    LateWords,
    Reconnected,
    Thinking,
)
from wearbench.pipeline.models.response.limits import MAX_CHARACTERS
from wearbench.pipeline.models.response.replies import cut_before_answer
from wearbench.pipeline.models.session import Reported, SessionOutput
from wearbench.pipeline.play.asking import MAX_TOOL_ROUNDS
from wearbench.pipeline.play.stream.spool import Spool
from wearbench.pipeline.play.stream.timed_reply import GrowingReply, PlayedSound, TimedReply
from wearbench.pipeline.runs.records import Lapse

SAMPLE_RATES = range(8000, 48_001)
# One session may send this much, and a long one this much for every so many lines or seconds.
_LINES_PER_LIMIT, _SECONDS_PER_LIMIT = 10, 30
_UNSEEN = (
    "spoke from a thread that is older than its session, so nothing shows when it is at work. "
    "Start that thread in open(), or leave out --unpaced."
)
LIMITS = {"events": 100_000, "characters": MAX_CHARACTERS, "seconds of sound": 300, "replies": 100}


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
        self._replies: list[GrowingReply] = []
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

    def _open_reply(self) -> GrowingReply:
        if not self._replies or self._replies[-1].ended_s is not None:
            self._use("replies", 1)
            self._replies.append(GrowingReply())
        return self._replies[-1]

    def _play(self, samples: Samples, rate: int) -> None:
        reply, now_s = self._open_reply(), self.now_s
        if reply.pieces and reply.pieces[0].rate != rate:
            raise ValueError("its sample rate changed within a reply")
        spooled = self._spool.add(samples.astype(np.float32).tobytes())
        reply.add(piece := PlayedSound(max(now_s, self._played_until_s), spooled, rate, reply.said.part), now_s)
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
