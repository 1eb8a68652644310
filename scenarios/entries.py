"""Splitting a scenario file into entries that know their line, before any of them is validated."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from wearbench.errors import InputError, invalid, reading

SUFFIXES = (".yaml", ".yml", ".jsonl", ".json")


@dataclass(frozen=True)
class Entry:
    place: str
    fields: object = None
    unreadable: str | None = None


class _SetFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format_version: Literal["1"] = "1"
    description: str = ""
    tools: list[object] = []
    """For each `tool_call` scenario that has none of its own."""
    scenarios: list[object]

    def with_tools(self) -> list[object]:
        return [
            {"tools": self.tools} | one if isinstance(one, dict) and one.get("kind") == "tool_call" else one
            for one in self.scenarios
        ]


class _Bare(str):
    """A scalar that YAML would have read as a number, a truth value or a date."""


class _TextLoader(yaml.SafeLoader):
    """A bare `no` or `007` stays as it was typed. Only tools and their calls have numbers and truth values."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        fields = super().construct_mapping(node, deep=True)
        return fields | {key: _typed(fields[key]) for key in fields.keys() & {"tools", "calls"}}


for _type in ("bool", "int", "float", "timestamp"):
    _TextLoader.add_constructor(f"tag:yaml.org,2002:{_type}", lambda _, node: _Bare(node.value))


def _typed(value: object) -> object:
    """By JSON's rules, under which `no` and `7:30` are still text."""
    if isinstance(value, dict):
        return {str(key): _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, _Bare):
        with suppress(ValueError):
            return json.loads(value.lower())
        return str(value)
    return value


def read_entries(path: Path) -> list[Entry]:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: is not a scenario file. Pass one that ends in {', '.join(SUFFIXES)}.")
    with reading(path):
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix.lower() == ".json":
            return list(_json_entries(path, json.loads(text)))
        return list(_json_lines(path, text) if path.suffix.lower() == ".jsonl" else _yaml_entries(path, text))


def _json_entries(path: Path, content: object) -> Iterator[Entry]:
    """The published benchmark's first layout keeps its keys in a file beside its scenarios."""
    rows = content.get("scenarios", [content]) if isinstance(content, dict) else content
    if isinstance(content, dict) and isinstance(content.get("tools"), list) and isinstance(rows, list):
        rows = _SetFile(tools=content["tools"], scenarios=rows).with_tools()
    keys_path = path.with_name(f"expected_answers{path.stem.partition('scenarios')[2]}.json")
    keys = None
    for number, row in enumerate(rows if isinstance(rows, list) else [rows], start=1):
        if isinstance(row, dict) and "scenario_id" in row and "gold" not in row:
            if keys is None:
                with reading(keys_path):
                    keys = json.loads(keys_path.read_text(encoding="utf-8-sig"))
            if isinstance(keys, dict) and str(row["scenario_id"]) in keys:
                subset = "contrast" if "adversarial" in path.stem else "bank"
                row = {"subset": subset, "gold": keys[str(row["scenario_id"])]} | row
        yield Entry(f"{path}, entry {number}", row)


def _json_lines(path: Path, text: str) -> Iterator[Entry]:
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        try:
            yield Entry(place, json.loads(line))
        except json.JSONDecodeError as error:
            yield Entry(place, unreadable=f"is not JSON ({error.msg}, column {error.colno}). Mend that line.")


def _yaml_entries(path: Path, text: str) -> Iterator[Entry]:
    """The file holds a set under `scenarios`, a bare list, or one scenario."""
    loader = _TextLoader(text)
    root = loader.get_single_node()
    if root is None:
        return
    content = loader.construct_document(root)
    if isinstance(content, dict) and content.keys() & (_SetFile.model_fields.keys() - {"tools"}):
        try:
            content = _SetFile.model_validate(content).with_tools()
        except ValidationError as error:
            raise invalid(path, error, _SetFile) from error
        root = next(value for key, value in root.value if key.value == "scenarios")
    pairs = zip(root.value, content, strict=True) if isinstance(content, list) else [(root, content)]
    for node, fields in pairs:
        yield Entry(f"{path}, line {node.start_mark.line + 1}", fields)
