"""The frames and sound that a run keeps."""

import hashlib
import io
import threading
from collections.abc import Callable

import numpy as np
import soundfile

from wearbench.capture.audio.framing import RATE
from wearbench.device.source import Samples
from wearbench.pipeline.runs.storage.store import MEDIA


class MediaStore:
    """The frames and sound of trials, named by their hashes and held until a trial is stored."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._unwritten: dict[str, Callable[[], bytes]] = {}

    def take_all(self) -> dict[str, bytes]:
        with self._lock:
            taken, self._unwritten = self._unwritten, {}
        return {name: content() for name, content in taken.items()}

    def keep_jpeg(self, jpeg: bytes) -> str:
        return self._keep(jpeg, ".jpg", lambda: jpeg)

    def keep_audio(self, audio: Samples) -> str:
        return self._keep(audio.tobytes(), ".flac", lambda: _for_listening(audio))

    def _keep(self, identity: bytes, suffix: str, content: Callable[[], bytes]) -> str:
        """Name a file. It is written with the next trial, so that the wearer does not wait for the disk."""
        name = f"{MEDIA}/{hashlib.sha256(identity).hexdigest()[:20]}{suffix}"
        with self._lock:
            self._unwritten[name] = content
        return name


def _for_listening(audio: Samples) -> bytes:
    encoded = io.BytesIO()
    soundfile.write(encoded, 0.7 * audio / max(float(np.abs(audio).max()), 1e-6), RATE, format="FLAC")
    return encoded.getvalue()
