"""Gates for continuous integration. Each gives the reasons why it fails, so none means that it passes."""

from collections.abc import Iterable, Iterator, Sequence

from wearbench.errors import InputError
from wearbench.pipeline.compare.changes import Change, Changes, changes_between
from wearbench.pipeline.compare.gap import ScoredRun, compare
from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import counted, figure, some_of, trial_noun, unit_of
from wearbench.pipeline.scores.bounds import checked_trials
from wearbench.pipeline.scores.score import score
from wearbench.pipeline.scores.strict import strict_score, strictly, without_recitals
from wearbench.pipeline.scores.unasked import false_alarms, unasked

_ROUNDING = 1e-9
"""A figure that is exactly at its limit passes, whichever way its sum was rounded."""


def score_gate(run: Run, condition: str | None, min_score: float, is_strict: bool = False) -> Iterator[str]:
    yield from _unscored([run], "--min-score")
    (gated,), remark = _as_gated([run], is_strict)
    if (value := score(gated, condition).primary.value) is None:
        yield f"{run.folder}: fails --min-score, as its score is undefined."
    elif value < min_score - _ROUNDING:
        yield f"{run.folder}: fails --min-score, as its score of {value:.6g}% is under {min_score:g}%.{remark}"


def drop_gate(runs: Sequence[Run], condition: str | None, max_drop: float, is_strict: bool = False) -> Iterator[str]:
    yield from _unscored(runs, "--max-drop")
    for run in runs[1:]:
        (first, later), remark = _as_gated([runs[0], run], is_strict)
        if (gap := compare(first, later, condition).value) is None:
            yield f"{later.folder}: fails --max-drop, as its gap from {first.folder} is undefined."
        elif gap < -max_drop - _ROUNDING:
            drop = f"{-gap:.6g} points below {first.folder}"
            yield f"{later.folder}: fails --max-drop, as it is {drop}, and the limit is {max_drop:g}.{remark}"


def false_alarm_gate(run: Run, condition: str | None, most_per_hour: float) -> Iterator[str]:
    run, fails = run.under(condition), f"{run.folder}: fails --max-false-alarms, as"
    if (found := unasked(run)) is None:
        yield f"{fails} its model could not speak unasked. Make it with --poll or --turn-taking model."
    elif (rate := found.false_alarms_per_hour or 0) > most_per_hour + _ROUNDING:
        alarms = [
            f"{one.slot.scenario_id} at {each.time_s:.1f} s" for one in run.watched for each in false_alarms(run, one)
        ]
        yield f"{fails} it gave {figure(rate)} an hour, and the limit is {most_per_hour:g}: {some_of(alarms)}."
    elif fault := next((one.fault for one in run.watched if not one.is_whole), None):
        yield f"{fails} some of it was not watched. {fault}"


def broken_gate(first: ScoredRun, later: ScoredRun, max_broken: int, is_strict: bool = False) -> Iterator[str]:
    """No fix makes up for a step that broke, and neither an outage nor a deleted step can hide one."""
    gated, remark = _as_gated([first.run, later.run], is_strict)
    changes, fails, unit = changes_between(*gated), f"{later.run.folder}: fails --max-broken, as", unit_of(later.run)
    if len(broke := changes.broke) > max_broken:
        yield f"{fails} {counted(len(broke), unit)} broke, and the limit is {max_broken}: {_ids(broke)}.{remark}"
    if lost := [change for change in changes.all if change.lost_its_score]:
        fix = "Finish the run, or if a step was taken out, pass --scenarios."
        if not later.run.watched and all(change.unit and change.unit.window_s for change in lost):
            fix = "A window is scored only under --poll or --turn-taking model."
        yield (
            f"{fails} it lacks a score for {counted(len(lost), unit)} that passed in {first.run.folder}, "
            f"and may have broken: {_ids(lost)}. {fix}"
        )
    elif not (first.run.has_checks or later.run.has_checks):
        yield f"{fails} no {unit} has expectations, so none could break. Write some, and pass the file to --scenarios."
    elif not any(change.first.credits and change.later.credits for change in changes.all):
        yield f"{fails} no {unit} has a score both there and in {first.run.folder}, so none could break."


def gated_changes(first: ScoredRun, later: ScoredRun, is_strict: bool = False) -> Changes:
    """The changes that `broken_gate` goes by."""
    return changes_between(*_as_gated([first.run, later.run], is_strict)[0])


def _ids(changes: Iterable[Change]) -> str:
    return ", ".join(change.id for change in changes)


def _as_gated(runs: list[Run], is_strict: bool) -> tuple[list[Run], str]:
    """The runs as a gate scores them, and a sentence on how that differs from their primary scores."""
    if is_strict:
        if unlabelled := [run.folder for run in runs if strict_score(run).unlabelled]:
            raise InputError(f"{unlabelled[0]}: has no strict labels for --strict. Add them with score --judge.")
        return list(map(strictly, runs)), " That is by the strict score."
    if all(run.manifest.scene is not Scene.TEXT for run in runs):
        return runs, ""
    gated = list(map(without_recitals, runs))
    return gated, " A reply that only recites the description counts as a miss." * (gated != runs)


def _unscored(runs: Iterable[Run], flag: str) -> Iterator[str]:
    for run in runs:
        trials = checked_trials(run) if run.scenarios else run.trials
        if count := sum(not trial.is_finished for trial in trials):
            yield (
                f"{run.folder}: fails {flag}, as {count} of {len(trials)} {trial_noun(run)}s left work unscored. "
                "The command that made the run does only what is missing."
            )
