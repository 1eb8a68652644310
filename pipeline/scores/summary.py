"""A score as the rows of a table, for the terminal and the report."""

from wearbench.pipeline.runs.wording import counted, estimate, figure, interval, signed
from wearbench.pipeline.scores.score import Score
from wearbench.pipeline.scores.strict import Strict
from wearbench.pipeline.scores.voice import voice_rows
from wearbench.scenarios.script import Task


def summary_rows(score: Score, task: Task) -> dict[str, str]:
    """Each figure by its name, with the primary score first. One that is undefined has an empty cell."""
    if score.voice:
        return voice_rows(score)
    probed, found, strategy = score.things.get("probed"), score.answers, score.floors.constant_strategy
    return {
        task.score_name: f"{figure(score.primary.value, '%')} (95% interval {interval(score.primary.ci95)})",
        "per-trial interval": interval(score.primary.ci95_per_trial),
        "strict score": _strict(score.strict),
        "answers": f"{found.right} right, {found.declined} declined, {found.wrong} wrong" if found else "",
        "truthfulness": f"{signed(score.truthfulness)} (the share right less the share wrong)" if found else "",
        "floor: one fixed answer": estimate(score.floors.constant) + (f", {strategy}" if strategy else ""),
        "floor: always the latest thing": estimate(score.floors.latest_scene),
        "floor: reciting the description": estimate(score.floors.recital),
        "things recognised": f"{estimate(score.recognition)} of {probed}" if probed else "",
        "score on those things": estimate(score.tracking),
        **{f"{name} pass rate": estimate(value) for name, value in score.recall.items()},
        **{f"{name} repairs that passed": estimate(value) for name, value in score.repair.items()},
        "word error rate": estimate(score.word_error_rate),
    }


def _strict(strict: Strict) -> str:
    if strict.unlabelled:
        return f"n/a: no strict label in {counted(strict.unlabelled, 'trial')}; `score --judge` adds them"
    return estimate(strict.value, strict.ci95)
