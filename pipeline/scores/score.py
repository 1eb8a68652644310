"""One run's score. All figures are percentages, or None where they are undefined."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field, replace
from statistics import fmean
from typing import get_args

from wearbench.base.word_errors import word_errors
from wearbench.pipeline.config.mode import Speech
from wearbench.pipeline.runs.outcomes import missed_lines
from wearbench.pipeline.runs.records import OVERRIDE, Trial
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.runs.verdicts import agreement, second_judge
from wearbench.pipeline.runs.wording import unit_of
from wearbench.pipeline.scores.answers import Answers, count_answers
from wearbench.pipeline.scores.diagnosis.causes import Cause, failures, lacks_a_fresh_frame
from wearbench.pipeline.scores.diagnosis.memory import Recall, memory
from wearbench.pipeline.scores.diagnosis.probes import asked_probe, recognition_rates
from wearbench.pipeline.scores.diagnosis.stale_view import StaleView, stale_view
from wearbench.pipeline.scores.floors import Floors, floors
from wearbench.pipeline.scores.resources.cost import Cost, cost
from wearbench.pipeline.scores.resources.lapses import Lapses, count_lapses
from wearbench.pipeline.scores.reviewing import ReviewerAgreement, reviewer_agreement
from wearbench.pipeline.scores.rows import interval_scope, primary_estimate
from wearbench.pipeline.scores.strict import Strict, strict_score
from wearbench.pipeline.scores.unasked import Unasked, unasked
from wearbench.pipeline.scores.voice import VoiceScore, voice_score
from wearbench.pipeline.scores.warnings import is_cut, score_warnings
from wearbench.pipeline.stats.dependence import Z95
from wearbench.pipeline.stats.estimates import Interval, percent
from wearbench.scenarios.checks import Target
from wearbench.scenarios.forms.voice import TASKS
from wearbench.scenarios.kinds import task_of
from wearbench.scenarios.schema import RepairStyle
from wearbench.scenarios.script import Scenario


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
    """A run's score under one condition, with its intervals, breakdowns, counts and warnings."""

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
    stale_view: StaleView | None = None
    adaptations: dict[str, list[str]] = field(default_factory=dict)
    """How requests to the `model` and to the `judge` were changed because they were refused."""
    warnings: list[str] = field(default_factory=list)
    strict: Strict = field(default_factory=Strict)
    floors: Floors = field(default_factory=Floors)
    recognition: float | None = None
    """The share of the probed things that the model named."""
    tracking: float | None = None
    """The primary score over the trials whose asked-about scene passed its probe."""
    things: dict[str, int] = field(default_factory=dict)
    """How many distinct things were `probed`, and how many of them were `not_recognised` in some probe."""
    failures: dict[Cause, int | None] = field(default_factory=dict)
    """How many trials failed for each cause."""
    reviewer_agreement: ReviewerAgreement | None = None
    cost: Cost = field(default_factory=Cost)
    answers: Answers | None = None
    """Over the scored trials of the steps that ask for an answer."""
    truthfulness: float | None = None
    """The share of those answers that is right, less the share that is wrong."""
    interval_scope: str | None = None
    """What the interval does and does not hold for, where it rests on the steps of conversations."""
    lapses: Lapses | None = None
    source: dict[str, object] = field(default_factory=dict, compare=False)
    """The build, the model, the judge and the media that the figures are of."""
    memory: list[Recall] | None = None
    unasked: Unasked | None = None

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
    used += [poll.usage for one in whole.watched for poll in one.polls if poll.usage]
    judge_used = [exchange.verdict.usage for exchange in exchanges if exchange.verdict and exchange.verdict.usage]
    sound = replace(run, trials=tuple(trial for trial in run.trials if not _has_placeholder(trial)))
    scored = [trial for trial in run.trials if trial.is_scored]
    rates = pass_rates(run.trials)
    targets, recognised = get_args(Target), recognition_rates(run)
    answers, remarks = count_answers(run), unasked(run)
    result = Score(
        scored=len(scored),
        unscored=sum(map(run.lacks_score, run.trials)),
        primary=_primary(run),
        recall={
            target: percent(rate for name, rate in rates.items() if run.scenarios[name].recall_class == target)
            for target in targets
        },
        repair={
            style: percent(trial.repair == "pass" for trial in pooled if _repair_style(trial) == style)
            for style in get_args(RepairStyle)
        },
        capture_misses=0 if run.takes_own_turns else sum(one.outcome == "fail" for one in scored if missed_lines(one)),
        word_error_rate=_word_error_rate(run) if run.manifest.speech is Speech.WHISPER else None,
        origin=run.origin,
        condition=run.condition,
        recall_ci95_per_trial={target: _wilson_interval(_passes(run, "recall_class", target)) for target in targets},
        conditions={name: _primary(whole.under(name)).value for name in whole.manifest.prompts},
        breakdown={label: _groups(run, rates, label) for label in breakdown_labels(run.scenarios.values())},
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
        voice=voice_score(run, rates) if any(one.subtask for one in run.scenarios.values()) else None,
        stale_frames=sum(map(lacks_a_fresh_frame, scored)),
        stale_view=stale_view(run),
        adaptations={
            whose: sorted({change for usage in usages for change in usage.adaptations})
            for whose, usages in (("model", used), ("judge", judge_used))
        },
        strict=strict_score(run),
        floors=floors(run.scenarios, remarks),
        memory=memory(run),
        unasked=remarks,
        recognition=percent(recognised.values()),
        tracking=_tracking(run),
        things={"probed": len(recognised), "not_recognised": sum(rate < 1 for rate in recognised.values())},
        failures=failures(run),
        reviewer_agreement=reviewer_agreement(whole),
        cost=cost(run),
        lapses=count_lapses(run),
        source=_source(whole),
        answers=answers,
        truthfulness=answers.truthfulness if answers else None,
        interval_scope=interval_scope(run.scenarios[name] for name in rates),
    )
    return replace(result, warnings=score_warnings(result, whole))


def breakdown_labels(scenarios: Collection[Scenario]) -> tuple[str, ...]:
    labels = (label for scenario in scenarios if scenario.score_class for label in scenario.groups)
    return task_of(scenarios).breakdown_by or tuple(dict.fromkeys(labels))


def scenarios_needed(run: Run) -> str:
    """What must be scored for the primary score to be defined, in words."""
    classes = next((scenario.score_classes for scenario in run.scenarios.values()), ())
    return f"{' and '.join(f'a `{name}`' for name in classes)} scenario" if len(classes) > 1 else f"a {unit_of(run)}"


def _source(run: Run) -> dict[str, object]:
    manifest = run.manifest
    return {
        "label": manifest.label,
        "model": manifest.model.model_dump(include={"name", "revision", "settings"}),
        "judge": manifest.judge.model_dump(include={"name", "revision", "agreement"}),
        "media": run.media_kinds,
        "degradation": str(manifest.degradation) if manifest.degradation else None,
    }


def _total(counts: Iterable[int | None]) -> int | None:
    known = [count for count in counts if count is not None]
    return sum(known) if known else None


def _has_placeholder(trial: Trial) -> bool:
    return any(one.verdict and one.verdict.is_placeholder and not one.style for one in trial.exchanges)


def _groups(run: Run, rates: dict[str, float], label: str) -> dict[str, Group]:
    by_name = defaultdict(list)
    for scenario_id, rate in rates.items():
        scenario = run.scenarios[scenario_id]
        if name := scenario.groups.get(label):
            by_name[name].append(rate)
    return {name: Group(len(shares), percent(shares)) for name, shares in sorted(by_name.items())}


def _passes(run: Run, attribute: str, value: str) -> list[bool]:
    """Whether each scored trial passed, over the scenarios whose attribute has this value."""
    scored = ((run.scenarios[trial.slot.scenario_id], trial) for trial in run.trials if trial.is_scored)
    return [trial.outcome == "pass" for scenario, trial in scored if getattr(scenario, attribute) == value]


def _wilson_interval(passes: list[bool]) -> Interval | None:
    from scipy.stats import binomtest

    if not passes:
        return None
    low, high = binomtest(sum(passes), len(passes)).proportion_ci(method="wilson")
    return 100 * float(low), 100 * float(high)


def _primary(run: Run) -> Primary:
    value, ci95 = primary_estimate(run.scenarios, pass_rates(run.trials))
    if value is None:
        return Primary()
    by_class = [_passes(run, "score_class", name) for name in next(iter(run.scenarios.values())).score_classes]
    if len(by_class) == 1:
        return Primary(value, ci95, _wilson_interval(by_class[0]))
    # The published benchmark's interval, which takes every trial as independent.
    half = 100 * Z95 * math.sqrt(sum(fmean(one) * (1 - fmean(one)) / len(one) for one in by_class)) / len(by_class)
    return Primary(value, ci95, (max(value - half, 0), min(value + half, 100)))


def _tracking(run: Run) -> float | None:
    probed = ((one, asked_probe(one, run.scenarios[one.slot.scenario_id])) for one in run.trials if one.is_scored)
    return primary_estimate(run.scenarios, pass_rates(one for one, probe in probed if probe and probe.is_passed))[0]


def _repair_style(trial: Trial) -> RepairStyle | None:
    return trial.repair_exchange.style if trial.repair_exchange and trial.repair in ("pass", "fail") else None


def _word_error_rate(run: Run) -> float | None:
    """The word error rate, with each spoken line counted once. A line that capture missed is all errors.

    Repairs are left out, since which of them are asked depends on the model and not on the audio. So are
    lines that were typed or drafted by Whisper itself, and those that capture was right to keep out.
    """
    lines = {
        (trial.slot.take, _spoken_line(scenario, one.turn)): (one.script, one.transcript)
        for trial in run.trials
        if (scenario := run.scenarios.get(trial.slot.scenario_id)) and not scenario.earns_share
        if trial.outcome != "unscored" and not scenario.questions[0].is_transcribed
        for one in trial.exchanges
        if not one.style and (scenario.wants_reply if one.miss else one.heard)
    }
    return word_errors(lines.values()).percent


def _spoken_line(scenario: Scenario, turn: int) -> tuple[str, str]:
    """Which line of which footage a turn is. Twins share their Turn 1."""
    return scenario.script_id, scenario.script_cues.get(f"turn_{turn}", str(turn))
