"""Giving stored media at the pace that a device would."""

import time
from collections import deque
from collections.abc import Callable, Iterator

from wearbench.device.source import AudioBlock, Event, Frame, Source

PIECE_S = 0.02


class PacedSource:
    """What lies before `from_ms` comes at once, and it ends early once `is_done` says so."""

    def __init__(self, source: Source, from_ms: int = 0, is_done: Callable[[], bool] = lambda: False) -> None:
        self.name, self.audio_format, self.has_video = source.name, source.audio_format, source.has_video
        self._source, self._from_ms, self._is_done = source, from_ms, is_done

    def events(self) -> Iterator[Event]:
        rate, position = self.audio_format.rate, 0
        waiting: deque[Frame] = deque()
        zero_at = None
        for event in self._source.events():
            if isinstance(event, Frame):
                waiting.append(event)
            elif not isinstance(event, AudioBlock):
                yield event
            else:
                # A file's blocks can be long, and a device would not hold sound back like that.
                for first in range(0, len(event.samples), size := round(PIECE_S * rate)):
                    if zero_at is None and position * 1000 >= self._from_ms * rate:
                        zero_at = time.monotonic() - position / rate
                    piece = event.samples[first : first + size]
                    position += len(piece)
                    due_at = None if zero_at is None else zero_at + position / rate
                    time.sleep(max(due_at - time.monotonic(), 0) if due_at else 0)
                    while waiting and waiting[0].time_ms * rate <= position * 1000:
                        yield waiting.popleft()
                    yield AudioBlock(piece, due_at)
                    if self._is_done():
                        return
