"""The server for local pages, through the console's routes and with no browser."""

import asyncio
import json
import logging
import re
import signal
import socket
import threading
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from wearbench.device.live.access import LOOPBACK, MAX_MESSAGE_BYTES
from wearbench.device.live.websocket import WebSocketFeed
from wearbench.errors import InputError
from wearbench.web.console import MAX_COMMAND_BYTES, Console

# The client's own log would show the token.
CLIENT_LOG = logging.Logger("client", logging.CRITICAL)


@pytest.fixture(scope="module")
def console():
    with Console(LOOPBACK, 0, None) as running:
        yield running


def port_of(console):
    return urlsplit(console.url).port


def fetch(console, method="GET", path="/", query=None, **headers):
    with closing(HTTPConnection(LOOPBACK, port_of(console), timeout=5)) as connection:
        connection.request(method, f"{path}?{urlsplit(console.url).query if query is None else query}", None, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def open_socket(console, path="/cards", **options):
    url = console.url.replace("http", "ws", 1).replace("/?", f"{path}?")
    return connect(url, proxy=None, logger=CLIENT_LOG, **options)


def close_code(cards, *messages):
    def send_and_read():
        for message in messages:
            cards.send(message)
        for _ in range(200):
            cards.recv(5)

    with pytest.raises(ConnectionClosed) as closed:
        send_and_read()
    return closed.value.rcvd.code


@pytest.mark.parametrize("method", ["GET", "HEAD"])
@pytest.mark.parametrize(
    ("header", "value"),
    [("Content-Type", "text/html; charset=utf-8"), ("Referrer-Policy", "no-referrer"), ("Cache-Control", "no-store")],
)
def test_the_page_has_its_headers(console, method, header, value):
    assert fetch(console, method).getheader(header) == value


def test_the_page_may_run_only_its_own_script_and_style(console):
    page = fetch(console)
    nonce = re.search(r'<script nonce="(.+?)"', page.text)[1]
    assert page.getheader("Content-Security-Policy") == (
        f"default-src 'none'; script-src 'nonce-{nonce}' blob:; style-src 'nonce-{nonce}'; "
        "img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'"
    )
    assert nonce not in fetch(console).text


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/", 200),
        ("HEAD", "/", 200),
        ("POST", "/", 405),
        ("GET", "/other", 404),
        ("GET", "/cards/", 404),
        ("GET", "/media", 404),
        ("GET", "/cards", 426),
    ],
)
def test_a_request_gets_its_status_only_with_the_token(console, method, path, status):
    assert fetch(console, method, path).status == status
    assert fetch(console, method, path, query="token=wrong").status == 403


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"query": ""}, "The token is missing or wrong"),
        ({"Host": "example.com"}, "The Host header does not name this computer"),
        ({"Origin": "https://example.com"}, "Pages from other sites may not connect"),
    ],
)
def test_a_refusal_says_why(console, changes, reason):
    assert fetch(console, **changes).text.startswith(reason)


def test_the_token_may_come_in_a_header(console):
    assert fetch(console, query="", Authorization=f"Bearer {console.url.rpartition('=')[2]}").status == 200


@pytest.mark.parametrize(("path", "origin", "status"), [("/media", None, 404), ("/cards", "https://example.com", 403)])
def test_a_socket_is_refused_as_a_page_is(console, path, origin, status):
    with pytest.raises(InvalidStatus, match=str(status)):
        open_socket(console, path, origin=origin).close()


@pytest.mark.parametrize(
    "messages", [["x" * (MAX_COMMAND_BYTES + 1)], ['{"command": "stop"}'] * 100], ids=["too large", "too many"]
)
def test_commands_are_limited(console, messages):
    with open_socket(console) as cards:
        assert close_code(cards, *messages) == 1008


def test_a_message_that_is_too_large_for_any_socket_is_refused_by_its_header(console):
    with open_socket(console) as cards:
        # With the payload still on its way, a TCP reset could overtake the closing frame.
        cards.socket.sendall(Frame(Opcode.BINARY, bytes(MAX_MESSAGE_BYTES + 1)).serialize(mask=True)[:14])
        assert close_code(cards) == 1009


def test_an_unknown_command_is_reported_on_the_page(console):
    with open_socket(console) as cards:
        cards.send("{}")
        assert any("not known" in cards.recv(5) for _ in range(50))


def test_an_open_page_is_told_that_the_session_is_over():
    with ExitStack() as clients:
        with Console(LOOPBACK, 0, None) as console:
            cards = clients.enter_context(open_socket(console))
            cards.recv(5)
        assert any(card.get("stage") == "over" for _ in range(50) for card in json.loads(cards.recv(5)))


def test_a_connection_that_sends_no_request_is_closed(console, monkeypatch):
    monkeypatch.setattr("wearbench.web.server.REQUEST_TIMEOUT_S", 0.1)
    with socket.create_connection((LOOPBACK, port_of(console)), timeout=5) as silent:
        assert silent.recv(1) == b""


def test_a_socket_outlasts_the_deadline_for_a_request(console, monkeypatch):
    monkeypatch.setattr("wearbench.web.server.REQUEST_TIMEOUT_S", 0.4)
    with open_socket(console) as cards:
        time.sleep(0.6)
        assert cards.ping().wait(5)


def test_a_port_in_use_is_named(console):
    message = f"Cannot listen on {LOOPBACK}, port {port_of(console)}"
    with pytest.raises(InputError, match=message), Console(LOOPBACK, port_of(console), None):
        pass


def test_a_second_session_can_have_the_same_port():
    with Console(LOOPBACK, 0, None) as first, open_socket(first):
        fetch(first)
    with Console(LOOPBACK, port_of(first), None) as second:
        assert fetch(second).status == 200


def test_no_thread_is_left_even_if_a_page_and_a_sender_are_still_connected():
    before = set(threading.enumerate())
    with ExitStack() as stack:
        with Console(LOOPBACK, 0, WebSocketFeed("test")) as console:
            clients = [stack.enter_context(open_socket(console, path)) for path in ("/cards", "/media")]
            clients[0].send("{}")
        of_clients = {thread for one in clients for thread in (one.recv_events_thread, one.keepalive_thread)}
        assert set(threading.enumerate()) - of_clients <= before


def test_the_token_is_in_no_log(console, caplog):
    with caplog.at_level(1), open_socket(console) as cards:
        cards.recv(5)
        fetch(console)
        fetch(console, Host="example.com")
    assert console.url.rpartition("=")[2] not in caplog.text


def test_the_log_of_a_server_that_is_not_ours_is_kept(console, caplog):
    logging.getLogger("uvicorn.error").warning("From the calling program.")
    assert caplog.messages == ["From the calling program."]


def logging_setup():
    loggers = map(logging.getLogger, ["", "uvicorn", "uvicorn.error", "uvicorn.access"])
    return logging.getLevelNamesMapping(), [(one.level, one.propagate, *one.handlers) for one in loggers]


def signal_handlers():
    return signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)


@pytest.mark.parametrize("setup", [logging_setup, signal_handlers, asyncio.get_event_loop_policy])
def test_the_process_keeps_its_own_setup(setup, monkeypatch):
    monkeypatch.setattr(logging.getLogger("uvicorn.access"), "handlers", [logging.NullHandler()])
    before = setup()
    with Console(LOOPBACK, 0, None) as console:
        fetch(console)
        assert setup() == before
