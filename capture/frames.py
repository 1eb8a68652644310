"""Choosing the frame that shows what the wearer is asking about."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from wearbench.device.images import decode_jpeg, encode_jpeg, turn_clockwise
from wearbench.device.source import Frame

OPENING_MS = 250
# A new view that is never held still must last this long. A shorter one is a head turning away on the last word.
SETTLE_MS = 600
# Hands at work and a swaying head mostly bring less that is new; an object that fills a twentieth of the view, more.
LEAST_NEW = 0.015
# Someone who walks has something new in view all the time. Only a sudden change, or a large one, is a new subject.
SUDDEN, LEAST_NEW_ON_THE_MOVE = 0.03, 1 / 3
MUCH_SHARPER = 2
_THUMBNAIL, _DRIFT, _CHANGED_LEVELS = (48, 36), 3, 24
_MOST_TWELFTHS = 7


class _Change(NamedTuple):
    new: float
    """The share of a view whose colour the earlier one had nowhere near that place."""
    is_everywhere: bool


@dataclass(frozen=True, eq=False)
class _View:
    frame: Frame
    thumbnail: NDArray[np.uint8]
    sharpness: float

    @classmethod
    def of(cls, frame: Frame) -> "_View":
        pixels = cv2.resize(decode_jpeg(frame.jpeg), (320, 240), interpolation=cv2.INTER_AREA)
        # Softened, or the mixed colours of a blurred frame would count as new.
        thumbnail = np.asarray(
            cv2.resize(cv2.blur(pixels, (13, 13)), _THUMBNAIL, interpolation=cv2.INTER_AREA), np.uint8
        )
        edges = cv2.Laplacian(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), cv2.CV_32F)
        return cls(frame, thumbnail, float(edges.var()))

    def since(self, earlier: "_View") -> _Change:
        padded = np.pad(earlier.thumbnail.transpose(2, 0, 1), ((0, 0), (_DRIFT, _DRIFT), (_DRIFT, _DRIFT)), "edge")
        shifts = np.lib.stride_tricks.sliding_window_view(padded.astype(np.int16), _THUMBNAIL[::-1], axis=(1, 2))
        differences = np.abs(shifts - self.thumbnail.transpose(2, 0, 1)[:, None, None]).max(axis=0)
        is_unlike = differences > _CHANGED_LEVELS
        has_moved = is_unlike[_DRIFT - 1 : _DRIFT + 2, _DRIFT - 1 : _DRIFT + 2].all(axis=(0, 1))
        twelfths = has_moved.reshape(3, 12, 4, 12).mean(axis=(1, 3))
        return _Change(float(is_unlike.all(axis=(0, 1)).mean()), bool(np.sum(twelfths > 0.05) >= _MOST_TWELFTHS))


class _Gaze:
    """Follows a line frame by frame, so that a model can start on the choice while the wearer still speaks.

    The sharpest frame of the line's opening stands until the scene changes, as when an object is raised.
    """

    def __init__(self, start_ms: int, first: Frame) -> None:
        self.start_ms = start_ms
        self._chosen = self._latest = _View.of(first)
        self._last_alike_ms = first.time_ms
        self._was_sudden = False
        self._choices = [first]

    @property
    def seen_until_ms(self) -> int:
        return self._latest.frame.time_ms

    def add(self, frame: Frame) -> None:
        view = _View.of(frame)
        is_sudden, change = view.since(self._latest).new >= SUDDEN, view.since(self._chosen)
        self._latest, self._was_sudden = view, self._was_sudden or is_sudden
        is_opening = frame.time_ms - self.start_ms <= OPENING_MS
        is_drifting = change.is_everywhere and not (self._was_sudden or is_opening)
        if change.new < (LEAST_NEW_ON_THE_MOVE if is_drifting else LEAST_NEW):
            self._last_alike_ms, self._was_sudden = frame.time_ms, False
            if view.sharpness > self._chosen.sharpness * (1 if is_opening else MUCH_SHARPER):
                self._choose(view)
        elif is_opening or not is_sudden or frame.time_ms - self._last_alike_ms >= SETTLE_MS:
            self._choose(view)

    def choice_at(self, time_ms: int) -> Frame:
        return next(frame for frame in reversed(self._choices) if frame.time_ms <= time_ms)

    def _choose(self, view: _View) -> None:
        self._chosen, self._last_alike_ms, self._was_sudden = view, view.frame.time_ms, False
        self._choices.append(view.frame)


class FrameBuffer:
    """The recent frames that a turn could still need."""

    def __init__(self, rotation: int) -> None:
        self._rotation = rotation
        self._frames: deque[Frame] = deque()
        self._gaze: _Gaze | None = None

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)

    def forget_before(self, time_ms: int) -> None:
        # One older frame stays, for cameras that send a still now and then.
        while len(self._frames) > 1 and self._frames[1].time_ms <= time_ms:
            self._frames.popleft()

    def choose(self, start_ms: int, end_ms: int) -> tuple[Frame, ...]:
        """An upright frame from the span, or else the latest before it. Never a later one."""
        seen = [frame for frame in self._frames if frame.time_ms <= end_ms]
        if not (within := [frame for frame in seen if frame.time_ms >= start_ms]):
            return tuple(_upright(frame, self._rotation) for frame in seen[-1:])
        if self._gaze is None or self._gaze.start_ms != start_ms:
            self._gaze = _Gaze(start_ms, within[0])
        for frame in within:
            if frame.time_ms > self._gaze.seen_until_ms:
                self._gaze.add(frame)
        return (_upright(self._gaze.choice_at(end_ms), self._rotation),)


@lru_cache(2)
def _upright(frame: Frame, rotation: int) -> Frame:
    return Frame(frame.time_ms, encode_jpeg(turn_clockwise(decode_jpeg(frame.jpeg), rotation))) if rotation else frame
