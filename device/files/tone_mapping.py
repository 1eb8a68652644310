"""HDR video in ordinary colours, by the curves of ITU-R BT.2100 and the reference white of BT.2408.

PyAV's FFmpeg has no `zscale`, and its `scale` filter spends seconds on a colour table each time that a file is read.
"""

from functools import cache

import av
import cv2
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorTrc
from numpy.typing import NDArray

from wearbench.device.images import Pixels

WHITE_NITS = 203
HDR_TRANSFERS = (ColorTrc.ARIB_STD_B67, ColorTrc.SMPTE2084)
_BT2020_TO_BT709 = np.array([[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]])
_LEVELS = np.linspace(0, 1, 2**16)
_GAMMA = np.rint(255 * _LEVELS ** (1 / 2.4)).astype(np.uint8)


def tone_mapped(frame: av.VideoFrame, width: int, height: int) -> Pixels:
    signal = frame.to_ndarray(width=width, height=height, format="rgb48le", interpolation="AREA")
    light = _light(frame.color_trc)[np.asarray(signal, np.uint16)]
    if frame.color_primaries != ColorPrimaries.BT709:
        light = np.maximum(cv2.transform(light, _BT2020_TO_BT709), 0)
    # Highlights are rolled off by their brightest channel, which keeps their hue.
    peak = np.maximum.reduce(cv2.split(light))[..., None]
    levels = light * (np.float32(len(_LEVELS) - 1) / np.sqrt(1 + peak**2))
    return np.asarray(_GAMMA[levels.astype(np.uint16)], np.uint8)[..., ::-1]


@cache
def _light(transfer: int) -> NDArray[np.float32]:
    """The light that each 16-bit level stands for, with 1 as white."""
    if transfer == ColorTrc.SMPTE2084:
        root = _LEVELS ** (32 / 2523)
        nits = 10_000 * (np.maximum(root - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * root)) ** (8192 / 1305)
    else:
        bright = (np.exp((_LEVELS - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(_LEVELS <= 0.5, _LEVELS**2 / 3, bright) ** 1.2
    return np.asarray(nits / WHITE_NITS, np.float32)
