"""What each setting of the glasses costs one model in points, and which is the cheapest that is shown to do."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Literal, get_args

from wearbench.pipeline.compare.candidates import by_model, group_alike, on_common_ground
from wearbench.pipeline.compare.gap import Gap, ScoredRun, as_one, compare_all
from wearbench.pipeline.compare.non_inferiority import non_inferiority
from wearbench.pipeline.config.media_setting import MediaSetting, as_typed, in_order
from wearbench.pipeline.runs.comparability import on_other_media
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.runs.wording import counted, figure, mode_of, unit_of
from wearbench.pipeline.scores.resources.bitrate import glasses_kbps
from wearbench.pipeline.scores.resources.profile import profile
from wearbench.pipeline.scores.rows import primary_clusters, primary_estimate
from wearbench.pipeline.stats.estimates import Interval
from wearbench.pipeline.stats.paired_test import ALPHA, effective_size, size_to_show

CLEAN = "clean"
MIN_SAVING = 0.05
"""Sizes differ by less than this with the replies' lengths and the choice of frames."""

Expense = Literal["bytes_per_turn", "usd_per_1000_turns", "pause_p50_ms", "compute_p50_ms"]
EXPENSES: tuple[Expense, ...] = get_args(Expense)

_MAY_DIFFER = ("degradation", "frames", "timing", "tuning", "model")


@dataclass(frozen=True, eq=False)
class OperatingPoint:
    """One setting's score and expenses. The score is over the scenarios that all the plotted settings scored."""

    name: str
    keys: dict[str, str]
    """How it differs from the clean run."""
    runs: Sequence[ScoredRun]
    pooled: ScoredRun
    value: float | None
    """None if it scored too little to stand beside the others."""
    ci95: Interval | None
    expenses: dict[Expense, float | None]
    gap: Gap | None = None
    p: float | None = None
    """Of its losing the margin or more, with Holm's correction."""

    @cached_property
    def glasses_kbps(self) -> float | None:
        rates = [glasses_kbps(one.run) for one in self.runs]
        return None if None in rates else fmean(rate or 0 for rate in rates)

    @property
    def sent(self) -> tuple[float | None, float | None]:
        """What the glasses send, and what the model is sent."""
        return self.glasses_kbps, self.expenses["bytes_per_turn"]

    @property
    def is_within_margin(self) -> bool:
        return self.p is not None and self.p < ALPHA

    @property
    def word_errors(self) -> float | None:
        """The word error rate of its runs. That of each is over its own lines, so pooled runs get their mean."""
        rates = [one.score.word_error_rate for one in self.runs if one.score.word_error_rate is not None]
        return fmean(rates) if rates else None

    @property
    def changes_sound(self) -> bool:
        return self.pooled.run.manifest.setting.degradation.changes_sound

    def to_json(self) -> dict[str, object]:
        return {
            **{name: getattr(self, name) for name in ("name", "keys", "value", "ci95", "glasses_kbps")},
            "runs": [str(one.run.folder) for one in self.runs],
            "unscored": self.pooled.score.unscored,
            "gap": self.gap and asdict(self.gap.estimate),
            "within_margin": self.is_within_margin if self.gap else None,
            "margin_p": self.p,
            "word_error_rate": self.word_errors,
            **{str(name): value for name, value in self.expenses.items()},
        }


@dataclass(frozen=True)
class TradeOff:
    """One model in one input mode, under each setting."""

    model: str
    mode: str
    margin: float
    clean: OperatingPoint
    settings: list[OperatingPoint]
    warnings: list[str]

    @property
    def points(self) -> list[OperatingPoint]:
        return [self.clean, *self.settings]

    @property
    def cheapest(self) -> OperatingPoint | None:
        """The setting that sends the least, of those that save something and are shown to be within the margin."""
        shown = [one for one in self.settings if one.is_within_margin and self._saves(one)]
        return min(shown, key=lambda one: [amount or 0 for amount in one.sent], default=None)

    def _saves(self, point: OperatingPoint) -> bool:
        """Whether it sends less than the clean run over one link, and no more over the other."""
        both = zip(point.sent, self.clean.sent, strict=True)
        shares = [ours / clean for ours, clean in both if ours is not None and clean]
        return bool(shares) and min(shares) <= 1 - MIN_SAVING and max(shares) < 1 + MIN_SAVING

    @property
    def size(self) -> float:
        """How many independent scenarios the clean run's are worth."""
        run = self.clean.pooled.run
        clusters = primary_clusters([(run.scenarios[name], 0) for name in pass_rates(run.trials)])
        return effective_size(clusters) if clusters else 0

    @property
    def size_needed(self) -> int:
        """How many it takes to show that a setting which changes no outcome is within the margin."""
        return size_to_show(self.margin / 100, len(self.settings))

    def curve(self, key: str) -> list[OperatingPoint]:
        """The settings that change this key alone."""
        return [one for one in self.settings if list(one.keys) == [key]]

    def front(self, expense: Expense) -> list[OperatingPoint]:
        """The Pareto front, from the cheapest up: the points that no other matches in one respect and beats in one."""
        known = {
            one: (spent, -round(one.value, 9))
            for one in self.points
            if one.value is not None and (spent := one.expenses[expense]) is not None
        }
        beaten = {
            one
            for one, ours in known.items()
            if any(theirs != ours and theirs[0] <= ours[0] and theirs[1] <= ours[1] for theirs in known.values())
        }
        return sorted((one for one in known if one not in beaten), key=known.__getitem__)

    def to_json(self) -> dict[str, object]:
        return {
            **{name: getattr(self, name) for name in ("model", "mode", "margin", "size", "size_needed", "warnings")},
            "cheapest": self.cheapest and self.cheapest.name,
            "settings": [one.to_json() for one in self.points],
            "fronts": {expense: [one.name for one in self.front(expense)] for expense in EXPENSES},
        }


def trade_offs(results: Sequence[ScoredRun], margin: float) -> list[TradeOff]:
    """One for each model and mode that ran clean and under another setting. The order of the runs changes nothing."""
    scored = {one.run.folder: one for one in results if one.run.manifest.mode.needs_media and one.run.scenarios}
    found = []
    for model, runs in by_model([one.run for one in scored.values()]).items():
        for alike in group_alike(runs, _is_alike_but_for_the_setting):
            by_setting: dict[MediaSetting, list[ScoredRun]] = {}
            for run in alike:
                by_setting.setdefault(run.manifest.setting, []).append(scored[run.folder])
            if len(by_setting) > 1 and (clean := _clean_setting(list(by_setting))):
                found.append(_trade_off(model, by_setting, clean, margin))
    return sorted(found, key=lambda one: (one.model, one.mode != "full media", one.mode))


def without_a_clean_run(results: Sequence[ScoredRun], found: Sequence[TradeOff]) -> list[ScoredRun]:
    """The degraded runs that are in no trade-off."""
    placed = {one.run.folder for trade_off in found for point in trade_off.points for one in point.runs}
    return [one for one in results if one.run.manifest.setting.degradation and one.run.folder not in placed]


def _is_alike_but_for_the_setting(one: Run, other: Run) -> bool:
    are_paired = bool(one.scenarios.keys() & other.scenarios.keys())
    return are_paired and all(name.startswith(_MAY_DIFFER) for name in one.manifest.differences(other.manifest))


def _clean_setting(settings: Sequence[MediaSetting]) -> MediaSetting | None:
    """The one that is not degraded. Of several, that with the frame policy that most of the others have."""
    uses = Counter(one.frames for one in settings)
    clean = [one for one in settings if not one.degradation]
    return min(clean, key=lambda one: (-uses[one.frames], str(one)), default=None)


def _trade_off(
    model: str, runs: Mapping[MediaSetting, Sequence[ScoredRun]], clean: MediaSetting, margin: float
) -> TradeOff:
    order = sorted(runs, key=lambda one: in_order(one.against(clean)))
    names = _names({one: runs[one] for one in order}, clean)
    pooled = {one: as_one(names[one], runs[one]) for one in order}
    common = on_common_ground({one: result.run for one, result in pooled.items()})
    scores = {one: primary_estimate(run.scenarios, pass_rates(run.trials)) for one, run in common.items()}
    reference, *others = (
        OperatingPoint(
            names[one],
            one.against(clean),
            runs[one],
            pooled[one],
            value=scores[one][0] if one in scores else None,
            ci95=scores[one][1] if one in scores else None,
            expenses=_expenses(pooled[one], runs[one]),
        )
        for one in order
    )
    gaps = dict(zip(others, compare_all(reference.pooled, [one.pooled for one in others]), strict=True))
    fair = [one for one in others if not on_other_media(reference.pooled.run.trials, one.pooled.run.trials)]
    p_values = non_inferiority(reference.pooled.run, [(one.pooled.run, gaps[one]) for one in fair], margin)
    tested = dict(zip(fair, p_values, strict=True))
    settings = [replace(one, gap=gaps[one], p=tested.get(one)) for one in others]
    result = TradeOff(model, mode_of(reference.pooled.run), margin, reference, settings, [])
    return replace(result, warnings=list(_warnings(result, list(common.values()))))


def _names(runs: Mapping[MediaSetting, Sequence[ScoredRun]], clean: MediaSetting) -> dict[MediaSetting, str]:
    """The name that a sweep gave each setting, if no other has it too, and otherwise its keys."""
    given = {setting: results[0].run.setting_name for setting, results in runs.items()}
    uses = Counter([CLEAN, *given.values()])
    return {
        setting: CLEAN if setting == clean else name if name and uses[name] == 1 else as_typed(setting.against(clean))
        for setting, name in given.items()
    }


def _expenses(pooled: ScoredRun, results: Sequence[ScoredRun]) -> dict[Expense, float | None]:
    def p50_ms(timing: str) -> float | None:
        timed = tuple(trial for one in results if one.run.manifest.timing == timing for trial in one.run.trials)
        return profile(replace(pooled.run, trials=timed)).p50_ms

    cost = pooled.score.cost
    return {
        "bytes_per_turn": cost.bytes_per_turn,
        "usd_per_1000_turns": cost.usd_per_1000_turns,
        "pause_p50_ms": p50_ms("realtime"),
        "compute_p50_ms": p50_ms("unpaced"),
    }


def _warnings(found: TradeOff, plotted: Sequence[Run]) -> Iterator[str]:
    counts = {one: len(pass_rates(one.pooled.run.trials)) for one in found.points}
    most = counted(max(counts.values()), unit_of(found.clean.pooled.run))
    for one in found.points:
        if one.value is None and plotted:
            yield f"{one.name} is not plotted, as it has a score in {counts[one]} of {most}."
        if one.gap and one.p is None:
            yield f"{one.name} is not tested against the margin, as it did not get the clean run's recordings."
    shared = len(pass_rates(plotted[0].trials)) if plotted else 0
    if any(counts[one] > shared for one in found.points if one.value is not None):
        yield f"The settings' scores are over the {shared} of {most} that all the plotted ones scored."
    if any(one.pooled.score.unscored for one in found.points):
        yield "Against the margin, an unscored trial counts as a pass in the clean run, and as a miss in any other."
    if (value := found.clean.value) is not None and value <= found.margin:
        yield f"The clean run scores only {figure(value, '%')}, so no setting has more than the margin to lose."
