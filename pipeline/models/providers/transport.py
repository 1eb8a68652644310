"""What wearbench adds to the SDKs' connections: the base URL's query and password, and limits on what comes back."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from websockets import InvalidStatus
from websockets.asyncio.client import ClientConnection

from wearbench.pipeline.models.base import ModelError, RunawayError
from wearbench.pipeline.models.providers.server import Address, Server

MAX_MESSAGE_BYTES = 16_000_000
_CLOSING_S = 2.0
# Gemini can take 30 s to answer a ping, and the library would hang up after 20.
_PING_S, _PONG_S = 20.0, 40.0
DEAD_AFTER_S = _PING_S + _PONG_S + _CLOSING_S
"""The longest that a dead connection goes unnoticed."""
_HTTP_LOG = logging.getLogger("httpx2")


class HttpHooks(logging.Filter):
    """The httpx event hooks for one server, which several threads may call at once."""

    def __init__(self, server: Server, timeout_s: float, max_bytes: int, on_timeout: Callable[[], ModelError]) -> None:
        self._server, self._timeout_s, self._max_bytes, self._on_timeout = server, timeout_s, max_bytes, on_timeout
        self._own = threading.local()
        self.event_hooks: dict[str, list[Any]] = {"request": [self._address], "response": [self._watch]}
        if server.address.query:
            _HTTP_LOG.addFilter(self)

    @property
    def body(self) -> bytearray:
        """What has been read of this thread's latest response."""
        body: bytearray = self._own.body
        return body

    def renew_wait(self) -> None:
        """Start the wait for the next word. The socket's own time-out will not do, since keep-alives renew it."""
        self._own.since = time.monotonic()

    def filter(self, record: logging.LogRecord) -> bool:
        """Mask the address that httpx logs for each request."""
        if self._server.address.query in record.getMessage():
            record.msg, record.args = self._server.masked(record.getMessage()), ()
        return True

    def close(self) -> None:
        _HTTP_LOG.removeFilter(self)

    def _address(self, request: Any) -> None:
        address = self._server.address
        if address.query:
            request.url = request.url.copy_with(query=address.with_query(request.url.query.decode()).encode())
        if address.userinfo:
            request.headers["Authorization"] = f"Basic {address.basic_credentials}"

    def _watch(self, response: Any) -> None:
        _keep_to_origin(self._server.address, response.headers)
        self._own.body = bytearray()
        response.iter_raw = partial(self._until_deadline, response.iter_raw)
        response.iter_bytes = partial(self._until_full, response.iter_bytes, response.close)

    def _until_deadline(self, read: Callable[..., Iterator[bytes]], *arguments: object) -> Iterator[bytes]:
        for content in read(*arguments):
            if time.monotonic() - self._own.since > self._timeout_s:
                raise self._on_timeout()
            yield content

    def _until_full(self, read: Callable[[], Iterator[bytes]], close: Callable[[], None]) -> Iterator[bytes]:
        body = self._own.body = bytearray()
        try:
            for content in read():
                body += content
                if len(body) > self._max_bytes:
                    raise RunawayError(
                        f"{self._server.address.host} flooded, with over {self._max_bytes / 1e6:.0f} MB in one reply."
                    )
                yield content
        finally:
            close()


def socket_options(address: Address) -> Any:
    """The arguments of websockets' `connect` for this address."""

    class Connection(ClientConnection):
        async def handshake(self, additional_headers: Any = None, user_agent_header: str | None = None) -> None:
            self.protocol.uri.query = address.with_query(self.protocol.uri.query)
            headers = dict(additional_headers or {})
            if address.userinfo:
                headers["Authorization"] = f"Basic {address.basic_credentials}"
            try:
                await super().handshake(headers, user_agent_header)
            except InvalidStatus as error:
                _keep_to_origin(address, error.response.headers)
                raise

    limits = {"max_size": MAX_MESSAGE_BYTES, "max_queue": 4, "close_timeout": _CLOSING_S}
    keepalive = {"ping_interval": _PING_S, "ping_timeout": _PONG_S}
    return {"create_connection": Connection, "compression": None, **limits, **keepalive}


def _keep_to_origin(address: Address, headers: Any) -> None:
    """Turn a redirect to another server into an error. The libraries would take a key and the media there."""
    if "Location" in headers and address.is_left_by(headers["Location"]):
        del headers["Location"]
