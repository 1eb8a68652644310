"""Gates for continuous integration. Each gives the reasons why it fails, so none means that it passes."""

from collections.abc import Iterable, Iterator

from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.gap import Gap
from wearbench.pipeline.stats.score import Score

_ROUNDING = 1e-9
"""A figure that is exactly at its limit passes, whichever way its sum was rounded."""


def score_gate(run: Run, score: Score, min_score: float) -> Iterator[str]:
    yield from _unscored([run], "--min-score")
    if (value := score.primary.value) is None:
        yield f"{run.folder}: fails --min-score, as its score is undefined."
    elif value < min_score - _ROUNDING:
        yield f"{run.folder}: fails --min-score, as its score of {value:.6g}% is under {min_score:g}%."


def drop_gate(runs: Iterable[Run], gaps: Iterable[Gap], max_drop: float) -> Iterator[str]:
    yield from _unscored(runs, "--max-drop")
    for gap in gaps:
        if gap.value is None:
            yield f"{gap.later}: fails --max-drop, as its gap from {gap.first} is undefined."
        elif gap.value < -max_drop - _ROUNDING:
            drop = f"{-gap.value:.6g} points below {gap.first}"
            yield f"{gap.later}: fails --max-drop, as it is {drop}, and the limit is {max_drop:g}."


def _unscored(runs: Iterable[Run], flag: str) -> Iterator[str]:
    for run in runs:
        if count := sum(not trial.is_finished for trial in run.trials):
            yield (
                f"{run.folder}: fails {flag}, as {count} of {len(run.trials)} trials left work unscored. "
                "The command that made the run does only what is missing."
            )
