"""Opening a file of any kind that holds media."""

from pathlib import Path

from wearbench.device.media_file import MediaFile
from wearbench.device.vrs import VrsFile
from wearbench.errors import InputError

MEDIA_SUFFIXES = frozenset(
    {".mkv", ".mp4", ".mov", ".m4v", ".webm", ".avi", ".vrs"}
    | {".wav", ".flac", ".m4a", ".mka", ".mp3", ".ogg", ".opus"}
)


def open_file(path: Path) -> MediaFile | VrsFile:
    if not path.is_file():
        raise InputError(f"{path}: no such file. Check the path.")
    if path.stat().st_size == 0:
        raise InputError(f"{path}: the file is empty. Copy or export it again.")
    return VrsFile(path) if path.suffix.lower() == ".vrs" else MediaFile(path)
