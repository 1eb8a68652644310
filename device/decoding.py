"""Converting PyAV's decoded frames to samples and JPEG."""

import av
import numpy as np

from wearbench.device.images import encode_jpeg, turn_clockwise
from wearbench.device.source import Samples


def to_jpeg(frame: av.VideoFrame) -> bytes:
    """Encode a frame as JPEG, turned as its rotation tag asks."""
    pixels = np.asarray(frame.to_ndarray(format="bgr24"), np.uint8)
    return encode_jpeg(turn_clockwise(pixels, -frame.rotation))


def to_samples(frame: av.AudioFrame) -> Samples:
    # FFmpeg's converter would treat the microphones as a surround layout, and may mix them.
    raw = frame.to_ndarray()
    by_channel = raw.T if frame.format.is_planar else raw.reshape(-1, frame.layout.nb_channels)
    samples = np.ascontiguousarray(by_channel, np.float32)
    if raw.dtype.kind == "f":
        return samples
    full_scale = np.float32(2 ** (8 * raw.dtype.itemsize - 1))
    return samples / full_scale - np.float32(raw.dtype.kind == "u")
