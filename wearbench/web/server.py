"""The server for local pages: Starlette routes under uvicorn, behind the token, Host and Origin checks."""

import asyncio
import logging
import secrets
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from pathlib import Path
from threading import Thread

import jinja2
import uvicorn
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse
from starlette.routing import BaseRoute, Route, Router, WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn.protocols.http.h11_impl import H11Protocol
from websockets.frames import Close

from wearbench.device.live.access import MAX_MESSAGE_BYTES, AccessPolicy

log = logging.getLogger(__name__)

REQUEST_TIMEOUT_S = 10.0

_PAGES = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent / "page"), autoescape=True)


class _UvicornConfig(uvicorn.Config):
    def configure_logging(self) -> None:
        """Leaves logging as the calling program set it up."""


class _HttpProtocol(H11Protocol):
    """HTTP with a deadline for the first request, for which uvicorn would wait for ever."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.loop.call_later(REQUEST_TIMEOUT_S, self._close_if_unused)

    def _close_if_unused(self) -> None:
        if self in self.connections and not self.cycle:
            self.transport.close()


@contextmanager
def serve(routes: Sequence[BaseRoute], policy: AccessPolicy, port: int) -> Iterator[str]:
    """Serves the routes on a thread of its own, and yields the URL to give the user."""
    no_page = PlainTextResponse("There is no such page.\n", HTTPStatus.NOT_FOUND)
    no_upgrade = PlainTextResponse("This is a WebSocket.\n", HTTPStatus.UPGRADE_REQUIRED, {"Upgrade": "websocket"})
    sockets = [Route(route.path, no_upgrade) for route in routes if isinstance(route, WebSocketRoute)]
    router = Router([*routes, *sockets], redirect_slashes=False, default=no_page)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        refusal = policy.refusal(scope["query_string"].decode("latin-1"), HTTPConnection(scope).headers.getlist)
        forbidden = refusal and PlainTextResponse(f"{refusal}\n", HTTPStatus.FORBIDDEN, {"Connection": "close"})
        try:
            await (forbidden or router)(scope, receive, send)
        except Exception as error:  # uvicorn answers with a 500, but its own log of it is filtered out below.
            if not isinstance(error, ClientDisconnect | WebSocketDisconnect):
                trace = "".join(traceback.format_exception(error)).replace(policy.token, "TOKEN")
                log.error("Serving %s failed, which is a bug in wearbench.\n%s", scope["path"], trace.rstrip())
            raise

    def is_from_elsewhere(record: logging.LogRecord) -> bool:
        return record.thread != thread.ident

    config = _UvicornConfig(
        app,
        loop="asyncio",
        http=_HttpProtocol,
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        lifespan="off",
        workers=1,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
        ssl_context_factory=(lambda *_: tls) if (tls := policy.tls) else None,
    )
    server = uvicorn.Server(config)
    with policy.listen(port) as listener, ExitStack() as stack:
        # Off the main thread, uvicorn leaves the signal handlers alone.
        thread = Thread(target=server.run, args=([listener],), name="web", daemon=True)
        for logger in map(logging.getLogger, ("uvicorn.error", "uvicorn.access", "uvicorn.asgi")):
            logger.addFilter(is_from_elsewhere)  # This server's records would show the token.
            stack.callback(logger.removeFilter, is_from_elsewhere)
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        yield f"{'https' if policy.tls else 'http'}://{policy.address(listener)}"


def page_route(path: str, template: str) -> Route:
    """Returns the route of a template in `page/`, whose headers let it run only its own script and style."""

    async def render(_: HTTPConnection) -> HTMLResponse:
        nonce = secrets.token_urlsafe()
        headers = {
            "Content-Security-Policy": f"default-src 'none'; script-src 'nonce-{nonce}' blob:; "
            f"style-src 'nonce-{nonce}'; img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-store",
        }
        return HTMLResponse(_PAGES.get_template(template).render(nonce=nonce), headers=headers)

    return Route(path, render)


async def next_message(socket: WebSocket, timeout_s: float | None) -> str | bytes:
    """Returns the next text or binary message, or raises TimeoutError or ConnectionError."""
    async with asyncio.timeout(timeout_s):
        event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise ConnectionError(f"closed with {Close(event['code'], event.get('reason', ''))}")
    message: str | bytes = event.get("bytes") or event.get("text") or ""
    return message


class BlockingSocket:
    """A Starlette WebSocket as a MediaConnection, which other threads may use."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket, self._loop = socket, asyncio.get_running_loop()
        self.close_code: int | None = None

    async def run(self, handler: Callable[["BlockingSocket"], None]) -> None:
        """Accepts the socket, and keeps it open until the handler returns or the server stops."""
        await self._socket.accept()
        try:
            await asyncio.to_thread(handler, self)
            if self.close_code is None:
                await self._socket.close()
        finally:
            self.close_code = 1000  # This frees a handler that still waits when the server stops.

    def recv(self, timeout: float | None) -> str | bytes:
        return asyncio.run_coroutine_threadsafe(next_message(self._socket, timeout), self._loop).result()

    def send(self, message: str) -> None:
        asyncio.run_coroutine_threadsafe(self._socket.send_text(message), self._loop)

    def close(self, code: int = 1000, reason: str = "") -> None:
        asyncio.run_coroutine_threadsafe(self._socket.close(code, reason), self._loop)
        self.close_code = code
