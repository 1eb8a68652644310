"""Reading the text files that people write. Each is read as it was meant, or refused with its fault."""

import bz2
import codecs
import json
import logging
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from wearbench.base.encodings import encoding_of
from wearbench.errors import InputError, first_line

log = logging.getLogger(__name__)

MAX_BYTES, MAX_YAML_BYTES = 256 * 2**20, 16 * 2**20
MAX_DEPTH = 64
MAX_YAML_VALUES = 2_000_000
"""With every alias written out."""
BATCH_BYTES = 16 * 2**20

_CURLY_JSON_QUOTE = re.compile(r"(?<=[{\[,:])(\s*)[“”„]|[“”](?=\s*[:,\]}])")
_CURLY_PAIRS = {"“": "”", "‘": "’", "„": "“"}  # noqa: RUF001
_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Bare(str):
    """A YAML scalar that looks like a number, a truth value or a date, kept as it was typed."""


def as_path(place: str | os.PathLike[str]) -> str:
    """Return a name or a path as text. A path that exists stays a path, though it reads like a built-in name."""
    text = os.fspath(place)
    is_bare = not isinstance(place, str) and Path(text).name == text and not Path(text).suffix
    return f".{os.sep}{text}" if is_bare and Path(text).exists() else text


def built_in_or_path(name: str, folder: Path) -> Path:
    """Return the YAML file of that name in one of our folders, or else the user's own path."""
    built_in = {path.stem: path for path in folder.glob("*.yaml")}.get(name.lower())
    if built_in and Path(name).exists():
        log.warning("%s: is the built-in one. For your own file or folder of that name, write ./%s.", name, name)
    return built_in or Path(name)


def read_document(path: Path) -> object:
    """Return the value in a YAML, JSON or JSON Lines file. The lines of the last must be parts of one mapping."""
    text = read_text(path)
    if path.suffix.lower() == ".json":
        return parse_json(text, path)
    if path.suffix.lower() != ".jsonl":
        return parse_yaml(text, path)[0]
    rows = [parse_json(line, path, number) for number, line in numbered_lines(text)]
    if not all(isinstance(row, dict) for row in rows):
        return rows
    try:
        return _without_doubles([pair for row in rows if isinstance(row, dict) for pair in row.items()])
    except ValueError as error:
        raise InputError(f"{path}: {error}. Keep one.") from error


def read_text(path: Path) -> str:
    limit = MAX_BYTES if path.suffix.lower() in (".json", ".jsonl") else MAX_YAML_BYTES
    try:
        if path.stat().st_size > limit:
            raise InputError(f"{path}: is over the limit of {limit // 2**20} MiB. Split it into several files.")
        with path.open("rb") as file:
            return _decode(file.read(limit), path)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error


def as_stored(path: Path) -> tuple[str, str]:
    """Return a file's text with its own line ends and byte order mark, and the encoding that gives its bytes back."""
    content = path.read_bytes()
    encoding = encoding_of(content, path)
    # These names leave the mark in the text, so that it is written back.
    byte_order = "be" if content.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "le"
    exact = {"ascii": "utf-8", "utf-8-sig": "utf-8", "utf-16": f"utf-16-{byte_order}", "utf-32": f"utf-32-{byte_order}"}
    return content.decode(encoding := exact.get(encoding, encoding)), encoding


def stream_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines of a text file of any size, which may be compressed as `.bz2`."""
    first = 1
    try:
        with bz2.open(path) if path.suffix.lower() == ".bz2" else path.open("rb") as file:
            while batch := file.read(BATCH_BYTES) + file.readline():
                yield from numbered_lines(text := _decode(batch, path), first)
                first += text.count("\n")
    except (OSError, EOFError) as error:
        raise InputError(f"{path}: cannot be read ({first_line(error)}). Check the file.") from error


def numbered_lines(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(text.split("\n"), start=first) if line.strip())


def parse_json(text: str, path: Path, line: int | None = None) -> object:
    """Parse JSON, or raise InputError. `line` is the text's place in a JSON Lines file."""
    try:
        return _load_json(text)
    except json.JSONDecodeError as error:
        fix = "Mend that line."
        if re.search("[“”]", text):
            with suppress(ValueError):
                return _load_json(_CURLY_JSON_QUOTE.sub(r'\1"', text))
            fix = "Mend that line, and check that the quotes around its text are straight ones."
        place = f"{path}, line {line or error.lineno}"
        raise InputError(f"{place}: is not JSON ({error.msg}, column {error.colno}). {fix}") from error
    except ValueError as error:
        raise InputError(f"{path}{f', line {line}' if line else ''}: {first_line(error)}. Mend it.") from error


def parse_yaml(text: str, path: Path) -> tuple[object, yaml.Node | None]:
    """Return the value and its node, which knows the lines. Every scalar but null is read as text."""
    try:
        _check_size(text)
        loader = _TextLoader(text)
        root = loader.get_single_node()
        return root and loader.construct_document(root), root
    except yaml.MarkedYAMLError as error:
        # A bracket that was never closed is found only past the last line.
        last = text.count("\n")
        line = f", line {min(error.problem_mark.line, last) + 1}" if error.problem_mark else ""
        fix = error.note or "Check the indentation, and put straight quotes around text that holds a colon."
        raise InputError(f"{path}{line}: is not valid YAML ({error.problem}). {fix}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: is not valid YAML ({first_line(error)}). Save it as plain text.") from error


def typed(value: object) -> object:
    """Return the value with numbers and truth values read by JSON's rules, under which `no` and `007` are text."""
    if isinstance(value, dict):
        return {str(key): typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    if isinstance(value, Bare):
        with suppress(ValueError):
            return json.loads(value.lower())
        return str(value)
    return value


def _decode(content: bytes, path: Path) -> str:
    encoding = encoding_of(content, path)
    try:
        return content.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, line {line}: is not text in {encoding}. Save it as UTF-8, or name its encoding with --encoding."
        ) from error


def _load_json(text: str) -> object:
    try:
        value = json.loads(text, object_pairs_hook=_without_doubles)
    except RecursionError:
        raise ValueError(f"is nested over {MAX_DEPTH} deep") from None
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        inner = (one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list))
        level = [item for items in inner for item in items]
    if level:
        raise ValueError(f"is nested over {MAX_DEPTH} deep")
    if re.search(r"\\u[dD][89a-fA-F]", text):
        json.dumps(value, ensure_ascii=False).encode()  # Half of a surrogate pair could never be stored.
    return value


def _without_doubles(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"'{key}' is given twice")
        fields[key] = value
    return fields


def _check_size(text: str) -> None:
    """Refuse YAML that is too large or deep, before it is built. A few aliases can stand for billions of values."""
    opened: list[tuple[str | None, int]] = []
    sizes: dict[str | None, float] = {}
    count = 0.0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.AliasEvent):
            count += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, int(count)))
            sizes[event.anchor], count = float("inf"), count + 1  # It cannot hold itself.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = count - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value) // 100
            count += sizes[event.anchor]
        if len(opened) > MAX_DEPTH:
            raise _fault(f"it is nested over {MAX_DEPTH} deep", event, "Flatten it.")
        if count > MAX_YAML_VALUES:
            raise _fault(f"with its aliases it holds over {MAX_YAML_VALUES:,} values", event, "Use fewer.")


def _fault(problem: str, at: Any, fix: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=at.start_mark, note=fix)


class _TextLoader(_Loader):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.Node, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if str(key.value) in seen:
                raise _fault(f"'{key.value}' is given twice", key, "Keep one.")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)

    def text(self, node: yaml.ScalarNode) -> str:
        """Read a string without the curly quotes that a word processor put around it, which YAML would keep."""
        value: str = self.construct_scalar(node)
        if node.style or not (closing := _CURLY_PAIRS.get(value[:1])):
            return value
        if closing not in value:
            raise _fault("a curly quote is not closed", node, "Use straight quotes.")
        is_wrapped = value.endswith(closing) and (closing == "’" or value.count(closing) == 1)
        return value[1:-1] if is_wrapped else value


_TextLoader.add_constructor("tag:yaml.org,2002:str", _TextLoader.text)
for _type in ("bool", "int", "float", "timestamp", "value"):
    _TextLoader.add_constructor(f"tag:yaml.org,2002:{_type}", lambda loader, node: Bare(loader.construct_scalar(node)))
