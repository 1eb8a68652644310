"""The expectation that a reply stands for, once a person has accepted it as right."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from wearbench.pipeline.grading.checks import Evidence
from wearbench.pipeline.judges.base import Abstention, Assertion
from wearbench.pipeline.judges.rules.declining import Declining
from wearbench.pipeline.judges.rules.steps import match_step
from wearbench.pipeline.judges.text import lexicon
from wearbench.pipeline.judges.text import terms as wording
from wearbench.pipeline.judges.text.quantities import as_quantity
from wearbench.scenarios.calls import Call, read_calls
from wearbench.scenarios.keys import accepted_names, unmatchable
from wearbench.scenarios.schema import evened

_ASKS = re.compile(r"\?|^\W*(?:what|which|who|where|when|why|how)\b", re.IGNORECASE)
_IS_CLOSED = re.compile(r"^\W*(?:is|are|was|were|am|do|does|did|can|could|should|will|would|has|have)\b(?!.* or )")
_WANTS_AMOUNT = re.compile(r"\bhow (?:many|much|long|far|old|big|tall)\b|\b(?:time|price|cost|dose|number|speed)\b")
_NUMBER = "|".join(["zero", "one", *lexicon.NUMBERS])
_AMOUNT = re.compile(
    rf"(?<![\w.])([$€£¥]?\d+(?:[.,:]\d+)*|(?:{_NUMBER})(?:[ -](?:{_NUMBER}|hundred|thousand))*\b)( ?(?:%|°?[a-z]+))?",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"\"([^\"]+)\"|(?<!\w)'(.+?)'(?!\w)")
_READ_OUT = re.compile(r"\b(?:says|said|reads)\b[:,]? (?:that )?([^.!?]+)")
_PROMISES = re.compile(r"\b(?:i'll|i will|will do)\b", re.IGNORECASE)
_NAME = r"(?:(?:Dr|Mr|Mrs|Ms|St)\. |(?<=[a-z,:] )[A-Z]\w+ )[A-Z]\w+(?: [A-Z]\w+)*"
_WORD_OR_MARK = re.compile(rf"{_NAME}|[^\W_]+(?:['&.-][^\W_]+)*|\S")
_PADDING = frozenset(
    """
    ok okay sure alright certainly course got noted done yes will know let tell think believe see saw seen look looks
    looking like appears appear seems seem probably likely maybe currently now just here there front ahead answer
    image picture photo view shows show called named written says said reads word words standing stands sitting sits
    hanging hangs lying lies holding located kind sort type some several object thing item pair piece
    """.split()  # noqa: SIM905
)
_MODIFIERS = lexicon.COLOURS | lexicon.QUALITIES | lexicon.SHAPES
_JSON_TYPES = {str: "string", bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}


def expectation_of(reply: Evidence, others_call: bool = False) -> dict[str, Any]:
    """The keys of an `expect` that this reply meets. Where another build calls a tool, making no call is one."""
    question, options = reply.step.script, reply.step.options
    if reply.is_silence:
        return {"silent": True}
    calls = [{one.name: _accepted(one.arguments)} for one in calls_made(reply)]
    found: dict[str, Any] = {"calls": calls} if calls or others_call else {}
    if not reply.words or (calls and not _ASKS.search(question)):  # "Your timer is set" is no answer to hold it to.
        return found
    if match_step(Abstention(question, reply.scene, reply.words, options)).label == "correct":
        return found | {"abstain": True}
    if _PROMISES.search(evened(reply.words)) and not (options or _ASKS.search(question)):
        return found | {"silent": False}
    for answer in options or _candidates(evened(reply.words), question):
        names = (answer,) if options else accepted_names([answer])
        verdict = match_step(Assertion(question, reply.scene, reply.words, names, options))
        if verdict.label == "correct" and not unmatchable([answer]):
            return found | {"answer": [answer]}
    return found if calls or _ASKS.search(question) else found | {"silent": False}


def calls_made(reply: Evidence) -> list[Call]:
    """Its calls, less any prose that only looks like one."""
    return [] if reply.words == reply.reply.strip() else read_calls(reply.reply)


def tool_for(name: str, calls: Iterable[Call]) -> dict[str, object]:
    """The least entry of `tools` that allows each of these calls of it."""
    types: dict[str, set[str | None]] = {}
    for call in (one for one in calls if one.name == name):
        for parameter, value in call.arguments.items():
            types.setdefault(parameter, set()).add(_JSON_TYPES.get(type(value)))
    properties = {
        key: {"type": seen.pop()} if len(seen) == 1 and None not in seen else {} for key, seen in types.items()
    }
    return {"name": name, "parameters": {"type": "object", "properties": properties}}


def _accepted(value: Any) -> Any:
    """A value as a key gives it, where each member of an object has a list of the values that pass."""
    if isinstance(value, dict):
        return {key: [_accepted(one)] for key, one in value.items()}
    return list(map(_accepted, value)) if isinstance(value, list) else value


def _candidates(reply: str, question: str) -> Iterator[str]:
    """What the reply's answer may be, with the likeliest first."""
    asked, text = wording.plain(question), " ".join(Declining.of(reply).rest.split())
    known = set(wording.stems(asked)) if " or " not in asked else set()
    if _IS_CLOSED.match(asked) and not re.search(r"\b(?:what|which|who|where|when|how|tell|read)\b", asked):
        yield from ("yes", "no")
    for cue, kind in ((r"\bcolou?rs?\b", lexicon.COLOURS), (r"\bshape\b", lexicon.SHAPES)):
        if re.search(cue, asked):
            one = f"(?:{'|'.join(sorted(kind - known))})"
            yield from re.findall(rf"\b{one}(?:(?:,? and|,) {one})*\b", text.lower())
    yield from ((double or single).strip(" .,!?") for double, single in _QUOTED.findall(text))
    if _WANTS_AMOUNT.search(asked):
        for number, unit in _AMOUNT.findall(text):
            if number.lower() not in known:
                has_unit = "how many" not in asked and (unit == "%" or as_quantity(["2", unit.strip().lower()]))
                yield number + unit if has_unit or not unit.startswith(" ") else number
    if re.search(r"\b(?:say|says|written|read)\b", asked):
        yield from (found.strip() for found in _READ_OUT.findall(text))
    for sentence in re.split(r"(?<=\w{3}[.!?])(?<!Mrs\.)\s+", text):
        phrases = list(_new_phrases(sentence, known))
        yield from (" ".join(_without_modifiers(words)) for words in phrases if words[-1].lower() not in _MODIFIERS)
        yield from map(" ".join, phrases)
    # It only repeats the line's own words, of which an amount is what could be wrong.
    yield from (number + unit for number, unit in _AMOUNT.findall(text) if as_quantity(["2", unit.strip().lower()]))
    if _ASKS.search(question):
        yield from (sentence.strip(" .!") for sentence in wording.sentences(text))


def _new_phrases(text: str, known: set[str]) -> Iterator[list[str]]:
    """Each run of words that say something which the question did not."""

    def is_new(word: str) -> bool:
        plain = wording.plain(word).split()[0].partition("'")[0] if word[0].isalnum() else ""
        is_idle = plain in lexicon.GRAMMAR or plain in lexicon.VERBS or plain in _PADDING
        return bool(plain) and not is_idle and wording.stem(plain) not in known

    return (list(words) for new, words in groupby(_WORD_OR_MARK.findall(text), is_new) if new)


def _without_modifiers(words: Sequence[str]) -> Sequence[str]:
    """A thing's name less its colour and size, which a rewording may leave out. A proper name stays whole."""
    is_modifier = len(words) > 1 and words[0].lower() in _MODIFIERS and words[1].islower()
    return _without_modifiers(words[1:]) if is_modifier else words
