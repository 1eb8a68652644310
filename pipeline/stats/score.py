"""One run's score. All figures are percentages, or None where they are undefined."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import get_args

from wearbench.capture.word_errors import word_errors
from wearbench.pipeline.mode import Speech
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.store import Run
from wearbench.pipeline.stats.estimates import MAIN_CLASSES, Z95, Interval, balanced_clusters, mean, share_interval
from wearbench.scenarios.schema import RepairStyle, Target

_VOICE_TASKS = ("search_qa", "closed_book_qa", "tool_call", "side_talk", "translation")


@dataclass(frozen=True)
class Primary:
    """Balanced accuracy: the mean of the pass rates of `current` and `prior`."""

    value: float | None = None
    ci95: Interval | None = None
    ci95_per_trial: Interval | None = None


@dataclass(frozen=True)
class Score:
    scored: int
    unscored: int
    primary: Primary
    recall: dict[str, float | None]
    repair: dict[str, float | None]
    capture_misses: int
    """Scored trials that failed because a line never reached the model."""
    word_error_rate: float | None
    origin: str

    def to_json(self) -> dict[str, object]:
        return {**asdict(self), "judge_kappa": None, "task_mean": None, "tasks": dict.fromkeys(_VOICE_TASKS)}


def score(run: Run) -> Score:
    """Score the trials that have an outcome, and count those that do not."""
    scored = [trial for trial in run.trials if trial.is_scored]
    rates = pass_rates(run)
    return Score(
        scored=len(scored),
        unscored=sum(trial.outcome == "unscored" for trial in run.trials),
        primary=_primary(run, scored, rates),
        recall={
            target: percent(rate for name, rate in rates.items() if run.scenarios[name].target == target)
            for target in get_args(Target)
        },
        repair={
            style: percent(trial.repair == "pass" for trial in scored if _repair_style(trial) == style)
            for style in get_args(RepairStyle)
        },
        capture_misses=sum(
            any(exchange.miss and not exchange.style for exchange in trial.exchanges) for trial in scored
        ),
        word_error_rate=_word_error_rate(scored) if run.manifest.speech is Speech.WHISPER else None,
        origin=run.origin,
    )


def pass_rates(run: Run) -> dict[str, float]:
    """For each scenario with a score, the share of its trials and takes that passed."""
    passes = defaultdict(list)
    for trial in run.trials:
        if trial.is_scored:
            passes[trial.slot.scenario_id].append(trial.outcome == "pass")
    return {name: fmean(outcomes) for name, outcomes in passes.items()}


def percent(shares: Iterable[float]) -> float | None:
    listed = list(shares)
    return 100 * fmean(listed) if listed else None


def _primary(run: Run, scored: list[Trial], rates: dict[str, float]) -> Primary:
    clusters = balanced_clusters([(run.scenarios[name], rate) for name, rate in rates.items()])
    if not clusters:
        return Primary()
    value, (low, high) = mean(clusters), share_interval(clusters)
    # The published benchmark's interval, which takes every trial as independent.
    variance = 0.0
    for target in MAIN_CLASSES:
        passes = [trial.outcome == "pass" for trial in scored if run.scenarios[trial.slot.scenario_id].target == target]
        variance += fmean(passes) * (1 - fmean(passes)) / len(passes) / 4
    half = Z95 * math.sqrt(variance)
    return Primary(100 * value, (100 * low, 100 * high), (100 * max(value - half, 0), 100 * min(value + half, 1)))


def _repair_style(trial: Trial) -> RepairStyle | None:
    exchange = trial.exchange(3)
    return exchange.style if exchange and trial.repair != "unscored" else None


def _word_error_rate(trials: list[Trial]) -> float | None:
    """Over the lines that were put to the model. A line that capture missed is all errors."""
    return word_errors(
        (exchange.script, exchange.transcript) for trial in trials for exchange in trial.exchanges
    ).percent
