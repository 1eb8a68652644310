"""One run's score. All figures are percentages, or None where they are undefined."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from statistics import fmean
from typing import get_args

from wearbench.base.word_errors import word_errors
from wearbench.pipeline.mode import Speech
from wearbench.pipeline.runs.records import OVERRIDE, Trial
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.runs.verdicts import agreement, second_judge
from wearbench.pipeline.stats.cautions import cautions, is_cut, stale_frame_s
from wearbench.pipeline.stats.estimates import (
    MAIN_CLASSES,
    Z95,
    Interval,
    mean,
    percent,
    primary_clusters,
    share_interval,
    wilson_interval,
)
from wearbench.pipeline.stats.voice import VoiceScore, voice_score
from wearbench.scenarios.context import Target
from wearbench.scenarios.schema import RepairStyle
from wearbench.scenarios.voice import TASKS, TURN_TASKS

_CONTEXT_GROUPS = ("target", "shift", "difficulty", "subset")
_PARTNER_GROUPS = ("partner_position", "partner_distance")
_VOICE_GROUPS = ("environment", "noise_level", "noise_type", "bystander", *_PARTNER_GROUPS, "difficulty")


@dataclass(frozen=True)
class Primary:
    """The mean of the pass rates of `current` and `prior`, or the micro-average of the turn-based voice tasks."""

    value: float | None = None
    ci95: Interval | None = None
    ci95_per_trial: Interval | None = None


@dataclass(frozen=True)
class Group:
    scenarios: int
    pass_rate: float | None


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
    condition: str
    recall_ci95_per_trial: dict[str, Interval | None]
    conditions: dict[str, float | None]
    """The primary score under each condition that was run."""
    breakdown: dict[str, dict[str, Group]]
    judge_kappa: float | None
    overrides: int
    placeholders: int
    """Published labels that stand where the judge's answer could not be parsed. They count as published."""
    primary_without_placeholders: float | None
    tokens: dict[str, int | None]
    model_versions: list[str]
    audio_cut: int
    """Trials whose speech ran past the model's limit."""
    replies_cut: int
    """Judged replies that reached the cap on tokens."""
    voice: VoiceScore | None
    stale_frames: int = 0
    """Scored trials in which the camera gave no recent frame for a line."""
    adaptations: dict[str, list[str]] = field(default_factory=dict)
    """How requests to the `model` and to the `judge` were changed because they were refused."""
    warnings: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, object]:
        tasks = {name: self.voice and self.voice.tasks[name].value for name in TASKS}
        return {**asdict(self), "task_mean": self.voice and self.voice.task_mean, "tasks": tasks}


def score(run: Run, condition: str | None = None) -> Score:
    """Score the trials of one condition, by default `baseline`, and count those that have no outcome.

    Repairs are few, so as in the published benchmark they are pooled over all conditions unless one is named.
    """
    whole, run = run, run.under(condition)
    pooled = (run if condition else whole).trials
    exchanges = [exchange for trial in whole.trials for exchange in trial.exchanges]
    used = [exchange.usage for exchange in exchanges if exchange.usage]
    judge_used = [exchange.verdict.usage for exchange in exchanges if exchange.verdict and exchange.verdict.usage]
    sound = replace(run, trials=tuple(trial for trial in run.trials if not _has_placeholder(trial)))
    scored = [trial for trial in run.trials if trial.is_scored]
    rates = pass_rates(run.trials)
    result = Score(
        scored=len(scored),
        unscored=sum(trial.outcome == "unscored" for trial in run.trials),
        primary=_primary(run),
        recall={
            target: percent(rate for name, rate in rates.items() if run.scenarios[name].passing_label == target)
            for target in get_args(Target)
        },
        repair={
            style: percent(trial.repair == "pass" for trial in pooled if _repair_style(trial) == style)
            for style in get_args(RepairStyle)
        },
        capture_misses=sum(
            any(exchange.miss and not exchange.style for exchange in trial.exchanges) for trial in scored
        ),
        word_error_rate=_word_error_rate(run, scored) if run.manifest.speech is Speech.WHISPER else None,
        origin=run.origin,
        condition=run.condition,
        recall_ci95_per_trial={target: _per_trial_interval(_passes(run, target)) for target in get_args(Target)},
        conditions={name: _primary(whole.under(name)).value for name in whole.manifest.prompts},
        breakdown={label: _groups(run, rates, label) for label in (_VOICE_GROUPS if run.is_voice else _CONTEXT_GROUPS)},
        judge_kappa=agreement(whole, second_judge(whole)),
        overrides=len({(added.slot.inputs, added.turn) for added in whole.added if added.judge == OVERRIDE}),
        placeholders=len(run.trials) - len(sound.trials),
        primary_without_placeholders=_primary(sound).value,
        tokens={
            "model_input": _total(usage.input_tokens for usage in used),
            "model_output": _total(usage.output_tokens for usage in used),
            "model_thinking": _total(usage.thinking_tokens for usage in used),
            "judge_input": _total(usage.input_tokens for usage in judge_used),
            "judge_output": _total(usage.output_tokens for usage in judge_used),
        },
        model_versions=whole.model_versions,
        audio_cut=sum(any(one.usage and one.usage.audio_cut_s for one in trial.exchanges) for trial in scored),
        replies_cut=sum(bool(one.verdict) and is_cut(one, run) for trial in scored for one in trial.exchanges),
        voice=voice_score(run, rates) if run.is_voice else None,
        stale_frames=sum(stale_frame_s(trial) is not None for trial in scored),
        adaptations={
            whose: sorted({change for usage in usages for change in usage.adaptations})
            for whose, usages in (("model", used), ("judge", judge_used))
        },
    )
    return replace(result, warnings=cautions(result, whole))


def _total(counts: Iterable[int | None]) -> int | None:
    known = [count for count in counts if count is not None]
    return sum(known) if known else None


def _has_placeholder(trial: Trial) -> bool:
    exchange = trial.exchange(2)
    return bool(exchange and exchange.verdict and exchange.verdict.is_placeholder)


def _groups(run: Run, rates: dict[str, float], label: str) -> dict[str, Group]:
    by_name = defaultdict(list)
    for scenario_id, rate in rates.items():
        scenario = run.scenarios[scenario_id]
        # A translation earns a share and not a pass, so it is grouped only by what is particular to it.
        is_grouped = (scenario.kind == "translation") == (label in _PARTNER_GROUPS)
        if is_grouped and (name := getattr(scenario, label, scenario.tags.get(label))):
            by_name[name].append(rate)
    return {name: Group(len(shares), percent(shares)) for name, shares in sorted(by_name.items())}


def _passes(run: Run, target: str) -> list[bool]:
    scored = (trial for trial in run.trials if trial.is_scored)
    return [
        trial.outcome == "pass" for trial in scored if run.scenarios[trial.slot.scenario_id].passing_label == target
    ]


def _per_trial_interval(passes: list[bool]) -> Interval | None:
    if not passes:
        return None
    low, high = wilson_interval(sum(passes), len(passes))
    return 100 * low, 100 * high


def _primary(run: Run) -> Primary:
    clusters = primary_clusters([(run.scenarios[name], rate) for name, rate in pass_rates(run.trials).items()])
    if not clusters:
        return Primary()
    value, (low, high) = mean(clusters), share_interval(clusters)
    if run.is_voice:
        counted = [
            one for one in run.trials if one.is_scored and run.scenarios[one.slot.scenario_id].kind in TURN_TASKS
        ]
        return Primary(
            100 * value, (100 * low, 100 * high), _per_trial_interval([one.outcome == "pass" for one in counted])
        )
    # The published benchmark's interval, which takes every trial as independent.
    variance = 0.0
    for target in MAIN_CLASSES:
        passes = _passes(run, target)
        variance += fmean(passes) * (1 - fmean(passes)) / len(passes) / 4
    half = Z95 * math.sqrt(variance)
    return Primary(100 * value, (100 * low, 100 * high), (100 * max(value - half, 0), 100 * min(value + half, 1)))


def _repair_style(trial: Trial) -> RepairStyle | None:
    exchange = trial.exchange(3)
    return exchange.style if exchange and trial.repair in ("pass", "fail") else None


def _word_error_rate(run: Run, trials: list[Trial]) -> float | None:
    """Over the lines that were put to the model. A line that capture missed is all errors."""
    trials = [trial for trial in trials if run.scenarios[trial.slot.scenario_id].kind != "translation"]
    return word_errors(
        (exchange.script, exchange.transcript) for trial in trials for exchange in trial.exchanges
    ).percent
