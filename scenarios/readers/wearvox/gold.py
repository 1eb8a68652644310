"""Reading a row's `ground_truth` and `text_prompt` in their likely forms. Other forms raise FormError."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from wearbench.scenarios.calls import Call, calls_in, read_calls
from wearbench.scenarios.dialogue import Spoken, read_dialogue, speaker_named, turns_in

_SIDE_TALK = {"mute": True, "active": False}


class FormError(ValueError):
    """A field is in no known form. The message says what was expected."""


@dataclass(frozen=True)
class Names:
    """The user's table from a copy's own names to ours: for tasks, keys, speakers and labels."""

    table: Mapping[str, str]

    def of(self, name: object) -> str:
        return self.table.get(str(name), str(name))

    def keys(self, value: object) -> object:
        """Renames the keys of an object, or of a list of them, and none deeper down."""
        if isinstance(value, list):
            return [self.keys(item) if isinstance(item, dict) else item for item in value]
        if not isinstance(value, dict):
            return value
        return dict(value) | {self.table[key]: item for key, item in value.items() if key in self.table}


def prompt(given: object) -> list[dict[str, str]]:
    if isinstance(given, str | None):
        return [{"role": "system", "content": given}] if given and given.strip() else []
    if not (isinstance(given, list) and all(isinstance(one, dict) and "role" in one for one in given)):
        raise FormError("'text_prompt' is neither text nor a list of {role, content}")
    messages = [{"role": one["role"], "content": _text_of(one.get("content"))} for one in given]
    return [message for message in messages if message["content"].strip()]


def answers(gold: object, names: Names) -> list[str]:
    gold = names.keys(gold)
    if isinstance(gold, dict):
        gold = [one for key in ("answer", "answers", "alt_ans") for one in _as_list(gold.get(key, []))]
    listed = _as_list(gold)
    if not listed or not all(type(one) in (str, int, float) and str(one).strip() for one in listed):
        raise FormError("'ground_truth' is not an answer, a list of them, or {answer: ...}")
    return list(map(str, listed))


def mute(gold: object, names: Names) -> bool:
    if (label := names.of(gold).strip(" []\n").casefold()) not in _SIDE_TALK:
        raise FormError("'ground_truth' is neither [Mute] nor [Active]")
    return _SIDE_TALK[label]


def lists_accepted_values(golds: Iterable[object]) -> bool:
    """Return whether a file gives each parameter a list of values that pass, as the Berkeley leaderboard does.

    One row cannot show it, since a list may be the value itself.
    """
    keyed = [call for gold in golds for call in _keyed_by_name(gold)]
    return all(isinstance(value, list) for call in keyed for value in call.arguments.values())


def calls(gold: object, names: Names, are_accepted_values: bool) -> list[dict[str, object]]:
    if are_accepted_values and (keyed := _keyed_by_name(gold)):
        return [{call.name: call.arguments} for call in keyed]
    gold = names.keys(_decoded(gold))
    parts = [read_calls(one) if isinstance(one, str) else calls_in(one) for one in _as_list(gold)]
    if not parts or not all(parts):
        raise FormError("'ground_truth' is not a tool call: {name, arguments}, {NAME: {...}} or NAME(key=value)")
    return [{call.name: _only(call.arguments)} for part in parts for call in part]


def dialogue(gold: object, names: Names) -> list[dict[str, str]]:
    gold = names.keys(_decoded(gold))
    if isinstance(gold, dict):
        gold = names.keys(gold.get("turns") or gold.get("dialogue"))
    if isinstance(gold, list) and all(isinstance(line, str) for line in gold):
        gold = "\n".join(gold)
    turns: list[Spoken] = read_dialogue(gold) if isinstance(gold, str) else turns_in(gold)
    if not turns or not all(turn.speaker for turn in turns):
        raise FormError("'ground_truth' is not a dialogue: lines of 'SPEAKER: words', or [{speaker, translation}]")
    speakers = {speaker_named(theirs): speaker_named(ours) for theirs, ours in names.table.items()}
    return [
        {"speaker": speakers.get(str(turn.speaker), str(turn.speaker)), "translation": turn.text, "say": turn.source}
        for turn in turns
    ]


def transcript(given: object, names: Names) -> str:
    if isinstance(given, list):
        turns = turns_in(names.keys(given))
        lines = [f"{turn.speaker}: {turn.text}" if turn.speaker else turn.text for turn in turns] or given
        given = "\n".join(lines) if all(isinstance(line, str) for line in lines) else None
    if not (isinstance(given, str) and given.strip()):
        raise FormError("'gt_transcript' holds no text")
    return given


def _keyed_by_name(gold: object) -> list[Call]:
    """Return the calls, if they are all written as {NAME: {...}}."""
    listed = _as_list(_decoded(gold))
    found = calls_in(listed)
    return found if listed == [{call.name: call.arguments} for call in found] else []


def _only(value: object) -> object:
    """Return an exact value in the form that lists what passes."""
    if isinstance(value, dict):
        return {key: [_only(item)] for key, item in value.items()}
    return [_only(item) for item in value] if isinstance(value, list) else value


def _text_of(content: object) -> str:
    """Return a message's text. Content may come in parts, among them a place for the audio."""
    if isinstance(content, list) and all(isinstance(part, dict) for part in content):
        return "\n".join(str(part["text"]) for part in content if part.get("text"))
    if not isinstance(content, str | None):
        raise FormError("a 'content' in 'text_prompt' is neither text nor a list of parts")
    return content or ""


def _decoded(value: object) -> object:
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
