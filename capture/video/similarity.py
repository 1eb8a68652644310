"""Whether two frames show the same things, once the camera's movement and exposure are allowed for."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from wearbench.device.images import decode_jpeg
from wearbench.device.source import Frame

# A hand and its shadow that move against the background leave less unexplained. A thing in that hand leaves more.
MAX_UNEXPLAINED = 0.008
MIN_OVERLAP = 0.55
MAX_GAIN = 2.0
_SIDE = 320
_MIN_MATCHES, _SURE_MATCHES = 8, 20
_UNLIKE_LEVELS, _UNLIKE_PER_CONTRAST = 10, 0.35


@dataclass(frozen=True, eq=False)
class Glimpse:
    """A frame, shrunk for comparing."""

    frame: Frame
    pixels: MatLike
    grey: MatLike

    @classmethod
    def of(cls, frame: Frame) -> "Glimpse":
        full = decode_jpeg(frame.jpeg)
        size = [max(round(side * _SIDE / max(full.shape)), 64) for side in full.shape[1::-1]]
        pixels = cv2.resize(full, size, interpolation=cv2.INTER_AREA)
        return cls(frame, pixels, cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY))

    @cached_property
    def sharpness(self) -> float:
        return float(cv2.Laplacian(self.grey, cv2.CV_32F).var())

    @cached_property
    def corners(self) -> tuple[MatLike, MatLike | None]:
        """The places of the ORB features, shaped (features, 2), and their descriptors."""
        detector = cv2.ORB.create(300, nlevels=4, edgeThreshold=16, fastThreshold=7)
        points, descriptors = detector.detectAndCompute(self.grey, None)
        return np.array([point.pt for point in points], np.float32), descriptors

    def is_like(self, other: "Glimpse", allowance: float = MAX_UNEXPLAINED) -> bool:
        return self.difference(other, allowance) <= allowance

    def difference(self, other: "Glimpse", good_enough: float = MAX_UNEXPLAINED) -> float:
        """Return the share of the view that no move of the camera explains. The search ends at `good_enough`."""
        least = 1.0
        if self.pixels.shape == other.pixels.shape:
            for follow in (_move_of_corners, _move_of_shades, _no_move):
                if least > good_enough and (move := follow(self, other)) is not None:
                    least = min(least, _unexplained(self, other, move))
        return least


def warp_between(one: Glimpse, other: Glimpse) -> MatLike | None:
    """Return the (2, 3) map from `one` to `other`, which may stretch and shear, if it is beyond doubt."""
    if (pairs := _matched_corners(one, other)) is None:
        return None
    warp, agree = cv2.estimateAffine2D(*pairs, ransacReprojThreshold=6)
    return warp if np.sum(agree) >= _SURE_MATCHES else None


def _matched_corners(one: Glimpse, other: Glimpse) -> tuple[MatLike, MatLike] | None:
    (points, descriptors), (other_points, other_descriptors) = one.corners, other.corners
    if descriptors is None or other_descriptors is None:
        return None
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(descriptors, other_descriptors)
    if len(matches) < _MIN_MATCHES:
        return None
    return points[[match.queryIdx for match in matches]], other_points[[match.trainIdx for match in matches]]


def _move_of_corners(one: Glimpse, other: Glimpse) -> MatLike | None:
    """Return the (2, 3) map from `one` to `other` that most of their features agree on."""
    if (pairs := _matched_corners(one, other)) is None:
        return None
    move, agree = cv2.estimateAffinePartial2D(*pairs)
    return move if np.sum(agree) >= _MIN_MATCHES else None


def _move_of_shades(one: Glimpse, other: Glimpse) -> MatLike | None:
    """Return the map that best lines up light and dark. A plain view has too few corners to follow."""
    first, second = (cv2.pyrDown(cv2.pyrDown(view.grey)) for view in (one, other))
    until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-3)
    try:
        move = cv2.findTransformECC(first, second, np.eye(2, 3, dtype=np.float32), cv2.MOTION_EUCLIDEAN, until)[1]
    except cv2.error:  # They have nothing in common.
        return None
    return np.asarray(move * np.array([1, 1, 4]))


def _no_move(one: Glimpse, other: Glimpse) -> MatLike | None:
    return np.eye(2, 3)


def _unexplained(one: Glimpse, other: Glimpse, move: MatLike) -> float:
    """Return the share of the view that the largest patch covers in which the two differ, when laid over each other."""
    size, flags = one.grey.shape[::-1], cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    moved = cv2.warpAffine(other.pixels, move, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    inside = cv2.warpAffine(np.ones_like(one.grey), move, size, flags=flags)
    if inside.mean() * min(zoom := abs(np.linalg.det(move[:, :2])), 1) < MIN_OVERLAP or zoom > 1 / MIN_OVERLAP**2:
        return 1.0
    first, second = (cv2.GaussianBlur(cv2.pyrDown(pixels), (0, 0), 1) for pixels in (one.pixels, moved))
    inside = cv2.erode(inside[::2, ::2], np.ones((7, 7), np.uint8), borderValue=(0,))
    first, second = _exposed_alike(first, second, inside)
    second = _bent_onto(first, second)
    # Some blur or slip is left at every edge, so more is allowed where there is contrast.
    window = np.ones((5, 5), np.uint8)
    contrast = cv2.min(*(_strongest(cv2.morphologyEx(view, cv2.MORPH_GRADIENT, window)) for view in (first, second)))
    excess = _strongest(cv2.absdiff(first, second)) - _UNLIKE_PER_CONTRAST * contrast.astype(np.float32)
    is_unlike = (cv2.blur(excess, (5, 5)) > _UNLIKE_LEVELS) & (inside > 0)
    areas = cv2.connectedComponentsWithStats(is_unlike.astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return float(areas.max(initial=0) / is_unlike.size)


def _exposed_alike(one: MatLike, other: MatLike, inside: MatLike) -> tuple[MatLike, MatLike]:
    """Brighten the darker of the two in each colour, so that highlights burn out in both."""
    levels = [view[::3, ::3][inside[::3, ::3] > 0] + 1.0 for view in (one, other)]
    gains = np.median(levels[1] / levels[0], axis=0)
    # White balance shifts far less than exposure does.
    overall = np.clip(np.median(gains), 1 / MAX_GAIN, MAX_GAIN)
    gains = np.clip(gains, overall / 1.15, overall * 1.15)
    return cv2.transform(one, np.diag(np.maximum(gains, 1))), cv2.transform(other, np.diag(np.maximum(1 / gains, 1)))


def _bent_onto(one: MatLike, other: MatLike) -> MatLike:
    """Undo parallax and a hand's own sway in `other`. The flow is too stiff to turn one thing into another."""
    greys = [cv2.cvtColor(view, cv2.COLOR_BGR2GRAY) for view in (one, other)]
    tracker = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    tracker.setFinestScale(1)
    flow = cv2.GaussianBlur(tracker.calc(greys[0], greys[1], np.zeros((*greys[0].shape, 2), np.float32)), (0, 0), 2)
    places = np.indices(greys[0].shape, np.float32)[::-1].transpose(1, 2, 0) + flow
    return cv2.remap(other, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _strongest(colours: MatLike) -> MatLike:
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)
