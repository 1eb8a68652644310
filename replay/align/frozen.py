"""Whether a clip's picture was frozen at a time that capture did not listen at."""

from functools import lru_cache
from itertools import takewhile

from wearbench.capture.video.frames import FrameBuffer, stand_still
from wearbench.capture.video.freezes import MIN_FROZEN_MS
from wearbench.device.source import Frame
from wearbench.replay.takes.take import Clip


def frozen_at(clip: Clip, start_ms: int, end_ms: int) -> Frame | None:
    """Return the frame at which the picture froze, if it was frozen all through a span."""
    recent = takewhile(lambda one: one.time_ms <= end_ms, clip.source.frames_from(max(end_ms - MIN_FROZEN_MS, 0)))
    if not stand_still(recent):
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
