"""Pixels to JPEG and back. Pixel arrays are (height, width, 3) in OpenCV's blue-green-red order."""

import cv2
import numpy as np
from numpy.typing import NDArray

from wearbench.errors import InputError

Pixels = NDArray[np.uint8]

JPEG_QUALITY = 90
LONGEST_SIDE = 1280


def encode_jpeg(pixels: Pixels, longest_side: int = LONGEST_SIDE) -> bytes:
    """Encode a picture, scaled down to `longest_side` if it is larger."""
    scale = longest_side / max(pixels.shape[:2])
    fitted = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else pixels
    return cv2.imencode(".jpg", fitted, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


def decode_jpeg(jpeg: bytes) -> Pixels:
    pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if pixels is None:
        raise InputError("A frame is not a readable JPEG picture. Copy or record the take again.")
    return np.asarray(pixels, np.uint8)


def thumbnail(jpeg: bytes) -> bytes:
    return encode_jpeg(decode_jpeg(jpeg), 480)


def turn_clockwise(pixels: Pixels, degrees: int) -> Pixels:
    """Rotate by the nearest multiple of a right angle."""
    return np.ascontiguousarray(np.rot90(pixels, -round(degrees / 90)))
