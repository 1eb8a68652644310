"""A session with a service on a WebSocket, carried from one connection to the next."""

import asyncio
import time
from abc import abstractmethod
from collections import deque
from collections.abc import Awaitable, Collection, Sequence
from contextlib import AsyncExitStack, suppress
from typing import Any, Generic, NamedTuple, TypeVar

import tenacity
from websockets import CloseCode, ConnectionClosed

from wearbench.device.source import Samples
from wearbench.pipeline.models.base import AdaptedError, Message, ModelError, TryAgainError, Usage
from wearbench.pipeline.models.providers.handover import Handover
from wearbench.pipeline.models.providers.hosted import Adaptation
from wearbench.pipeline.models.providers.sockets import SocketModel
from wearbench.pipeline.models.providers.transport import DEAD_AFTER_S
from wearbench.pipeline.models.request.tools import NativeTools
from wearbench.pipeline.models.response.events import CallReceipt, ContextTrimmed, Kept, Reconnected
from wearbench.pipeline.models.session import Session, SessionOutput

TRIES, FIRST_WAIT_S = 4, 0.5
# A connection that is lost more often than this is an outage.
MOST_DROPS, DROPS_WITHIN_S = 3, 60.0
_LAST_WORDS_S = 2.0

_Model = TypeVar("_Model", bound=SocketModel)


class _Drop(NamedTuple):
    error: ModelError
    since: float
    was_announced: bool


class SocketSession(Session, Generic[_Model]):
    """The base of sessions that listen to a connection while sound and frames go out.

    A move to a new connection happens within a call, so the sound and frames that come meanwhile wait their turn.
    """

    def __init__(self, model: _Model) -> None:
        self._model = model
        self._closing = AsyncExitStack()
        self._open_calls: list[CallReceipt] = []
        """The latest reply's calls that have no result yet."""
        self._handover = Handover(self.sample_rate)
        self._heard_at = time.monotonic()
        """When the server last sent anything."""
        self._drop: _Drop | None = None
        self._drops_s: deque[float] = deque(maxlen=MOST_DROPS)
        self._context_tokens = 0

    @abstractmethod
    async def _connect(self, briefing: Message, adapted: Collection[Adaptation]) -> None:
        """Returns once the server is ready for sound, resuming from any handle. The connection goes on `_closing`."""

    @abstractmethod
    async def _send_sound(self, samples: Samples) -> None: ...

    @abstractmethod
    async def _send_frame(self, jpeg: bytes) -> None: ...

    async def _send_result(self, name: str, result: object, receipt: CallReceipt | None) -> None:
        """A call that was written out as text has no receipt. An assistant that runs its own tools is sent nothing."""

    async def _send_past(self) -> Kept:
        """Tells a session that could not be resumed what is known of the conversation so far."""
        return "nothing"

    @abstractmethod
    async def _listen(self, output: SessionOutput) -> None:
        """Passes on what the server says. It ends only by raising, even when the server closes politely."""

    def _has_expired(self, error: ModelError) -> bool:
        """Whether the connection has ended by the service's rules, and not by a fault."""
        return False

    async def open(self, output: SessionOutput, system_prompt: str, tools: Sequence[dict[str, Any]]) -> None:
        self._output, self._briefing = output, Message("system", system_prompt, tools=tuple(tools))
        self._tools, model = NativeTools([self._briefing]), self._model
        while True:  # Each adaptation is made once, so this ends.
            with suppress(AdaptedError), model.adapting([self._briefing]) as self._adapted, model.naming_failures():
                await self._connect(self._briefing, self._adapted)
                break
        self._start_listening()

    async def push_sound(self, samples: Samples) -> None:
        await self._stay_connected()
        self._handover.add_sound(samples)
        await self._deliver(self._send_sound(samples))

    async def push_frame(self, jpeg: bytes, time_s: float) -> None:
        await self._stay_connected()
        self._handover.add_frame(jpeg)
        await self._deliver(self._send_frame(jpeg))

    async def tool_result(self, name: str, result: object) -> None:
        self._handover.expect_reply()
        await self._stay_connected()
        if receipt := next((one for one in self._open_calls if self._tools.own_name(one.name) == name), None):
            self._open_calls.remove(receipt)
        await self._deliver(self._send_result(name, result, receipt))

    async def close(self) -> None:
        with suppress(Exception):  # All has been said by now, so a server that hangs up rudely costs nothing.
            await self._closing.aclose()

    def _report_usage(self, usage: Usage, was_trimmed: bool = False) -> None:
        """Services trim a full context without a word. It shows when a reply has read less than the one before."""
        if was_trimmed or 0 < (usage.input_tokens or 0) < self._context_tokens:
            self._output.report(ContextTrimmed())
        self._context_tokens = usage.input_tokens or self._context_tokens
        self._output.report(self._model.on_record(usage, self._adapted))

    def _start_listening(self) -> None:
        self._heard_at, self._listening = time.monotonic(), asyncio.create_task(self._listen_until_failure())
        self._closing.callback(self._listening.cancel)

    async def _listen_until_failure(self) -> None:
        since = None
        try:
            with self._model.naming_failures():
                try:
                    await self._listen(self._output)
                except Exception as error:
                    if _was_not_closed(error):  # It may have been dead for as long as the server has been silent.
                        since = max(self._heard_at, time.monotonic() - DEAD_AFTER_S)
                    raise
        except ModelError as error:
            drop, now_s = _Drop(error, since or time.monotonic(), self._has_expired(error)), self._handover.now_s
            is_outage = len(self._drops_s) == MOST_DROPS and now_s - self._drops_s[0] < DROPS_WITHIN_S
            if drop.was_announced:
                self._drop = drop
            elif isinstance(error, TryAgainError) and self._handover.handle and not is_outage:
                self._drop = drop
                self._drops_s.append(now_s)
            else:
                self._output.fail(error)

    async def _deliver(self, sending: Awaitable[None]) -> None:
        """Sends, unless the connection has gone and the next call will make a new one."""
        try:
            with self._model.naming_failures():
                await sending
        except TryAgainError:
            await asyncio.wait([self._listening], timeout=_LAST_WORDS_S)  # The server's last words say why.
            if not self._drop:
                raise

    async def _stay_connected(self) -> None:
        if not (self._drop or self._handover.is_due):
            return
        drop, self._drop, handover = self._drop, None, self._handover
        since = drop.since if drop else time.monotonic()
        await self.close()  # Gemini does not resume a session whose old connection is open.
        self._open_calls = []
        try:
            kept = await self._connect_again()
        except ModelError as error:
            if drop and not drop.was_announced:
                raise ModelError(f"{drop.error} It could not be resumed: {error}") from None
            if not handover.handle:
                raise
            handover.handle = None
            kept = await self._connect_again()
        self._context_tokens *= kept == "all"
        self._output.end_reply()
        self._output.report(Reconnected(kept, time.monotonic() - since, handover.write_off()))
        self._start_listening()

    async def _connect_again(self) -> Kept:
        """Makes a connection, and brings it up to now. A refusal changes no setting, as it would at the start."""

        async def attempt() -> Kept:
            await self.close()
            self._handover.leave()
            with self._model.naming_failures():
                await self._connect(self._briefing, self._adapted)
                kept = "all" if self._handover.handle else await self._send_past()
                for one in self._handover.to_resend():
                    await (self._send_frame(one) if isinstance(one, bytes) else self._send_sound(one))
            return kept

        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(TryAgainError),
            wait=tenacity.wait_exponential(FIRST_WAIT_S),
            stop=tenacity.stop_after_attempt(TRIES),
            reraise=True,
        )
        return await retrying(attempt)


def _was_not_closed(error: Exception) -> bool:
    """Whether a connection ended without the server's closing frame. Google's SDK gives that only as a code."""
    if isinstance(error, ConnectionClosed):
        return error.rcvd is None
    return getattr(error, "code", None) == CloseCode.ABNORMAL_CLOSURE
