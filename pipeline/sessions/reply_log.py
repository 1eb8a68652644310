"""What a session said and when, as the wearer would have heard it."""

import asyncio
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import soxr

from wearbench.capture.framing import RATE
from wearbench.device.source import Samples
from wearbench.errors import first_line
from wearbench.pipeline.models.base import Message, ModelError, Usage
from wearbench.pipeline.models.tools import NativeTools
from wearbench.pipeline.sessions.protocol import SessionOutput

AUDIBLE = 0.01
"""The least that a sample must reach to be heard: 40 dB below full scale."""
SAMPLE_RATES = range(8000, 48_001)
# One session may send this much.
LIMITS = {"events": 100_000, "characters": 50_000, "seconds of sound": 300, "replies": 100}


class Played(NamedTuple):
    """A piece of a reply's sound, and when the wearer starts to hear it."""

    start_s: float
    samples: Samples
    rate: int

    @property
    def end_s(self) -> float:
        return self.start_s + len(self.samples) / self.rate

    def until(self, time_s: float) -> "Played":
        return self._replace(samples=self.samples[: max(round((time_s - self.start_s) * self.rate), 0)])

    def audible_s(self) -> tuple[float, ...]:
        """The times of its first and last audible samples, if it has any."""
        loud = np.abs(self.samples) >= AUDIBLE
        ends = (loud.argmax(), len(loud) - 1 - loud[::-1].argmax()) if loud.any() else ()
        return tuple(self.start_s + int(end) / self.rate for end in ends)


@dataclass(eq=False)
class TimedReply:
    """A reply, timed on its session's clock."""

    text: str = ""
    text_s: tuple[float, float] | None = None
    """When its first and last words came."""
    audible_s: tuple[float, float] | None = None
    ended_s: float | None = None
    was_interrupted: bool = False
    usage: Usage | None = None
    pieces: Sequence[Played] = ()

    @property
    def start_s(self) -> float:
        """When the wearer could first notice it."""
        return (self.audible_s or self.text_s or (0.0,))[0]

    @property
    def end_s(self) -> float:
        return self.audible_s[1] if self.audible_s else self.ended_s or (self.text_s or (0.0,))[-1]

    @property
    def first_token_s(self) -> float:
        return min(times[0] for times in (self.text_s, self.audible_s) if times)

    def sound(self) -> Samples:
        """What was played of it, at 16 kHz."""
        joined = np.concatenate([piece.samples for piece in self.pieces])
        return np.asarray(soxr.resample(joined, self.pieces[0].rate, RATE), np.float32)

    def note_audible(self, piece: Played) -> None:
        if times := piece.audible_s():
            self.audible_s = (self.audible_s or times)[0], times[1]


class ReplyLog(SessionOutput):
    """The output of one session. Its clock stands at 0 until `zero_at` is set to the moment of the first sample."""

    def __init__(self, name: str, tools: Sequence[dict[str, Any]] = ()) -> None:
        self.zero_at: float | None = None
        self.fault: ModelError | None = None
        self._name = name
        self._tools = NativeTools([Message("system", "", tools=tuple(tools))])
        self._lock = threading.RLock()
        self._replies: list[TimedReply] = []
        self._pieces: list[Played] = []
        self._played_until_s = 0.0
        self._used = dict.fromkeys(LIMITS, 0.0)
        self._is_sealed = False

    @property
    def now_s(self) -> float:
        return 0.0 if self.zero_at is None else time.monotonic() - self.zero_at

    @property
    def replies(self) -> list[TimedReply]:
        """The replies that could be noticed. Words whose sound was dropped before any of it played never were."""
        with self._lock:
            speaks = bool(self._used["seconds of sound"])
            written = (one for one in self._replies if one.text_s and not (speaks and one.was_interrupted))
            noticed = {*written, *(one for one in self._replies if one.audible_s)}
            return [copy(one) for one in self._replies if one in noticed]

    def seal(self) -> None:
        """Take no more events."""
        self._is_sealed = True

    def text(self, piece: str) -> None:
        with self._event("text") as is_wanted:
            if not isinstance(piece, str):
                raise TypeError(f"it takes a string, not {type(piece).__name__}")
            if is_wanted and piece:
                self._use("characters", len(piece))
                reply, now_s = self._open_reply(), self.now_s
                reply.text += piece
                if piece.strip():
                    reply.text_s = (reply.text_s or (now_s,))[0], now_s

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
                self._play(Played(max(self.now_s, self._played_until_s), scaled.clip(-1, 1), int(sample_rate)))

    def tool_call(self, name: str, arguments: object) -> None:
        with self._event("tool_call"):
            self.text(self._tools.as_text(name, arguments))

    def end_reply(self, usage: Usage | None = None) -> None:
        with self._event("end_reply") as is_wanted:
            if is_wanted and self._replies and (reply := self._replies[-1]).ended_s is None:
                reply.ended_s, reply.usage = self.now_s, usage and Usage.model_validate(usage)

    def interrupt(self) -> None:
        with self._event("interrupt") as is_wanted:
            now_s = self.now_s
            for reply in self._replies if is_wanted else ():
                if reply.ended_s is None or (reply.pieces and reply.pieces[-1].end_s > now_s):
                    reply.pieces = [piece.until(now_s) for piece in reply.pieces if piece.start_s < now_s]
                    reply.ended_s, reply.was_interrupted, reply.audible_s = now_s, True, None
                    for piece in reply.pieces:
                        reply.note_audible(piece)
            self._played_until_s = now_s

    def fail(self, error: BaseException) -> None:
        if not self._is_sealed:
            self.note_fault(error)

    def note_fault(self, error: BaseException, place: str = "") -> None:
        """Keep the first error that ends the session."""
        words = f"{self._name} raised {type(error).__name__}{place}: {first_line(error)}."
        self.fault = self.fault or (error if isinstance(error, ModelError) else ModelError(words))

    def _open_reply(self) -> TimedReply:
        if not self._replies or self._replies[-1].ended_s is not None:
            self._use("replies", 1)
            self._pieces = []
            self._replies.append(TimedReply(pieces=self._pieces))
        return self._replies[-1]

    def _play(self, piece: Played) -> None:
        reply = self._open_reply()
        if self._pieces and self._pieces[0].rate != piece.rate:
            raise ValueError("its sample rate changed within a reply")
        self._pieces.append(piece)
        self._played_until_s = piece.end_s
        reply.note_audible(piece)

    def _use(self, what: str, amount: float) -> None:
        self._used[what] += amount
        if self._used[what] > LIMITS[what]:
            raise ModelError(f"{self._name} flooded its session, with over {LIMITS[what]:,} {what}.")

    @contextmanager
    def _event(self, method: str) -> Iterator[bool]:
        """Take an event, and say whether it still counts. One that cannot be used is the session's fault."""
        try:
            with self._lock:
                self._use("events", 1)
                yield not (self._is_sealed or self.fault)
        except (TypeError, ValueError) as error:
            self.fail(ModelError(f"{self._name} misused output.{method}(): {first_line(error)}."))
        except ModelError as error:
            self.fail(error)
        if self._used["events"] > LIMITS["events"]:
            _stop_the_caller()


def _stop_the_caller() -> None:
    """End a task or a thread that floods, without a traceback, so that it cannot slow the other trials."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        raise SystemExit from None
    raise asyncio.CancelledError
