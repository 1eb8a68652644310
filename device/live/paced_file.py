"""A media file, played at the pace that it was recorded."""

import time
from collections.abc import Generator
from functools import partial
from pathlib import Path
from threading import Event

from wearbench.device.files import open_file
from wearbench.device.live.feed import Ended, Opened, Packet
from wearbench.device.packets import Picture, Sound
from wearbench.device.source import AudioBlock, Frame, Gap
from wearbench.errors import InputError, WearbenchError

PIECE_S = 0.02


class PacedFile:
    is_awaited = False

    def __init__(self, path: Path) -> None:
        self._file = open_file(path)
        self.name = str(path)

    def connect(self, stop: Event) -> Generator[Packet]:
        yield Opened(self._file.audio_format, self._file.has_video)
        started_at = time.monotonic()
        try:
            for due_s, packet in self._schedule():
                stop.wait(started_at + due_s - time.monotonic())
                yield packet
        except InputError as error:  # Opening it again would play the start twice.
            raise WearbenchError(str(error)) from error
        yield Ended()

    def _schedule(self) -> Generator[tuple[float, Packet]]:
        rate = self._file.audio_format.rate
        position = gap_end = 0
        for event in self._file.events():
            match event:
                case Frame(time_ms, jpeg):
                    yield position / rate, Picture(time_ms / 1000, partial(bytes, jpeg))
                case Gap(start, length):
                    gap_end = start + length
                case AudioBlock(samples):
                    # A file's blocks can be long, and a device would not hold sound back like that.
                    for first in range(0, len(samples), size := round(PIECE_S * rate)):
                        piece = samples[first : first + size]
                        if position >= gap_end:
                            yield (position + len(piece)) / rate, Sound(position / rate, piece, rate)
                        position += len(piece)
