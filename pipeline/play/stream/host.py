"""Running a session on a thread of its own, so that nothing it does can hold up the sound or the run."""

import asyncio
import inspect
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Event, Thread
from typing import NamedTuple

import numpy as np

from wearbench.base import hung_threads
from wearbench.device.source import Samples
from wearbench.pipeline.models.base import Message, Model, ModelError
from wearbench.pipeline.models.session import OffersSessions, Session
from wearbench.pipeline.play.stream.activity import Activity
from wearbench.pipeline.play.stream.reply_log import SAMPLE_RATES, ReplyLog

POLL_S = 0.05
KEEPING_UP_S = 0.2
MAX_WAITING = 100
"""How many calls unpaced play makes before it waits. Waiting for each would cost more than most sessions do."""
# How long a session that has already failed has to close.
GRACE_S = 2.0


class Intake(NamedTuple):
    """The sound and the frames that a session says it takes."""

    is_raw: bool
    rate: int
    sees: bool

    def silence(self, length: int, microphones: int) -> Samples:
        return np.zeros((length, microphones) if self.is_raw else length, np.float32)


class _WaitingCall(NamedTuple):
    method: str
    work: Callable[[], object]
    made_at: float
    sound_s: float
    media_s: float


class SessionHost:
    """One session. Its calls return at once, and `check` raises what has gone wrong with them."""

    def __init__(
        self, model: Model, briefing: Message, timeout_s: float, lines: int = 1, is_paced: bool = True
    ) -> None:
        assert isinstance(model, OffersSessions)
        self.name, self.timeout_s, self.is_paced = model.info.name, timeout_s, is_paced
        self.log = ReplyLog(self.name, briefing.tools, lines)
        self.taken_s = 0.0
        """How much sound the session has taken without a fault."""
        self.intake: Intake | None = None
        """It is known once the session has been made."""
        self._briefing, self._limits = briefing, model.limits
        self._session: Session | None = None
        self._calls: deque[_WaitingCall] = deque()
        self._method, self._progress = "__init__", Condition()
        self.media_s = 0.0
        """In unpaced play, the time by the take's clock at which the next calls are made."""
        self.waited_s = 0.0
        """How much of an unpaced take was played at its own pace all the same."""
        self._returned_at = 0.0
        self._loop = asyncio.new_event_loop()
        self._has_calls, self._is_closing, self._has_closed = asyncio.Event(), asyncio.Event(), Event()
        self._call("__init__", lambda: self._adopt(model.new_session()))
        self._thread = Thread(target=self._run, name="session", daemon=True)
        self._thread.start()

    @property
    def is_ready(self) -> bool:
        """Whether every call so far has returned, and none has failed."""
        return not (self._calls or self.log.fault)

    @property
    def has_caught_up(self) -> bool:
        return self._waiting_s() < KEEPING_UP_S

    def open(self) -> None:
        self._forward("open", self.log, self._briefing.text, self._briefing.tools)

    def push_sound(self, samples: Samples) -> None:
        assert self.intake
        own = samples.copy()  # A view would lead to the sound that is still to come.
        self._forward("push_sound", own, sound_s=len(samples) / self.intake.rate)
        if not self.is_paced and len(self._calls) >= MAX_WAITING:
            self.wait()

    def tool_result(self, name: str, result: object) -> None:
        if hasattr(self._session, "tool_result"):
            self._forward("tool_result", name, result)

    def push_frame(self, jpeg: bytes, time_s: float) -> None:
        self._forward("push_frame", jpeg, time_s)

    def check(self) -> None:
        """Raise ModelError if the session has failed, or has left a call waiting for too long."""
        if self._waiting_s() > self._patience_s:
            self._note_hang(self._method)
        if self.log.fault:
            raise self.log.fault

    def wait(self) -> None:
        """Wait until every call so far has returned."""
        while self._calls and not self.log.fault:
            with self._progress:
                self._progress.wait_for(lambda: not self._calls or self.log.fault, POLL_S)
            self.check()
        self.check()

    def close(self) -> None:
        """Drop the calls that are waiting, and close the session. A thread that hangs is given up on."""
        self.log.seal()
        self._wake(self._is_closing)
        if not self._has_closed.wait(min(GRACE_S, self.timeout_s) if self.log.fault else self._patience_s):
            self._note_hang(self._method)
            hung_threads.abandon(self._thread)
        self._calls.clear()

    def _waiting_s(self) -> float:
        """For how long the oldest call that has not returned has been waiting."""
        with suppress(IndexError):
            return time.monotonic() - max(self._calls[0].made_at, 0 if self.is_paced else self._returned_at)
        return 0.0

    @property
    def _patience_s(self) -> float:
        return min(self.timeout_s, self._limits.wait_s) if self._limits else self.timeout_s

    def _note_hang(self, method: str) -> None:
        if not self.log.fault:
            wait = f"{self._patience_s:g} s ({self._limits.origin if self._limits else '--timeout'})"
            self.log.note_fault(ModelError(f"{self.name} hung in {method}(), or fell behind there, for over {wait}."))
            if self._limits:
                self._limits.note_hang()

    def _adopt(self, session: Session) -> None:
        sound, rate = (getattr(session, name, getattr(Session, name)) for name in ("sound", "sample_rate"))
        if sound not in ("beamformed", "raw") or rate not in SAMPLE_RATES:
            raise ModelError(
                f"{self.name}: its `sound` must be beamformed or raw, and its `sample_rate` 8000 to 48000."
            )
        sees = bool(getattr(session, "sees", True)) and hasattr(session, "push_frame")
        self._session, self.intake = session, Intake(sound == "raw", int(rate), sees)

    def _forward(self, method: str, *arguments: object, sound_s: float = 0) -> None:
        self._call(method, lambda: getattr(self._session, method)(*arguments), sound_s)

    def _call(self, method: str, work: Callable[[], object], sound_s: float = 0) -> None:
        if not self.log.fault:
            self._calls.append(_WaitingCall(method, work, time.monotonic(), sound_s, self.media_s))
            if len(self._calls) <= 1:
                self._wake(self._has_calls)

    def _wake(self, event: asyncio.Event) -> None:
        with suppress(RuntimeError):  # Its loop has ended, and the log holds why.
            self._loop.call_soon_threadsafe(event.set)

    def _run(self) -> None:
        with suppress(BaseException), asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            try:
                runner.run(self._serve())
            except BaseException as error:  # One of its tasks has called sys.exit.
                self.log.note_fault(error)
            self._has_closed.set()

    async def _serve(self) -> None:
        working = asyncio.create_task(self._work())
        await self._is_closing.wait()
        working.cancel()
        await asyncio.wait([working], timeout=GRACE_S)
        if close := getattr(self._session, "close", None):
            _, hanging = await asyncio.wait([asyncio.create_task(self._do("close", close))], timeout=self.timeout_s)
            if hanging:
                self._note_hang("close")

    async def _work(self) -> None:
        activity = None if self.is_paced else Activity()
        while not (self.log.fault or self._is_closing.is_set()):
            if self._calls:
                call = self._calls[0]
                await (self._do_unpaced(call, activity) if activity else self._do(call.method, call.work))
                if not (self.log.fault or self._is_closing.is_set()):
                    self.taken_s += call.sound_s
                    if self._limits:
                        self._limits.note_success(self._waiting_s())
                self._returned_at = time.monotonic()
                with self._progress, suppress(IndexError):
                    self._calls.popleft()
                    if not self._calls or self.log.fault:
                        self._progress.notify_all()
                if self._calls:
                    await asyncio.sleep(0)  # Its own tasks must run too while it catches up.
            else:
                await self._has_calls.wait()
                self._has_calls.clear()

    async def _do_unpaced(self, call: _WaitingCall, activity: Activity) -> None:
        """Move the clock on to the call. While the session has work under way, that takes as long as it would live."""
        if activity.is_busy and (length_s := call.media_s - (self.log.media_s or 0)) > 0:
            self.waited_s += length_s
            await asyncio.sleep(length_s)
        self.log.media_s = call.media_s
        await self._do(call.method, call.work)
        await activity.look()
        self.log.unseen_threads = () if activity.is_busy else activity.others_threads

    async def _do(self, method: str, work: Callable[[], object]) -> None:
        self._method = method
        try:
            if inspect.isawaitable(result := work()):
                await result
            elif inspect.isgenerator(result) or inspect.isasyncgen(result):
                raise ModelError(f"{self.name}: its {method}() yields. Put replies into the output that open() got.")
        except BaseException as error:
            if not (isinstance(error, asyncio.CancelledError) and self._is_closing.is_set()):
                self.log.note_fault(error, f" in {method}()")
