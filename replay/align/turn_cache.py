"""The cache of each clip's turns on disk, so that another model's replay of it repeats no capture."""

import hashlib
import io
import logging
import tempfile
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import IO, TypeVar

from pydantic import TypeAdapter

from wearbench import capture, device
from wearbench.base.durable import write_whole
from wearbench.base.processor import processor_class
from wearbench.base.warning_log import NOT_FOR_THE_RUN, collecting_warnings, log_again
from wearbench.capture.turn import Turn
from wearbench.capture.turn_builder import Capture
from wearbench.errors import WearbenchError, first_line
from wearbench.replay.align.forgetting import FORMAT, entry_prefix, erase, outdated_entries, turns_folder
from wearbench.replay.align.turn_file import read_turns, write_turns
from wearbench.replay.takes.take import Clip

log = logging.getLogger(__name__)

MAX_BYTES = 2**30
_LIBRARIES = ("av", "ctranslate2", "faster-whisper", "numpy", "onnxruntime", "scipy", "soxr")

_Kept = TypeVar("_Kept")
_WARNINGS = TypeAdapter(list[tuple[str, str]])


class TurnCache:
    def __init__(self, of: Capture | None) -> None:
        """With no capture, it is for frames that are chosen by the clock."""
        self._folder = turns_folder()
        hearing = of and (
            of.settings.model_dump_json(),
            of.transcriber.revision,
            of.end_detector and of.end_detector.revision,
        )
        self._recipe = f"{hearing} {_code_digest()} {processor_class()}"
        self._room = 0
        """How much may be written before the folder is next looked through."""
        try:
            erase(outdated_entries())
        except WearbenchError as error:
            _warn(str(error))

    def get(self, clip: Clip, way: str, read: Callable[[IO[bytes]], _Kept]) -> _Kept | None:
        if not (path := self._path(clip, way)).is_file():
            return None
        try:
            with path.open("rb") as file:
                return read(file)
        except (OSError, ValueError) as error:
            _warn(f"{path}: is damaged ({first_line(error)}), so {clip.source.name} is captured again.")
            return None

    def put(self, clip: Clip, way: str, content: IO[bytes]) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            content.seek(0)
            write_whole(self._path(clip, way), content)
            self._room -= content.tell()
            if self._room < 0:
                self._drop_oldest()
        except OSError as error:
            _warn(f"{self._folder}: cannot be written to ({first_line(error)}), so turns are not cached.")

    def _path(self, clip: Clip, way: str) -> Path:
        key = f"{clip.digest} {clip.degradation} {way} {self._recipe}"
        prefix = entry_prefix(clip.files[0], clip.redacted_ms)
        return self._folder / f"{prefix}.{hashlib.sha256(key.encode()).hexdigest()[:32]}.{FORMAT}"

    def _drop_oldest(self) -> None:
        kept = 0
        for path in sorted(self._folder.iterdir(), key=lambda path: -path.stat().st_mtime):
            if (kept := kept + path.stat().st_size) > MAX_BYTES * 0.9:
                path.unlink(missing_ok=True)
        self._room = MAX_BYTES // 10


def stored_turns(kept: TurnCache | None, clip: Clip, way: str, make: Callable[[], Iterable[Turn]]) -> list[Turn]:
    """Return a clip's turns from the cache, or make and cache them.

    Either way their audio stays on disk, and what capture had to say of the clip is logged.
    """
    of_warnings = f"warnings of {way}"
    if kept and (turns := kept.get(clip, way, partial(read_turns, is_reused=True))) is not None:
        warnings = kept.get(clip, of_warnings, lambda file: _WARNINGS.validate_json(file.read()))
        if warnings is not None:
            log_again(warnings)
            return turns
    with tempfile.TemporaryFile() as file:
        with collecting_warnings() as logged:
            write_turns(make(), file)
        if kept:
            warnings = [entry for entry in logged.entries if entry[1].startswith((capture.__name__, device.__name__))]
            kept.put(clip, way, file)
            kept.put(clip, of_warnings, io.BytesIO(_WARNINGS.dump_json(warnings)))
        return read_turns(file, is_reused=False)


def _warn(message: str) -> None:
    log.warning("%s", message, extra=NOT_FOR_THE_RUN)


@cache
def _code_digest() -> str:
    """Return a hash of the code that makes turns, ours and the libraries', so that a change makes cached ones stale."""
    sources = sorted(path for package in (capture, device) for path in Path(package.__path__[0]).rglob("*.py"))
    sources += [Path(__file__).with_name(name) for name in ("by_time.py", "shots.py")]
    versions = " ".join(map(version, _LIBRARIES))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources) + versions.encode()).hexdigest()
