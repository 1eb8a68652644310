"""The least and the most that a score or a gap could be, however the unscored trials would have gone."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations_with_replacement, pairwise
from statistics import fmean

from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.estimates import Interval
from wearbench.scenarios.script import Scenario

ANYTHING = (0.0, 1.0)


def checked_trials(run: Run) -> list[Trial]:
    """The trials that have a score or could have had one. A step with no check that applies is only played."""
    both = ((trial, run.scenarios.get(trial.slot.scenario_id)) for trial in run.trials)
    return [trial for trial, unit in both if trial.outcome != "answered" and (unit is None or unit.checks)]


def score_bounds(run: Run) -> Interval | None:
    return _bounds(rate_bounds(run), run.scenarios, of_shares=False)


def gap_bounds(first: Run, later: Run, scenarios: Mapping[str, Scenario], of_shares: bool) -> Interval | None:
    """The bounds over the scenarios that either run planned, or `of_shares`, over those that earn a share."""
    before, after = rate_bounds(first), rate_bounds(later)
    both = {name: (before.get(name, ANYTHING), after.get(name, ANYTHING)) for name in sorted({*before, *after})}
    gaps = {name: (now[0] - was[1], now[1] - was[0]) for name, (was, now) in both.items()}
    return _bounds(gaps, scenarios, of_shares)


def rate_bounds(run: Run) -> dict[str, Interval]:
    """The least and the most that each scenario's pass rate could be."""
    earned = defaultdict(list)
    for trial in checked_trials(run):
        earned[trial.slot.scenario_id].append((trial.credit, trial.credit) if trial.is_scored else ANYTHING)
    return {name: (fmean(low for low, _ in both), fmean(high for _, high in both)) for name, both in earned.items()}


def _bounds(values: Mapping[str, Interval], scenarios: Mapping[str, Scenario], of_shares: bool) -> Interval | None:
    """The bounds in points. A scenario that was invalid has no known class, so it is tried in each."""
    if not scenarios:
        return None
    names = ["share"] if of_shares else next(iter(scenarios.values())).score_classes
    class_of = {
        name: ("share" if one.earns_share else None) if of_shares else one.score_class
        for name, one in scenarios.items()
    }
    known = [[both for name, both in values.items() if class_of.get(name) == label] for label in names]
    invalid = [both for name, both in values.items() if name not in scenarios]
    lows, highs = [], []
    for cuts in combinations_with_replacement(range(len(invalid) + 1), len(names) - 1):
        dealt = [invalid[start:stop] for start, stop in pairwise([0, *cuts, None])]
        classes = [members + more for members, more in zip(known, dealt, strict=True)]
        if all(classes):
            lows.append(100 * fmean(fmean(low for low, _ in members) for members in classes))
            highs.append(100 * fmean(fmean(high for _, high in members) for members in classes))
    return (min(lows), max(highs)) if lows else None
