"""The code that services on a WebSocket share, whether they are asked turn by turn or take their own turns."""

import asyncio
from abc import abstractmethod
from collections.abc import AsyncGenerator, Collection, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Any, Generic, TypeVar

import numpy as np
from websockets import CloseCode, ConnectionClosed

from wearbench.device.source import Samples
from wearbench.errors import first_line
from wearbench.pipeline.models.base import AdaptedError, Message, ModelError, StreamEvent, Usage
from wearbench.pipeline.models.providers.hosted import Adaptation, HostedModel
from wearbench.pipeline.models.session import Session, SessionOutput


def to_pcm(samples: Samples) -> bytes:
    """Returns the sound as little-endian 16-bit integers."""
    return bytes(np.rint(32768 * samples).clip(-32768, 32767).astype("<i2").tobytes())


class SocketModel(HostedModel):
    """The base of the back ends whose server is reached by a WebSocket."""

    @abstractmethod
    def _converse(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> AsyncGenerator[StreamEvent]:
        """Connects, asks for one reply, and yields its events."""

    def _request(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Iterator[StreamEvent]:
        events, usage = self._converse(messages, adapted), Usage()

        async def next_event() -> StreamEvent | None:
            async with asyncio.timeout(self._options.timeout_s):
                return await anext(events, None)

        with asyncio.Runner() as runner, self.naming_failures():
            try:
                while (event := runner.run(next_event())) is not None:
                    usage = event if isinstance(event, Usage) else usage
                    yield event
            finally:
                with suppress(Exception):  # The reply is over, or has been given up on.
                    runner.run(events.aclose())
        yield usage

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

    @abstractmethod
    async def _connect(self, briefing: Message, adapted: Collection[Adaptation]) -> None:
        """Returns once the server is ready for sound. The connection goes on `_closing`."""

    @abstractmethod
    async def _send_sound(self, samples: Samples) -> None: ...

    @abstractmethod
    async def _send_frame(self, jpeg: bytes) -> None: ...

    @abstractmethod
    async def _listen(self, output: SessionOutput) -> None:
        """Passes on what the server says. It ends only by raising, since even a polite close loses the trial."""

    async def open(self, output: SessionOutput, system_prompt: str, tools: Sequence[dict[str, Any]]) -> None:
        briefing = Message("system", system_prompt, tools=tuple(tools))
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

    async def close(self) -> None:
        with suppress(Exception):  # All has been said by now, so a server that hangs up rudely costs nothing.
            await self._closing.aclose()

    async def _listen_until_failure(self, output: SessionOutput) -> None:
        try:
            with self._model.naming_failures():
                await self._listen(output)
        except ModelError as error:
            output.fail(error)
