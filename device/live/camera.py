"""Webcams and USB glasses, through OpenCV."""

import logging
import sys
import time
from collections.abc import Generator
from functools import partial
from pathlib import Path
from threading import Event

import cv2
import numpy as np

from wearbench.device.images import encode_jpeg
from wearbench.device.live.feed import FeedLostError, Opened, Packet
from wearbench.device.packets import VideoPacket
from wearbench.errors import InputError

log = logging.getLogger(__name__)

WIDTH, HEIGHT = 1280, 720
PERMISSION_WAIT_S = 20
_LINUX_DEVICES = Path("/sys/class/video4linux")
_MAX_PROBED = 6


def list_cameras() -> dict[int, str]:
    """Return the names of the cameras that open, by number. Only Linux gives real names."""
    if sys.platform == "linux":
        names = {int(path.name.removeprefix("video")): path / "name" for path in _LINUX_DEVICES.glob("video*")}
        return {index: path.read_text().strip() for index, path in sorted(names.items()) if _opens(index)}
    return {index: f"camera {index}" for index in range(_MAX_PROBED) if _opens(index)}


def _cameras_once_permitted() -> dict[int, str]:
    """Wait for cameras on macOS, where the first opening fails while the system asks whether to allow it."""
    if sys.platform != "darwin":
        return {}
    log.info("No camera opens. If macOS asks whether this program may use it, allow that.")
    deadline = time.monotonic() + PERMISSION_WAIT_S
    while not (cameras := list_cameras()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return cameras


class Camera:
    """A feed from a webcam. It is read without a pause, since its queue would otherwise hand over old frames."""

    is_awaited = False

    def __init__(self, name: str) -> None:
        cameras = list_cameras() or _cameras_once_permitted()
        number = name.removeprefix("/dev/video")
        if number.isdigit():
            found = [index for index in cameras if number == str(index)]
        else:
            found = [index for index, label in cameras.items() if name.lower() in label.lower()]
        if len(found) != 1:
            listed = ", ".join(f"{index} '{label}'" for index, label in cameras.items())
            raise InputError(
                f"'{name}' is not a URL, a file or {'just one' if found else 'a'} camera. "
                + (f"Choose from: {listed}." if cameras else "No camera is connected, or this program may not use it.")
            )
        self._index = found[0]
        self.name = f"camera '{cameras[self._index]}'"

    def connect(self, stop: Event) -> Generator[Packet]:
        camera = _open(self._index)
        try:
            if not camera.isOpened():
                raise InputError(f"{self.name}: cannot be opened. Check that it is plugged in and not in use.")
            camera.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            camera.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
            camera.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
            yield Opened(None, has_video=True)
            while not stop.is_set():
                is_read, pixels = camera.read()
                if not is_read:
                    raise FeedLostError("it gave no frame")
                yield VideoPacket(time.monotonic(), partial(encode_jpeg, np.asarray(pixels, np.uint8)))
        finally:
            camera.release()


def _open(index: int) -> cv2.VideoCapture:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    return cv2.VideoCapture(index)


def _opens(index: int) -> bool:
    camera = _open(index)
    is_open = camera.isOpened()
    camera.release()
    return is_open
