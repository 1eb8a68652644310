"""Adding, changing and removing steps and their keys in a YAML or JSON file, and leaving the rest as it was typed."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

from wearbench.scenarios.editing import line_end, scalar

Changes = Mapping[str, Any]
"""New values by their keys. None removes a key, and `Within` changes the mapping under it."""


@dataclass(frozen=True)
class Within:
    changes: Changes


@dataclass
class _Node:
    """A value's place in a text. An alias is a scalar with no text, so that what it stands for is never changed."""

    start: int
    end: int
    text: str = ""
    items: list["_Node"] = field(default_factory=list)
    is_mapping: bool = False
    is_block: bool = False

    @property
    def pairs(self) -> dict[str, tuple["_Node", "_Node"]]:
        items = self.items if self.is_mapping else []
        return {key.text.strip().lower(): (key, value) for key, value in zip(items[::2], items[1::2], strict=True)}

    def get(self, key: str) -> "_Node | None":
        return self.pairs[key][1] if key in self.pairs else None


class StepEditor:
    """Edits the text of one file. Anchors can make a change reach further, so the caller must check the result."""

    def __init__(self, text: str, suffix: str, encoding: str) -> None:
        self._is_json, self._has_rows = suffix.lower().startswith(".json"), suffix.lower() == ".jsonl"
        self._encoding, self._newline = encoding, "\r\n" if "\r\n" in text else "\n"

    def with_step(self, text: str, conversation: str, index: int, changes: Changes) -> str | None:
        """The text with one step changed, or None if that step is not written out in it."""
        steps = self._steps(text, conversation)
        if not (steps and index < len(steps.items) and (step := steps.items[index]).pairs):
            return None
        start, end = (step.items[0].start, line_end(text, step.end)) if step.is_block else (step.start, step.end)
        margin = " " * _column(text, start)  # The step is read again after each key, so it is cut out first.
        return text[:start] + self._changed(margin + text[start:end], changes)[len(margin) :] + text[end:]

    def with_new_step(self, text: str, conversation: str, index: int, step: Mapping[str, object]) -> str | None:
        """The text with one more step, in the style of its neighbour. None if the steps are not written out in it."""
        if not (steps := self._steps(text, conversation)):
            return None
        if not steps.is_block:
            return self._inserted(text, steps, index, self._inline(step))
        below = self._newline + " " * _column(text, _dash(text, steps.items[0]))
        pairs = (f"{key}: {self._inline(value)}" for key, value in step.items())
        source = f"{below}  ".join(pairs) if steps.items[max(index - 1, 0)].is_block else self._inline(step)
        return self._inserted(text, steps, index, f"{below}- {source}")

    def with_step_at(self, text: str, conversation: str, index: int, new_index: int | None) -> str:
        """The text with a step moved, along with the comments above it. With no `new_index`, the step is taken out."""
        steps = self._steps(text, conversation)
        assert steps
        step = steps.items[index]
        if steps.is_block:
            above = text.rindex("\n", 0, _dash(text, step))
            start = _end_above(text, steps, index) if new_index is not None else len(text[:above].removesuffix("\r"))
            source, rest = text[start : line_end(text, step.end)], text[:start] + text[line_end(text, step.end) :]
        else:
            source, rest = text[step.start : step.end], _cut(text, steps, index, step.end)
        others = self._steps(rest, conversation)
        assert others
        return rest if new_index is None else self._inserted(rest, others, new_index, source)

    def with_tool(self, text: str, conversation: str, tool: Mapping[str, object]) -> str:
        """The text with one more tool in the list that the conversation takes its tools from."""
        root, entry = self._find(text, conversation)
        assert root
        assert entry
        owner = next((one for one in (entry, root) if one.get("tools")), entry)
        if (tools := owner.get("tools")) and tools.items:
            return self._appended(text, tools, "- " * tools.is_block + self._inline(tool))
        if tools:
            return self._set(text, owner, "tools", [tool])
        start = entry.pairs["steps"][0].start
        if not entry.is_block:
            return f"{text[:start]}{self._inline('tools')}: {self._inline([tool])}, {text[start:]}"
        below = self._newline + " " * _column(text, start)
        return f"{text[:start]}tools:{below}  - {self._inline(tool)}{below}{text[start:]}"

    def _steps(self, text: str, conversation: str) -> _Node | None:
        _, entry = self._find(text, conversation)
        return steps if entry and (steps := entry.get("steps")) and steps.items else None

    def _inserted(self, text: str, steps: _Node, index: int, source: str) -> str:
        """In a block, the source begins with its line break and its dash."""
        if steps.is_block:
            return text[: (at := _end_above(text, steps, index))] + source + text[at:]
        if index == len(steps.items):
            return self._appended(text, steps, source)
        start = steps.items[index].start
        return f"{text[:start]}{source},{self._gap_before(text, start)}{text[start:]}"

    def _gap_before(self, text: str, start: int) -> str:
        """What sets the item of a flow that starts here apart from the one before."""
        margin = text[start - _column(text, start) : start]
        return " " if margin.strip() else self._newline + margin

    def _find(self, text: str, conversation: str) -> tuple[_Node | None, _Node | None]:
        for root in self._roots(text):
            listed = root.get("scenarios") or root
            for entry in [listed] if listed.is_mapping else listed.items:
                if (name := entry.get("id")) and name.text.strip() == conversation:
                    return root, entry
        return None, None

    def _roots(self, text: str) -> Iterator[_Node]:
        start = int(text.startswith("\ufeff"))
        for part in text[start:].split("\n") if self._has_rows else [text[start:]]:
            yield from _nodes(part.replace("\t", " ") if self._is_json else part, start)  # JSON is YAML, but for tabs.
            start += len(part) + 1

    def _changed(self, text: str, changes: Changes, path: Sequence[str] = ()) -> str:
        # Removals go last, so that no mapping is ever empty.
        for key, new in sorted(changes.items(), key=lambda change: change[1] is None):
            (mapping,) = self._roots(text)
            for name in path:
                mapping = mapping.pairs[name][1]
            if isinstance(new, Within):
                kept = {name: value for name, value in new.changes.items() if value is not None}
                own = (old := mapping.get(key)) and old.pairs
                if own and (kept or own.keys() - new.changes.keys()):
                    text = self._changed(text, new.changes, [*path, key])
                    continue
                new = kept or None
            text = _removed(text, mapping, key) if new is None else self._set(text, mapping, key, new)
        return text

    def _set(self, text: str, mapping: _Node, key: str, new: object) -> str:
        if key not in mapping.pairs:
            quote = first if (first := text[mapping.items[0].start]) in "\"'" else ""
            return self._appended(text, mapping, f"{quote}{key}{quote}: {self._inline(new)}")
        name, old = mapping.pairs[key]
        if not old.is_block:
            return text[: old.start] + " " * (old.start == old.end) + self._inline(new) + text[old.end :]
        if old.is_mapping or not (isinstance(new, list) and new):
            return f"{text[: name.end]}: {self._inline(new)}{text[old.end :]}"
        # A list with one item on each line stays so, and an item that is kept keeps its comment.
        typed = {one.text: text[one.start : line_end(text, one.end)] for one in old.items}
        start = text.rindex("-", 0, old.items[0].start)
        lines = [f"- {typed.get(str(one)) or self._inline(one)}" for one in new]
        return text[:start] + (self._newline + " " * _column(text, start)).join(lines) + text[line_end(text, old.end) :]

    def _appended(self, text: str, node: _Node, source: str) -> str:
        """The text with one more pair or item at the end of a mapping or list."""
        last, end = node.items[-2 if node.is_mapping else -1].start, node.items[-1].end
        if node.is_block:
            last, end = last if node.is_mapping else text.rindex("-", 0, last), line_end(text, end)
            return text[:end] + self._newline + " " * _column(text, last) + source + text[end:]
        return f"{text[:end]},{self._gap_before(text, last)}{source}{text[end:]}"

    def _inline(self, value: object) -> str:
        if isinstance(value, str):
            return scalar(value, self._is_json, False, self._encoding)
        if isinstance(value, Mapping):
            return "{" + ", ".join(f"{self._inline(key)}: {self._inline(one)}" for key, one in value.items()) + "}"
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self._inline, value))}]"
        return json.dumps(value)


def _removed(text: str, mapping: _Node, key: str) -> str:
    if key not in mapping.pairs:
        return text
    name, value = mapping.pairs[key]
    place = mapping.items.index(name)
    if mapping.is_block and place:
        return text[: text.rindex("\n", 0, name.start)].removesuffix("\r") + text[line_end(text, value.end) :]
    if mapping.is_block:
        return text[: name.start] + text[line_end(text, value.end) :].lstrip()
    return _cut(text, mapping, place, value.end)


def _cut(text: str, flow: _Node, place: int, end: int) -> str:
    """The text without what runs from an item of a flow to `end`, and without one comma."""
    start = flow.items[place].start
    if place and "#" not in text[(since := flow.items[place - 1].end) : start]:
        return text[:since] + text[end:]
    return text[:start] + text[end:].lstrip().removeprefix(",").lstrip()


def _lines_up_from(text: str, index: int) -> Iterator[tuple[int, str]]:
    """The start and the text of the line that holds an index, and then of each line above it."""
    while index > 0:
        start = text.rfind("\n", 0, index) + 1
        yield start, text[start : line_end(text, start)]
        index = start - 1


def _dash(text: str, item: _Node) -> int:
    """Where an item of a block list begins."""
    return next(at + line.index("-") for at, line in _lines_up_from(text, item.start) if line.lstrip()[:1] == "-")


def _end_above(text: str, block: _Node, index: int) -> int:
    """The end of the last line before an item of a block list that is neither a comment nor blank."""
    if index:
        return line_end(text, block.items[index - 1].end)
    _, *above = _lines_up_from(text, _dash(text, block.items[0]))
    return next(at + len(line) for at, line in above if line.strip()[:1] not in ("", "#"))


def _column(text: str, index: int) -> int:
    return len(text[text.rfind("\n", 0, index) + 1 : index].removeprefix("\ufeff"))


def _nodes(text: str, offset: int) -> list[_Node]:
    """The root of each document, in a text that starts at `offset` of its file."""
    try:
        events = list(yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except yaml.YAMLError:  # The fast parser refuses the surrogate pairs of JSON.
        events = list(yaml.parse(text, yaml.SafeLoader))
    opened = [_Node(0, 0)]
    for event in events:
        assert event.start_mark
        assert event.end_mark
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.CollectionEndEvent):
            node = opened.pop()
            node.end = node.items[-1].end if node.is_block else offset + end
        elif isinstance(event, yaml.NodeEvent):
            # A folded text ends after its line breaks.
            node = _Node(offset + start, offset + start + len(text[start:end].rstrip()), getattr(event, "value", ""))
            opened[-1].items.append(node)
            if isinstance(event, yaml.CollectionStartEvent):
                node.is_mapping, node.is_block = isinstance(event, yaml.MappingStartEvent), not event.flow_style
                opened.append(node)
    return opened[0].items
