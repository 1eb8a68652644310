"""The paired gap between two runs. All figures but `p` are percentage points."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Literal

from wearbench.pipeline.compare.candidates import plainest, pooled
from wearbench.pipeline.compare.changes import Changes, changes_between
from wearbench.pipeline.config.mode import Scene, headline_modes
from wearbench.pipeline.runs.comparability import (
    after_other_steps,
    candidate_differences,
    joined_scenarios,
    on_other_legs,
)
from wearbench.pipeline.runs.relabelling import on_common_steps
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.runs.wording import counted, figure, run_names, signed, signed_interval, some_of, unit_of
from wearbench.pipeline.scores.bounds import checked_trials, gap_bounds
from wearbench.pipeline.scores.diagnosis.causes import CAUSES, Cause, causes_by_scenario
from wearbench.pipeline.scores.rows import even_clusters, primary_clusters, primary_weights
from wearbench.pipeline.scores.score import Score, scenarios_needed, score
from wearbench.pipeline.scores.strict import strict_rates, without_recitals
from wearbench.pipeline.scores.warnings import confounds
from wearbench.pipeline.stats.estimates import Cluster, Interval, mean, percent
from wearbench.pipeline.stats.paired_test import detectable_in, gap_interval, holm, p_value
from wearbench.scenarios.kinds import task_of

GapVerdict = Literal["higher", "lower", "inconclusive"]


@dataclass(frozen=True)
class Estimate:
    value: float | None = None
    ci95: Interval | None = None
    p: float | None = None
    verdict: GapVerdict = "inconclusive"


@dataclass(frozen=True, kw_only=True)
class Gap(Estimate):
    """The later run's primary score minus the first's, over the scenarios that both scored."""

    first: str
    later: str
    pairs: int
    p_unadjusted: float | None
    detectable: float | None
    """The smallest gap on which these pairs would reach a verdict four times in five."""
    by_class: dict[str, float | None]
    lost: dict[str, int]
    """How many scenarios of either run have no score in the `first`, and in the `later`."""
    worst_case: Interval | None
    """The least and the most that the gap could be, however the unscored trials would have gone."""
    warnings: list[str]
    """Those about the comparison, and then those about either run's score."""
    paired: dict[str, float | None] = field(default_factory=dict)
    """The scores of the `first` and the `later` run over the pairs. The gap is their difference."""
    lost_trials: dict[str, int] = field(default_factory=dict)
    comparisons: int = 1
    """How many gaps `p` was corrected among."""
    strict: Estimate = field(default_factory=Estimate)
    """The gap in the strict score, by the same procedure and correction."""
    by_cause: dict[Cause, float] = field(default_factory=dict)
    """The gap in parts. Each scenario's difference goes to the cause of the failures on its worse side."""
    rests_on: int = 0
    """The pairs that count in the score. Others, such as `clarify` scenarios, only stand beside it."""
    differing: list[str] = field(default_factory=list)
    """The pairs whose two scores are not the same."""
    runs: list[str] = field(default_factory=list)
    """The folders of both sides, with any that were pooled."""
    changes: Changes = field(default_factory=Changes, repr=False, compare=False)
    """What became of each step or scenario."""

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.value, self.ci95, self.p, self.verdict)

    def to_json(self) -> dict[str, object]:
        return asdict(replace(self, changes=Changes())) | {"changes": self.changes.to_json()}


@dataclass(frozen=True, eq=False)
class ScoredRun:
    """A run under one condition, with its score and what it is called among the others."""

    name: str
    run: Run
    score: Score
    whole: Run
    """The run under all its conditions."""
    pooled_from: Sequence[Path] = field(default=(), kw_only=True)

    @property
    def warnings(self) -> list[str]:
        return [f"{self.name}: {warning}" for warning in self.score.warnings]


def score_all(runs: Sequence[Run], condition: str | None = None) -> list[ScoredRun]:
    """The runs, ready to be compared. Those that had no script are paired by the times of their lines."""
    named = zip(run_names(runs), on_common_steps(runs), strict=True)
    return [ScoredRun(name, run.under(condition), score(run, condition), run) for name, run in named]


def as_one(name: str, results: Sequence[ScoredRun]) -> ScoredRun:
    """Several runs of one model in one way, such as those on several recordings, as one."""
    if len(results) == 1:
        return results[0]
    run = pooled([one.run for one in results])
    return ScoredRun(name, run, score(run), run, pooled_from=[one.run.folder for one in results])


def compare(first: Run, later: Run, condition: str | None = None) -> Gap:
    """Pair the runs by scenario. Raises InputError if they share none, or mean different things by one."""
    one, other = score_all([first, later], condition)
    return compare_all(one, [other])[0]


def compare_all(first: ScoredRun, later: Sequence[ScoredRun]) -> list[Gap]:
    """The gap of each later run from the first, with Holm's correction for asking several times.

    A model's text proxy against its own media is the headline. It is corrected only among other headlines, so that
    the diagnostics beside it do not weaken it.
    """
    return compare_pairs([(first, one) for one in later])


def compare_pairs(pairs: Sequence[tuple[ScoredRun, ScoredRun]]) -> list[Gap]:
    """The gap within each pair, with Holm's correction among the headlines and among the rest."""
    pairings = [_Pairing(*pair) for pair in pairs]
    standing = {run.folder for run in plainest([one.run for pair in pairs for one in pair])}
    headlines = {one for one in pairings if one.is_headline(standing)}
    primary = _corrected({one: one.p for one in pairings}, headlines)
    strict = _corrected({one: one.strict_p for one in pairings}, headlines)
    return [one.gap(*primary[one], strict_p=strict[one][0]) for one in pairings]


def _corrected(
    p_values: Mapping["_Pairing", float | None], headlines: Set["_Pairing"]
) -> dict["_Pairing", tuple[float | None, int]]:
    """Each p-value after the correction, with the size of its family. A gap that is undefined joins none."""
    corrected: dict[_Pairing, tuple[float | None, int]] = dict.fromkeys(p_values, (None, 1))
    for is_headline in (True, False):
        family = {one: p for one, p in p_values.items() if p is not None and (one in headlines) == is_headline}
        corrected |= {one: (p, len(family)) for one, p in zip(family, holm([*family.values()]), strict=True)}
    return corrected


def estimate_gap(differences: Sequence[Cluster], p: float | None = None) -> Estimate:
    """The gap with its interval, and the verdict that the interval gives. `p` is any corrected p-value."""
    if not differences:
        return Estimate()
    p = p_value(differences) if p is None else p
    low, high = gap_interval(differences, p)
    verdict: GapVerdict = "higher" if low > 0 else "lower" if high < 0 else "inconclusive"
    return Estimate(100 * mean(differences), (100 * low, 100 * high), p, verdict)


def _is_within(value: float, bounds: Interval) -> bool:
    return bounds[0] - 1e-9 <= value <= bounds[1] + 1e-9


def _passes(runs: Sequence[Run]) -> int:
    return sum(trial.outcome == "pass" for run in runs for trial in run.trials)


class _Pairing:
    """Two runs, lined up by scenario."""

    def __init__(self, first: ScoredRun, later: ScoredRun) -> None:
        self._sides = {"first": first, "later": later}
        self._unlike = on_other_legs(first.run, later.run)
        self._runs = first.run.without(self._unlike), later.run.without(self._unlike)
        self._recitals = 0
        modes = first.run.manifest.mode, later.run.manifest.mode
        if modes[0] != modes[1] and Scene.TEXT in (mode.scene for mode in modes):
            as_scored, self._runs = self._runs, (without_recitals(self._runs[0]), without_recitals(self._runs[1]))
            self._recitals = _passes(as_scored) - _passes(self._runs)
        self._scenarios = joined_scenarios(*self._runs)
        self._rates = {side: pass_rates(run.trials) for side, run in zip(self._sides, self._runs, strict=True)}
        self._gaps = self._subtracted(*self._rates.values())
        self._is_of_shares = {self._scenarios[name].earns_share for name in self._gaps} == {True}
        self._differences = self._clusters(self._gaps)
        self.p = p_value(self._differences) if self._differences else None
        strict_gaps = self._subtracted(*map(strict_rates, self._runs))
        self._strict_differences = self._clusters(strict_gaps) if strict_gaps else []
        self.strict_p = p_value(self._strict_differences) if self._strict_differences else None

    def is_headline(self, standing: Set[Path]) -> bool:
        modes = {run.manifest.mode for run in self._runs if run.folder in standing and not run.manifest.control}
        return modes == set(headline_modes(self._runs[0].has_scenes)) and not candidate_differences(*self._runs)

    def gap(self, p: float | None, comparisons: int, strict_p: float | None) -> Gap:
        first, later = self._runs
        planned = {trial.slot.scenario_id for run in self._runs for trial in checked_trials(run)}
        gap = Gap(
            **asdict(estimate_gap(self._differences, p)),
            p_unadjusted=self.p,
            comparisons=comparisons,
            detectable=detectable_in(self._differences, comparisons),
            first=str(first.folder),
            later=str(later.folder),
            runs=[str(folder) for one in self._sides.values() for folder in one.pooled_from or [one.run.folder]],
            differing=[name for name, gap in self._gaps.items() if round(gap, 9)],
            pairs=len(self._gaps),
            rests_on=sum(self._is_of_shares or bool(self._scenarios[name].score_class) for name in self._gaps),
            paired={
                side: 100 * mean(self._clusters(rates)) if self._differences else None
                for side, rates in self._rates.items()
            },
            by_class={name: self._of_class(name) for name in task_of(self._scenarios.values()).gap_by},
            lost={side: len(planned - rates.keys()) for side, rates in self._rates.items()},
            lost_trials={side: one.score.unscored for side, one in self._sides.items()},
            worst_case=gap_bounds(first, later, self._scenarios, self._is_of_shares),
            warnings=[],
            changes=changes_between(first, later),
            strict=estimate_gap(self._strict_differences, strict_p),
            by_cause=self._by_cause() if self._differences and not self._is_of_shares else {},
        )
        gap.warnings.extend(self._warnings(gap))
        return gap

    def _subtracted(self, before: Mapping[str, float], after: Mapping[str, float]) -> dict[str, float]:
        return {name: after[name] - before[name] for name in self._scenarios if name in before and name in after}

    def _by_cause(self) -> dict[Cause, float]:
        before, after = map(causes_by_scenario, self._runs)
        parts = dict.fromkeys(CAUSES, 0.0)
        for name, weight in primary_weights(self._scenarios[name] for name in self._gaps).items():
            causes = (after if self._gaps[name] < 0 else before)[name]
            for cause, count in causes.items():
                parts[cause] += 100 * weight * self._gaps[name] * count / causes.total()
        return parts

    def _clusters(self, values: dict[str, float]) -> list[Cluster]:
        paired = [(self._scenarios[name], values[name]) for name in self._gaps]
        return even_clusters(paired) if self._is_of_shares else primary_clusters(paired)

    def _of_class(self, label: str) -> float | None:
        classes = {name: (self._scenarios[name].subtask, self._scenarios[name].recall_class) for name in self._gaps}
        return percent(gap for name, gap in self._gaps.items() if label in classes[name])

    def _warnings(self, gap: Gap) -> Iterator[str]:
        first, later = self._sides.values()
        unit = unit_of(first.run)
        yield from confounds(first.run, later.run, f"{first.name} and {later.name}")
        if self._unlike:
            yield (
                f"A stop was left out of {first.name} or {later.name}, so the two ask different things in "
                f"{some_of(self._unlike)}, which are not paired. To pair them, run the text again with "
                "--corrections RECORDING."
            )
        if self._is_of_shares:
            yield "Only translations are paired, so this is the gap in their score, and not in the primary one."
        if shifted := after_other_steps(first.run, later.run):
            yield (
                f"A step was added or taken out between {first.name} and {later.name}, so the model had another "
                f"history at {some_of(shifted)}."
            )
        if gap.value is None and (first.run.has_checks or later.run.has_checks):
            needed = scenarios_needed(first.run)
            yield f"The gap is undefined until {first.name} and {later.name} both score {needed} in common."
        noun, lost = (unit, gap.lost) if any(gap.lost.values()) else ("trial", gap.lost_trials)
        if any(lost.values()):
            reach = f" With them, the gap could be anywhere from {signed_interval(gap.worst_case)}."
            if gap.value is not None and gap.worst_case and not _is_within(gap.value, gap.worst_case):
                reach += f" That leaves out {signed(gap.value)}, which therefore holds for the paired {unit}s only."
            yield (
                f"Left out for want of a score: {counted(lost['first'], noun)} in {first.name} and {lost['later']} in "
                f"{later.name}.{reach if gap.worst_case else ''}"
            )
        if self._recitals:
            yield (
                f"In {counted(self._recitals, 'trial')} of {first.name} and {later.name}, the reply only recited the "
                "description. That passes for the right scene, and counts as a miss in the gap between input modes."
            )
        if gap.value is not None and (self._recitals or any(gap.lost.values())):
            yield (
                f"Over the {counted(gap.rests_on, unit)} that both scored, {first.name} scores "
                f"{figure(gap.paired['first'], '%')} and {later.name} {figure(gap.paired['later'], '%')}."
            )
        yield from (*first.warnings, *later.warnings)
