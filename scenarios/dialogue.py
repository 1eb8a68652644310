"""Reading a translated dialogue out of text or JSON: who spoke each turn, and its words."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass

from wearbench.scenarios.forms.voice import PARTNER, WEARER

_SPEAKERS = dict.fromkeys(("self", "user", "me", "glasses wearer"), WEARER)
_SPEAKERS |= dict.fromkeys(("other", "other person", "bystander", "conversation partner"), PARTNER)
_SPEAKER_KEYS = ("speaker", "speaker_id", "role")
_TRANSLATION_KEYS = ("translation", "translated_text", "target_text", "target", "text", "content")
_SOURCE_KEYS = ("source", "source_text", "transcript", "original", "say", "text")
_LABEL = r"[^\W\d][\w-]*(?: [\w-]+)?"
_LABELLED = re.compile(
    rf"(?:\d+[.)]\s*)?[-*\s]*(?:[\[<]({_LABEL}|\d+)[\]>]:?|({_LABEL})(?: \([^)]*\))?\**:)[*\s]*(.*)", re.DOTALL
)


@dataclass(frozen=True)
class Spoken:
    speaker: str | None
    text: str
    source: str = ""


def speaker_named(label: object) -> str:
    plain = " ".join(str(label).casefold().replace("_", " ").split())
    return _SPEAKERS.get(plain, plain)


def read_dialogue(text: str) -> list[Spoken]:
    """Read a dialogue from a JSON list of turns, or else from a turn a line, as in 'wearer: Hello'."""
    with suppress(ValueError, RecursionError):
        if turns := turns_in(json.loads(text[text.index("[") : text.rindex("]") + 1])):
            return turns
    turns = []
    speaker = None
    for line in filter(None, map(str.strip, text.splitlines())):
        if labelled := _LABELLED.fullmatch(line):
            speaker, line = speaker_named(labelled[1] or labelled[2]), labelled[3]
        if line and not line.startswith("```") and not line.endswith(":"):
            turns.append(Spoken(speaker, line))
            speaker = None
    return turns


def turns_in(value: object) -> list[Spoken]:
    """Return the turns in a JSON list of objects or of [speaker, words] pairs, or none if it is something else."""
    turns = []
    for item in value if isinstance(value, list) else ():
        if isinstance(item, list) and len(item) == 2:
            item = dict(zip(("speaker", "translation"), item, strict=True))
        if not isinstance(item, dict):
            return []
        words = next((key for key in _TRANSLATION_KEYS if isinstance(item.get(key), str)), None)
        if words is None:
            return []
        speaker = next((speaker_named(item[key]) for key in _SPEAKER_KEYS if item.get(key) is not None), None)
        source = next((item[key] for key in _SOURCE_KEYS if key != words and isinstance(item.get(key), str)), "")
        turns.append(Spoken(speaker, item[words], source))
    return turns
