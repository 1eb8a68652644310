"""The feed of timestamped PCM and JPEG from a phone bridge, a relay or the console's page. See docs/formats.md."""

import io
import json
import logging
import struct
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Literal, Protocol

import numpy as np
import soxr
from PIL import Image
from pydantic import BaseModel, Field, ValidationError
from websockets import CloseCode, ConnectionClosed, Request, Response
from websockets.sync.server import ServerConnection, serve

from wearbench.device.images import MAX_SIDE, decode_jpeg, encode_jpeg
from wearbench.device.live.access import MAX_MESSAGE_BYTES, AccessPolicy
from wearbench.device.live.feed import Ended, FeedLostError, Opened, Packet
from wearbench.device.packets import AudioPacket, VideoPacket
from wearbench.device.source import AudioFormat
from wearbench.errors import InputError

HEADER = struct.Struct("<cq")
MAX_MESSAGES_A_SECOND = 500
MAX_BYTES_A_SECOND = 16 * 2**20
BURST_S = 4
MAX_PIXELS = 50_000_000
AUDIO_TIMEOUT_S = 5.0
TAKEN_OVER = "Another sender took over."


class _HelloAudio(BaseModel, extra="forbid"):
    rate: int = Field(ge=8000, le=96_000)
    channels: int = Field(ge=1, le=16)


class _Hello(BaseModel, extra="forbid"):
    type: Literal["hello"]
    version: Literal[1]
    audio: _HelloAudio | None = None
    video: bool = False


class _BadMessageError(Exception):
    pass


class RateLimiter:
    """A token bucket that lets a backlog of BURST_S through at once."""

    def __init__(self, each_second: float) -> None:
        self._each_second = each_second
        self._left = BURST_S * each_second
        self._counted_at = time.monotonic()

    def allows(self, amount: float) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * self._each_second
        self._left, self._counted_at = min(self._left + earned, BURST_S * self._each_second) - amount, now
        return self._left >= 0


class MediaConnection(Protocol):
    """A sender's WebSocket, under either server. Once it is closed, `recv` raises ConnectionClosed or OSError."""

    @property
    def close_code(self) -> int | None: ...
    def recv(self, timeout: float | None) -> str | bytes: ...
    def send(self, message: str) -> None: ...
    def close(self, code: int = ..., reason: str = ...) -> None: ...


class WebSocketFeed:
    """A feed from one sender at a time. A new one takes over, since a roaming phone leaves its old link open."""

    is_awaited = True

    def __init__(self, name: str) -> None:
        self.name = name
        self._senders: SimpleQueue[tuple[MediaConnection, Event]] = SimpleQueue()
        self._current: MediaConnection | None = None
        self._format: AudioFormat | None = None

    @contextmanager
    def listen(self, policy: AccessPolicy, port: int) -> Iterator[str]:
        """Serves the plain ws:// input on a thread, and yields the URL to give the user."""

        def admit(connection: ServerConnection, request: Request) -> Response | None:
            refusal = policy.refusal(request.path.partition("?")[2], request.headers.get_all)
            return connection.respond(HTTPStatus.FORBIDDEN, f"{refusal}\n") if refusal else None

        listener = policy.listen(port)
        silent = logging.Logger("websockets", logging.CRITICAL)  # The library's debug log would show the token.
        limits = {"max_size": MAX_MESSAGE_BYTES, "compression": None, "close_timeout": 1}
        with serve(self.handle, sock=listener, process_request=admit, logger=silent, **limits) as server:  # type: ignore[arg-type]
            Thread(target=server.serve_forever, name="server", daemon=True).start()
            yield f"ws://{policy.address(listener)}"

    def handle(self, connection: MediaConnection) -> None:
        """Hands an admitted sender to `connect`, and blocks the server's thread until the feed is done with it."""
        replaced, self._current = self._current, connection
        self._senders.put((connection, done := Event()))
        if replaced:
            replaced.close(reason=TAKEN_OVER)
        while not done.wait(0.2) and connection.close_code is None:
            pass

    def connect(self, stop: Event) -> Generator[Packet]:
        while not stop.is_set():
            with suppress(Empty):
                connection, done = self._senders.get(timeout=0.2)
                if connection is self._current:  # Any other was replaced while it waited to be read.
                    break
        else:
            return
        try:
            yield from self._in_first_format(_read_packets(connection))
        except _BadMessageError as error:
            connection.close(CloseCode.POLICY_VIOLATION, str(error).encode("ascii", "replace").decode()[:120])
            raise FeedLostError(f"the sender was turned away: {error}") from None
        except (ConnectionClosed, OSError) as error:
            raise FeedLostError(str(error) or "nothing came") from None
        finally:
            done.set()

    def _in_first_format(self, packets: Iterator[Packet]) -> Iterator[Packet]:
        """A recording has one rate, but a phone that takes over from a laptop may have another."""
        resample = None
        for packet in packets:
            if isinstance(packet, Opened) and (own := packet.audio_format):
                first = self._format = self._format or own
                if own.channels != first.channels:
                    raise _BadMessageError(f"audio.channels must stay {first.channels}, as the first sender had it")
                resample = _PacketResampler(own, first.rate) if own.rate != first.rate else None
                yield Opened(first, packet.has_video)
            elif not (resample and isinstance(packet, AudioPacket)):
                yield packet
            elif len((resampled := resample(packet)).samples):
                yield resampled


class _PacketResampler:
    def __init__(self, given: AudioFormat, rate: int) -> None:
        self._stream, self._rate = soxr.ResampleStream(given.rate, rate, given.channels), rate
        self._held_s = 0.0

    def __call__(self, packet: AudioPacket) -> AudioPacket:
        samples, time_s = self._stream.resample_chunk(packet.samples), packet.time_s - self._held_s
        self._held_s += len(packet.samples) / packet.rate - len(samples) / self._rate
        return AudioPacket(time_s, samples, self._rate)


def _read_packets(connection: MediaConnection) -> Iterator[Packet]:
    try:
        hello = _Hello.model_validate_json(connection.recv(AUDIO_TIMEOUT_S))
    except ValidationError as error:
        fault = error.errors()[0]
        raise _BadMessageError(f"bad hello: {'.'.join(map(str, fault['loc']))} {fault['msg']}") from None
    audio_format = AudioFormat(hello.audio.rate, hello.audio.channels) if hello.audio else None
    with suppress(ConnectionClosed):  # What it sent before it left is still worth reading.
        connection.send(json.dumps({"type": "ready"}))
    yield Opened(audio_format, hello.video)

    messages, volume = RateLimiter(MAX_MESSAGES_A_SECOND), RateLimiter(MAX_BYTES_A_SECOND)
    while True:
        # Stills may be minutes apart, but audio never pauses.
        message = connection.recv(AUDIO_TIMEOUT_S if audio_format else None)
        if not (messages.allows(1) and volume.allows(len(message))):
            raise _BadMessageError(f"over {MAX_MESSAGES_A_SECOND} messages or {MAX_BYTES_A_SECOND >> 20} MiB a second")
        yield _parse_message(message, audio_format, hello.video)


def _parse_message(message: str | bytes, audio_format: AudioFormat | None, has_video: bool) -> Packet:
    if isinstance(message, str):
        if "".join(message.split()) != '{"type":"end"}':
            raise _BadMessageError('the only text after hello is {"type": "end"}')
        return Ended()
    if len(message) <= HEADER.size:
        raise _BadMessageError("a binary message is a kind, a timestamp and a payload")
    (kind, microseconds), payload = HEADER.unpack_from(message), message[HEADER.size :]
    if kind == b"V" and has_video:
        return VideoPacket(microseconds / 1e6, partial(bytes, _checked_jpeg(payload)))
    if kind != b"A" or audio_format is None:
        raise _BadMessageError("a message's kind must be A or V, and one that hello announced")
    if len(payload) % (2 * audio_format.channels):
        raise _BadMessageError("audio must be whole 16-bit samples for every channel")
    samples = np.frombuffer(payload, "<i2").reshape(-1, audio_format.channels).astype(np.float32) / np.float32(2**15)
    return AudioPacket(microseconds / 1e6, samples, audio_format.rate)


def _checked_jpeg(jpeg: bytes) -> bytes:
    """Returns the JPEG, re-encoded if it is too large or has EXIF tags, whose rotation not every reader honours."""
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            if image.width * image.height > MAX_PIXELS:
                raise _BadMessageError(f"a picture has over {MAX_PIXELS:,} pixels")
            is_plain = max(image.size) <= MAX_SIDE and not image.getexif()
        pixels = decode_jpeg(jpeg)
    except (OSError, InputError, Image.DecompressionBombError):
        raise _BadMessageError("a picture is not a whole JPEG") from None
    return jpeg if is_plain else encode_jpeg(pixels)
