"""Sources that give another one's media as worse glasses would have delivered them."""

import logging
import tempfile
import threading
import weakref
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Any

from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.limits import FRAMES_CHECKED, check_frames
from wearbench.device.degrade.sound import SoundDegrader, degraded_format
from wearbench.device.degrade.stalls import LatePictures
from wearbench.device.degrade.video import FrameDegrader
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import AudioEvent, Event, Frame, SeekableSource, Source, skip_to
from wearbench.errors import InputError

log = logging.getLogger(__name__)

# Sound that is read from the middle is degraded from this much earlier, so that the filters have settled.
LEAD_IN_S = 1
# Under this rate, seeking each frame costs less than decoding all that lie between.
SEEKS_BELOW_FPS = 0.3
STILLS_KEPT = 64


def degraded_profile(profile: DeviceProfile, degradation: Degradation) -> DeviceProfile:
    """Return the profile that fits the degraded media: only the microphones that are left, and upright frames."""
    if degradation.mics:
        profile = profile.with_channels(degradation.mics)
    return profile.model_copy(update={"rotation": 0}) if degradation.changes_pixels else profile


class EventDegrader:
    """Degrades the events of one live source as they come."""

    def __init__(self, source: Source, degradation: Degradation, rotation: int) -> None:
        self._name, self._degradation = source.name, degradation
        self._frames = FrameDegrader(degradation, rotation)
        self._sound = SoundDegrader(source.audio_format, degradation)
        self._first_frames: list[Frame] = []

    def push(self, event: Event) -> Iterator[Event]:
        if isinstance(event, Frame):
            self._check_camera(event)
            return self._frames.degrade([event])
        return self._sound.degrade([event])

    def finish(self) -> Iterator[Event]:
        return self._sound.finish()

    def _check_camera(self, frame: Frame) -> None:
        """Warn if the camera gives less than was asked for. That is only known once the session is under way."""
        if len(self._first_frames) < FRAMES_CHECKED:
            self._first_frames.append(frame)
            try:
                if len(self._first_frames) == FRAMES_CHECKED:
                    check_frames(self._degradation, self._name, self._first_frames)
            except InputError as error:
                log.warning("%s", error)


class DegradedStream:
    """A degraded Source that is read once, as a live one is."""

    def __init__(self, source: Source, degradation: Degradation, rotation: int) -> None:
        self.name, self.has_video = source.name, source.has_video
        self.audio_format = degraded_format(source.audio_format, degradation)
        self._source, self._degrader = source, EventDegrader(source, degradation, rotation)

    def events(self) -> Iterator[Event]:
        for event in self._source.events():
            yield from self._degrader.push(event)
        yield from self._degrader.finish()


class DegradedSource(SeekableSource):
    """A degraded Source of stored media. Its frames are the same wherever reading starts."""

    def __init__(self, source: SeekableSource, degradation: Degradation, rotation: int) -> None:
        self.name, self.has_video = source.name, source.has_video
        self.audio_format = degraded_format(source.audio_format, degradation)
        self._source, self._degradation, self._rotation = source, degradation, rotation
        self._first_from = lru_cache(STILLS_KEPT)(partial(_first_frame, source, degradation))

    def __reduce__(self) -> tuple[Any, ...]:
        return DegradedSource, (self._source, self._degradation, self._rotation)  # A spool belongs to one process.

    def audio_from(self, start: int) -> Iterator[AudioEvent]:
        if not self._degradation.changes_sound:
            return self._source.audio_from(start)
        from_s = max(start // self.audio_format.rate - LEAD_IN_S, 0)
        return skip_to(start, self._audio(from_s), from_s * self.audio_format.rate)

    def frames_from(self, start_ms: int) -> Iterator[Frame]:
        degrader = FrameDegrader(self._degradation, self._rotation)
        if degrader.has_memory:
            return self._spool.frames_from(start_ms)
        frames = degrader.send(self._candidates(degrader, degrader.start_of_period(start_ms)))
        return (frame for frame in frames if frame.time_ms >= start_ms)

    def _candidates(self, degrader: FrameDegrader, start_ms: int) -> Iterator[Frame]:
        """Yield the source's frames from a time on, or at a low rate only the first of each period."""
        if (self._degradation.fps or SEEKS_BELOW_FPS) >= SEEKS_BELOW_FPS:
            yield from late_frames(self._source, self._degradation, start_ms)
            return
        while frame := self._first_from(start_ms):
            yield frame
            start_ms = degrader.start_of_next_period(frame.time_ms)

    def _audio(self, from_s: int) -> Iterator[AudioEvent]:
        degrader = SoundDegrader(self._source.audio_format, self._degradation, from_s)
        yield from degrader.degrade(self._source.audio_from(from_s * self._source.audio_format.rate))
        yield from degrader.finish()

    @cached_property
    def _spool(self) -> "FrameSpool":
        degrader = FrameDegrader(self._degradation, self._rotation)
        return FrameSpool(degrader.send(self._candidates(degrader, 0)))


def late_frames(source: SeekableSource, degradation: Degradation, start_ms: int) -> Iterator[Frame]:
    return LatePictures(degradation.stall, degradation.lag_ms or 0).read(source, start_ms)


def _first_frame(source: SeekableSource, degradation: Degradation, start_ms: int) -> Frame | None:
    return next(late_frames(source, degradation, start_ms), None)


class FrameSpool:
    """Frames that can be read again from any time. Their file has no name, so not even a kill leaves it behind."""

    def __init__(self, frames: Iterable[Frame]) -> None:
        self._file, self._lock = tempfile.TemporaryFile(), threading.Lock()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._index = [(replace(one, jpeg=b""), self._file.tell(), self._file.write(one.jpeg)) for one in frames]

    def frames_from(self, start_ms: int) -> Iterator[Frame]:
        first = bisect_left(self._index, start_ms, key=lambda entry: entry[0].time_ms)
        for frame, position, size in self._index[first:]:
            with self._lock:
                self._file.seek(position)
                jpeg = self._file.read(size)
            yield replace(frame, jpeg=jpeg)
