"""Reading tool calls out of text, as JSON or in Python's call syntax. It is parsed, and never evaluated."""

import ast
import json
import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

MAX_TEXT = 100_000
MAX_TRIES = 2000

_NAME_KEYS = ("name", "tool", "tool_name", "function", "function_name")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "params", "input")
_WRAPPER_KEYS = ("tool_calls", "tool_call", "calls", "function_call", "functionCall", "function")
_NAME = r"[A-Za-z_][\w.]*"
_OPENING = re.compile(rf"[{{\[]|(?<![\w.]){_NAME}\(")
_BRACKET_OR_STRING = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\\n])*'|[()\[\]{}]""", re.DOTALL)
_OPENING_FENCE, _CLOSING_FENCE = re.compile(r"(?:```\w*|<\w+>)$"), re.compile(r"^(?:```|</\w+>)")
_JSON_WORDS = {"true": True, "false": False, "null": None}
_UNPARSABLE = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, object]

    def to_json(self) -> str:
        return json.dumps({"name": self.name, "arguments": self.arguments}, ensure_ascii=False)


def read_calls(text: str) -> list[Call]:
    """Return every call in the text, wherever it stands: bare, in a list, a code fence, tags or a sentence."""
    text = re.sub(r"<think>.*?</think>", "", text[:MAX_TEXT], flags=re.DOTALL)
    return [call for _, calls in _find_calls(text) for call in calls]


def without_calls(text: str, tool_names: Collection[str] = ()) -> str:
    """Return the words that a wearer would hear: the text less its calls, and the fences or tags around those."""
    for place, calls in reversed(list(_find_calls(text[:MAX_TEXT]))):
        if text[place.start] not in "[{" and calls[0].name not in tool_names:  # Prose has such things as "rule(3)".
            continue
        before, after = text[: place.start], text[place.stop :]
        text = f"{_OPENING_FENCE.sub('', before.rstrip())} {_CLOSING_FENCE.sub('', after.lstrip())}"
    return text.strip()


def _find_calls(text: str) -> Iterator[tuple[slice, list[Call]]]:
    position = 0
    for _ in range(MAX_TRIES):
        if not (opening := _OPENING.search(text, position)):
            break
        if (end := _closing(text, opening.end() - 1)) is None:
            position = opening.end()
        else:  # What stands inside brackets that are no call is an argument or data, and no call either.
            if calls := _parse(text[place := slice(opening.start(), end)]):
                yield place, calls
            position = end


def calls_in(value: object) -> list[Call]:
    """Return the calls in JSON data, in any of the usual envelopes, or none if it is something else."""
    if isinstance(value, Call):
        return [value]
    if isinstance(value, list):
        found = [calls_in(one) for one in value]
        return [call for calls in found for call in calls] if all(found) else []
    if not isinstance(value, dict):
        return []
    if name := next((value[key] for key in _NAME_KEYS if isinstance(value.get(key), str)), None):
        others = {key: one for key, one in value.items() if key not in (*_NAME_KEYS, "type", "id")}
        arguments = next((value[key] for key in _ARGUMENT_KEYS if key in value), others)
        if isinstance(arguments, str):
            with suppress(*_UNPARSABLE):
                arguments = json.loads(arguments or "{}")
        return [Call(name, arguments or {})] if isinstance(arguments, dict | None) else []
    if wrapped := next((value[key] for key in _WRAPPER_KEYS if key in value), None):
        return calls_in(wrapped)
    if all(re.fullmatch(_NAME, str(key)) and isinstance(one, dict) for key, one in value.items()):
        return [Call(key, one) for key, one in value.items()]
    return []


def _closing(text: str, start: int) -> int | None:
    depth = 0
    for token in _BRACKET_OR_STRING.finditer(text, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth == 0:
            return token.end()
    return None


def _parse(text: str) -> list[Call]:
    with suppress(*_UNPARSABLE):
        return calls_in(json.loads(text))
    with suppress(*_UNPARSABLE), warnings.catch_warnings(action="ignore"):
        return calls_in(_literal(ast.parse(text, mode="eval").body, may_call=True))
    return []


def _literal(node: ast.expr | None, may_call: bool = False) -> object:
    match node:
        case ast.Call(func=ast.Name() | ast.Attribute() as function, args=unnamed, keywords=named) if may_call:
            if (name := ast.unparse(function)).replace(".", "_").isidentifier():
                return Call(name, _arguments(unnamed, named))
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [_literal(item, may_call) for item in items]
        case ast.Dict(keys=keys, values=values):
            return {str(_literal(key)): _literal(value) for key, value in zip(keys, values, strict=True)}
        case ast.Name(id=word) if word in _JSON_WORDS:
            return _JSON_WORDS[word]
        case ast.Constant() | ast.UnaryOp():
            return ast.literal_eval(node)
    raise ValueError("not a literal")


def _arguments(unnamed: list[ast.expr], named: list[ast.keyword]) -> dict[str, object]:
    """Return a call's arguments by name. One with no name is kept under its place, so that it fails as unknown."""
    arguments = {f"#{place}": _literal(value) for place, value in enumerate(unnamed, start=1)}
    for keyword in named:
        if keyword.arg is None or keyword.arg in arguments:
            raise ValueError("not a plain keyword")
        arguments[keyword.arg] = _literal(keyword.value)
    return arguments
