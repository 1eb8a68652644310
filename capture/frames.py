"""Choosing the frame that shows what the wearer is asking about."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from wearbench.device.images import decode_jpeg, encode_jpeg, turn_clockwise
from wearbench.device.source import Frame

OPENING_MS = 250
# A new view that is never held still must last this long. A shorter one is a head turning away on the last word.
SETTLE_MS = 600
# Hands at work and a swaying head bring under 1% that is new; an object that fills a twentieth of the view, over 2%.
LEAST_NEW = 0.015
MUCH_SHARPER = 2
_THUMBNAIL, _DRIFT, _CHANGED_LEVELS = (48, 36), 3, 24


@dataclass(frozen=True, eq=False)
class _View:
    frame: Frame
    thumbnail: NDArray[np.uint8]
    sharpness: float

    @classmethod
    def of(cls, frame: Frame) -> "_View":
        pixels = cv2.resize(decode_jpeg(frame.jpeg), (320, 240), interpolation=cv2.INTER_AREA)
        thumbnail = np.asarray(cv2.resize(pixels, _THUMBNAIL, interpolation=cv2.INTER_AREA), np.uint8)
        edges = cv2.Laplacian(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), cv2.CV_32F)
        return cls(frame, thumbnail, float(edges.var()))

    def adds_to(self, earlier: "_View") -> bool:
        """Whether enough of it has a colour that the earlier view had nowhere near that place."""
        padded = np.pad(earlier.thumbnail.transpose(2, 0, 1), ((0, 0), (_DRIFT, _DRIFT), (_DRIFT, _DRIFT)), "edge")
        shifts = np.lib.stride_tricks.sliding_window_view(padded.astype(np.int16), _THUMBNAIL[::-1], axis=(1, 2))
        differences = np.abs(shifts - self.thumbnail.transpose(2, 0, 1)[:, None, None]).max(axis=0)
        return bool(np.mean(differences.min(axis=(0, 1)) > _CHANGED_LEVELS) >= LEAST_NEW)


class _Gaze:
    """Follows a line frame by frame, so that a model can start on the choice while the wearer still speaks.

    The sharpest frame of the line's opening stands until the scene changes, as when an object is raised.
    """

    def __init__(self, start_ms: int, first: Frame) -> None:
        self.start_ms = start_ms
        self._chosen = self._latest = _View.of(first)
        self._last_alike_ms = first.time_ms
        self._choices = [first]

    @property
    def seen_until_ms(self) -> int:
        return self._latest.frame.time_ms

    def add(self, frame: Frame) -> None:
        view, previous = _View.of(frame), self._latest
        self._latest = view
        is_opening = frame.time_ms - self.start_ms <= OPENING_MS
        if not view.adds_to(self._chosen):
            self._last_alike_ms = frame.time_ms
            if view.sharpness > self._chosen.sharpness * (1 if is_opening else MUCH_SHARPER):
                self._choose(view)
        elif is_opening or frame.time_ms - self._last_alike_ms >= SETTLE_MS or not view.adds_to(previous):
            self._choose(view)

    def choice_at(self, time_ms: int) -> Frame:
        return next(frame for frame in reversed(self._choices) if frame.time_ms <= time_ms)

    def _choose(self, view: _View) -> None:
        self._chosen, self._last_alike_ms = view, view.frame.time_ms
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
