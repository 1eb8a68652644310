"""Footage of photographs under a hand-held camera, with the time at which each is in view."""

from functools import cache

import cv2
import numpy as np
import skimage.data

from wearbench.device.images import encode_jpeg
from wearbench.device.source import Frame

SIZE = (480, 360)
TURN_MS = 600


@cache
def photo(name):
    pixels = getattr(skimage.data, name)()
    return cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR if pixels.ndim == 2 else cv2.COLOR_RGB2BGR), (640, 480))


def held_before(background, thing, side=150):
    """A round thing in the middle of a background."""
    scene = background.copy()
    disc = cv2.circle(np.zeros((side, side), np.uint8), (side // 2, side // 2), side // 2, 1, -1) > 0
    top, left = 240 - side // 2, 320 - side // 2
    scene[top : top + side, left : left + side][disc] = cv2.resize(thing, (side, side), interpolation=cv2.INTER_AREA)[
        disc
    ]
    return scene


def filmed(scene, time_ms, rng, sway=1.0):
    """A scene as a camera sees it that sways, rolls, zooms and changes its exposure."""
    waves = sway * np.sin(time_ms / 1000 * np.array([1.3, 0.9, 0.7, 0.3, 0.5]) + np.arange(5))
    move = cv2.getRotationMatrix2D((320, 240), 2 * waves[2], 0.9 + 0.05 * waves[3])
    move[:, 2] += 18 * waves[:2] - (80, 60)
    view = cv2.warpAffine(scene, move, SIZE, borderMode=cv2.BORDER_REFLECT) * np.float32(1 + 0.1 * waves[4])
    return np.clip(view + 3 * rng.standard_normal((*SIZE[::-1], 1), np.float32), 0, 255).astype(np.uint8)


def walk_past(scenes, held_ms=3000, sway=1.0, turn_ms=TURN_MS, seed=0):
    """Yield five frames a second. Scene N is in view from N * (held_ms + turn_ms), and a blurred turn follows it."""
    rng = np.random.default_rng(seed)
    for time_ms in range(0, len(scenes) * (held_ms + turn_ms) - turn_ms, 200):
        index, since_ms = divmod(time_ms, held_ms + turn_ms)
        scene = scenes[index]
        if since_ms >= held_ms:
            left = round(640 * (since_ms - held_ms + 100) / turn_ms)
            scene = cv2.blur(np.hstack(scenes[index : index + 2])[:, left : left + 640], (61, 3))
        yield Frame(time_ms, encode_jpeg(filmed(scene, time_ms + 7919 * seed, rng, sway)))
