"""One run's score in the terminal: the finding, the figures that bear on it, and what failed."""

from dataclasses import replace

from wearbench.pipeline.compare.changes import Changes
from wearbench.pipeline.compare.gap import ScoredRun
from wearbench.pipeline.config.mode import Words
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import counted, figure, interval, mode_of, some_of, trial_noun
from wearbench.pipeline.scores.diagnosis.causes import cause_of
from wearbench.pipeline.scores.resources.profile import profile
from wearbench.pipeline.scores.score import scenarios_needed, score
from wearbench.report.disclosure import Disclosure
from wearbench.report.words.change_notes import Notes
from wearbench.report.words.figures import key_figures
from wearbench.scenarios.kinds import task_of
from wearbench.terminal.advice import advice, largest_cause
from wearbench.terminal.change_lists import MAX_PART
from wearbench.terminal.output import print_json, print_rows, say, warn

_MAX_FAILURES = 3


def show_score(run: Run, as_json: bool, condition: str | None = None) -> None:
    name = run.manifest.label or run.manifest.model.name
    result = ScoredRun(name, run.under(condition), score(run, condition), run)
    if as_json:
        print_json(result.score.to_json())
    else:
        say(_finding(result), "bold")
        if what_to_try := advice(result):
            say(what_to_try)
        print_rows(key_figures(result, profile(run)))
        _show_failures(result)
    for caution in result.score.warnings:
        warn(caution)
    if result.score.primary.value is None and run.scenarios and run.has_scenes:
        warn(f"The score is undefined until the run has scored {scenarios_needed(run)}.")


def input_of(run: Run) -> str:
    """Where a run's input came from, which must stand beside any of its figures."""
    if run.is_imported:
        return "published replies"
    degraded = f", degraded by {run.manifest.degradation}" if run.manifest.degradation else ""
    return (" and ".join(run.media_kinds) or "text only") + degraded


def _finding(result: ScoredRun) -> str:
    run, found = result.run, result.score
    counts = f"{counted(found.scored, trial_noun(run))} scored"
    if found.unscored:
        counts += f" and {found.unscored} unscored"
    scores, measure, judge = "has no score", task_of(run.scenarios.values()).score_name, run.manifest.judge.name
    if found.primary.value is not None:
        scores = f"scores {figure(found.primary.value, '%')} ({measure}; 95% interval {interval(found.primary.ci95)})"
    given = input_of(run) + f" ({mode_of(run)})" * bool(run.media_kinds)
    prompt = f", with the {found.condition} prompt" * (len(found.conditions) > 1)
    return f"{result.name} {scores}, with {counts}. That is on {given}{prompt}, by the {judge} judge."


def _show_failures(result: ScoredRun) -> None:
    """A few of them in full, with those of the largest cause first."""
    notes, cause = Notes.of_run(result, Disclosure([result.whole], Words.SENT, paths=True)), largest_cause(result.score)
    trials = [(one, one.later.trial) for one in notes.changes.all if one.unit and one.later.trial]
    failed = [(cause_of(trial, result.run) != cause, one) for one, trial in trials if trial.outcome == "fail"]
    if not (in_order := [one for _, one in sorted(failed, key=lambda pair: pair[0])]):
        return
    say(f"\nFailed ({len(in_order)})", "bold")
    for note in replace(notes, changes=Changes(tuple(in_order[:_MAX_FAILURES]))).all:
        for line in note.lines(MAX_PART):
            say(f"  {line}")
    if rest := [one.id for one in in_order[_MAX_FAILURES:]]:
        say(f"  Also {some_of(rest)}.")
