"""Tools as hosted models want them declared, and their calls as text that any reply could hold."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from wearbench.pipeline.models.base import Message

_JSON_TYPES = {"dict": "object", "float": "number", "tuple": "array", "list": "array"} | {
    "str": "string",
    "int": "integer",
    "bool": "boolean",
}


class NativeTools:
    def __init__(self, messages: Sequence[Message], keeps_names: bool = False) -> None:
        tools = [tool for message in messages for tool in message.tools]
        self._tools = {tool["name"] if keeps_names else re.sub(r"[^\w-]", "_", tool["name"]): tool for tool in tools}

    @property
    def declarations(self) -> list[dict[str, Any]]:
        """Services take no dot in a name, and only JSON's names for types."""
        return [
            {**tool, "name": name, "parameters": {"type": "object"} | _json_schema(tool["parameters"])}
            for name, tool in self._tools.items()
        ]

    def as_text(self, name: str, arguments: object) -> str:
        if isinstance(arguments, str):
            with suppress(ValueError):
                arguments = json.loads(arguments or "{}")
        own_name = self._tools[name]["name"] if name in self._tools else name
        return json.dumps({"name": own_name, "arguments": arguments or {}}, ensure_ascii=False) + "\n"


def _json_schema(schema: dict[str, Any]) -> dict[str, Any]:
    converted = {key: value for key, value in schema.items() if (key, value) != ("type", "any")}
    if isinstance(kind := converted.get("type"), str):
        converted["type"] = _JSON_TYPES.get(kind, kind)
    if isinstance(items := converted.get("items"), dict):
        converted["items"] = _json_schema(items)
    if isinstance(properties := converted.get("properties"), dict):
        converted["properties"] = {name: _json_schema(one) for name, one in properties.items() if isinstance(one, dict)}
    return converted
