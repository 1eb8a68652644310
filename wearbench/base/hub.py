"""Finding a pretrained model, on the Hugging Face hub or in a folder, and naming its exact version."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from platformdirs import user_cache_path

from wearbench.base.process_state import undo_with
from wearbench.errors import InputError, first_line

_FILES = ["*.json", "*.txt", "*.jinja", "*.model", "*.safetensors", "model.bin"]
# Some repositories hold their weights again in another precision, or in their makers' own layout.
_COPIES = ["*/*", "*.fp32[.-]*", "*.fp16[.-]*", "consolidated*.safetensors"]


@dataclass(frozen=True)
class ModelFiles:
    folder: Path
    revision: str


def cache_folder() -> Path:
    return Path(os.environ.get("WEARBENCH_CACHE") or user_cache_path("wearbench"))


def find_model(name: str, files: Sequence[str] = _FILES) -> ModelFiles:
    """Download the model unless it is cached. Its revision is the hub's commit, or a folder's hash."""
    if Path(name).is_dir():
        return ModelFiles(Path(name), _hash_folder(Path(name), files))
    from huggingface_hub import snapshot_download

    fetch = partial(snapshot_download, name, allow_patterns=list(files), ignore_patterns=_COPIES)
    # The cache comes first: it works offline, and a model cannot change between two runs of a comparison.
    with suppress(OSError, ValueError):
        if _mark_of(folder := Path(fetch(local_files_only=True))).exists():
            return ModelFiles(folder, folder.name)
    try:
        folder = Path(fetch())
    except Exception as error:  # The hub client's errors share no base class.
        raise InputError(
            f"{name}: is not a folder, and could not be fetched from huggingface.co ({first_line(error)}). "
            "Check the name and the connection, or download the model and pass its folder."
        ) from error
    _mark_of(folder).parent.mkdir(parents=True, exist_ok=True)
    _mark_of(folder).touch()
    return ModelFiles(folder, folder.name)


def quieten_transformers() -> None:
    """Turn off the loading bars and advice of transformers, which would break up ours."""
    from transformers.utils import logging

    undo_with(partial(logging.set_verbosity, logging.get_verbosity()))
    if logging.is_progress_bar_enabled():
        undo_with(logging.enable_progress_bar)
    logging.set_verbosity_error()
    logging.disable_progress_bar()


def _mark_of(snapshot: Path) -> Path:
    """Return the file that marks a download as whole. The hub's cache does not show that one was broken off."""
    return cache_folder() / "downloaded" / hashlib.sha256(bytes(snapshot)).hexdigest()


def hash_file(path: Path) -> bytes:
    status = path.stat()
    return _hash_content(path.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(64)  # An hour of video takes seconds to hash, and its hash names both a take and its cached turns.
def _hash_content(path: Path, *_version: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _hash_folder(folder: Path, files: Sequence[str]) -> str:
    paths = sorted({path for pattern in files for path in folder.glob(pattern)})
    return hashlib.sha256(b"".join(map(hash_file, paths))).hexdigest()[:40]
