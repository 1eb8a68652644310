"""What becomes of each frame on its way from worse glasses: it is passed over, or changed and sent."""

import math
from collections.abc import Iterable, Iterator

from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.pictures import VideoChannel, compressed, degraded_pixels
from wearbench.device.degrade.stalls import LatePictures
from wearbench.device.packets import FRAME_PERIOD_MS
from wearbench.device.source import Frame

FULL_FPS = 1000 / FRAME_PERIOD_MS


class Uplink:
    """A link that sends one frame at a time, in order."""

    def __init__(self, kbps: float) -> None:
        self._kbps, self.free_at_ms = kbps, 0.0

    def send(self, time_ms: int, size: int) -> int:
        """Queue a frame of so many bytes, and return when it has arrived."""
        self.free_at_ms = max(self.free_at_ms, time_ms) + 8 * size / self._kbps
        return math.ceil(self.free_at_ms)


class FrameDegrader:
    """Degrades the frames of one stream, in their order."""

    def __init__(self, degradation: Degradation, rotation: int) -> None:
        self._degradation, self._rotation = degradation, rotation
        self._fps = min(degradation.fps or FULL_FPS, FULL_FPS)
        self._channel = VideoChannel(codec, self._fps) if (codec := degradation.video_codec) else None
        self._uplink = Uplink(degradation.uplink_kbps) if degradation.uplink_kbps else None
        self._late = LatePictures(degradation.stall, degradation.lag_ms or 0)
        self._last_period = -1

    @property
    def has_memory(self) -> bool:
        """Whether a frame depends on those of earlier periods, so that the stream cannot be entered in the middle."""
        return bool(self._channel or self._uplink)

    def start_of_period(self, time_ms: int) -> int:
        return self._start_of(self._period(time_ms)) if self._degradation.fps else time_ms

    def start_of_next_period(self, time_ms: int) -> int:
        return max(self._start_of(self._period(time_ms) + 1), time_ms + 1)

    def degrade(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        return self.send(self._late.degrade(frames))

    def send(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Do all but stall or delay the picture, which takes every frame that the camera gave."""
        for frame in frames:
            if self._period(frame.time_ms) > self._last_period:
                self._last_period = self._period(frame.time_ms)
                if not self._is_overtaken(frame):
                    yield self._sent(frame)

    def _start_of(self, period: int) -> int:
        return math.ceil(round(period * 1000 / self._fps, 5))

    def _period(self, time_ms: int) -> int:
        return math.floor(round(time_ms * self._fps / 1000, 9)) if self._degradation.fps else time_ms

    def _is_overtaken(self, frame: Frame) -> bool:
        """Whether a newer picture will be there before the link is free. A video codec's frames must all be sent."""
        return bool(self._uplink and not self._channel and self._uplink.free_at_ms >= frame.time_ms + 1000 / self._fps)

    def _sent(self, frame: Frame) -> Frame:
        jpeg, size = frame.jpeg, None
        if self._degradation.changes_pixels:
            pixels = degraded_pixels(jpeg, self._degradation, self._rotation, seed=frame.taken_ms)
            if self._channel:
                pixels, size = self._channel.carry(pixels)
            jpeg = compressed(pixels, self._degradation)
        arrival_ms = self._uplink.send(frame.time_ms, size or len(jpeg)) if self._uplink else frame.time_ms
        return Frame(arrival_ms, jpeg, arrival_ms - frame.time_ms, frame.behind_ms)
