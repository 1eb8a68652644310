"""A picture that stalls or runs late. Frames keep their times, so the stream looks well, and show an earlier moment."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple, Self

from wearbench.device.packets import FRAME_PERIOD_MS
from wearbench.device.source import Frame, SeekableSource

_SECONDS = r"\s*([0-9]{1,6}(?:\.[0-9]{0,3})?|\.[0-9]{1,3})s?\s*"


class Freeze(NamedTuple):
    """A stall at the end of every period."""

    length_ms: int
    period_ms: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `S/P`, in seconds. Raises ValueError."""
        if not (found := re.fullmatch(f"{_SECONDS}/{_SECONDS}", text)):
            raise ValueError(f"cannot be '{text}'. Write S/P for the last S seconds of every P, as in freeze=5/20")
        freeze = cls(*(round(1000 * float(seconds)) for seconds in found.groups()))
        if freeze.length_ms >= freeze.period_ms:
            raise ValueError(f"cannot be '{text}'. The stall must be shorter than its period, as in freeze=5/20")
        return freeze

    def __str__(self) -> str:
        return "/".join(f"{time_ms / 1000:.10g}" for time_ms in self)

    def held_at(self, time_ms: int) -> int:
        """Return when the stall of this time began, or the time itself if it is in none."""
        return min(time_ms, (time_ms // self.period_ms + 1) * self.period_ms - self.length_ms)


class LatePictures:
    """Gives each frame of one stream the latest picture that was taken by the moment that it is to show."""

    def __init__(self, freeze: Freeze | None, lag_ms: int) -> None:
        self._freeze, self._lag_ms = freeze, lag_ms
        self._recent: deque[Frame] = deque()
        self._shown: tuple[int, Frame] | None = None

    def degrade(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        for frame in frames:
            self._recent.append(frame)
            moment_ms = self.moment_of(frame.time_ms)
            if self._shown is None or self._shown[0] != moment_ms:
                self._shown = moment_ms, self._latest_by(moment_ms)
            self._latest_by(frame.time_ms - self._lag_ms)  # So that a long stall holds no more frames than a short one.
            picture = self._shown[1]
            yield Frame(frame.time_ms, picture.jpeg, behind_ms=frame.time_ms - picture.time_ms)

    def read(self, source: SeekableSource, start_ms: int) -> Iterator[Frame]:
        """Yield stored frames from a time on, as they would come if they were read from the start."""
        if not (self._freeze or self._lag_ms):
            return source.frames_from(start_ms)
        moment_ms, from_ms = self.moment_of(start_ms), start_ms - self._lag_ms
        held = [*islice(_from_latest(source, moment_ms), moment_ms < from_ms)]
        later = (frame for frame in _from_latest(source, from_ms) if frame not in held)
        return (frame for frame in self.degrade(chain(held, later)) if frame.time_ms >= start_ms)

    def moment_of(self, time_ms: int) -> int:
        """Return the moment that a frame of this time is to show."""
        return (self._freeze.held_at(time_ms) if self._freeze else time_ms) - self._lag_ms

    def _latest_by(self, time_ms: int) -> Frame:
        """Return the latest frame by that time, or with none, the first. Those before it are forgotten."""
        while len(self._recent) > 1 and self._recent[1].time_ms <= time_ms:
            self._recent.popleft()
        return self._recent[0]


def _from_latest(source: SeekableSource, time_ms: int) -> Iterator[Frame]:
    """Yield the frames from the latest one by that time on, or with none, all of them."""
    back_ms = 2 * FRAME_PERIOD_MS
    while True:
        frames = source.frames_from(from_ms := max(time_ms - back_ms, 0))
        latest = next(frames, None)
        if not from_ms or (latest and latest.time_ms <= time_ms):
            break
        back_ms *= 4
    for frame in frames:
        if latest and frame.time_ms > time_ms:
            yield from chain([latest, frame], frames)
            return
        latest = frame
    if latest:
        yield latest
