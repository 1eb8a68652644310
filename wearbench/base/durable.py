"""Files that are written as work happens, and that a kill cannot leave unreadable."""

import io
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import BaseModel, TypeAdapter, ValidationError

from wearbench.base.documents import read_document
from wearbench.errors import InputError

_StoredRow = TypeVar("_StoredRow")
_StoredHeader = TypeVar("_StoredHeader", bound=BaseModel)

_LOCK = ".lock"
_PARTIAL = ".partial"


def write_whole(path: Path, content: bytes | IO[bytes]) -> None:
    """Write a file so that it appears with all of its content, or not at all."""
    partial = path.with_name(f"{path.name}.{os.getpid()}{_PARTIAL}")  # Two processes may write one file.
    with _naming(path, leftover=partial), partial.open("wb") as file:
        shutil.copyfileobj(io.BytesIO(content) if isinstance(content, bytes) else content, file)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def append_row(path: Path, row: BaseModel) -> None:
    with _naming(path), path.open("a+b") as file:
        if file.tell():
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":
                _mend_last_line(path)
        file.write(row.model_dump_json().encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())


def read_rows(path: Path, row_type: TypeAdapter[_StoredRow]) -> Iterator[_StoredRow]:
    """Yield every row of a JSON Lines file, but for a last one that a kill cut short."""
    if not path.exists():
        return
    with path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            if not line.strip() or not (line.endswith(b"\n") or _is_json(line)):
                continue
            try:
                yield row_type.validate_json(line)
            except ValidationError as error:
                raise _damaged(f"{path}, line {number}", error) from error


def read_header(path: Path, header_type: type[_StoredHeader], newest_version: int) -> _StoredHeader:
    fields = read_document(path)
    version = fields.get("format_version") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > newest_version:
        raise InputError(
            f"{path}: has format version {version}, and this wearbench reads up to {newest_version}. Upgrade wearbench."
        )
    try:
        return header_type.model_validate(fields)
    except ValidationError as error:
        raise _damaged(str(path), error) from error


def claim_folder(folder: Path, header_name: str, what: str) -> BaseFileLock:
    """Make or lock a folder that is empty or already holds `what`. The caller releases the lock."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = {path.name for path in folder.glob("[!.]*") if path.suffix != _PARTIAL}
        if names and header_name not in names:
            raise InputError(f"{folder}: holds other files and is not {what}. Pass a new folder to --out.")
        lock = FileLock(folder / _LOCK, timeout=0, thread_local=False)
        lock.acquire()
    except Timeout as error:
        raise InputError(f"{folder}: another process is writing to it. Wait, or pass another --out.") from error
    except OSError as error:
        raise InputError(f"{folder}: cannot be written to ({error.strerror}). Pass another --out.") from error
    return lock


@contextmanager
def _naming(path: Path, leftover: Path | None = None) -> Iterator[None]:
    """Give a failed write's error the file's name, which it lacks when the disk is full."""
    try:
        yield
    except OSError as error:
        if leftover:
            leftover.unlink(missing_ok=True)
        error.filename = str(path)
        raise


def _mend_last_line(path: Path) -> None:
    with path.open("r+b") as file:
        content = file.read()
        start = content.rfind(b"\n") + 1
        if _is_json(content[start:]):
            file.write(b"\n")
        else:
            file.truncate(start)


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _damaged(place: str, error: ValidationError) -> InputError:
    fault = error.errors()[0]
    detail = ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))
    return InputError(f"{place}: is damaged ({detail}). Restore it from a copy.")
