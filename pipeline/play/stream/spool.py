"""A session's sound and frames on disk, so that an hour of them takes no more memory than a minute."""

import os
import tempfile
import threading
import weakref
from dataclasses import replace
from typing import NamedTuple

from wearbench.device.source import Frame


class Spool:
    """A temporary file with no name, which is gone once nothing refers to it, and after a kill too."""

    def __init__(self) -> None:
        self._file, self._lock = tempfile.TemporaryFile(), threading.Lock()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def add(self, data: bytes) -> "Spooled":
        with self._lock:
            return Spooled(self, self._file.seek(0, os.SEEK_END), self._file.write(data))

    def read(self, offset: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)


class Spooled(NamedTuple):
    spool: Spool
    offset: int
    size: int

    def part(self, start: int, stop: int) -> "Spooled":
        start, stop = (min(max(one, 0), self.size) for one in (start, stop))
        return Spooled(self.spool, self.offset + start, stop - start)

    def read(self) -> bytes:
        return self.spool.read(self.offset, self.size)


class SpooledFrame(NamedTuple):
    times: Frame
    """The frame without its picture."""
    jpeg: Spooled

    @classmethod
    def of(cls, frame: Frame, spool: Spool) -> "SpooledFrame":
        return cls(replace(frame, jpeg=b""), spool.add(frame.jpeg))

    @property
    def time_ms(self) -> int:
        return self.times.time_ms

    def at(self, time_ms: int) -> "SpooledFrame":
        return self._replace(times=replace(self.times, time_ms=time_ms))

    def read(self) -> Frame:
        return replace(self.times, jpeg=self.jpeg.read())
