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
# Each of OpenCV's back ends numbers the cameras in its own way, so they are listed and opened through the same one.
_BACK_ENDS = {"darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_MSMF}


def list_cameras() -> dict[int, str]:
    """Return the names of the cameras that open, by number."""
    if back_end := _BACK_ENDS.get(sys.platform):
        from cv2_enumerate_cameras import enumerate_cameras

        names = {camera.index: str(camera.name) for camera in enumerate_cameras(back_end)}
    else:
        paths = _LINUX_DEVICES.glob("video*")
        names = {int(path.name.removeprefix("video")): (path / "name").read_text().strip() for path in paths}
    return {index: name for index, name in sorted(names.items()) if _opens(index)}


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
            found = [index for index, label in cameras.items() if name.lower() == label.lower()]
            found = found or [index for index, label in cameras.items() if name.lower() in label.lower()]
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
    return cv2.VideoCapture(index, _BACK_ENDS.get(sys.platform, cv2.CAP_ANY))


def _opens(index: int) -> bool:
    camera = _open(index)
    is_open = camera.isOpened()
    camera.release()
    return is_open
