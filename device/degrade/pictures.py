"""A worse camera: a narrower view, fewer pixels, less light, and harder compression."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import av
import cv2
import numpy as np
from numpy.typing import NDArray

from wearbench.device.degrade.codecs import Codec
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.images import JPEG_QUALITY, Pixels, decode_jpeg, encode_jpeg, fit_within, turn_clockwise

GAMMA = 2.2
# A small sensor, in electrons: what a white pixel holds, and the noise of reading one.
FULL_WELL, READ_NOISE = 4000, 3
KEY_FRAME_S = 2
_NOISE_OFFSETS = 2**16


def degraded_pixels(jpeg: bytes, degradation: Degradation, rotation: int, seed: int) -> Pixels:
    """Return a picture as the worse camera sees it. It is upright, so that nothing has to encode it again."""
    pixels = decode_jpeg(jpeg)
    pixels = _middle(pixels, *kept_sides(pixels.shape[:2], degradation))
    if degradation.side:
        pixels = fit_within(pixels, degradation.side)
    pixels = turn_clockwise(pixels, rotation)
    return _dimmed(pixels, degradation.light, seed) if degradation.light else pixels


def compressed(pixels: Pixels, degradation: Degradation) -> bytes:
    return encode_jpeg(pixels, quality=degradation.jpeg or JPEG_QUALITY)


def degraded_still(jpeg: bytes, degradation: Degradation) -> bytes:
    """Return an upright picture that is part of no video, as the worse camera would have taken it."""
    if not degradation.changes_pixels:
        return jpeg
    return compressed(degraded_pixels(jpeg, degradation, rotation=0, seed=len(jpeg)), degradation)


def kept_sides(sides: Sequence[int], degradation: Degradation) -> tuple[int, int]:
    """Return the height and width of the part of a picture that the worse camera has in view."""
    longest = min(sides) * (degradation.aspect or math.inf)
    height, width = (max(round(min(side, longest) * (degradation.fov or 1)), 1) for side in sides)
    return height, width


def _middle(pixels: Pixels, height: int, width: int) -> Pixels:
    top, left = (pixels.shape[0] - height) // 2, (pixels.shape[1] - width) // 2
    return pixels[top : top + height, left : left + width]


def _dimmed(pixels: Pixels, share: float, seed: int) -> Pixels:
    """Return the picture with that share of the light, and the noise of counting so few photons."""
    electrons = FULL_WELL * share * np.linspace(0, 1, 256) ** GAMMA
    spread = np.sqrt(electrons * (1 - share) + READ_NOISE**2 * (1 - share**2))  # The picture brings the rest.
    low, mean, high = (
        255 * (np.maximum(electrons + step * spread, 0) / FULL_WELL) ** (1 / GAMMA) for step in (-1, 0, 1)
    )
    offset = np.random.default_rng(seed).integers(_NOISE_OFFSETS)
    noise = _noise(pixels.size.bit_length())[offset : offset + pixels.size].reshape(pixels.shape)
    noisy = cv2.multiply(cv2.LUT(pixels, ((high - low) / 2).astype(np.float32)), noise)
    return np.asarray(cv2.add(noisy, cv2.LUT(pixels, mean.astype(np.float32)), dtype=cv2.CV_8U), np.uint8)


@cache
def _noise(bits: int) -> NDArray[np.float32]:
    """Return noise that each frame takes its own stretch of, since drawing it afresh costs more than all the rest."""
    return np.asarray(np.random.default_rng(0).standard_normal(2**bits + _NOISE_OFFSETS), np.float32)


class VideoChannel:
    """An encoder and its decoder, set as for a live stream, so that each picture comes out as soon as it goes in."""

    def __init__(self, codec: Codec, fps: float) -> None:
        self._codec, self._fps = codec, Fraction(fps).limit_denominator(1000)
        self._shape: tuple[int, ...] | None = None
        self._count = 0

    def carry(self, pixels: Pixels) -> tuple[Pixels, int]:
        """Return the picture as it is decoded, and the bytes that it took."""
        height, width = pixels.shape[:2]
        even = np.pad(pixels, ((0, height % 2), (0, width % 2), (0, 0)), "edge")
        if even.shape != self._shape:
            self._start(even.shape)
        frame = av.VideoFrame.from_ndarray(even, "bgr24")
        frame.pts, self._count = self._count, self._count + 1
        [packet] = self._encoder.encode(frame)
        [decoded] = self._decoder.decode(packet)
        return np.asarray(decoded.to_ndarray(format="bgr24")[:height, :width], np.uint8), packet.size

    def _start(self, shape: tuple[int, ...]) -> None:
        encoder = av.VideoCodecContext.create(self._codec.encoder, "w")
        decoder = av.VideoCodecContext.create(self._codec.name, "r")
        assert isinstance(encoder, av.VideoCodecContext)
        assert isinstance(decoder, av.VideoCodecContext)
        encoder.height, encoder.width = shape[:2]
        encoder.pix_fmt, encoder.framerate, encoder.time_base = "yuv420p", self._fps, 1 / self._fps
        encoder.bit_rate = bits = self._codec.kbps * 1000
        encoder.gop_size = max(round(KEY_FRAME_S * self._fps), 1)
        buffer = str(round(bits * max(1, 1 / float(self._fps))))
        encoder.options = {"preset": "superfast", "tune": "zerolatency", "maxrate": str(bits), "bufsize": buffer}
        encoder.thread_count = decoder.thread_count = 1  # With more, the rate control differs from run to run.
        self._encoder, self._decoder, self._shape, self._count = encoder, decoder, shape, 0
