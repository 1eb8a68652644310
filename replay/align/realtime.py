"""Playing stretches of clips through capture in real time.

Capture adapts to all earlier audio, so it cannot start in the middle of a clip and give the same turns.
It is paused after each stretch instead, and a later stretch goes on from there.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from wearbench.capture.turn import OnDraft, Turn
from wearbench.capture.turn_builder import Capture, TurnBuilder
from wearbench.capture.video.frame_index import FrameIndex, ReeledSource
from wearbench.device.pacing import OnTime, PacedSource
from wearbench.replay.takes.take import Clip

# Each repeat of a take, and each take that comes out of order, needs a pass of its own.
MAX_PAUSED_PASSES = 16


class _Pass(NamedTuple):
    clip: Clip
    source: PacedSource
    reeled: ReeledSource
    builder: TurnBuilder
    resumable_from_ms: int


class RealtimePlayer:
    """Plays stretches in real time, and keeps the passes through their clips that it has paused."""

    def __init__(self, capture: Capture) -> None:
        self._capture = capture
        self._paused: deque[_Pass] = deque(maxlen=MAX_PAUSED_PASSES)

    def play(
        self, clip: Clip, start_ms: int, stop_ms: int | None, on_draft: OnDraft, on_time: OnTime | None = None
    ) -> Iterator[Turn]:
        if usable := [one for one in self._paused if one.clip is clip and one.resumable_from_ms <= start_ms]:
            self._paused.remove(furthest := max(usable, key=lambda one: one.resumable_from_ms))
            source, reeled, builder = furthest.source, furthest.reeled, furthest.builder
        else:
            reeled = ReeledSource(source := PacedSource(clip.source))
            builder = self._capture.open(reeled, clip.profile)
        source.pace_from(start_ms, on_time)
        reeled.reel, builder.on_draft = FrameIndex(clip.source.frames_from, clip.profile.rotation), on_draft
        for turn in builder.turns(start_ms, stop_ms):
            yield replace(turn, reel=reeled.reel)
        reeled.reel = None  # A paused pass would otherwise hold on to its frames.
        if builder.resumable_from_ms is not None:
            self._paused.append(_Pass(clip, source, reeled, builder, builder.resumable_from_ms))
