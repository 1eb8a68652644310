import json
import struct
import threading
from contextlib import suppress

import numpy as np
import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.datastructures import Headers
from websockets.sync.client import connect

from tests.support.helpers import frame
from tests.support.rigs import wait_until
from wearbench.device.live.access import MAX_MESSAGE_BYTES, AccessPolicy, new_token
from wearbench.device.live.feed import Ended, FeedLostError, Opened
from wearbench.device.live.websocket import WebSocketFeed
from wearbench.device.source import AudioFormat
from wearbench.errors import InputError
from wearbench.web.console import Console

TOKEN = "a-token-for-tests"
HELLO = json.dumps({"type": "hello", "version": 1, "audio": {"rate": 16_000, "channels": 2}, "video": True})
END = '{"type": "end"}'


def packet(kind, payload, microseconds=0):
    return struct.pack("<cq", kind, microseconds) + payload


@pytest.fixture(params=["plain input", "console"])
def server(request, monkeypatch):
    """A feed and its URL, under each of the two servers that can take media."""
    feed = WebSocketFeed("test")
    if request.param == "plain input":
        with feed.listen(AccessPolicy("127.0.0.1", TOKEN), 0) as url:
            yield feed, url
    else:
        monkeypatch.setattr("wearbench.web.console.new_token", lambda: TOKEN)
        with Console("127.0.0.1", 0, feed) as console:
            yield feed, console.url.replace("http", "ws", 1).replace("/?", "/media?")


def deliver(server, *messages):
    """What the feed makes of these messages, up to its end."""
    feed, url = server

    def send():
        with suppress(ConnectionClosed), connect(url, proxy=None) as socket:
            for message in messages:
                socket.send(message)
            list(socket)

    threading.Thread(target=send, daemon=True).start()
    packets = []
    for received in feed.connect(threading.Event()):
        packets.append(received)
        if isinstance(received, Ended):
            break
    return packets


def test_samples_pictures_and_times_arrive_unchanged(server):
    pcm, jpeg = np.array([[16384, -32768], [0, 8192]], "<i2"), frame(0).jpeg
    opened, sound, picture, _ = deliver(
        server, HELLO, packet(b"A", pcm.tobytes(), 1_500_000), packet(b"V", jpeg, 1_250_000), END
    )
    assert opened == Opened(AudioFormat(16_000, 2), has_video=True)
    assert sound.time_s == 1.5
    assert sound.samples.tolist() == [[0.5, -1], [0, 0.25]]
    assert picture.time_s == 1.25
    assert picture.to_jpeg() == jpeg


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        (["hi"], "bad hello"),
        ([HELLO.replace("16000", "1")], "bad hello: audio.rate"),
        ([HELLO, b"A"], "a kind, a timestamp and a payload"),
        ([HELLO, packet(b"X", b"1234")], "must be A or V"),
        ([HELLO, packet(b"A", b"123456")], "whole 16-bit samples"),
        ([HELLO, packet(b"V", b"not a picture")], "not a whole JPEG"),
        ([HELLO, packet(b"A", bytes(MAX_MESSAGE_BYTES))], "too big"),
        ([HELLO, *[packet(b"A", bytes(4))] * 20_000], "over 500 messages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sender_that_breaks_the_protocol_or_a_limit_is_dropped_with_the_reason(server, messages, reason):
    with pytest.raises(FeedLostError, match=reason):
        deliver(server, *messages)


def closing_frame(socket):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: socket.recv(5), None))
    return closed.value.rcvd


def test_a_sender_that_breaks_the_protocol_is_told_why(server):
    feed, url = server
    with connect(url, proxy=None) as socket:
        socket.send("hi")
        with pytest.raises(FeedLostError):
            next(feed.connect(threading.Event()))
        assert str(closing_frame(socket)).startswith("1008 (policy violation) bad hello")


def test_a_new_sender_takes_over(server):
    feed, url = server
    with connect(url, proxy=None) as first:
        first.send(HELLO)
        next(packets := feed.connect(threading.Event()))
        with connect(url, proxy=None) as second:
            assert closing_frame(first).reason == "Another sender took over."
            with pytest.raises(FeedLostError, match="took over"):
                next(packets)
            second.send(HELLO)
            assert isinstance(next(feed.connect(threading.Event())), Opened)


def test_a_sender_that_was_replaced_before_it_was_read_is_passed_over(server):
    feed, url = server
    with connect(url, proxy=None) as first:
        first.send(HELLO)
        wait_until(lambda: feed._current, "the first sender")
        with connect(url, proxy=None) as second:
            second.send(HELLO.replace("16000", "8000"))
            closing_frame(first)
            assert next(feed.connect(threading.Event())).audio_format.rate == 8000


def test_a_later_sender_is_brought_to_the_first_ones_rate_and_stays_on_time(server):
    deliver(server, HELLO, END)
    tone = (8000 * np.sin(2 * np.pi * 440 * np.arange(44_100) / 44_100)).astype("<i2").repeat(2).reshape(25, -1)
    pieces = [packet(b"A", piece.tobytes(), 7_000_000 + 40_000 * index) for index, piece in enumerate(tone)]
    opened, *sounds, _ = deliver(server, HELLO.replace("16000", "44100"), *pieces, END)
    assert opened.audio_format == AudioFormat(16_000, 2)
    assert sum(len(sound.samples) for sound in sounds) > 15_000
    for sound in sounds[1:]:
        seconds = sound.time_s - 7 + np.arange(len(sound.samples)) / sound.rate
        assert sound.samples[:, 0] == pytest.approx(8000 / 2**15 * np.sin(2 * np.pi * 440 * seconds), abs=0.001)


def test_a_later_sender_with_other_channels_is_turned_away(server):
    deliver(server, HELLO, END)
    with pytest.raises(FeedLostError, match="must stay 2"):
        deliver(server, HELLO.replace('"channels": 2', '"channels": 1'))


def test_what_a_sender_sent_before_it_left_is_still_read(server):
    feed, url = server
    with connect(url, proxy=None) as socket:
        socket.send(HELLO)
        next(packets := feed.connect(threading.Event()))
        socket.send(END)
        socket.close_timeout = 0.2
    assert next(packets) == Ended()


def test_a_sender_whose_audio_pauses_is_dropped(server, monkeypatch):
    monkeypatch.setattr("wearbench.device.live.websocket.AUDIO_TIMEOUT_S", 0.5)
    with pytest.raises(FeedLostError, match=r"nothing came|timed out"):
        deliver(server, HELLO)


@pytest.mark.parametrize(
    ("query", "origin"), [("", None), ("?token=wrong", None), (f"?token={TOKEN}", "https://example.com")]
)
def test_the_server_refuses_a_missing_token_and_a_foreign_page(server, query, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(server[1].partition("?")[0] + query, origin=origin, proxy=None).close()


@pytest.mark.parametrize(
    ("bound_to", "headers", "passes"),
    [
        ("127.0.0.1", {"Host": "localhost:80", "Origin": "http://localhost:80"}, True),
        ("127.0.0.1", {"Host": "[::1]:80"}, True),
        ("127.0.0.1", {"Host": "example.com:80", "Origin": "http://example.com:80"}, False),
        ("127.0.0.1", {"Host": "localhost:80", "Origin": "http://localhost:81"}, False),
        ("127.0.0.1", {"Host": "localhost:80", "Origin": "null"}, False),
        ("127.0.0.1", {"Host": "[broken"}, False),
        ("127.0.0.1", {}, False),
        ("0.0.0.0", {"Host": "192.0.2.7:80"}, True),
        ("0.0.0.0", {"Host": "example.com:80"}, False),
    ],
)
def test_host_and_origin_are_checked_even_with_the_token(bound_to, headers, passes):
    headers = Headers(headers | {"Authorization": f"Bearer {TOKEN}"})
    assert (AccessPolicy(bound_to, TOKEN).refusal("", headers.get_all) is None) == passes


def test_a_lasting_token_must_be_long_and_is_never_printed(monkeypatch):
    monkeypatch.setenv("WEARBENCH_TOKEN", TOKEN)
    assert AccessPolicy("127.0.0.1", new_token()).shown_token == "$WEARBENCH_TOKEN"
    monkeypatch.setenv("WEARBENCH_TOKEN", "abc")
    with pytest.raises(InputError, match="too easy to guess"):
        new_token()
