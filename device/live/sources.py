"""Turns the values of --source, --video and --audio into a live source."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from wearbench.device.files.opening import MEDIA_SUFFIXES
from wearbench.device.live.access import LOOPBACK, AccessPolicy, new_token, warn_if_exposed
from wearbench.device.live.camera import Camera
from wearbench.device.live.feed import Feed
from wearbench.device.live.microphone import MicrophoneFeed
from wearbench.device.live.paced_file import PacedFile
from wearbench.device.live.source import LiveSource
from wearbench.device.live.stream import StreamFeed
from wearbench.device.live.websocket import WebSocketFeed
from wearbench.errors import InputError

BROWSER = "browser"
WEBSOCKET_PORT = 8765


class Sources:
    """The feeds that the user named, checked to exist. Nothing listens or connects until `open`."""

    def __init__(self, source: str | None, video: str | None, audio: str | None, listen: bool, channels: int) -> None:
        if bool(source) == bool(audio) or (source and video):
            raise InputError(
                "Say where media come from: --source URL for both, or --audio MICROPHONE and any --video CAMERA. "
                "`wearbench devices` lists them, and --source browser uses a browser's own."
            )
        self._listen = listen
        self._servers: list[tuple[WebSocketFeed, AccessPolicy, int]] = []
        self.browser: WebSocketFeed | None = None
        if source:
            self._audio = self._feed_for(source) or PacedFile(Path(source))
            self._video: Feed | None = self._audio
        else:
            assert audio is not None
            self._audio = self._feed_for(audio) or MicrophoneFeed(audio, channels)
            self._video = self._audio if video == audio and not isinstance(self._audio, MicrophoneFeed) else None
            if video and self._video is None:
                self._video = self._feed_for(video) or Camera(video)

    @property
    def echo_s(self) -> float:
        """How long the loudspeaker's sound may take to come back in."""
        if isinstance(self._audio, MicrophoneFeed):
            return 0.3
        return 2.0 if isinstance(self._audio, StreamFeed) else 1.0

    @contextmanager
    def open(self, reconnect_s: float, announce: Callable[[str], None]) -> Iterator[LiveSource]:
        with ExitStack() as stack:
            for feed, policy, port in self._servers:
                announce(f"Send media to {stack.enter_context(feed.listen(policy, port))}")
            yield stack.enter_context(LiveSource(self._audio, self._video, reconnect_s))

    def _feed_for(self, name: str) -> Feed | None:
        """Returns the feed for the browser, a URL or a file, or None for any other name, which is a device's."""
        if name == BROWSER:
            self.browser = WebSocketFeed("the console's page")
            return self.browser
        if "://" not in name:
            path = Path(name)
            return PacedFile(path) if path.is_file() or path.suffix.lower() in MEDIA_SUFFIXES else None
        if name.lower().startswith("file://"):
            return PacedFile(Path(local_path(name)))
        try:
            parts = urlsplit(name)
            host, port = parts.hostname or LOOPBACK, parts.port
        except ValueError as error:
            raise InputError(
                f"The URL's host or port is not valid ({error}). Write it as rtsp://HOST:PORT/PATH."
            ) from error
        if parts.scheme == "ws":
            feed = WebSocketFeed("the WebSocket sender")
            self._servers.append((feed, AccessPolicy(host, new_token()), WEBSOCKET_PORT if port is None else port))
            return feed
        stream = StreamFeed(name if parts.hostname else name.replace("://", f"://{LOOPBACK}", 1), self._listen)
        if stream.is_awaited:
            warn_if_exposed(host)
        return stream


def local_path(url: str) -> str:
    """Return the path that a file URL names, in this system's own form."""
    host, _, path = url[len("file://") :].partition("/")
    if host.lower() in ("", "localhost"):
        return url2pathname(f"/{path}")
    if sys.platform != "win32":
        raise InputError(f"{url}: names a file on another computer. Write file:///PATH, or the path alone.")
    return url2pathname(f"/{host}/{path}" if host.endswith(":") else f"//{host}/{path}")
