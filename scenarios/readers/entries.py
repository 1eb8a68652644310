"""Splitting a scenario file into entries that know their line, before any of them is validated."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import yaml
from pydantic import Field

from wearbench.base.documents import numbered_lines, parse_json, parse_yaml, read_document, read_text, typed
from wearbench.base.schemas import InputSchema, validated, with_plain_keys
from wearbench.errors import InputError
from wearbench.scenarios.readers.grids import TABLE_SUFFIXES

SUFFIXES = (".yaml", ".yml", ".jsonl", ".json", *TABLE_SUFFIXES)


@dataclass(frozen=True)
class Entry:
    place: str
    fields: object = None
    unreadable: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """From a table: where each key stands, by its dotted path."""

    @property
    def mapping(self) -> Mapping[str, object]:
        return self.fields if isinstance(self.fields, dict) else {}

    @property
    def id(self) -> str:
        return str(self.mapping.get("id") or self.mapping.get("scenario_id") or "")

    @property
    def kind(self) -> str | None:
        return kind_of(self.mapping) if self.mapping else None


class _SetFile(InputSchema):
    format_version: Literal["1", 1] = 1
    description: str = ""
    tools: list[object] = Field(default_factory=list)
    """For each conversation and `tool_call` scenario that has none of its own."""
    scenarios: list[object]


def read_entries(path: Path) -> list[Entry]:
    """Return the entries of a file that holds a set under `scenarios`, a bare list, one scenario, or one a line."""
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: is not a scenario file. Pass one that ends in {', '.join(SUFFIXES)}.")
    readers = {".json": _json_entries, ".jsonl": read_json_lines}
    return list(readers.get(path.suffix.lower(), _yaml_entries)(path, read_text(path)))


def _is_set(content: object) -> bool:
    own_keys = _SetFile.model_fields.keys() - {"tools"}
    return isinstance(content, dict) and not own_keys.isdisjoint(with_plain_keys(content))


def _scenarios_in(content: object, path: Path) -> list[object]:
    if not _is_set(content):
        return [_with_tools(one, []) for one in (content if isinstance(content, list) else [content])]
    whole = validated(_SetFile, content, path)
    return [_with_tools(one, whole.tools) for one in whole.scenarios]


def _with_tools(fields: object, tools: list[object]) -> object:
    """Give a tool call the set's tools, and read numbers and truth values in tools and calls. All else stays text."""
    if not isinstance(fields, dict):
        return fields
    plain = with_plain_keys(fields)
    if kind_of(plain) in ("tool_call", "conversation"):
        plain = {"tools": tools} | plain
    if isinstance(steps := plain.get("steps"), list):
        plain = plain | {"steps": [_typed_within(step, "results") for step in steps]}
    return _typed_within(plain, "tools")


def _typed_within(fields: object, *keys: str) -> object:
    if not isinstance(fields, dict):
        return fields
    plain = with_plain_keys(fields)
    expectations = {key: _typed_within(plain[key]) for key in plain.keys() & {"expect", "expect_always"}}
    return plain | expectations | {key: typed(plain[key]) for key in plain.keys() & {"calls", *keys}}


def kind_of(fields: Mapping[str, object]) -> str:
    """The kind that a scenario's fields state, or else the one that their keys show."""
    shown = "walk" if "stops" in fields else "conversation" if "steps" in fields else "context"
    return str(fields.get("kind", shown)).strip().lower()


def _json_entries(path: Path, text: str) -> Iterator[Entry]:
    """Yield a JSON file's entries, with the keys that the benchmark's first layout keeps in a file beside it."""
    keys_path = path.with_name(f"expected_answers{path.stem.partition('scenarios')[2]}.json")
    keys = None
    for number, row in enumerate(_scenarios_in(parse_json(text, path), path), start=1):
        if isinstance(row, dict) and "scenario_id" in row and "gold" not in row:
            keys = read_document(keys_path) if keys is None else keys
            if isinstance(keys, dict) and str(row["scenario_id"]) in keys:
                subset = "contrast" if "adversarial" in path.stem else "bank"
                row = {"subset": subset, "gold": keys[str(row["scenario_id"])]} | row
        yield Entry(f"{path}, entry {number}", row)


def read_json_lines(path: Path, text: str) -> Iterator[Entry]:
    for number, line in numbered_lines(text):
        place = f"{path}, line {number}"
        try:
            yield Entry(place, _with_tools(parse_json(line, path, number), []))
        except InputError as error:
            yield Entry(place, unreadable=str(error).removeprefix(f"{place}: "))


def _yaml_entries(path: Path, text: str) -> Iterator[Entry]:
    content, node = parse_yaml(text, path)
    if content is None or node is None:
        return
    scenarios = _scenarios_in(content, path)
    if _is_set(content):
        node = next((value for key, value in node.value if "scenarios" in str(key.value).lower()), node)
    nodes = node.value if isinstance(node, yaml.SequenceNode) else [node] * len(scenarios)
    for one, fields in zip(nodes, scenarios, strict=True):
        yield Entry(f"{path}, line {one.start_mark.line + 1}", fields)
