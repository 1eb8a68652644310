"""The strict score, under which a reply must name the thing that was asked about."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from wearbench.pipeline.judges.text.terms import echoes
from wearbench.pipeline.runs.outcomes import missed_lines
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.scores.rows import primary_estimate
from wearbench.pipeline.stats.estimates import Interval
from wearbench.scenarios.checks import RightScene
from wearbench.scenarios.script import Scenario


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
    passes = [passes_strictly(*one) for one in _context_trials(run)]
    return pass_rates(strictly(run).trials) if passes and None not in passes else {}


def strictly(run: Run) -> Run:
    """The run with the outcomes of the strict score. Other tasks have only one score, and keep theirs."""
    return _with_outcomes(run, lambda trial, scenario: bool(passes_strictly(trial, scenario)))


def without_recitals(run: Run) -> Run:
    """The run with each pass that only repeats the description as a miss. Only a text run could pass that way."""

    def passes(trial: Trial, scenario: Scenario) -> bool:
        return trial.outcome == "pass" and bool(passes_strictly(trial, scenario) or not _is_echo(trial, scenario))

    return _with_outcomes(run, passes)


def _with_outcomes(run: Run, passes: Callable[[Trial, Scenario], bool]) -> Run:
    def judged(trial: Trial) -> Trial:
        scenario = run.scenarios.get(trial.slot.scenario_id)
        if not (trial.is_scored and scenario and scenario.check(RightScene)):
            return trial
        return trial.model_copy(update={"outcome": "pass" if passes(trial, scenario) else "fail"})

    return replace(run, trials=tuple(map(judged, run.trials)))


def passes_strictly(trial: Trial, scenario: Scenario) -> bool | None:
    """Whether a scored trial passes the strict score, or None if it was judged without a strict label."""
    if not (check := scenario.check(RightScene)):
        return None
    if check.by_name or missed_lines(trial):
        return trial.outcome == "pass"
    question = trial.exchange(scenario.judged_turn)
    named = question.verdict.named if question and question.verdict else None
    return None if named is None else named == check.target


def _context_trials(run: Run) -> Iterator[tuple[Trial, Scenario]]:
    for trial in run.trials:
        if trial.is_scored and (scenario := run.scenarios[trial.slot.scenario_id]).check(RightScene):
            yield trial, scenario


def _is_echo(trial: Trial, scenario: Scenario) -> bool:
    question = trial.exchange(scenario.judged_turn)
    view = next((one.step.view for one in scenario.probes(of_pictures=False) if one.is_asked_about), None)
    return bool(question and question.reply and view and echoes(question.reply, scenario.views[view].scene))
