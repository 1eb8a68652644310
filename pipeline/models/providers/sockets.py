"""The code that services on a WebSocket share, whether they are asked turn by turn or take their own turns."""

import asyncio
import threading
from abc import abstractmethod
from collections.abc import AsyncGenerator, Collection, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Any, Generic, TypeVar

import numpy as np
from websockets import CloseCode, ConnectionClosed

from wearbench.base.daemon_executor import in_the_background
from wearbench.device.source import Samples
from wearbench.errors import first_line
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import AdaptedError, Message, ModelError, StreamEvent, Usage
from wearbench.pipeline.models.events import CallReceipt
from wearbench.pipeline.models.providers.hosted import Adaptation, HostedModel
from wearbench.pipeline.models.session import Session, SessionOutput
from wearbench.pipeline.models.tools import NativeTools


def to_pcm(samples: Samples) -> bytes:
    """Returns the sound as little-endian 16-bit integers."""
    return bytes(np.rint(32768 * samples).clip(-32768, 32767).astype("<i2").tobytes())


Conversing = AsyncGenerator[StreamEvent | None, Sequence[object] | None]
"""A reply's events. By yielding None it ends the reply, keeps its connection, and waits to be sent tools' results."""


class _Connection:
    """One connection's events, for a caller that has no event loop."""

    def __init__(self, events: Conversing) -> None:
        self._events, self._runner = events, asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self.receipts: tuple[CallReceipt, ...] = ()
        self.awaits_results = False

    def read(self, timeout_s: float, results: Sequence[object] | None) -> Iterator[StreamEvent]:
        async def next_event(sent: Sequence[object] | None) -> StreamEvent | None:
            with suppress(StopAsyncIteration):
                async with asyncio.timeout(timeout_s):
                    event = await self._events.asend(sent)
                self.awaits_results = event is None
                return event
            return None

        self.receipts, self.awaits_results = (), False
        event = self._runner.run(next_event(results))
        while event is not None:
            self.receipts += (event,) if isinstance(event, CallReceipt) else ()
            yield event
            event = self._runner.run(next_event(None))

    def close(self) -> None:
        with self._runner, suppress(Exception):  # The reply is over, or has been given up on.
            self._runner.run(self._events.aclose())


class SocketModel(HostedModel):
    """The base of the back ends whose server is reached by a WebSocket."""

    def __init__(self, provider: str, model: str, options: ModelOptions) -> None:
        super().__init__(provider, model, options)
        self._kept: dict[int, _Connection] = {}
        """By thread, the connection that its next request may bring results for."""

    @abstractmethod
    def _converse(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Conversing:
        """Connects, asks for one reply, and yields its events."""

    def close(self) -> None:
        super().close()
        while self._kept:
            self._kept.popitem()[1].close()

    def _request(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Iterator[StreamEvent]:
        connection, results = self._connection_for(messages, adapted)
        usage = Usage()
        with self.naming_failures():
            try:
                for event in connection.read(self._options.timeout_s, results):
                    usage = event if isinstance(event, Usage) else usage
                    yield event
            finally:
                if connection.awaits_results:
                    self._kept[threading.get_ident()] = connection
                else:
                    connection.close()
        yield usage

    def _connection_for(
        self, messages: Sequence[Message], adapted: Collection[Adaptation]
    ) -> tuple[_Connection, Sequence[object] | None]:
        """The connection that waits for this request's results, with those, or else a new one."""
        if kept := self._kept.pop(threading.get_ident(), None):
            if len(results := messages[-1].results) == len(kept.receipts) and messages[-2].receipts == kept.receipts:
                return kept, results
            in_the_background(kept.close)  # So that it adds to no timing.
        return _Connection(self._converse(messages, adapted)), None

    @contextmanager
    def naming_failures(self) -> Iterator[None]:
        """Turns the errors of SDKs and of their socket library into ModelErrors, which hold no key."""
        try:
            yield
        except ModelError:
            raise
        except Exception as error:
            raise self._failure_of(error) from None

    def _failure_of(self, error: Exception) -> ModelError:
        if (response := getattr(error, "response", None)) is not None:  # The server refused the handshake.
            body = bytes(getattr(response, "body", None) or b"").decode(errors="replace")
            return self._failure(response.status_code, body or first_line(error), response.headers.get("retry-after"))
        if isinstance(error, ConnectionClosed) and error.rcvd:
            status = 413 if error.rcvd.code == CloseCode.MESSAGE_TOO_BIG else None
            return self._failure(status, f"the server closed the connection with {error.rcvd}")
        if isinstance(error, TimeoutError) and not error.args:
            return self._timed_out()
        # A name with several addresses, such as localhost, gives one plain OSError for all of them.
        if isinstance(error, ConnectionRefusedError) or "Connect call failed" in str(error):
            flag = self._server.url_flag
            return self._failure(None, f"nothing listens at {self.info.endpoint}. Start it, or check {flag}")
        return self._failure(None, first_line(error))


_Model = TypeVar("_Model", bound=SocketModel)


class SocketSession(Session, Generic[_Model]):
    """The base of sessions that hold one connection, and listen to it while sound and frames go out."""

    def __init__(self, model: _Model) -> None:
        self._model = model
        self._closing = AsyncExitStack()
        self._open_calls: list[CallReceipt] = []
        """The latest reply's calls that have no result yet."""

    @abstractmethod
    async def _connect(self, briefing: Message, adapted: Collection[Adaptation]) -> None:
        """Returns once the server is ready for sound. The connection goes on `_closing`."""

    @abstractmethod
    async def _send_sound(self, samples: Samples) -> None: ...

    @abstractmethod
    async def _send_frame(self, jpeg: bytes) -> None: ...

    async def _send_result(self, name: str, result: object, receipt: CallReceipt | None) -> None:
        """A call that was written out as text has no receipt. An assistant that runs its own tools is sent nothing."""

    @abstractmethod
    async def _listen(self, output: SessionOutput) -> None:
        """Passes on what the server says. It ends only by raising, since even a polite close loses the trial."""

    async def open(self, output: SessionOutput, system_prompt: str, tools: Sequence[dict[str, Any]]) -> None:
        briefing = Message("system", system_prompt, tools=tuple(tools))
        self._tools = NativeTools([briefing])
        while True:  # Each adaptation is made once, so this ends.
            with suppress(AdaptedError), self._model.adapting([briefing]) as adapted, self._model.naming_failures():
                await self._connect(briefing, adapted)
                break
        self._closing.callback(asyncio.create_task(self._listen_until_failure(output)).cancel)

    async def push_sound(self, samples: Samples) -> None:
        with self._model.naming_failures():
            await self._send_sound(samples)

    async def push_frame(self, jpeg: bytes, time_s: float) -> None:
        with self._model.naming_failures():
            await self._send_frame(jpeg)

    async def tool_result(self, name: str, result: object) -> None:
        if receipt := next((one for one in self._open_calls if self._tools.own_name(one.name) == name), None):
            self._open_calls.remove(receipt)
        with self._model.naming_failures():
            await self._send_result(name, result, receipt)

    async def close(self) -> None:
        with suppress(Exception):  # All has been said by now, so a server that hangs up rudely costs nothing.
            await self._closing.aclose()

    async def _listen_until_failure(self, output: SessionOutput) -> None:
        try:
            with self._model.naming_failures():
                await self._listen(output)
        except ModelError as error:
            output.fail(error)
