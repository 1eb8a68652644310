"""Whether each answer was right, declined or wrong, so that an invention costs more than "I can't tell"."""

from collections import Counter
from dataclasses import dataclass

from wearbench.pipeline.judges.base import AnswerClass
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run
from wearbench.scenarios.script import Scenario

_BY_LABEL: dict[str, AnswerClass] = {"correct": "right", "declined": "declined"}


@dataclass(frozen=True)
class Answers:
    """Counts of trials."""

    right: int = 0
    declined: int = 0
    wrong: int = 0

    @property
    def total(self) -> int:
        return self.right + self.declined + self.wrong

    @property
    def truthfulness(self) -> float:
        """The share that is right less the share that is wrong, in percent."""
        return 100 * (self.right - self.wrong) / self.total


def answer_class(trial: Trial, scenario: Scenario) -> AnswerClass | None:
    """The class of a trial's answer, or None if it has no score or its step asks for no answer."""
    if not (trial.is_scored and any(check.sorts_answer for check in scenario.checks)):
        return None
    question = trial.exchange(scenario.judged_turn)
    if not (question and question.verdict) or question.miss:
        return "declined"  # The line was lost, so nothing was invented.
    verdict, first = question.verdict, question.first_verdict
    # A person gives only a label. One that confirms the judge's leaves a right answer that was too long right.
    confirmed = first.answer if first and first.label == verdict.label else None
    return verdict.answer or confirmed or _BY_LABEL.get(verdict.label, "wrong")


def count_answers(run: Run) -> Answers | None:
    classes = (answer_class(one, run.scenarios[one.slot.scenario_id]) for one in run.trials if one.is_scored)
    counts = Counter(str(found) for found in classes if found)
    return Answers(**counts) if counts else None
