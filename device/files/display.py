"""A video's frames as a player shows them: in ordinary colours, with square pixels, and turned and mirrored."""

import threading
from fractions import Fraction

import av
import numpy as np
from av.sidedata.sidedata import SideDataContainer
from av.video.reformatter import VideoReformatter

from wearbench.device.files.tone_mapping import HDR_TRANSFERS, tone_mapped
from wearbench.device.images import MAX_SIDE, Pixels, encode_jpeg


class _PerThread(threading.local):
    def __init__(self) -> None:
        # Setting one up takes longer than converting a frame.
        self.reformatter = VideoReformatter()


_kept = _PerThread()


def to_jpeg(frame: av.VideoFrame, pixel_aspect: Fraction | None) -> bytes:
    sides = frame.width * float(pixel_aspect or 1), frame.height
    width, height = (max(round(side * min(MAX_SIDE / max(sides), 1)), 1) for side in sides)
    if frame.color_trc in HDR_TRANSFERS:
        pixels = tone_mapped(frame, width, height)
    else:
        scaling = "BILINEAR" if (width, height) == (frame.width, frame.height) else "AREA"
        converted = _kept.reformatter.reformat(frame, width, height, "bgr24", interpolation=scaling, threads=1)
        pixels = np.asarray(converted.to_ndarray(), np.uint8)
    return encode_jpeg(np.ascontiguousarray(_oriented(pixels, frame)))


def _oriented(pixels: Pixels, frame: av.VideoFrame) -> Pixels:
    """Apply the frame's display matrix, to the nearest right angle. Its rotation alone would lose a mirroring."""
    # `frame.side_data` would make a reference cycle, which keeps decoded frames until the next collection.
    if (matrix := SideDataContainer(frame).get("DISPLAYMATRIX")) is None:  # type: ignore[call-arg]
        return pixels
    (across, down), (across_by_row, down_by_row) = np.frombuffer(matrix, np.int32).reshape(3, 3)[:2, :2].tolist()
    if abs(down) > abs(across):
        pixels, across, down = pixels.swapaxes(0, 1), across_by_row, down
    else:
        down = down_by_row
    return pixels[:: -1 if down < 0 else 1, :: -1 if across < 0 else 1]
