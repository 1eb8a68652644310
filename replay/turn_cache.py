"""A clip's turns, kept on disk so that another model's replay of it repeats no capture."""

import hashlib
import io
import logging
import zipfile
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from pydantic import TypeAdapter

from wearbench import capture, device
from wearbench.capture.endpointer import Speaker
from wearbench.capture.hub import cache_folder
from wearbench.capture.turn import CaptureMarks, Turn
from wearbench.capture.turn_builder import Capture
from wearbench.device.source import Frame
from wearbench.errors import first_line
from wearbench.replay.durable import write_whole
from wearbench.replay.takes import Clip

log = logging.getLogger(__name__)

MOST_BYTES = 2**30
_LIBRARIES = ("av", "ctranslate2", "faster-whisper", "numpy", "onnxruntime", "scipy", "soxr")


@dataclass(frozen=True)
class _Row:
    """A turn without its audio and pictures."""

    start: int
    stop: int
    speaker: Speaker
    text: str
    marks: CaptureMarks
    lost: int
    video_lost: int
    rejected: str | None
    language: str | None
    azimuth_deg: float | None


_ROWS = TypeAdapter(list[tuple[_Row, list[int]]])


class TurnCache:
    def __init__(self, of: Capture) -> None:
        self._folder = cache_folder() / "turns"
        self._recipe = f"{of.settings.model_dump_json()} {of.transcriber.revision} {_code_digest()}"
        self._room = 0
        """How much may be written before the folder is next looked through."""

    def get(self, clip: Clip, way: str) -> list[Turn] | None:
        if not (path := self._path(clip, way)).is_file():
            return None
        try:
            with path.open("rb") as file, np.load(file) as stored:
                return [
                    Turn(
                        **{**vars(row), "marks": replace(row.marks, is_reused=True)},
                        audio=stored[f"audio {index}"],
                        frames=tuple(Frame(ms, stored[f"frame {ms}"].tobytes()) for ms in frames_ms),
                    )
                    for index, (row, frames_ms) in enumerate(_ROWS.validate_json(stored["turns"].tobytes()))
                ]
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            log.warning("%s: is damaged (%s), so %s is captured again.", path, first_line(error), clip.source.name)
            return None

    def put(self, clip: Clip, way: str, turns: list[Turn]) -> None:
        rows = [
            (_Row(**{name: getattr(turn, name) for name in _Row.__annotations__}), [one.time_ms for one in turn.frames])
            for turn in turns
        ]
        arrays: dict[str, ArrayLike] = {
            "turns": np.frombuffer(_ROWS.dump_json(rows), np.uint8),
            **{f"audio {index}": turn.audio for index, turn in enumerate(turns)},
            **{f"frame {one.time_ms}": np.frombuffer(one.jpeg, np.uint8) for turn in turns for one in turn.frames},
        }
        np.savez(content := io.BytesIO(), allow_pickle=False, **arrays)
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(self._path(clip, way), content.getvalue())
            self._room -= content.tell()
            if self._room < 0:
                self._drop_oldest()
        except OSError as error:
            log.warning("%s: cannot be written to (%s), so turns are not cached.", self._folder, first_line(error))

    def _path(self, clip: Clip, way: str) -> Path:
        return self._folder / f"{hashlib.sha256(f'{clip.digest} {way} {self._recipe}'.encode()).hexdigest()[:40]}.npz"

    def _drop_oldest(self) -> None:
        kept = 0
        for path in sorted(self._folder.glob("*.npz"), key=lambda path: -path.stat().st_mtime):
            if (kept := kept + path.stat().st_size) > MOST_BYTES * 0.9:
                path.unlink(missing_ok=True)
        self._room = MOST_BYTES // 10


@cache
def _code_digest() -> str:
    """Any change to the code that makes turns, ours or a library's, makes the cached ones stale."""
    sources = sorted(path for package in (capture, device) for path in Path(package.__path__[0]).rglob("*.py"))
    versions = " ".join(map(version, _LIBRARIES))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources) + versions.encode()).hexdigest()
