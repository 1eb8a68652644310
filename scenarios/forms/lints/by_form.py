"""Which faults each form is checked for."""

import re
from collections.abc import Iterable, Iterator, Sequence

from wearbench.scenarios.checks import Answer, Calls
from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.forms.conversation import Conversation
from wearbench.scenarios.forms.lints.context import context_faults
from wearbench.scenarios.forms.lints.findings import Finding, found_in
from wearbench.scenarios.forms.lints.walk import walk_faults
from wearbench.scenarios.forms.voice import Question
from wearbench.scenarios.forms.walk import Walk
from wearbench.scenarios.script import Scenario

_OFFERS_CHOICES = re.compile(r"\bor\b|\bA[).,:] .+\bB[).,:] ", re.DOTALL)


def faults_of(script: Scenario) -> Iterable[Finding]:
    match script:
        case Walk():
            return walk_faults(script)
        case ContextScenario():
            return context_faults(script)
        case Question():
            return _answers_given_away(script.id, script.say, script.answers)
        case Conversation():
            return _steps_given_away(script)
    return ()


def _steps_given_away(conversation: Conversation) -> Iterator[Finding]:
    """A reply may fairly repeat the request that it carries out, and a yes or a no echoes nothing."""
    for unit in conversation.units:
        if (answer := unit.check(Answer)) and not (answer.options or unit.check(Calls)):
            is_polar = not {"yes", "no"}.isdisjoint(map(str.casefold, answer.answers))
            yield from () if is_polar else _answers_given_away(unit.id, unit.spoken.say, answer.answers)


def _answers_given_away(name: str, question: str, answers: Sequence[str]) -> Iterator[Finding]:
    for answer in [] if _OFFERS_CHOICES.search(question) else found_in(question, answers):
        yield Finding(name, "name_in_speech", f"The question holds its answer, “{answer}”. Reword it.")
