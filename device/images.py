"""Reading, encoding and turning pictures. Pixel arrays are (height, width, 3) in OpenCV's blue-green-red order."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from wearbench.errors import InputError, first_line

Pixels = NDArray[np.uint8]

JPEG_QUALITY = 90
MAX_SIDE = 1280
MAX_PIXELS = 128_000_000


def check_size(width: int, height: int, name: str) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(f"{name}: is {width:,} × {height:,} pixels, over the limit of {MAX_PIXELS:,}. Scale it down.")


def read_picture(path: Path) -> Image.Image:
    """Read a picture in colour, turned as its EXIF tag asks."""
    with _opened(path) as image:
        return ImageOps.exif_transpose(image).convert("RGB")


def still_sides(path: Path) -> tuple[int, int]:
    """The longer and the shorter side that `read_still` would give. Only the file's header is read."""
    with _opened(path) as image:
        longer, shorter = sorted(image.size, reverse=True)
    scale = min(MAX_SIDE / longer, 1)
    return round(longer * scale), max(round(shorter * scale), 1)


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    from pi_heif import register_heif_opener

    register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            check_size(*image.size, str(path))
            yield image
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or first_line(error)
        raise InputError(f"{path}: cannot be read as a picture ({cause}). Give a JPEG, a PNG or a HEIC.") from error


def read_still(path: Path, rotation: int = 0) -> bytes:
    return encode_jpeg(turn_clockwise(np.asarray(read_picture(path))[:, :, ::-1], rotation))


def encode_jpeg(pixels: Pixels, longest_side: int = MAX_SIDE, quality: int = JPEG_QUALITY) -> bytes:
    """Encode a picture, scaled down to `longest_side` if it is larger."""
    return cv2.imencode(".jpg", fit_within(pixels, longest_side), [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def fit_within(pixels: Pixels, longest_side: int) -> Pixels:
    scale = longest_side / max(pixels.shape[:2])
    size = [max(round(side * scale), 1) for side in pixels.shape[1::-1]]
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8) if scale < 1 else pixels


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
