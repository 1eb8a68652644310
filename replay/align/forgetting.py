"""Erasing what the turn cache holds of a video or a recording."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from wearbench.base.hub import cache_folder, hash_file
from wearbench.errors import WearbenchError

FORMAT = "v3"
"""Entries in any other format are erased, since they were written under other rules of what may be kept."""


def turns_folder() -> Path:
    return cache_folder() / "turns"


def entry_prefix(first_file: Path, redacted_ms: Sequence[tuple[int, int]]) -> str:
    """How the names of a clip's entries begin: with its media, and then with what was blanked in them."""
    return f"{_media_name(first_file)}.{hashlib.sha256(repr(redacted_ms).encode()).hexdigest()[:8]}"


def _media_name(file: Path) -> str:
    return hash_file(file).hex()[:24]


def forget_unless_redacted(first_file: Path, redacted_ms: Sequence[tuple[int, int]]) -> None:
    """Erase a clip's entries from before these stretches were private."""
    prefix, entries = entry_prefix(first_file, redacted_ms), turns_folder().glob(f"{_media_name(first_file)}.*")
    erase([*outdated_entries(), *(path for path in entries if not path.name.startswith(prefix))])


def outdated_entries() -> Iterator[Path]:
    return (path for path in turns_folder().glob("*") if FORMAT not in path.name.split("."))


def forget(files: Iterable[Path] | None) -> list[int]:
    """Erase the entries of these files, or with None all of them, and return the size of each."""
    patterns = ["*"] if files is None else [f"{_media_name(file)}.*" for file in files]
    return erase({*outdated_entries(), *(path for pattern in patterns for path in turns_folder().glob(pattern))})


def erase(paths: Iterable[Path]) -> list[int]:
    """Return the size of each file that was erased. Raises WearbenchError if one cannot be."""
    sizes = []
    for path in list(paths):
        try:
            size = path.stat().st_size
            path.unlink()
        except FileNotFoundError:
            continue  # Another process was quicker.
        except OSError as error:
            raise WearbenchError(
                f"{path}: may hold recorded speech, and cannot be erased ({error.strerror}). Delete it."
            ) from error
        sizes.append(size)
    return sizes
