"""Changing values in a scenario file, and leaving every other character of it as it was typed."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from wearbench.base.documents import as_stored
from wearbench.scenarios.readers.grids import TABLE_SUFFIXES
from wearbench.scenarios.readers.table_editing import edited_table
from wearbench.scenarios.sheet import Place, Value

_PUBLISHED: dict[Place, Place] = {
    ("before", "scene"): ("context_image",),
    ("turn_1", "scene"): ("turn_1_image",),
    ("turn_2", "scene"): ("turn_2_image",),
    ("key", "current"): ("gold", "current_answers"),
    ("key", "prior"): ("gold", "prior_answers"),
    ("key", "clarify"): ("gold", "clarify_indicators"),
    ("key", "abstain"): ("gold", "abstain_indicators"),
}


class _PlaceLoader(yaml.SafeLoader):
    def compose_node(self, parent: Any, index: Any) -> Any:
        """Give an alias of a text or a list its own place, so that changing it leaves the original alone."""
        event: Any = self.peek_event()  # type: ignore[no-untyped-call]
        is_alias = isinstance(event, yaml.AliasEvent)
        node = super().compose_node(parent, index)
        if is_alias and not isinstance(node, yaml.MappingNode):
            return yaml.ScalarNode("alias", node and node.value, event.start_mark, event.end_mark)
        return node


def edited(path: Path, scenario_id: str, changes: Mapping[Place, Value]) -> bytes | None:
    """Return the file's content with these values, or None if they do not all stand in it.

    Anchors can make a change reach further than it was meant to, so the caller must check the result.
    """
    if path.suffix.lower() in TABLE_SUFFIXES:
        return edited_table(path, scenario_id, changes)
    with suppress(UnicodeError, yaml.YAMLError):
        text, encoding = as_stored(path)
        result = _edited_text(text, path.suffix.lower(), scenario_id, changes, encoding)
        return None if result is None else result.encode(encoding)
    return None


def _edited_text(text: str, suffix: str, name: str, changes: Mapping[Place, Value], encoding: str) -> str | None:
    is_json = suffix.startswith(".json")
    parts = text.split("\n") if suffix == ".jsonl" else [text]
    for index, part in enumerate(parts):
        if suffix == ".jsonl" and name not in part and "\\" not in part:
            continue
        # JSON is YAML, but for its tabs.
        root = yaml.compose(part.replace("\t", " ") if is_json else part, _PlaceLoader)
        if (entry := next((one for one in _entries(root) if _id_of(one) == name), None)) is None:
            continue
        is_published = _child(entry, "scenario_id") is not None
        found = [(_find(entry, _PUBLISHED[place] if is_published else place), new) for place, new in changes.items()]
        nodes = [(node, new) for node, new in found if node]
        for node, new in sorted(nodes, key=lambda pair: pair[0].start_mark.index, reverse=True):
            parts[index] = _replaced(parts[index], node, new, is_json, encoding)
        return "\n".join(parts) if len(nodes) == len(changes) else None
    return None


def _entries(root: yaml.Node | None) -> Iterator[yaml.Node]:
    listed = _child(root, "scenarios") or root
    yield from listed.value if isinstance(listed, yaml.SequenceNode) else filter(None, [listed])


def _id_of(node: yaml.Node) -> str | None:
    found = _child(node, "id") or _child(node, "scenario_id")
    return str(found.value).strip() if found else None


def _child(node: yaml.Node | None, name: str) -> yaml.Node | None:
    if isinstance(node, yaml.SequenceNode):
        return next((item for item in node.value if isinstance(item, yaml.MappingNode) and _id_of(item) == name), None)
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return next((value for key, value in pairs if str(key.value).strip().lower() == name), None)


def _find(node: yaml.Node | None, place: Place) -> yaml.Node | None:
    return _find(_child(node, place[0]), place[1:]) if place else node


def _replaced(text: str, node: yaml.Node, new: Value, is_json: bool, encoding: str) -> str:
    def written(value: str, like: yaml.Node | None) -> str:
        return scalar(value, is_json, getattr(like, "style", None) == '"', encoding)

    start = node.start_mark.index
    end = start + len(text[start : node.end_mark.index].rstrip())  # A folded text ends after its line breaks.
    items: Sequence[yaml.Node] = node.value if isinstance(node, yaml.SequenceNode) else []
    if isinstance(new, str):
        source = written(new, node)
    elif items and not getattr(node, "flow_style", True):
        # A list with one item on each line stays so, and an item that is kept keeps its comment.
        typed = {str(one.value): text[one.start_mark.index : line_end(text, one.end_mark.index)] for one in items}
        end = line_end(text, items[-1].end_mark.index)
        joint = ("\r\n" if "\r\n" in text else "\n") + " " * node.start_mark.column
        source = joint.join(f"- {typed.get(one) or written(one, items[0])}" for one in new)
    else:
        source = f"[{', '.join(written(one, next(iter(items), None)) for one in new)}]"
    return text[:start] + source + text[end:]


def line_end(text: str, start: int) -> int:
    return start + len(text[start:].partition("\n")[0].partition("\r")[0])


def scalar(value: str, is_json: bool, is_quoted: bool, encoding: str) -> str:
    """A text on one line, with escapes for whatever the file's encoding lacks."""
    fits = value.isprintable() and value.encode(encoding, "replace").decode(encoding) == value
    if is_json:
        return json.dumps(value, ensure_ascii=not fits)
    style = '"' if is_quoted or not fits else None
    listed = yaml.safe_dump([value], default_flow_style=True, allow_unicode=fits, width=math.inf, default_style=style)
    return listed.strip()[1:-1]
