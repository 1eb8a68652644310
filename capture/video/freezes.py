"""Noticing a picture that has frozen while its stream goes on.

A tripod, a slideshow and a screen repeat their pictures too. A freeze is told from those by what leads up to it:
the whole view was swaying, as it does on a head, and stopped dead from one frame to the next.
"""

from collections import deque
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]

MIN_FROZEN_MS = 1500
# A slow camera repeats each picture, so a freeze lasts this many of its periods.
_MIN_PERIODS = 3
# Mean changes in grey levels. A codec goes on refining a repeated picture, but by less than a sensor's noise.
_REPEAT, _DEAD = 0.5, 0.15
# A key frame codes all of the picture anew, and changes next to no pixel by this much.
_RECODED_LEVELS, _RECODED_SHARE = 24, 0.002
_MIN_MOVES, _JUDGED_MOVES = 4, 10
# Footage that has once been held on purpose, as a dubbed video is, has to move for eight seconds or more.
_MIN_MOVES_AFTER_A_HOLD = 40
_MIN_SHIFT, _MIN_RESPONSE = 0.3, 0.08
_TEXTURE_LEVELS, _MOVED_LEVELS = 32, 10


@dataclass(frozen=True)
class _Move:
    """A step from one frame to the next that changed the picture."""

    before: Grey
    after: Grey
    change: float
    period_ms: int

    def camera_shift(self) -> tuple[float, float]:
        """Return how far the view moved across and down, or zeros for a cut, a fade or a thing that moved alone."""
        is_textured = np.ptp(_twelfths(self.before), axis=(1, 3)) > _TEXTURE_LEVELS
        has_moved = _twelfths(cv2.absdiff(self.before, self.after)).max(axis=(1, 3)) > _MOVED_LEVELS
        if np.sum(is_textured & has_moved) < max(0.8 * is_textured.sum(), 6):
            return 0, 0
        taper = cv2.createHanningWindow(self.before.shape[::-1], cv2.CV_32F)
        soft = (cv2.pyrDown(one).astype(np.float32) for one in (self.before, self.after))
        (across, down), response = cv2.phaseCorrelate(*soft, cv2.pyrDown(taper))  # type: ignore[call-overload]
        return (2 * abs(across), 2 * abs(down)) if response > _MIN_RESPONSE else (0, 0)


class FreezeDetector:
    """Follows one stream's frames. What it says of each depends on no later one."""

    def __init__(self) -> None:
        self._latest: tuple[int, Grey] | None = None
        self._moves: deque[_Move] = deque(maxlen=_MIN_MOVES_AFTER_A_HOLD)
        self._min_moves = _MIN_MOVES
        self._changes: list[float] = []
        self._is_frozen: bool | None = None
        self.still_since_ms = 0
        """The time of the frame that all since have repeated."""

    def is_frozen(self, time_ms: int, grey: Grey) -> bool:
        """Take the next frame, and return whether it is by now known to repeat a frozen one."""
        latest, self._latest = self._latest, (time_ms, grey)
        if latest is None:
            self.still_since_ms = time_ms
            return False
        difference = cv2.absdiff(latest[1], grey)
        change = cv2.mean(difference)[0]
        follows_a_repeat = bool(self._changes) and self._changes[-1] < _REPEAT
        if change < _REPEAT or (follows_a_repeat and np.mean(difference > _RECODED_LEVELS) < _RECODED_SHARE):
            self._changes.append(change)
            if self._is_frozen is None and time_ms - self.still_since_ms >= self._min_frozen_ms():
                self._judge()
            return bool(self._is_frozen)
        if (period_ms := time_ms - self.still_since_ms) < MIN_FROZEN_MS:
            self._moves.append(_Move(latest[1], grey, change, period_ms))
        self.still_since_ms, self._changes, self._is_frozen = time_ms, [], None
        return False

    def _min_frozen_ms(self) -> float:
        return max(MIN_FROZEN_MS, _MIN_PERIODS * median([move.period_ms for move in self._moves] or [0]))

    def _judge(self) -> None:
        is_dead = median(self._changes) < _DEAD
        self._is_frozen = is_dead and len(self._moves) >= self._min_moves and self._stopped_in_mid_sway()
        if not self._is_frozen:
            self._moves.clear()
        self._min_moves = _MIN_MOVES if self._is_frozen else _MIN_MOVES_AFTER_A_HOLD

    def _stopped_in_mid_sway(self) -> bool:
        moves = list(self._moves)[-_JUDGED_MOVES:]
        *earlier, last = (move.change for move in moves)
        has_shifted = np.array([move.camera_shift() for move in moves]) > _MIN_SHIFT
        is_cut = last > 2 * max(earlier) and not has_shifted[-1].any()
        has_slowed = max(earlier[-1], last) < min(median(earlier) / 4, 2)
        is_swaying = has_shifted.any(axis=1).mean() >= 0.3 and has_shifted[:, 0].any()  # A page only scrolls down.
        return bool(is_swaying and not (is_cut or has_slowed))


def is_repeat(one: Grey, other: Grey) -> bool:
    return cv2.mean(cv2.absdiff(one, other))[0] < _REPEAT


def _twelfths(grey: cv2.typing.MatLike) -> Grey:
    return np.asarray(grey, np.uint8).reshape(3, grey.shape[0] // 3, 4, -1)
