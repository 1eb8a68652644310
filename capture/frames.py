"""Choosing the frame that shows what the wearer is asking about."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from wearbench.device.images import decode_jpeg, encode_jpeg, turn_clockwise
from wearbench.device.source import Frame

# A view that flashes past in the last moment is a head turning away, not a new subject.
SETTLE_MS = 500
# Two views are of one scene while less than this share of a thumbnail has changed.
MOST_CHANGE = 0.08
_CHANGED_LEVELS = 32


@dataclass(frozen=True, eq=False)
class _View:
    frame: Frame
    thumbnail: NDArray[np.int16]
    sharpness: float

    @classmethod
    def of(cls, frame: Frame) -> "_View":
        pixels = cv2.resize(decode_jpeg(frame.jpeg), (320, 240), interpolation=cv2.INTER_AREA)
        thumbnail = cv2.resize(pixels, (16, 12), interpolation=cv2.INTER_AREA).astype(np.int16)
        edges = cv2.Laplacian(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), cv2.CV_32F)
        return cls(frame, thumbnail, float(edges.var()))

    def resembles(self, other: "_View") -> bool:
        changed = np.abs(self.thumbnail - other.thumbnail).max(axis=2) > _CHANGED_LEVELS
        return bool(changed.mean() < MOST_CHANGE)


def choose_frame(frames: Sequence[Frame]) -> Frame:
    """The sharpest frame of the last scene that was held steady.

    The sharpest of all would often be wrong: people start to ask before they raise the object.
    """
    views = [_View.of(frame) for frame in frames]
    steady = [
        index
        for index in range(1, len(views))
        if frames[-1].time_ms - frames[index].time_ms <= SETTLE_MS and views[index].resembles(views[index - 1])
    ]
    first = last = steady[-1] if steady else len(views) - 1
    while first and views[first - 1].resembles(views[last]):
        first -= 1
    return max(views[first : last + 1], key=lambda view: view.sharpness).frame


class FrameBuffer:
    """The recent frames that a turn could still need."""

    def __init__(self, rotation: int) -> None:
        self._rotation = rotation
        self._frames: deque[Frame] = deque()

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)

    def forget_before(self, time_ms: int) -> None:
        # One older frame stays, for cameras that send a still now and then.
        while len(self._frames) > 1 and self._frames[1].time_ms <= time_ms:
            self._frames.popleft()

    def choose(self, start_ms: int, end_ms: int) -> tuple[Frame, ...]:
        """An upright frame from the span, or else the latest before it. Never a later one."""
        seen = [frame for frame in self._frames if frame.time_ms <= end_ms]
        if not seen:
            return ()
        chosen = choose_frame([frame for frame in seen if frame.time_ms >= start_ms] or seen[-1:])
        if self._rotation:
            chosen = Frame(chosen.time_ms, encode_jpeg(turn_clockwise(decode_jpeg(chosen.jpeg), self._rotation)))
        return (chosen,)
