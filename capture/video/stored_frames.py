"""Reading from stored media only the frames that its turns can get. The choice is the same as if all had been read."""

import time
from collections.abc import Callable, Iterator

from wearbench.capture.video.frames import EARLY_MS, FrameBuffer
from wearbench.capture.video.freezes import MIN_FROZEN_MS
from wearbench.device.source import Frame

# A shorter stretch is hardly ever worth a seek, which decodes from the key frame before.
MIN_SKIP_MS = 2000


class _Pass:
    """One way through the frames, from some time on."""

    def __init__(self, frames: Iterator[Frame], buffer: FrameBuffer, from_ms: int) -> None:
        self.buffer, self._frames, self._from_ms = buffer, frames, from_ms
        started_at = time.perf_counter()
        self._next = next(frames, None)
        self._seek_s, self._read_s = time.perf_counter() - started_at, 0.0
        self._until_ms = from_ms
        self.stood_still_at_ms = -1
        """The latest time by which no new picture had come for long enough to be a freeze."""

    def is_slower_than_a_seek(self, to_ms: int) -> bool:
        """Return whether reading on to a time would take longer than the seek that began this pass did."""
        skipped_ms, read_ms = to_ms - self._until_ms, self._until_ms - self._from_ms
        return skipped_ms >= MIN_SKIP_MS and skipped_ms * self._read_s >= read_ms * self._seek_s

    def read_for(self, start_ms: int, end_ms: int) -> None:
        started_at = time.perf_counter()
        while self._next and self._next.time_ms <= end_ms:
            self._reach(self._next.time_ms)
            self.buffer.add(self._next)
            self.buffer.forget_before(min(self._next.time_ms, start_ms) - EARLY_MS)
            self._next = next(self._frames, None)
        self._reach(end_ms)
        self._read_s += time.perf_counter() - started_at

    def _reach(self, time_ms: int) -> None:
        self._until_ms = time_ms
        if time_ms - max(self.buffer.still_since_ms, self._from_ms) >= MIN_FROZEN_MS:
            self.stood_still_at_ms = time_ms


class StoredFrames:
    """Serves the lines of one clip, in order."""

    def __init__(self, frames_from: Callable[[int], Iterator[Frame]], new_buffer: Callable[[], FrameBuffer]) -> None:
        self._frames_from, self._new_buffer = frames_from, new_buffer
        self._whole = self._latest = self._open(0)

    def read_for(self, start_ms: int, end_ms: int) -> FrameBuffer:
        """Return a buffer that holds all that bears on a line's frame."""
        from_ms = self._whole.buffer.followed_from_ms(start_ms)
        if self._latest.is_slower_than_a_seek(from_ms):
            self._latest = self._open(from_ms)
        self._latest.read_for(start_ms, end_ms)
        # Only all that came before can tell a freeze from a still scene, or give the latest frame before a gap.
        if self._latest.stood_still_at_ms >= from_ms:
            self._latest = self._whole
            self._whole.read_for(start_ms, end_ms)
        return self._latest.buffer

    def _open(self, from_ms: int) -> _Pass:
        return _Pass(self._frames_from(from_ms), self._new_buffer(), from_ms)
