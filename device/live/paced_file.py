"""A media file, played at the pace that it was recorded."""

from collections.abc import Generator
from functools import partial
from pathlib import Path
from threading import Event

from wearbench.device.files.opening import open_file
from wearbench.device.live.feed import Ended, Opened, Packet
from wearbench.device.pacing import PacedSource
from wearbench.device.packets import AudioPacket, VideoPacket
from wearbench.device.source import AudioBlock, Dropout, Frame
from wearbench.errors import InputError, WearbenchError


class PacedFile:
    is_awaited = False

    def __init__(self, path: Path) -> None:
        self._file = open_file(path)
        self.name = str(path)

    def connect(self, stop: Event) -> Generator[Packet]:
        yield Opened(self._file.audio_format, self._file.has_video)
        rate = self._file.audio_format.rate
        position = gap_end = 0
        try:
            for event in PacedSource(self._file).events():
                match event:
                    case Frame(time_ms, jpeg):
                        yield VideoPacket(time_ms / 1000, partial(bytes, jpeg))
                    case Dropout(start, length):
                        gap_end = start + length
                    case AudioBlock(samples):
                        if position >= gap_end:
                            yield AudioPacket(position / rate, samples, rate)
                        position += len(samples)
        except InputError as error:  # Opening it again would play the start twice.
            raise WearbenchError(str(error)) from error
        yield Ended()
