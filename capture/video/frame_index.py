"""A clip's frames by their time, for a model that is shown more than the one that capture chose."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import takewhile

from wearbench.capture.video.frames import upright
from wearbench.device.source import Event, Frame, Source

RECENT_MS = 65_000


class FrameIndex:
    """Reads frames from storage, or while the clip plays, from memory. Either way they are the same frames."""

    def __init__(self, stored_from: Callable[[int], Iterator[Frame]], rotation: int) -> None:
        self._stored_from, self._rotation = stored_from, rotation
        self._recent: deque[Frame] = deque()

    def add(self, frame: Frame) -> None:
        """Keep the next frame of a clip that is playing, so that the wearer does not wait for it to be read again."""
        self._recent.append(frame)
        while self._recent[0].time_ms < frame.time_ms - RECENT_MS:
            self._recent.popleft()

    def between(self, start_ms: int, end_ms: int) -> Iterator[Frame]:
        """Yield the frames of a span, ends included, as the camera gave them."""
        recent = tuple(self._recent)
        frames = recent if recent and recent[0].time_ms <= start_ms else self._stored_from(start_ms)
        return (one for one in takewhile(lambda one: one.time_ms <= end_ms, frames) if one.time_ms >= start_ms)

    def upright(self, frame: Frame) -> Frame:
        return upright(frame, self._rotation)


class ReeledSource:
    """A Source that puts each frame on its `reel`, if it has one, as capture gets it."""

    def __init__(self, source: Source, reel: FrameIndex | None = None) -> None:
        self.name, self.audio_format, self.has_video = source.name, source.audio_format, source.has_video
        self._source, self.reel = source, reel

    def events(self) -> Iterator[Event]:
        for event in self._source.events():
            if self.reel and isinstance(event, Frame):
                self.reel.add(event)
            yield event
