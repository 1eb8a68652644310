"""Converts tools, calls and results to the forms that models take, and their calls back to the text of a reply."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import Any, NamedTuple

from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.response.events import CallReceipt
from wearbench.scenarios.calls import without_calls

_SCALAR_TYPES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean"}
_JSON_TYPES = {**_SCALAR_TYPES, "dict": "object", "list": "array", "tuple": "array"}
_MAX_NAME_LENGTH = 64


class AnsweredCall(NamedTuple):
    """A call under its tool's name at the service, with its result."""

    id: str
    name: str
    arguments: dict[str, object]
    result: object
    receipt: CallReceipt | None


class ToolRound(NamedTuple):
    """An assistant's message that calls tools, together with the next, which gives their results."""

    words: str
    calls: list[AnsweredCall]
    is_current: bool
    """Whether it belongs to the line that is being answered."""


class NativeTools:
    """The tools that a request declares, of which there are none without --native-tools."""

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
        call = as_json({"name": self.own_name(name), "arguments": arguments or {}})
        return call.replace("<", r"\u003c") + "\n"  # An argument must not pass for a tag of thinking.

    def own_name(self, name: str) -> str:
        return str(self._tools[name]["name"]) if name in self._tools else name

    def in_rounds(self, messages: Sequence[Message]) -> Iterator[Sequence[Message] | ToolRound]:
        """The rounds of calls, and the messages between them. Servers refuse an undeclared tool, so that stays text."""
        names = {tool["name"]: name for name, tool in self._tools.items()}
        start, numbers = 0, count(1)
        for index, message in enumerate(messages[:-1]):
            if not (message.calls and all(call.name in names for call in message.calls)):
                continue
            # A call that the model wrote out as text has no receipt.
            receipts = message.receipts if len(message.receipts) == len(message.calls) else [None] * len(message.calls)
            calls = []
            for call, result, receipt in zip(message.calls, messages[index + 1].results, receipts, strict=True):
                call_id = (receipt and receipt.id) or f"call{next(numbers):05}"  # Mistral takes only nine characters.
                calls.append(AnsweredCall(call_id, names[call.name], call.arguments, result, receipt))
            yield messages[start:index]
            yield ToolRound(
                without_calls(message.text, [call.name for call in message.calls]),
                calls,
                all(one.calls or one.results for one in messages[index:]),
            )
            start = index + 2
        yield messages[start:]


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def result_as_text(name: str, result: object) -> str:
    """A result for a model whose tools stand in its prompt."""
    return f"[Result of {name}: {as_json(result)}]"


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
