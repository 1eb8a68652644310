"""Which encoding a text file is in."""

import codecs
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wearbench.errors import InputError

log = logging.getLogger(__name__)

_stated: str | None = None


@contextmanager
def stated_encoding(name: object) -> Iterator[None]:
    """Read each file that is not in Unicode in this encoding, on any thread. With None, it is detected."""
    global _stated
    try:
        "a".encode(str(name or "ascii"))
    except (LookupError, ValueError) as error:
        raise InputError(f"--encoding {name}: is not an encoding. Give one such as cp1252 or shift_jis.") from error
    earlier, _stated = _stated, str(name) if name else None
    try:
        yield
    finally:
        _stated = earlier


def encoding_of(content: bytes, path: Path) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(content, encoding_era=era, max_bytes=len(content) or 1, prefer_superset=True)["encoding"]
    if found is None and _stated is None:
        raise InputError(f"{path}: is not text. Save it as UTF-8, or name its encoding with --encoding.")
    if content.isascii() and b"\0" not in content:
        return "utf-8"
    if found and (name := codecs.lookup(found).name).startswith(("utf-8", "utf-16", "utf-32")):
        return name
    if _stated is None:
        log.warning("%s: is read as %s, which is a guess. If it is wrong, pass --encoding.", path, found)
    return codecs.lookup(_stated or str(found)).name
