"""The verdict on a reply to a voice task. Only answers and translations need a judge."""

import re

from wearbench.pipeline.judges.base import Answer, Judge, Verdict, VoiceCase
from wearbench.pipeline.tasks.voice.tool_match import mismatch
from wearbench.pipeline.tasks.voice.translation import grade_dialogue
from wearbench.scenarios.calls import read_calls
from wearbench.scenarios.voice import Dialogue, Question, SideTalk, ToolRequest, VoiceScenario

SILENCE = "[Mute] (The model stayed silent.)"
"""Stands for the reply of a model that only speaks, and that ended its turn without a sound."""
# Brackets cannot be spoken, so the word alone counts too.
_MUTE = re.compile(r"\[\s*mute\s*\]|^\W*mute\W*$", re.IGNORECASE)


def is_mute(reply: str) -> bool:
    return bool(_MUTE.search(reply))


def grade(scenario: VoiceScenario, reply: str, judge: Judge[VoiceCase]) -> Verdict:
    match scenario:
        case Question():
            return judge.judge(Answer(scenario.say, scenario.answers, reply))
        case ToolRequest():
            fault = mismatch(read_calls(reply), scenario.calls, scenario.tools)
            return Verdict(label="incorrect" if fault else "correct", reason=fault or "The calls match.")
        case SideTalk():
            label = "correct" if is_mute(reply) == scenario.mute else "incorrect"
            what = "side talk" if scenario.mute else "a request"
            return Verdict(label=label, reason=f"It {'muted' if is_mute(reply) else 'answered'} {what}.")
    assert isinstance(scenario, Dialogue)
    return grade_dialogue(scenario.turns, reply, judge)


def grade_silence() -> Verdict:
    return Verdict(label="correct", reason="No words of the side talk were heard, so the assistant stayed silent.")
