"""Choosing the frame that shows what the wearer is asking about."""

import sys
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from wearbench.capture.choices import Rules
from wearbench.capture.video.freezes import FreezeDetector, is_repeat
from wearbench.capture.video.similarity import Glimpse, warp_between
from wearbench.device.images import decode_jpeg, encode_jpeg, turn_clockwise
from wearbench.device.source import Frame

OPENING_MS = 250
# People look at a thing and then ask about it. A view that settled this long before the line may stand for it.
EARLY_MS = 2000
# The scene is followed afresh at these intervals, and for at least this long before a line. So nothing that is
# much older bears on its frame, and a file's silences need not be decoded.
_FOLLOWED_AFRESH_MS, _FOLLOWED_FOR_MS = {Rules.FIRST: sys.maxsize, Rules.SECOND: 5000}, 4000
# A new view that is never held still must last this long. A shorter one is a head turning away on the last word.
SETTLE_MS = 600
# Hands at work and a swaying head mostly bring less that is new; an object that fills a twentieth of the view, more.
MIN_NEW = 0.015
# Someone who walks has something new in view all the time. Only a sudden change, or a large one, is a new subject.
SUDDEN, MIN_NEW_ON_THE_MOVE = 0.03, 1 / 3
# A camera that gives nothing for this long before a line's start, or its end, may have missed a change of scene.
STALE_AT_START_MS, STALE_AT_END_MS = 500, 2000
MUCH_SHARPER, CLEARLY_SHARPER = 2, 1.3
# Near things shift against far ones as the head moves. From one frame to the next, that is too little to see.
MAX_PARALLAX = 0.06
# What comes in at the edges of a view that has moved can double its sharpness.
MUCH_SHARPER_AFTER_A_MOVE = 3
# An early frame may differ from the line's first by this many times what one frame does from the next.
MAX_CHURN = 4
_THUMBNAIL, _DRIFT, _CHANGED_LEVELS = (48, 36), 3, 24
_MAX_TWELFTHS = 7
_MIDDLE = np.s_[6:30, 10:38]


class _SceneChange(NamedTuple):
    new: float
    """The share of a view whose colour the earlier one had nowhere near that place."""
    is_everywhere: bool


@dataclass(frozen=True, eq=False)
class _MeasuredFrame:
    frame: Frame
    thumbnail: NDArray[np.uint8]
    grey: NDArray[np.uint8]
    sharpness: float
    frozen_at: "_MeasuredFrame | None" = None
    """The frame that this one is known to repeat, as the camera's picture has frozen."""

    @classmethod
    def of(cls, frame: Frame) -> "_MeasuredFrame":
        pixels = cv2.resize(decode_jpeg(frame.jpeg), (320, 240), interpolation=cv2.INTER_AREA)
        # Softened, or the mixed colours of a blurred frame would count as new.
        soft = cv2.blur(pixels, (13, 13))
        thumbnail = np.asarray(cv2.resize(soft, _THUMBNAIL, interpolation=cv2.INTER_AREA), np.uint8)
        grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), np.uint8)
        return cls(frame, thumbnail, grey, float(cv2.Laplacian(grey, cv2.CV_32F).var()))

    @property
    def time_ms(self) -> int:
        return self.frame.time_ms

    def pixels_unlike(self, other: "_MeasuredFrame") -> int:
        return int(np.count_nonzero(cv2.absdiff(self.grey, other.grey) > _CHANGED_LEVELS))

    @lru_cache(2)  # noqa: B019  Each tracker asks how a frame differs from the one before.
    def since(self, earlier: "_MeasuredFrame") -> _SceneChange:
        is_unlike = self._unlike(earlier.thumbnail)
        has_moved = is_unlike[_DRIFT - 1 : _DRIFT + 2, _DRIFT - 1 : _DRIFT + 2].all(axis=(0, 1))
        twelfths = has_moved.reshape(3, 12, 4, 12).mean(axis=(1, 3))
        return _SceneChange(float(is_unlike.all(axis=(0, 1)).mean()), bool(np.sum(twelfths > 0.05) >= _MAX_TWELFTHS))

    def new_in_the_middle(self, earlier: "_MeasuredFrame") -> float:
        """Return the share of the view that is in its middle, and that the camera's move does not account for."""
        if (warp := warp_between(earlier._glimpse, self._glimpse)) is None:
            return 1.0
        warp = warp * np.array([1, 1, _THUMBNAIL[0] / self.grey.shape[1]])
        moved = cv2.warpAffine(earlier.thumbnail, warp, _THUMBNAIL, borderMode=cv2.BORDER_REPLICATE)
        was_in_view = cv2.warpAffine(np.ones(_THUMBNAIL[::-1], np.uint8), warp, _THUMBNAIL) > 0
        is_new = self._unlike(np.asarray(moved, np.uint8)).all(axis=(0, 1)) | ~was_in_view
        return float(is_new[_MIDDLE].sum() / is_new.size)

    @cached_property
    def _glimpse(self) -> Glimpse:
        return Glimpse(self.frame, self.thumbnail, self.grey)

    def _unlike(self, thumbnail: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """Return where this differs from another thumbnail at each drift, shaped (down, across, rows, columns)."""
        padded = np.pad(thumbnail.transpose(2, 0, 1), ((0, 0), (_DRIFT, _DRIFT), (_DRIFT, _DRIFT)), "edge")
        shifts = np.lib.stride_tricks.sliding_window_view(padded, _THUMBNAIL[::-1], axis=(1, 2))
        # Whole pictures in a row, as bytes, compare several times faster than the strided view does.
        theirs = np.ascontiguousarray(shifts).reshape(3, (2 * _DRIFT + 1) ** 2, -1)
        ours = np.ascontiguousarray(self.thumbnail.transpose(2, 0, 1)).reshape(3, 1, -1)
        differences = (np.maximum(theirs, ours) - np.minimum(theirs, ours)).max(axis=0)
        return np.asarray(differences > _CHANGED_LEVELS).reshape(shifts.shape[1:])


class _SceneTracker:
    """Follows the scene frame by frame, so that a model can start on the chosen frame before the line is over.

    The sharpest frame of the opening stands until the scene changes, as when an object is raised. If it
    `follows_moves`, a new angle on the same things is no change, and so costs the model no second look.
    """

    def __init__(self, start_ms: int, first: _MeasuredFrame, follows_moves: bool = False) -> None:
        self.start_ms, self._follows_moves = start_ms, follows_moves
        self._latest = first
        self._last_alike_ms = first.time_ms
        self._was_sudden = False
        self._choices = deque([first])
        self._unchecked = [first]

    @property
    def seen_until_ms(self) -> int:
        return self._latest.time_ms

    def add(self, view: _MeasuredFrame) -> None:
        chosen = self._choices[-1]
        change = view.since(chosen)
        is_sudden = (change if chosen is self._latest else view.since(self._latest)).new >= SUDDEN
        self._latest, self._was_sudden = view, self._was_sudden or is_sudden
        if self._follows_moves:
            self._unchecked.append(view)
        is_opening = view.time_ms - self.start_ms <= OPENING_MS
        is_drifting = change.is_everywhere and not (self._was_sudden or is_opening)
        is_alike = change.new < (MIN_NEW_ON_THE_MOVE if is_drifting else MIN_NEW)
        if is_sudden and not (is_alike or is_opening) and view.time_ms - self._last_alike_ms < SETTLE_MS:
            return
        may_be_a_move = self._follows_moves and change.is_everywhere
        if not (is_alike or (may_be_a_move and self._has_only_moved())):
            self._choose(view)
            return
        self._last_alike_ms, self._was_sudden = view.time_ms, False
        at_opening = CLEARLY_SHARPER if chosen.time_ms < self.start_ms else 1
        later = MUCH_SHARPER_AFTER_A_MOVE if may_be_a_move else MUCH_SHARPER
        if view.sharpness > chosen.sharpness * (at_opening if is_opening else later):
            self._choose(view)

    def choice_at(self, time_ms: int) -> _MeasuredFrame | None:
        return next((view for view in reversed(self._choices) if view.time_ms <= time_ms), None)

    def forget_before(self, time_ms: int) -> None:
        _drop_before(self._choices, time_ms)

    def _has_only_moved(self) -> bool:
        """Return whether the chosen frame still shows what is in the middle of the view, and nothing has come in."""
        views, self._unchecked = self._unchecked, [self._latest]
        if self._latest.new_in_the_middle(self._choices[-1]) >= MAX_PARALLAX:
            return False
        return all(later.new_in_the_middle(one) < MIN_NEW for one, later in pairwise(views))

    def _choose(self, view: _MeasuredFrame) -> None:
        self._last_alike_ms, self._was_sudden = view.time_ms, False
        self._choices.append(view)
        self._unchecked = [view]


class FrameBuffer:
    """The recent frames that a turn could still need."""

    def __init__(self, rotation: int, rules: Rules = Rules.SECOND) -> None:
        self._rotation, self._afresh_ms = rotation, _FOLLOWED_AFRESH_MS[rules]
        self._follows_moves = rules is not Rules.FIRST
        self._views: deque[_MeasuredFrame] = deque()
        self._running_trackers: dict[int, _SceneTracker] = {}
        self._line_tracker: _SceneTracker | None = None
        self._line_freezes: list[_MeasuredFrame] = []
        self._freezes = FreezeDetector()
        self._last_new: _MeasuredFrame | None = None

    @property
    def frozen_at(self) -> Frame | None:
        """The frame at which the picture froze, if it is known to be frozen now."""
        return first.frame if self._views and (first := self._views[-1].frozen_at) else None

    @property
    def still_since_ms(self) -> int:
        """The time of the latest frame that was no repeat."""
        return self._freezes.still_since_ms

    def followed_from_ms(self, start_ms: int) -> int:
        """Return the time of the earliest frame that bears on a line, unless the picture stands still."""
        return max(start_ms - _FOLLOWED_FOR_MS, 0) // self._afresh_ms * self._afresh_ms

    def add(self, frame: Frame) -> None:
        view = _MeasuredFrame.of(frame)
        # A stall that a degradation made is on record, and an earlier frame's time would give it away to the model.
        is_on_record = self._views and self._views[-1].frame.taken_ms == frame.taken_ms and not self.frozen_at
        if self._freezes.is_frozen(frame.time_ms, view.grey) and not is_on_record:
            view = replace(view, frozen_at=self._last_new)
        elif self._freezes.still_since_ms == frame.time_ms:
            self._last_new = view
        self._views.append(view)
        for from_ms, tracker in self._running_trackers.items():
            if from_ms >= self.followed_from_ms(frame.time_ms):
                tracker.add(view)
        self._running_trackers.setdefault(
            frame.time_ms // self._afresh_ms * self._afresh_ms, _SceneTracker(-EARLY_MS, view)
        )

    def forget_before(self, time_ms: int) -> None:
        _drop_before(self._views, time_ms)
        oldest_ms = self.followed_from_ms(time_ms)
        self._running_trackers = {at_ms: one for at_ms, one in self._running_trackers.items() if at_ms >= oldest_ms}
        for tracker in self._running_trackers.values():
            tracker.forget_before(time_ms)

    def likely(self, time_ms: int) -> tuple[Frame, ...]:
        """Return the frame that a line which started now might get, if it is already known."""
        early = self._settled_by(time_ms)
        return (upright(early.frame, self._rotation),) if early else ()

    def choose(self, start_ms: int, end_ms: int, *, may_be_early: bool = True) -> tuple[Frame, ...]:
        """Return an upright frame of that span's scene, or with none in it, the latest before. Never a later one."""
        seen, freezes = self._seen_by(end_ms)
        if not (within := [view for view in seen if view.time_ms >= start_ms]):
            return tuple(upright(view.frame, self._rotation) for view in seen[-1:])
        if self._line_tracker is None or (self._line_tracker.start_ms, self._line_freezes) != (start_ms, freezes):
            self._line_freezes = freezes
            early = self._settled_by(start_ms) if may_be_early else None
            first = early if early and self._still_holds(early, within[0]) else within[0]
            self._line_tracker = _SceneTracker(start_ms, first, self._follows_moves and may_be_early)
        for view in within:
            if view.time_ms > self._line_tracker.seen_until_ms:
                self._line_tracker.add(view)
        return (upright((self._line_tracker.choice_at(end_ms) or within[0]).frame, self._rotation),)

    def is_stale(self, start_ms: int, end_ms: int) -> bool:
        """Return whether the newest frame by the end of that span is too old to show that the scene still held."""
        newest_ms = max((view.frame.taken_ms for view in self._seen_by(end_ms)[0]), default=end_ms)
        return newest_ms < max(start_ms - STALE_AT_START_MS, end_ms - STALE_AT_END_MS)

    def _seen_by(self, time_ms: int) -> tuple[list[_MeasuredFrame], list[_MeasuredFrame]]:
        """Return the frames up to a time, and those at which the picture froze. Their repeats count as a gap."""
        seen: list[_MeasuredFrame] = []
        freezes: list[_MeasuredFrame] = []
        for view in takewhile(lambda view: view.time_ms <= time_ms, self._views):
            if (first := view.frozen_at) is None:
                seen.append(view)
            elif first not in freezes:
                freezes.append(first)
                seen = [*(one for one in seen if one.time_ms < first.time_ms), first]
        return seen, freezes

    def _settled_by(self, time_ms: int) -> _MeasuredFrame | None:
        tracker = self._running_trackers.get(self.followed_from_ms(time_ms))
        view = tracker.choice_at(time_ms) if tracker else None
        return view if view and time_ms - view.time_ms <= EARLY_MS else None

    def _still_holds(self, early: _MeasuredFrame, first: _MeasuredFrame) -> bool:
        """Return whether `first` differs from `early` by no more than the usual change from frame to frame allows."""
        between = [view for view in self._views if early.time_ms <= view.time_ms <= first.time_ms]
        steps = [one.pixels_unlike(other) for one, other in pairwise(between)]
        return len(steps) > 2 and first.pixels_unlike(early) <= MAX_CHURN * median(steps)


def stand_still(frames: Iterable[Frame]) -> bool:
    """Return whether there are several frames, and most repeat the one before. It reads no more than it has to."""
    repeats = changes = 0
    for one, other in pairwise(_MeasuredFrame.of(frame).grey for frame in frames):
        if is_repeat(one, other):
            repeats += 1
        elif (changes := changes + 1) > 1:  # One may be a key frame.
            return False
    return repeats > changes


def _drop_before(views: deque[_MeasuredFrame], time_ms: int) -> None:
    # One older frame stays, for cameras that send a still now and then.
    while len(views) > 1 and views[1].time_ms <= time_ms:
        views.popleft()


@lru_cache(2)
def upright(frame: Frame, rotation: int) -> Frame:
    return replace(frame, jpeg=encode_jpeg(turn_clockwise(decode_jpeg(frame.jpeg), rotation))) if rotation else frame
