"""The paired gap between two runs. All figures but `p` are percentage points."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from wearbench.errors import InputError
from wearbench.pipeline.runs.store import Run
from wearbench.pipeline.stats.estimates import (
    MAIN_CLASSES,
    Cluster,
    Interval,
    balanced_clusters,
    difference_interval,
    mean,
    sign_flip_p,
)
from wearbench.pipeline.stats.score import pass_rates, percent
from wearbench.scenarios.schema import Scenario

ALPHA = 0.05
# What a comparison is for. Any other difference between two runs is a confound.
_INPUT_SETTINGS = ("speech", "scene")
_CAPTURE_SETTINGS = ("capture", "whisper_revision")

Verdict = Literal["higher", "lower", "inconclusive"]


@dataclass(frozen=True)
class Estimate:
    value: float | None = None
    ci95: Interval | None = None
    p: float | None = None
    verdict: Verdict = "inconclusive"


@dataclass(frozen=True, kw_only=True)
class Gap(Estimate):
    """The later run's balanced accuracy minus the first's, over the scenarios that both scored."""

    first: str
    later: str
    pairs: int
    by_class: dict[str, float | None]
    lost: dict[str, int]
    """How many scenarios of either run have no score in the `first`, and in the `later`."""
    worst_case: Interval | None
    """The least and the most that the gap could be, whatever the lost scenarios would have scored."""
    warnings: list[str]

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def compare(first: Run, later: Run) -> Gap:
    """Pair the runs by scenario. Raises InputError if they share none, or mean different things by one."""
    scenarios = _all_scenarios(first, later)
    before, after = pass_rates(first), pass_rates(later)
    pairs = [
        (scenario, after[name] - before[name])
        for name, scenario in scenarios.items()
        if name in before and name in after
    ]
    planned = {trial.slot.scenario_id for run in (first, later) for trial in run.trials}
    clusters = balanced_clusters(pairs)
    warnings = _confounds(first, later)
    if not clusters:
        warnings.append("The gap is undefined until both runs score a `current` and a `prior` scenario in common.")
    return Gap(
        **asdict(estimate_gap(clusters)),
        first=str(first.folder),
        later=str(later.folder),
        pairs=len(pairs),
        by_class={name: percent(gap for scenario, gap in pairs if scenario.target == name) for name in MAIN_CLASSES},
        lost={"first": len(planned - before.keys()), "later": len(planned - after.keys())},
        worst_case=_worst_case(scenarios, before, after),
        warnings=warnings,
    )


def estimate_gap(differences: Sequence[Cluster]) -> Estimate:
    """The sign-flip test alone gives the verdict. Where it cannot rule out zero, the interval reaches zero."""
    if not differences:
        return Estimate()
    value, p = mean(differences), sign_flip_p(differences)
    low, high = difference_interval(differences)
    if p >= ALPHA:
        return Estimate(100 * value, (100 * min(low, 0), 100 * max(high, 0)), p)
    return Estimate(100 * value, (100 * low, 100 * high), p, "higher" if value > 0 else "lower")


def _all_scenarios(first: Run, later: Run) -> dict[str, Scenario]:
    shared = first.scenarios.keys() & later.scenarios.keys()
    if not shared:
        raise InputError(f"{first.folder} and {later.folder}: share no scenario. Run both on the same set.")
    if changed := sorted(name for name in shared if first.scenarios[name].digest != later.scenarios[name].digest):
        raise InputError(
            f"{first.folder} and {later.folder}: ran different versions of {', '.join(changed)}. "
            "Run both on the same scenario file. If a session corrected it, give the text run --corrections RECORDING."
        )
    return {**later.scenarios, **first.scenarios}


def _worst_case(
    scenarios: Mapping[str, Scenario], before: Mapping[str, float], after: Mapping[str, float]
) -> Interval | None:
    low, high = (
        balanced_clusters(
            [(scenario, after.get(name, luck) - before.get(name, 1 - luck)) for name, scenario in scenarios.items()]
        )
        for luck in (0, 1)
    )
    return (100 * mean(low), 100 * mean(high)) if low else None


def _confounds(first: Run, later: Run) -> list[str]:
    """Comparing two models, two input modes or two capture settings is fine. Two at once is not."""
    differences = first.manifest.differences(later.manifest)
    differences.pop("timing", None)
    if not (first.manifest.capture and later.manifest.capture):
        differences = {name: both for name, both in differences.items() if not name.startswith(_CAPTURE_SETTINGS)}
    groups = {
        "input" if name in _INPUT_SETTINGS else "capture" if name.startswith(_CAPTURE_SETTINGS) else name.split(".")[0]
        for name in differences
    }
    if len(groups) <= 1 and "judge" not in groups:
        return []
    listed = "; ".join(f"{name} ({was} against {now})" for name, (was, now) in differences.items())
    return [f"The gap may have more than one cause, as the runs differ in: {listed}."]
