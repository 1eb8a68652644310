"""A reply as the wearer should get it, in which silence and tool calls are no words."""

import json
import re

from wearbench.pipeline.grading.checks import Evidence
from wearbench.scenarios.calls import Call, read_calls, without_calls
from wearbench.scenarios.steps import Step

_ONLY_A_CALL = re.compile(r"\s*[\w.]+\(.*\)\s*", re.DOTALL)
_MAY_OPEN_A_CALL = re.compile(r"[\[{<`]|[\w.]+\(")
_BROKEN_CALL = re.compile(r"(?:```|<tool_call>|\[?\s*\{\s*[\"']).*", re.DOTALL)
_MUTE_LABEL = re.compile(r"\[\s*mute\s*\]", re.IGNORECASE)


def words_in(reply: str, is_whole: bool = True) -> str:
    """What is to be spoken. Of a reply that is still growing, it is the part that cannot turn out to be a call."""
    if _is_silence(reply) or _MUTE_LABEL.match(reply.lstrip()):
        return ""
    words = _without_calls(reply)
    return (_BROKEN_CALL if is_whole else _MAY_OPEN_A_CALL).split(words, maxsplit=1)[0].rstrip()


def as_shown(reply: str) -> str:
    """All of a reply for someone to read, with silence and each call in words."""
    if _is_silence(reply):
        return "(It stays silent.)"
    words = _without_calls(reply)
    calls = [] if words == reply.strip() else read_calls(reply)
    return " ".join(filter(None, [*map(_in_words, calls), words]))


def _is_silence(reply: str) -> bool:
    return Evidence(Step(0), reply).is_silence


def _without_calls(reply: str) -> str:
    return without_calls(reply, [call.name for call in read_calls(reply)] if _ONLY_A_CALL.fullmatch(reply) else ())


def _in_words(call: Call) -> str:
    given = ", ".join(f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in call.arguments.items())
    return f"(It calls {call.name}{f' with {given}' if given else ''}.)"
