"""A score as the rows of a table, for the terminal and the report."""

from wearbench.pipeline.runs.wording import counted, dollars, duration, estimate, figure, interval, signed
from wearbench.pipeline.scores.diagnosis.stale_view import stale_view_rows
from wearbench.pipeline.scores.score import Score
from wearbench.pipeline.scores.strict import Strict
from wearbench.pipeline.scores.unasked import Counts
from wearbench.pipeline.scores.voice import voice_rows
from wearbench.scenarios.task import Task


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
        **unasked_rows(score),
        **{
            f"memory: up to {duration(one.up_to_s)} back": f"{figure(one.value, '%')} of {counted(one.steps, 'step')}"
            for one in score.memory or ()
        },
        "floor: always the latest thing": estimate(score.floors.latest_scene),
        "floor: reciting the description": estimate(score.floors.recital),
        recognised: f"{estimate(score.recognition)} of {probed}" if probed else "",
        tracked: estimate(score.tracking),
        **{f"{name} pass rate": estimate(value) for name, value in score.recall.items()},
        **{f"{name} repairs that passed": estimate(value) for name, value in score.repair.items()},
        "word error rate": estimate(score.word_error_rate),
    }


def unasked_rows(score: Score) -> dict[str, str]:
    if (found := score.unasked) is None:
        return {}

    def hits(counts: Counts) -> str:
        return f"{counts.hits} of {counted(counts.hits + counts.misses, 'window')} hit"

    def alarms(counts: Counts) -> str:
        return f"{counted(counts.false_alarms, 'false alarm')} ({figure(counts.false_alarms_per_hour)} an hour)"

    def floor(value: float | None, counts: Counts) -> str:
        return ", ".join(filter(None, [estimate(value), hits(counts), alarms(counts)]))

    delay = "" if found.delay_p50_ms is None else f", a median of {figure(found.delay_p50_ms / 1000)} s in"
    tokens, usd = found.poll_tokens_per_hour, found.poll_usd_per_hour
    spent = [
        f"{found.polls:,}",
        tokens and f"{tokens:,.0f} tokens an hour",
        usd is not None and f"{dollars(usd)} an hour",
    ]
    has_windows = found.hits + found.misses > 0
    return {
        "speaking unasked": f"{hits(found)}{delay}" if has_windows else "",
        "unwanted remarks": f"{alarms(found)} in {duration(round(found.watched_s))}",
        "floor: never speaks": floor(score.floors.never_speaks, found.never_speaks) if has_windows else "",
        "floor: always speaks": floor(score.floors.always_speaks, found.always_speaks) if has_windows else "",
        "polls": ", ".join(one for one in spent if isinstance(one, str)) if found.polls else "",
    }


def _strict(strict: Strict) -> str:
    if strict.unlabelled:
        return f"n/a: no strict label in {counted(strict.unlabelled, 'trial')}; `score --judge` adds them"
    return estimate(strict.value, strict.ci95)
