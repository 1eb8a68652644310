"""Who may use the servers that wearbench starts: the console and the WebSocket input."""

import ipaddress
import logging
import os
import secrets
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from threading import Thread
from urllib.parse import parse_qs, urlsplit

from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from wearbench.errors import InputError

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
MAX_MESSAGE_BYTES = 4 * 2**20
TOKEN_VARIABLE = "WEARBENCH_TOKEN"
MIN_TOKEN_LENGTH = 8

# The library's debug log would show the token.
_SILENT = logging.Logger("websockets", logging.CRITICAL)


def new_token() -> str:
    """From $WEARBENCH_TOKEN, so that a bridge can keep one, or else new for this session."""
    token = os.environ.get(TOKEN_VARIABLE) or secrets.token_urlsafe(18)
    if len(token) < MIN_TOKEN_LENGTH:
        raise InputError(f"{TOKEN_VARIABLE} is too easy to guess. Use at least {MIN_TOKEN_LENGTH} characters.")
    return token


def is_loopback(host: str) -> bool:
    address = _as_address(host)
    return address.is_loopback if address else host == "localhost"


@dataclass(frozen=True)
class AccessPolicy:
    host: str
    token: str = field(repr=False)

    @property
    def shown_token(self) -> str:
        """A token that the user chose lasts beyond this session, so it stays out of what is printed."""
        return f"${TOKEN_VARIABLE}" if self.token == os.environ.get(TOKEN_VARIABLE) else self.token

    def refusal(self, request: Request) -> str | None:
        """Why the request may not pass, if it may not."""
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        if len(hosts) != 1 or not self._is_ours(hosts[0]):
            return "The Host header does not name this computer."
        # Only browsers send an Origin, and then it must be a page that this server gave.
        if any(origin.partition("://")[2] != hosts[0] for origin in origins):
            return "Pages from other sites may not connect."
        given = parse_qs(request.path.partition("?")[2]).get("token", [])
        given += [header.removeprefix("Bearer ") for header in request.headers.get_all("Authorization")]
        if not any(secrets.compare_digest(one.encode(errors="replace"), self.token.encode()) for one in given):
            return "The token is missing or wrong. Use the address that wearbench printed."
        return None

    def _is_ours(self, header: str) -> bool:
        """A name that someone else's DNS could point here is not ours."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        if is_loopback(self.host):
            return is_loopback(name)
        own_name = socket.gethostname().lower()
        return bool(_as_address(name)) or name in (self.host, "localhost", own_name, f"{own_name}.local")


@contextmanager
def guarded_server(
    gate: AccessPolicy,
    port: int,
    handler: Callable[[ServerConnection], None],
    page: Callable[[ServerConnection, Request], Response | None] = lambda *_: None,
) -> Iterator[str]:
    """Serve on a thread, and yield the address to give the user, less its scheme."""

    def admit(connection: ServerConnection, request: Request) -> Response | None:
        if refusal := gate.refusal(request):
            return connection.respond(HTTPStatus.FORBIDDEN, f"{refusal}\n")
        return page(connection, request)

    try:
        listener = socket.create_server(
            (gate.host, port), family=socket.AF_INET6 if ":" in gate.host else socket.AF_INET
        )
    except OSError as error:
        raise InputError(f"Cannot listen on {gate.host}, port {port} ({error.strerror}). Choose another.") from error
    warn_if_exposed(gate.host)
    host = f"[{gate.host}]" if ":" in gate.host else gate.host
    address = f"{host}:{listener.getsockname()[1]}/?token={gate.shown_token}"
    limits = {"max_size": MAX_MESSAGE_BYTES, "compression": None, "close_timeout": 1}
    with serve(handler, sock=listener, process_request=admit, logger=_SILENT, **limits) as server:  # type: ignore[arg-type]
        Thread(target=server.serve_forever, name="server", daemon=True).start()
        yield address


def warn_if_exposed(host: str) -> None:
    if not is_loopback(host):
        log.warning("Listening on %s: other computers can reach it, and nothing is encrypted.", host)


def _as_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
