"""A feed from RTSP, RTMP, HTTP MJPEG or whatever else FFmpeg can open."""

import errno
import time
from collections.abc import Generator, Iterator
from functools import partial
from threading import Event
from urllib.parse import urlsplit

import av
from av.container import InputContainer

from wearbench.device.files.clock import decoded
from wearbench.device.files.display import to_jpeg
from wearbench.device.files.tracks import ANY_METADATA, UNSTAMPED_SOUND, to_samples
from wearbench.device.live.feed import FeedLostError, Opened, Packet
from wearbench.device.packets import AudioPacket, VideoPacket
from wearbench.device.source import AudioFormat
from wearbench.errors import InputError

TIMEOUT_S = 5.0
# FFmpeg's default probing holds the first frame back for seconds.
_QUICK_START = {"probesize": "500000", "analyzeduration": "500000", "fpsprobesize": "0"}
_TO_LISTEN = {"rtmp": {"listen": "1"}, "tcp": {"listen": "1"}, "rtsp": {"rtsp_flags": "listen"}, "udp": {}}
# These carry no timestamps, and FFmpeg makes some up, for pictures at 25 a second.
_UNSTAMPED = frozenset({"mpjpeg", "mjpeg", "jpeg_pipe"}) | UNSTAMPED_SOUND


class StreamFeed:
    def __init__(self, url: str, listen: bool) -> None:
        parts = urlsplit(url)
        self._url = url
        self.name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"  # A path can be a stream key.
        self.is_awaited = parts.scheme == "udp" or (listen and parts.scheme in _TO_LISTEN)
        self._options = _QUICK_START | (_TO_LISTEN[parts.scheme] if self.is_awaited else {})
        if parts.scheme == "udp":  # FFmpeg would otherwise take datagrams from every network.
            self._options["localaddr"] = parts.hostname or ""
        if parts.scheme == "rtsp" and not self.is_awaited:
            self._options["rtsp_transport"] = "tcp"

    def connect(self, stop: Event) -> Generator[Packet]:
        timeout = (None if self.is_awaited else TIMEOUT_S, TIMEOUT_S)
        try:
            with av.open(self._url, container_options=self._options, timeout=timeout, **ANY_METADATA) as container:
                yield from _packets(container)
        except av.error.ProtocolNotFoundError as error:
            raise InputError(f"{self.name}: FFmpeg has no such protocol. Try rtsp, rtmp, http, tcp or ws.") from error
        except av.FFmpegError as error:
            # The error's own text holds the whole URL.
            if error.errno in (errno.EADDRINUSE, errno.EADDRNOTAVAIL):
                raise InputError(
                    f"{self.name}: cannot listen there ({error.strerror}). Choose another address."
                ) from None
            timed_out = isinstance(error, av.error.ExitError)
            raise FeedLostError(f"nothing came for {TIMEOUT_S:g} s" if timed_out else error.strerror) from None


def _packets(container: InputContainer) -> Iterator[Packet]:
    audio, video = container.streams.audio[:1], container.streams.video[:1]
    sound = audio[0].codec_context if audio else None
    if audio and not (sound and sound.rate):
        raise FeedLostError("its audio did not start in time")
    yield Opened(AudioFormat(sound.rate, sound.layout.nb_channels) if sound else None, bool(video))
    is_stamped = container.format.name not in _UNSTAMPED
    sound_s = 0.0
    for packet in container.demux(*audio, *video):
        try:
            frames = decoded(packet)
        except av.InvalidDataError:
            continue  # Joining mid-stream gives a few such packets. Lost audio shows in the timestamps.
        for frame in frames:
            if isinstance(frame, av.AudioFrame):
                sound_s = frame.time if is_stamped and frame.time is not None else sound_s
                yield AudioPacket(sound_s, to_samples(frame), frame.sample_rate)
                sound_s += frame.samples / frame.sample_rate
            elif isinstance(frame, av.VideoFrame):
                time_s = frame.time if is_stamped else time.monotonic()
                if time_s is not None:
                    yield VideoPacket(time_s, partial(to_jpeg, frame, video[0].sample_aspect_ratio))
