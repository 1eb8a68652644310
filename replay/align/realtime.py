"""Playing stretches of clips through capture in real time.

Capture adapts to all earlier audio, so it cannot start in the middle of a clip and give the same turns.
It is paused after each stretch instead, and a later stretch goes on from there.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from wearbench.capture.turn import Draft, Turn
from wearbench.capture.turn_builder import Capture, TurnBuilder
from wearbench.device.pacing import PacedSource
from wearbench.device.source import Event
from wearbench.replay.takes.take import Clip

# Each repeat of a take, and each take that comes out of order, needs a pass of its own.
MAX_PAUSED_PASSES = 16


@dataclass(eq=False)
class _Pass:
    clip: Clip
    source: PacedSource
    events: Iterator[Event]
    builder: TurnBuilder
    free_from_ms: int = 0
    """The earliest start of a stretch of which this pass has heard no speech."""


class RealtimePlayer:
    """Plays stretches in real time, and keeps the passes through their clips that it has paused."""

    def __init__(self, capture: Capture) -> None:
        self._capture = capture
        self._paused: deque[_Pass] = deque(maxlen=MAX_PAUSED_PASSES)

    def play(self, clip: Clip, start_ms: int, stop_ms: int | None, on_draft: Callable[[Draft], None]) -> Iterator[Turn]:
        if usable := [one for one in self._paused if one.clip is clip and one.free_from_ms <= start_ms]:
            self._paused.remove(current := max(usable, key=lambda one: one.free_from_ms))
        else:
            source = PacedSource(clip.source)
            current = _Pass(clip, source, source.events(), self._capture.open(source, clip.profile))
        current.source.pace_from(start_ms)
        current.builder.on_draft = on_draft
        for turn in current.builder.read(current.events, start_ms, stop_ms):
            current.free_from_ms = turn.end_ms
            yield turn
        if stop_ms is not None and not current.builder.has_ended:
            heard_until_ms = current.builder.position_ms if current.builder.hears_speech else current.free_from_ms
            current.free_from_ms = max(heard_until_ms, stop_ms)
            self._paused.append(current)
