"""Applying a step's checks to its reply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wearbench.pipeline.grading.tool_match import mismatch
from wearbench.pipeline.grading.translation import grade_dialogue
from wearbench.pipeline.judges import base as cases
from wearbench.pipeline.judges.base import AnswerClass, Judge, JudgeError, Label, Verdict
from wearbench.pipeline.models.base import total_usage
from wearbench.scenarios import checks
from wearbench.scenarios.calls import read_calls, without_calls
from wearbench.scenarios.checks import Check, Tool
from wearbench.scenarios.steps import Step

SILENCE = "[Mute] (The model stayed silent.)"
"""What is stored as the reply of a model that said nothing."""
# Brackets cannot be spoken, so the word alone counts too.
_ONLY_MUTE = re.compile(r"\W*mute\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Evidence:
    """A reply, and all else that a check may rest on."""

    step: Step
    reply: str
    scene: str | None = None
    frame: bytes | None = None
    tools: Sequence[Tool] = ()
    began_ms: float | None = None
    """How long the wearer waited for it, if it came in real time."""
    is_cut: bool = False

    @cached_property
    def is_silence(self) -> bool:
        return is_silence(self.reply)

    @cached_property
    def words(self) -> str:
        """What the wearer would hear."""
        return "" if self.is_silence else without_calls(self.reply, [tool.name for tool in self.tools])


def is_silence(reply: str) -> bool:
    return reply == SILENCE or bool(_ONLY_MUTE.fullmatch(reply))


def apply_checks(evidence: Evidence, judge: Judge[Any]) -> Verdict:
    """The verdict on a step, which passes if all its checks hold. Raises JudgeError if one cannot be decided."""
    found = [(check, verdict) for check in evidence.step.checks if (verdict := _apply(check, evidence, judge))]
    if not found:
        return Verdict(label="unchecked", reason="A limit on time counts only in real time.")
    answer = _answer_class(found)
    if len(found) == 1:
        return found[0][1].model_copy(update={"answer": answer})
    verdicts = [verdict for _, verdict in found]
    failed = [verdict for verdict in verdicts if verdict.label != "correct"]
    label: Label = "correct" if not failed else "declined" if answer == "declined" else "incorrect"
    return Verdict(
        label=label,
        reason=" ".join(verdict.reason for verdict in failed or verdicts),
        answer=answer,
        usage=total_usage(verdict.usage for verdict in verdicts),
        thinking="\n\n".join(verdict.thinking for verdict in verdicts if verdict.thinking) or None,
    )


def is_settled_by_rule(evidence: Evidence) -> bool:
    """Whether a reply has no words to judge, or fails a check that needs no judge."""
    ruled = (_apply_rule(check, evidence) for check in evidence.step.checks)
    return not evidence.words or any(verdict and verdict.label != "correct" for verdict in ruled)


def _answer_class(found: Sequence[tuple[Check, Verdict]]) -> AnswerClass | None:
    if not any(check.sorts_answer for check, _ in found):
        return None
    labels = {verdict.label for check, verdict in found if check.sorts_answer or isinstance(check, checks.Never)}
    return "wrong" if "incorrect" in labels else "declined" if "declined" in labels else "right"


def _apply(check: Check, given: Evidence, judge: Judge[Any]) -> Verdict | None:
    """One check's verdict, or None if it does not apply."""
    said = given.step.script, given.scene, given.words
    if check.sorts_answer and not given.words:
        if given.is_silence:
            return Verdict(label="declined", reason="It stays silent.")
        return Verdict(label="incorrect", reason="It only calls a tool, and gives no answer.")
    match check:
        case checks.RightScene():
            return _right_scene(check, given.reply, judge)
        case checks.Reference():
            return judge.judge(cases.Answer(given.step.script, check.answers, given.reply))
        case checks.Translates():
            return grade_dialogue(check.turns, given.reply, judge)
        case checks.Answer():
            return judge.judge(cases.Assertion(*said, check.answers, check.options))
        case checks.Abstain():
            return judge.judge(cases.Abstention(*said, given.step.options))
        case checks.Rubric():
            return judge.judge(cases.RubricCase(*said, check.sentence, given.frame))
        case checks.Never():
            return (
                judge.judge(cases.Avoidance(*said, check.phrases)) if given.words else _ruled(True, "It has no words.")
            )
    return _apply_rule(check, given)


def _apply_rule(check: Check, given: Evidence) -> Verdict | None:
    if isinstance(check, checks.Calls):
        fault = mismatch(read_calls(given.reply), check.calls, given.tools)
        return _ruled(not fault, fault or "The calls match.")
    if not isinstance(check, checks.Rule):
        return None
    match check.apply(checks.Said(given.reply, given.words, given.is_silence, given.began_ms, given.is_cut)):
        case checks.Ruling(None, reason):
            raise JudgeError(reason)
        case checks.Ruling(bool(holds), reason):
            return _ruled(holds, reason)
    return None


def _ruled(holds: bool, reason: str) -> Verdict:
    return Verdict(label="correct" if holds else "incorrect", reason=reason)


def _right_scene(check: checks.RightScene, reply: str, judge: Judge[cases.Case]) -> Verdict:
    """The label of the primary score, and beside it that of the strict one."""
    if check.by_name:  # There the two scores are one.
        verdict = judge.judge(cases.Naming.of(check, reply))
        return verdict.model_copy(update={"named": verdict.label})
    verdict = judge.judge(cases.Case.of(check, reply))
    if check.repair:
        return verdict
    if verdict.label not in ("current", "prior"):  # A reply that rests on neither scene cannot name its thing.
        return verdict.model_copy(update={"named": verdict.label})
    naming = judge.judge(cases.Naming.of(check, reply))
    return verdict.model_copy(update={"named": naming.label, "usage": total_usage([naming.usage, verdict.usage])})
