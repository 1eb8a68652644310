"""The labels that a draft starts with, from the marks that the wearer gave in a live session."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from wearbench.pipeline.drafting.conversation_file import DraftedStep
from wearbench.pipeline.grading.accepting import calls_made, expectation_of, tool_for
from wearbench.pipeline.grading.checks import Evidence
from wearbench.replay.recording.journal import Mark
from wearbench.scenarios.calls import Call
from wearbench.scenarios.forms.marked import note_of
from wearbench.scenarios.steps import Step

log = logging.getLogger(__name__)

# Other capture settings move a line's end a little. One that is further off is not the line that was answered.
MAX_SHIFT_S = 0.75


def label_from_marks(steps: Sequence[DraftedStep], marks: Sequence[Mark], source: str) -> list[dict[str, Any]]:
    """Label a clip's steps from its marks, and return the tools that those labels need."""
    marks_of: dict[int, list[Mark]] = defaultdict(list)
    for mark in marks:
        shift_s, index = min((abs(step.line.span_s[1] - mark.end_ms / 1000), index) for index, step in enumerate(steps))
        if shift_s <= MAX_SHIFT_S:
            marks_of[index].append(mark)
        else:
            log.warning(
                "%s: no line ends at %.1f s, so the mark there (%s) is left out. Use the session's capture settings.",
                *(source, mark.end_ms / 1000, mark.verdict),
            )
    calls = [call for index, own in marks_of.items() for call in _label(steps[index], own)]
    known = {tool.name: tool.model_dump(exclude_defaults=True) for mark in marks for tool in mark.tools}
    return [known.get(name) or tool_for(name, calls) for name in dict.fromkeys(call.name for call in calls)]


def _label(step: DraftedStep, marks: Sequence[Mark]) -> list[Call]:
    """Label a step, and return the calls that it then expects. One that was asked twice may have two marks."""
    latest = {mark.verdict: mark for mark in marks}
    right, wrong = latest.get("right"), latest.get("wrong")
    step.is_marked = True
    if options := marks[-1].options:
        step.labels["options"] = list(options)
    if right:
        reply = Evidence(Step(1, script=step.say, options=right.options), right.reply, tools=right.tools)
        wrong_calls = wrong and calls_made(Evidence(reply.step, wrong.reply, tools=wrong.tools))
        if expectation := expectation_of(reply, others_call=bool(wrong_calls)):
            step.labels |= {"expect": expectation} | ({"results": right.results} if right.results else {})
            return calls_made(reply)
    quoted = right or marks[-1]
    step.labels["notes"] = note_of(str(quoted.verdict), quoted.reply)
    return []
