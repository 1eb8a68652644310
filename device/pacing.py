"""Giving stored media at the pace that a device would."""

import time
from collections import deque
from collections.abc import Callable, Iterator

from wearbench.device.source import AudioBlock, Event, Frame, Source

PIECE_S = 0.02
OnTime = Callable[[float], None]
"""A function that is told of each second of the media as it comes, piece by piece."""


class PacedSource:
    """A source that gives stored media in real time."""

    def __init__(self, source: Source) -> None:
        self.name, self.audio_format, self.has_video = source.name, source.audio_format, source.has_video
        self._source = source
        self.pace_from(0)

    def pace_from(self, time_ms: int, on_time: OnTime | None = None) -> None:
        """Start the clock afresh at `time_ms`. What lies before that comes at once."""
        self._from_ms, self._on_time = time_ms, on_time
        self._zero_at: float | None = None

    def events(self) -> Iterator[Event]:
        rate, position = self.audio_format.rate, 0
        waiting: deque[Frame] = deque()
        for event in self._source.events():
            if isinstance(event, Frame):
                waiting.append(event)
            elif not isinstance(event, AudioBlock):
                yield event
            else:
                # A file's blocks can be long, and a device would not hold sound back like that.
                for first in range(0, len(event.samples), size := round(PIECE_S * rate)):
                    if self._zero_at is None and position * 1000 >= self._from_ms * rate:
                        self._zero_at = time.monotonic() - position / rate
                    piece = event.samples[first : first + size]
                    position += len(piece)
                    due_at = None if self._zero_at is None else self._zero_at + position / rate
                    time.sleep(max(due_at - time.monotonic(), 0) if due_at else 0)
                    while waiting and waiting[0].time_ms * rate <= position * 1000:
                        yield waiting.popleft()
                    if self._on_time:
                        self._on_time(position / rate)
                    yield AudioBlock(piece, due_at)
