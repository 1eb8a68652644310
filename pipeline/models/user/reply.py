"""What the user's code may give as a reply, and the events that it amounts to."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any

from wearbench.errors import did_you_mean, first_line
from wearbench.pipeline.models.base import StreamEvent, Usage
from wearbench.pipeline.models.request.tools import NativeTools

_COUNTS = [name for name in Usage.model_fields if name.endswith("_tokens")]
_OPENAIS_NAMES = {"prompt_tokens": "input_tokens", "completion_tokens": "output_tokens"}
# OpenAI's details, by their section and their name there.
_DETAILS = {
    ("input", "cached_tokens"): "cache_read_tokens",
    ("input", "audio_tokens"): "input_audio_tokens",
    ("output", "reasoning_tokens"): "thinking_tokens",
    ("output", "audio_tokens"): "output_audio_tokens",
}
_SECTIONS = {
    "prompt_tokens_details": "input",
    "input_tokens_details": "input",
    "completion_tokens_details": "output",
    "output_tokens_details": "output",
}


@dataclass(frozen=True)
class Reply:
    """A reply of your own model, where it has more to report than its words. A dict of these keys does as well."""

    text: str | None = ""
    """What it says. None, with no calls, is deliberate silence."""
    calls: Sequence[Mapping[str, Any]] | None = ()
    """Its tool calls. Each has a `name`, and `arguments` as a mapping or as JSON."""
    usage: Mapping[str, Any] | None = None
    """Its counts of tokens, such as `input_tokens` and `output_tokens`. OpenAI's names are understood too."""
    revision: str | None = None
    """The version that answered."""


class MisshapenError(Exception):
    """The error for what is no reply. Its words go on from "The model gave"."""


def is_silence(given: object) -> bool:
    if isinstance(given, Reply | Mapping):
        reply = _as_reply(given)
        return reply.text is None and not reply.calls
    return given is None


def events_of(pieces: Iterable[object]) -> Iterator[StreamEvent]:
    """The events of a reply that comes as strings and Replies. Later counts replace earlier ones."""
    reported: dict[str, Any] = {}
    tools, line_break = NativeTools([]), ""
    for reply in map(_as_reply, pieces):
        if reply.text is not None:
            yield _checked(reply.text, str, "a `text`", "a string")
        line_break = "\n" if reply.text else line_break
        for call in _checked(reply.calls or (), list | tuple, "`calls`", "a list"):
            yield line_break + tools.as_text(*_name_and_arguments(call))
            line_break = ""
        if reply.usage is not None:
            reported |= _counts(_checked(reply.usage, Mapping, "a `usage`", "a dict"))
        if reply.revision is not None:
            reported["version"] = str(_checked(reply.revision, str | int, "a `revision`", "a string"))
    if reported:
        total = reported.pop("total_tokens", None)
        yield Usage(**reported).reconciled(total)


def _as_reply(piece: object) -> Reply:
    if isinstance(piece, Mapping):
        _check_keys(piece, [field.name for field in fields(Reply)], "a dict")
        return Reply(**piece)
    if not isinstance(piece, str | Reply):
        raise MisshapenError(f"{type(piece).__name__}, not text. Return a string or a wearbench.Reply, or yield them.")
    return Reply(piece) if isinstance(piece, str) else piece


def _name_and_arguments(call: Any) -> tuple[str, str]:
    _check_keys(_checked(call, Mapping, "a call", "a dict"), ["name", "arguments"], "a call", also=("id", "type"))
    if not call.get("name"):
        raise MisshapenError("a call with no `name`. Name its tool.")
    name, arguments = _checked(call["name"], str, "a call's `name`", "a string"), call.get("arguments")
    if isinstance(_checked(arguments, Mapping | str | None, "`arguments`", "a dict or JSON text"), str):
        return name, str(arguments)
    try:
        return name, json.dumps(arguments, default=_as_json)
    except (TypeError, ValueError) as error:
        raise MisshapenError(f"`arguments` that JSON cannot hold ({first_line(error)}). Give plain values.") from None


def _as_json(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays.
        return value.tolist()
    raise TypeError(type(value).__name__)


def _counts(usage: Mapping[str, Any]) -> dict[str, int]:
    _check_keys(usage, _COUNTS, "a `usage`", also=(*_OPENAIS_NAMES, *_SECTIONS, "total_tokens"))
    counts = {_OPENAIS_NAMES.get(key, key): count for key, count in usage.items() if key not in _SECTIONS}
    for key in usage.keys() & _SECTIONS.keys():
        details = _checked(usage[key] or {}, Mapping, f"`{key}`", "a dict")
        named = {ours: details.get(name) for (way, name), ours in _DETAILS.items() if way == _SECTIONS[key]}
        counts = named | counts
    given = {name: count for name, count in counts.items() if count is not None}
    for name, count in given.items():
        if isinstance(count, bool) or not isinstance(count, Real) or count < 0 or count % 1 != 0:
            raise MisshapenError(f"{count!r:.40} as its `{name}`. Give a whole number from 0 up.")
    return {name: int(count) for name, count in given.items()}


def _checked(value: Any, kind: Any, what: str, wanted: str) -> Any:
    if not isinstance(value, kind):
        raise MisshapenError(f"{what} of the type {type(value).__name__}. Give {wanted}.")
    return value


def _check_keys(given: Mapping[Any, Any], known: Sequence[str], what: str, also: Sequence[str] = ()) -> None:
    """Refuse any key but the `known` ones, which the message lists, and those that `also` pass."""
    if unknown := [str(key) for key in given if key not in (*known, *also)]:
        fix = did_you_mean(unknown[0], known) or f" Its keys may be {', '.join(known)}."
        raise MisshapenError(f"{what} with the unknown key {unknown[0]!r:.40}.{fix}")
