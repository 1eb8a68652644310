"""The strict score, under which a reply must name the thing that was asked about."""

from collections.abc import Iterator
from dataclasses import dataclass

from wearbench.pipeline.judges.wording import echoes
from wearbench.pipeline.runs.outcomes import missed_lines
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.stats.estimates import Interval, primary_estimate
from wearbench.scenarios.context import ContextScenario


@dataclass(frozen=True)
class Strict:
    value: float | None = None
    ci95: Interval | None = None
    unnamed: int = 0
    """Trials that pass the primary score without naming the target."""
    echoed: int = 0
    """Those of them that repeat the words of its description."""
    unlabelled: int = 0
    """Scored trials that have no strict label. While there are any, the score is undefined."""


def strict_score(run: Run) -> Strict:
    trials = list(_context_trials(run))
    if unlabelled := sum(passes_strictly(*one) is None for one in trials):
        return Strict(unlabelled=unlabelled)
    unnamed = [(trial, one) for trial, one in trials if trial.outcome == "pass" and not passes_strictly(trial, one)]
    value, ci95 = primary_estimate(run.scenarios, strict_rates(run))
    return Strict(value, ci95, unnamed=len(unnamed), echoed=sum(_is_echo(*one) for one in unnamed))


def strict_rates(run: Run) -> dict[str, float]:
    """Each scenario's strict pass rate, or none at all if a scored trial lacks its label."""
    passes = [(trial, passes_strictly(trial, scenario)) for trial, scenario in _context_trials(run)]
    if any(passed is None for _, passed in passes):
        return {}
    return pass_rates(trial.model_copy(update={"outcome": "pass" if passed else "fail"}) for trial, passed in passes)


def passes_strictly(trial: Trial, scenario: ContextScenario) -> bool | None:
    """Whether a scored trial passes the strict score, or None if it was judged without a strict label."""
    if scenario.leg or missed_lines(trial):
        return trial.outcome == "pass"
    question = trial.exchange(scenario.judged_turn)
    named = question.verdict.named if question and question.verdict else None
    return None if named is None else named == scenario.target


def _context_trials(run: Run) -> Iterator[tuple[Trial, ContextScenario]]:
    for trial in run.trials:
        if trial.is_scored and isinstance(scenario := run.scenarios[trial.slot.scenario_id], ContextScenario):
            yield trial, scenario


def _is_echo(trial: Trial, scenario: ContextScenario) -> bool:
    question, view = trial.exchange(scenario.judged_turn), scenario.keyed_views.get(scenario.target)
    return bool(question and question.reply and view and echoes(question.reply, scenario.views[view].scene))
