"""A clip's frames at times that capture did not listen at."""

from functools import lru_cache
from itertools import groupby, takewhile
from operator import attrgetter

import numpy as np

from wearbench.capture.audio.framing import RATE
from wearbench.capture.turn import CaptureMarks, Turn
from wearbench.capture.video.frames import STALE_AT_START_MS, FrameBuffer, stand_still
from wearbench.capture.video.freezes import MIN_FROZEN_MS
from wearbench.device.source import Frame
from wearbench.replay.takes.take import Clip

LOOK_MS = 1000
"""How long a `before` scene is looked at."""


def turn_at(clip: Clip, start_ms: int, end_ms: int, frames: tuple[Frame, ...]) -> Turn:
    """Return a turn with no sound, which stands for a stretch of the clip."""
    return Turn(
        start=start_ms * RATE // 1000,
        stop=end_ms * RATE // 1000,
        speaker="wearer",
        text="",
        audio=np.zeros(0, np.float32),
        frames=frames,
        marks=CaptureMarks(0, 0, 0, 0),
        is_frame_stale=bool(frames) and frames[-1].taken_ms < start_ms - STALE_AT_START_MS,
        reel=clip.reel,
    )


@lru_cache(2)  # In real time, a take is aligned again after every turn.
def frames_in(clip: Clip, start_ms: int, end_ms: int) -> tuple[Frame, ...]:
    """Choose a frame of that span, or with none in it, the latest before."""
    from_ms = min(start_ms, end_ms)
    while (
        not (found := list(takewhile(lambda one: one.time_ms <= end_ms, clip.source.frames_from(from_ms)))) and from_ms
    ):
        from_ms = max(2 * from_ms - end_ms - LOOK_MS, 0)
    frames = FrameBuffer(clip.profile.rotation)
    for frame in [frame for frame in found if frame.time_ms >= start_ms] or found[-1:]:
        frames.add(frame)
    chosen = frames.choose(start_ms, end_ms, may_be_early=False)
    return (clip.reel.upright(frozen),) if chosen and (frozen := frozen_at(clip, start_ms, end_ms)) else chosen


@lru_cache(4)
def last_frame_ms(clip: Clip) -> int:
    """Return the time of a clip's last frame, which is found by seeking."""
    low, high = 0, LOOK_MS
    while next(clip.source.frames_from(high), None):
        low, high = high, 2 * high
    while high - low > LOOK_MS:
        middle = (low + high) // 2
        low, high = (middle, high) if next(clip.source.frames_from(middle), None) else (low, middle)
    return max((frame.time_ms for frame in clip.source.frames_from(low)), default=0)


def frozen_at(clip: Clip, start_ms: int, end_ms: int) -> Frame | None:
    """Return the frame at which the picture froze, if it was frozen all through a span."""
    recent = takewhile(lambda one: one.time_ms <= end_ms, clip.source.frames_from(max(end_ms - MIN_FROZEN_MS, 0)))
    # A stall that a degradation made is on record, and counts as one picture.
    if not stand_still(next(same) for _, same in groupby(recent, attrgetter("taken_ms"))):
        return None
    # Only all that came before can tell a freeze from a still scene.
    found = (first for first, (known_ms, over_ms) in _freezes(clip).items() if known_ms <= end_ms < over_ms)
    return next((first for first in found if first.time_ms <= start_ms), None)


@lru_cache(4)
def _freezes(clip: Clip) -> dict[Frame, tuple[int, float]]:
    """Return each frame at which the picture froze, with the times at which that was known and was over."""
    frames = FrameBuffer(0)
    freezes: dict[Frame, tuple[int, float]] = {}
    for frame in clip.source.frames_from(0):
        earlier = frames.frozen_at
        frames.add(frame)
        frames.forget_before(frame.time_ms)
        if first := frames.frozen_at:
            freezes.setdefault(first, (frame.time_ms, float("inf")))
        elif earlier:
            freezes[earlier] = freezes[earlier][0], frame.time_ms
    return freezes
