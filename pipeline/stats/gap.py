"""The paired gap between two runs. All figures but `p` are percentage points."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from operator import attrgetter
from typing import Literal, TypeVar

from wearbench.errors import InputError
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.estimates import (
    MAIN_CLASSES,
    Cluster,
    Interval,
    detectable_gap,
    difference_interval,
    even_clusters,
    holm,
    mean,
    percent,
    primary_clusters,
    sign_flip_p,
)
from wearbench.pipeline.stats.score import pass_rates
from wearbench.scenarios.schema import Scenario
from wearbench.scenarios.voice import TASKS

ALPHA = 0.05
# What a comparison is for. Any other difference between two runs is a confound.
_INPUT_SETTINGS = ("speech", "scene", "channels")
_CAPTURE_SETTINGS = ("capture", "whisper_revision")

Verdict = Literal["higher", "lower", "inconclusive"]


@dataclass(frozen=True)
class Estimate:
    value: float | None = None
    ci95: Interval | None = None
    p: float | None = None
    verdict: Verdict = "inconclusive"


_AnyEstimate = TypeVar("_AnyEstimate", bound=Estimate)


@dataclass(frozen=True, kw_only=True)
class Gap(Estimate):
    """The later run's primary score minus the first's, over the scenarios that both scored."""

    first: str
    later: str
    pairs: int
    p_unadjusted: float | None
    detectable: float | None
    """The smallest gap that this many pairs would show four times in five."""
    by_class: dict[str, float | None]
    lost: dict[str, int]
    """How many scenarios of either run have no score in the `first`, and in the `later`."""
    worst_case: Interval | None
    """The least and the most that the gap could be, whatever the lost scenarios would have scored."""
    warnings: list[str]

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def compare(first: Run, later: Run, condition: str | None = None) -> Gap:
    """Pair the runs by scenario. Raises InputError if they share none, or mean different things by one."""
    first, later = first.under(condition), later.under(condition)
    scenarios = _all_scenarios(first, later)
    before, after = pass_rates(first), pass_rates(later)
    pairs = [
        (scenario, after[name] - before[name])
        for name, scenario in scenarios.items()
        if name in before and name in after
    ]
    planned = {trial.slot.scenario_id for run in (first, later) for trial in run.trials}
    clusters_of = primary_clusters
    warnings = _confounds(first, later)
    if pairs and all(scenario.kind == "translation" for scenario, _ in pairs):
        clusters_of = even_clusters
        scenarios = {name: scenario for name, scenario in scenarios.items() if scenario.kind == "translation"}
        warnings.append("Only translations are paired, so this is the gap in their score, and not in the primary one.")
    if not (clusters := clusters_of(pairs)):
        needed = "a scenario" if first.is_voice else "a `current` and a `prior` scenario"
        warnings.append(f"The gap is undefined until both runs score {needed} in common.")
    return Gap(
        **asdict(estimate := estimate_gap(clusters)),
        p_unadjusted=estimate.p,
        detectable=detectable_gap([scenario for scenario, _ in pairs]),
        first=str(first.folder),
        later=str(later.folder),
        pairs=len(pairs),
        by_class={
            name: percent(gap for scenario, gap in pairs if name in (scenario.kind, scenario.passing_label))
            for name in (TASKS if first.is_voice else MAIN_CLASSES)
        },
        lost={"first": len(planned - before.keys()), "later": len(planned - after.keys())},
        worst_case=_worst_case(scenarios, before, after, clusters_of),
        warnings=warnings,
    )


def estimate_gap(differences: Sequence[Cluster]) -> Estimate:
    """The sign-flip test alone gives the verdict. Where it cannot rule out zero, the interval reaches zero."""
    if not differences:
        return Estimate()
    value, (low, high) = mean(differences), difference_interval(differences)
    sure = Estimate(100 * value, (100 * low, 100 * high), verdict="higher" if value > 0 else "lower")
    return _at(sure, sign_flip_p(differences))


def compare_all(first: Run, later: Sequence[Run], condition: str | None = None) -> list[Gap]:
    """Each later run against the first, with Holm's correction for asking several times."""
    gaps = [compare(first, run, condition) for run in later]
    adjusted = iter(holm([gap.p for gap in gaps if gap.p is not None]))
    return [gap if gap.p is None else _at(gap, next(adjusted)) for gap in gaps]


def _at(estimate: _AnyEstimate, p: float) -> _AnyEstimate:
    if p < ALPHA or estimate.ci95 is None:
        return replace(estimate, p=p)
    return replace(estimate, p=p, verdict="inconclusive", ci95=(min(estimate.ci95[0], 0), max(estimate.ci95[1], 0)))


def _all_scenarios(first: Run, later: Run) -> dict[str, Scenario]:
    shared = first.scenarios.keys() & later.scenarios.keys()
    if not shared:
        raise InputError(f"{first.folder} and {later.folder}: share no scenario. Run both on the same set.")
    if first.is_voice != later.is_voice:
        raise InputError(f"{first.folder} and {later.folder}: ran different tasks. Run both on the same set.")
    # A transcript file holds only part of each scenario.
    identity = attrgetter("target", "turn_2.say") if first.is_imported or later.is_imported else attrgetter("digest")
    if changed := sorted(name for name in shared if identity(first.scenarios[name]) != identity(later.scenarios[name])):
        raise InputError(
            f"{first.folder} and {later.folder}: ran different versions of {', '.join(changed[:10])}. "
            "Run both on the same scenario file, with the same --search-results. "
            "If a session corrected it, give the text run --corrections RECORDING."
        )
    return {**later.scenarios, **first.scenarios}


def _worst_case(
    scenarios: Mapping[str, Scenario],
    before: Mapping[str, float],
    after: Mapping[str, float],
    clusters_of: Callable[[Sequence[tuple[Scenario, float]]], list[Cluster]],
) -> Interval | None:
    low, high = (
        clusters_of(
            [(scenario, after.get(name, luck) - before.get(name, 1 - luck)) for name, scenario in scenarios.items()]
        )
        for luck in (0, 1)
    )
    return (100 * mean(low), 100 * mean(high)) if low else None


def _confounds(first: Run, later: Run) -> list[str]:
    """Comparing two models, two input modes or two capture settings is fine. Two at once is not."""
    if first.is_imported or later.is_imported:
        return ["A transcript file does not record its model, prompt, input or judge. Check that only one differs."]
    differences = first.manifest.differences(later.manifest)
    differences = {name: both for name, both in differences.items() if not name.startswith(("timing", "tuning"))}
    if not (first.manifest.capture and later.manifest.capture):
        differences = {name: both for name, both in differences.items() if not name.startswith(_CAPTURE_SETTINGS)}
    elif _surroundings(first) != _surroundings(later):
        differences["surroundings"] = (_surroundings(first), _surroundings(later))
    groups = {
        "input" if name in _INPUT_SETTINGS else "capture" if name.startswith(_CAPTURE_SETTINGS) else name.split(".")[0]
        for name in differences
    }
    if len(groups) <= 1 and "judge" not in groups:
        return []
    listed = "; ".join(f"{name} ({was} against {now})" for name, (was, now) in differences.items())
    return [f"The gap may have more than one cause, as the runs differ in: {listed}."]


def _surroundings(run: Run) -> str:
    media = (trial.slot.media for trial in run.trials if trial.slot.media)
    return " and ".join(sorted({str(one.surroundings or "recorded") for one in media}))
