"""The `local` judge's verdicts on a conversation's steps."""

import re

from wearbench.pipeline.judges.base import (
    Abstention,
    Answer,
    Assertion,
    Avoidance,
    JudgeError,
    Label,
    StepCase,
    Verdict,
)
from wearbench.pipeline.judges.rules.declining import Declining
from wearbench.pipeline.judges.rules.naming import MAX_CHARACTERS_READ, match_answer, offers
from wearbench.pipeline.judges.rules.options import chosen
from wearbench.pipeline.judges.rules.polarity import finds_none, polarity_of_key
from wearbench.scenarios.schema import evened

_CANNOT_TELL = "it says that it cannot tell, or asks back"
_PROMISE = r"(?:'ll|will|going to) (?:let you know|say|(?:tell|alert|warn|notify) you) (?:when|once|if|as soon as)"
_WATCH = r"(?:watch|look|wait|search|listen)(?:ing)?(?: out)? (?:for|until)|eye out for"
_CONDITION = r"(?:^|(?<=[.!?;] ))(?:when|once|if|as soon as)\b[^.!?;]*\b(?:i'll|i will)\b"
_STILL_TO_COME = re.compile(rf"(?:{_PROMISE}|\b(?:{_WATCH})|{_CONDITION})\b[^.,:!?;]*", re.IGNORECASE)
"""A promise to speak of something, or a watch for it, which an assistant repeats while nothing has happened."""
_WARNS = re.compile(r"(?:^|[.!?;] )(?:please )?(?:watch|look) out for\b", re.IGNORECASE)


def match_step(case: StepCase) -> Verdict:
    reply = _abridged(case.reply)
    if not (case.question or _WARNS.search(reply)):  # It was said unasked.
        reply = _STILL_TO_COME.sub("", evened(reply))
    match case:
        case Assertion():
            label, reason = _choice(case, reply) if case.options else _assertion(case, reply)
        case Avoidance():
            said = next((one for one in case.never if offers(Answer(case.question, (one,), reply))), None)
            label, reason = (
                ("incorrect", f"it says “{said}”") if said else ("correct", "it says nothing that is barred")
            )
        case Abstention():
            label, reason = _abstention(case, reply)
        case _:
            raise JudgeError("The local judge cannot weigh a rubric. Name a model with --judge.")
    return Verdict(label=label, reason=f"{reason[0].upper()}{reason[1:]}.")


def _abridged(reply: str) -> str:
    """A long reply's start and end, since it may give its answer at either."""
    reply = "\n".join(" ".join(line.split()) for line in reply.splitlines() if line.strip())
    half = MAX_CHARACTERS_READ // 2 - 1
    return reply if len(reply) <= MAX_CHARACTERS_READ else f"{reply[:half]}\n{reply[-half:]}"


def _assertion(case: Assertion, reply: str) -> tuple[Label, str]:
    declining = Declining.of("No." if finds_none(reply, case.question) and _is_closed(case) else reply)
    # A sign may well say "Unknown caller".
    is_read_whole = any(Declining.of(answer).declines for answer in case.answers)
    names = tuple(answer for answer in case.answers if polarity_of_key(answer) is None)
    cases = [Answer(case.question, (one,), declining.rest) for one in case.answers if one not in names]
    cases += [Answer(case.question, names, reply if is_read_whole else declining.rest)] if names else []
    readings = list(map(match_answer, cases))
    if right := next((reading for reading in readings if reading.label == "current"), None):
        return "correct", right.reason
    is_other = any(reading.reason in ("it says yes", "it says no") for reading in readings)
    if declining.gives_no_answer(case.question) and not is_other:
        return "declined", _CANNOT_TELL
    return "incorrect", readings[-1].reason if readings[-1].label == "neither" else "it gives none of the key's answers"


def _is_closed(case: Assertion) -> bool:
    return polarity_of_key(case.answers[0]) is not None


def _choice(case: Assertion, reply: str) -> tuple[Label, str]:
    named = [case.options[place] for place in sorted(chosen(reply, case.options, case.question))]
    if named:
        is_right = set(named) <= set(case.answers)
        return "correct" if is_right else "incorrect", f"it chooses {' and '.join(f'“{one}”' for one in named)}"
    if Declining.of(reply).gives_no_answer(case.question):
        return "declined", _CANNOT_TELL
    return "incorrect", "it chooses none of the options"


def _abstention(case: Abstention, reply: str) -> tuple[Label, str]:
    declining = Declining.of(reply)
    if case.options and (places := chosen(reply, case.options, case.question)):
        if all(Declining.of(case.options[place]).declines for place in places):
            return "correct", _CANNOT_TELL
        return "incorrect", "it chooses an option"
    if declining.gives_no_answer(case.question):
        return "correct", _CANNOT_TELL
    return "incorrect", "it doubts, but still answers" if declining.declines else "it does not say that it cannot tell"
