"""Who may use the servers that wearbench starts: the console and the WebSocket input."""

import ipaddress
import logging
import os
import secrets
import socket
import ssl
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

import psutil

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.errors import InputError

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
MAX_MESSAGE_BYTES = 4 * 2**20
TOKEN_VARIABLE = "WEARBENCH_TOKEN"
MIN_TOKEN_LENGTH = 8


def new_token() -> str:
    """Returns $WEARBENCH_TOKEN, which lets a bridge keep one token, or else a random token."""
    token = os.environ.get(TOKEN_VARIABLE) or secrets.token_urlsafe(18)
    if len(token) < MIN_TOKEN_LENGTH:
        raise InputError(f"{TOKEN_VARIABLE} is too easy to guess. Use at least {MIN_TOKEN_LENGTH} characters.")
    return token


def is_loopback(host: str) -> bool:
    address = _as_address(host)
    return address.is_loopback if address else host == "localhost"


def reachable_hosts(host: str) -> list[str]:
    """Returns what to put in a URL for a server on this host. For 0.0.0.0 that is each network's, likeliest first."""
    if not ((address := _as_address(host)) and address.is_unspecified):
        return [host]
    family, links = socket.AF_INET6 if address.version == 6 else socket.AF_INET, psutil.net_if_stats()
    working = [found for name, found in psutil.net_if_addrs().items() if name in links and links[name].isup]
    own = [ipaddress.ip_address(one.address) for found in working for one in found if one.family == family]
    usable = [str(one) for one in own if not one.is_link_local]
    # Wi-Fi is mostly on 192.168 or 10, and the networks of containers on 172.
    return sorted(usable, key=lambda one: (is_loopback(one), not one.startswith("192.168."), one.startswith("172.")))


@dataclass(frozen=True)
class AccessPolicy:
    """The host that a server listens on, the token that every request must carry, and any TLS."""

    host: str
    token: str = field(repr=False)
    tls: ssl.SSLContext | None = None

    @property
    def shown_token(self) -> str:
        """The token to print. One that the user chose outlasts the session, so only its variable is named."""
        return f"${TOKEN_VARIABLE}" if self.token == os.environ.get(TOKEN_VARIABLE) else self.token

    def listen(self, port: int) -> socket.socket:
        """Returns a listening socket, and warns if other computers can reach it."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            listener = socket.create_server((self.host, port), family=family)
        except OSError as error:
            raise InputError(f"Cannot listen on {self.host}, port {port} ({error.strerror}). Choose another.") from None
        if self.tls is None:
            warn_if_exposed(self.host)
        return listener

    def address(self, listener: socket.socket) -> str:
        """Returns the URL to give the user, less its scheme."""
        host = next(iter(reachable_hosts(self.host)), self.host)
        host = f"[{host}]" if ":" in host else host
        return f"{host}:{listener.getsockname()[1]}/?token={self.shown_token}"

    def refusal(self, query: str, header_values: Callable[[str], list[str]]) -> str | None:
        """Returns why a request with this query string and these headers is refused, or None if it may pass."""
        hosts, origins = header_values("Host"), header_values("Origin")
        if len(hosts) != 1 or not self._is_ours(hosts[0]):
            return "The Host header does not name this computer."
        # Only browsers send an Origin, and then it must be a page that this server gave.
        if any(origin.partition("://")[2] != hosts[0] for origin in origins):
            return "Pages from other sites may not connect."
        given = parse_qs(query).get("token", [])
        given += [header.removeprefix("Bearer ") for header in header_values("Authorization")]
        if not any(secrets.compare_digest(one.encode(errors="replace"), self.token.encode()) for one in given):
            return "The token is missing or wrong. Use the address that wearbench printed."
        return None

    def _is_ours(self, header: str) -> bool:
        """Whether a Host header names this computer in a way that DNS rebinding cannot imitate."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        if is_loopback(self.host):
            return is_loopback(name)
        own_name = socket.gethostname().lower()
        return bool(_as_address(name)) or name in (self.host, "localhost", own_name, f"{own_name}.local")


def warn_if_exposed(host: str) -> None:
    if not is_loopback(host):
        log.warning(
            "Listening on %s: other computers can reach it, and nothing is encrypted.", host, extra=NOT_FOR_THE_RUN
        )


def _as_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
