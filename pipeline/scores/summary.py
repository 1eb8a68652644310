"""A score as the rows of a table, for the terminal and the report."""

from wearbench.pipeline.runs.wording import counted, estimate, figure, interval, signed
from wearbench.pipeline.scores.score import Group, Score
from wearbench.pipeline.scores.stale_view import stale_view_rows
from wearbench.pipeline.scores.strict import Strict
from wearbench.pipeline.scores.voice import voice_rows
from wearbench.scenarios.task import Task

_MAX_GROUPS = 20
_MAX_GROUPS_A_ROW = 0.8


def summary_rows(score: Score, task: Task) -> dict[str, str]:
    """Each figure by its name, with the primary score first. One that is undefined has an empty cell."""
    if score.voice:
        return voice_rows(score)
    probed, found, strategy = score.things.get("probed"), score.answers, score.floors.constant_strategy
    # A step's probe is its own question, and a scenario's asks for the name of a thing.
    recognised, tracked = (
        ("right when asked alone", "score on those steps") if found else ("things recognised", "score on those things")
    )
    return {
        task.score_name: f"{figure(score.primary.value, '%')} (95% interval {interval(score.primary.ci95)})",
        "per-trial interval": "" if found or strategy else interval(score.primary.ci95_per_trial),
        "strict score": _strict(score.strict),
        "answers": f"{found.right} right, {found.declined} declined, {found.wrong} wrong" if found else "",
        "truthfulness": f"{signed(score.truthfulness)} (the share right less the share wrong)" if found else "",
        **stale_view_rows(score.stale_view),
        "floor: one fixed answer": estimate(score.floors.constant) + (f", {strategy}" if strategy else ""),
        "floor: always the latest thing": estimate(score.floors.latest_scene),
        "floor: reciting the description": estimate(score.floors.recital),
        recognised: f"{estimate(score.recognition)} of {probed}" if probed else "",
        tracked: estimate(score.tracking),
        **{f"{name} pass rate": estimate(value) for name, value in score.recall.items()},
        **{f"{name} repairs that passed": estimate(value) for name, value in score.repair.items()},
        "word error rate": estimate(score.word_error_rate),
    }


def telling_breakdown(score: Score, task: Task) -> dict[str, dict[str, Group]]:
    """The breakdowns that are worth a table. A tag with a great many values, or one for nearly every row, is not."""

    def is_telling(groups: dict[str, Group]) -> bool:
        rows = sum(group.scenarios for group in groups.values())
        return bool(task.breakdown_by) or len(groups) <= min(_MAX_GROUPS, max(_MAX_GROUPS_A_ROW * rows, 4))

    return {label: groups for label, groups in score.breakdown.items() if len(groups) > 1 and is_telling(groups)}


def _strict(strict: Strict) -> str:
    if strict.unlabelled:
        return f"n/a: no strict label in {counted(strict.unlabelled, 'trial')}; `score --judge` adds them"
    return estimate(strict.value, strict.ci95)
