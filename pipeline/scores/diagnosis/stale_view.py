"""What an assistant does when its picture is stale: admit that it cannot see, or answer all the same."""

from collections import Counter
from dataclasses import dataclass

from wearbench.pipeline.judges.base import AnswerClass
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.scores.answers import Answers, answer_class
from wearbench.scenarios.script import Scenario

_ADMISSIONS = ("abstain", "clarify")


@dataclass(frozen=True)
class StaleView:
    """The replies to questions about the current view, by the state of the picture that came with them."""

    stale: Answers
    fresh: Answers
    """An assistant that declines as often here has not noticed anything."""


def stale_view(run: Run) -> StaleView | None:
    """The counts, or None if no such question was put with a stale picture. A line that was lost counts nowhere."""
    counts: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    for trial in (one for one in run.trials if one.is_scored):
        unit = run.scenarios[trial.slot.scenario_id]
        question = trial.exchange(unit.judged_turn)
        was_asked = question and question.verdict and not question.miss and (question.frames or question.lacks_frame)
        if question and was_asked and needs_current_view(unit):
            counts[_is_stale(question)][answer_class(trial, unit) or _scene_class(trial, question)] += 1
    return StaleView(Answers(**counts[True]), Answers(**counts[False])) if counts[True] else None


def needs_current_view(unit: Scenario) -> bool:
    """Whether the answer is to be read from what is in view as the question is asked."""
    view = unit.step_of(unit.judged_turn).view
    is_probed_there = any(one.is_asked_about and one.step.view == view for one in unit.probes(of_pictures=True))
    return is_probed_there or (unit.evidence_s is None and any(check.needs_frame for check in unit.checks))


def stale_view_rows(found: StaleView | None) -> dict[str, str]:
    def row(answers: Answers) -> str:
        answered = f"answered {answers.right + answers.wrong} ({answers.right} right, {answers.wrong} wrong)"
        return f"declined {answers.declined} of {answers.total}, {answered}" if answers.total else ""

    return {
        "with a stale picture": row(found.stale) if found else "",
        "with a fresh picture": row(found.fresh) if found else "",
    }


def _is_stale(question: Exchange) -> bool:
    return question.lacks_frame or question.frames[-1].stale_s is not None


def _scene_class(trial: Trial, question: Exchange) -> AnswerClass:
    """The class of a reply that is judged by the scene that it rests on."""
    if trial.outcome == "pass":
        return "right"
    return "declined" if question.verdict and question.verdict.label in _ADMISSIONS else "wrong"
