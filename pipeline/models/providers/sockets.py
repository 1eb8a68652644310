"""The code that models on a WebSocket share: asking one turn by turn, and naming its failures."""

import asyncio
import threading
from abc import abstractmethod
from collections.abc import AsyncGenerator, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

import numpy as np
from websockets import CloseCode, ConnectionClosed

from wearbench.base.daemon_executor import in_the_background
from wearbench.device.source import Samples
from wearbench.errors import first_line
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import Message, ModelError, StreamEvent, Usage
from wearbench.pipeline.models.providers.hosted import Adaptation, HostedModel
from wearbench.pipeline.models.response.events import CallReceipt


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
