"""Converts tools to the declarations that models take, and their tool calls back to the text of a reply."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count
from typing import Any

from wearbench.pipeline.models.base import Message

_SCALAR_TYPES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean"}
_JSON_TYPES = {**_SCALAR_TYPES, "dict": "object", "list": "array", "tuple": "array"}
_MAX_NAME_LENGTH = 64


class NativeTools:
    def __init__(self, messages: Sequence[Message], keeps_names: bool = False) -> None:
        tools = [tool for message in messages for tool in message.tools]
        own_names = {tool["name"] for tool in tools}
        self._tools: dict[str, dict[str, Any]] = {}
        for tool in tools:
            name = tool["name"] if keeps_names else _service_name(tool["name"], own_names | self._tools.keys())
            self._tools[name] = tool

    @property
    def declarations(self) -> list[dict[str, Any]]:
        """The tools' declarations, with the JSON Schema type names that services require."""
        return [
            {**tool, "name": name, "parameters": {"type": "object"} | _json_schema(tool["parameters"])}
            for name, tool in self._tools.items()
        ]

    def as_text(self, name: str, arguments: object) -> str:
        if isinstance(arguments, str):
            with suppress(ValueError):
                arguments = json.loads(arguments or "{}")
        own_name = self._tools[name]["name"] if name in self._tools else name
        call = json.dumps({"name": own_name, "arguments": arguments or {}}, ensure_ascii=False)
        return call.replace("<", r"\u003c") + "\n"  # An argument must not pass for a tag of thinking.


def _service_name(name: str, taken: set[str]) -> str:
    """Returns a unique tool name that services accept: ASCII, and not too long."""
    plain = re.sub(r"[^\w-]|^(?=[\d-])", "_", name, flags=re.ASCII)[:_MAX_NAME_LENGTH]
    numbered = (f"{plain[: _MAX_NAME_LENGTH - 5]}_{number}" for number in count(2))
    return next(one for one in chain([plain], numbered) if one == name or one not in taken)


def _json_schema(schema: dict[str, Any]) -> dict[str, Any]:
    converted = {key: value for key, value in schema.items() if (key, value) != ("type", "any")}
    if isinstance(kind := converted.get("type"), str):
        converted["type"] = _JSON_TYPES.get(kind, kind)
    if isinstance(items := converted.get("items"), dict):
        converted["items"] = _json_schema(items)
    if isinstance(properties := converted.get("properties"), dict):
        converted["properties"] = {name: _json_schema(one) for name, one in properties.items() if isinstance(one, dict)}
    return converted
