"""The least and the most that a score or a gap could be, however the unscored trials would have gone."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.estimates import MAIN_CLASSES, Interval
from wearbench.scenarios.schema import Scenario
from wearbench.scenarios.voice import TURN_TASKS, VoiceScenario

_ANYTHING = (0.0, 1.0)


def score_bounds(run: Run) -> Interval | None:
    return _bounds(_rate_bounds(run), run.scenarios, TURN_TASKS)


def gap_bounds(first: Run, later: Run, scenarios: Mapping[str, Scenario], kinds: Sequence[str]) -> Interval | None:
    """Over the scenarios that either run planned. `kinds` are the voice tasks that count."""
    before, after = _rate_bounds(first), _rate_bounds(later)
    both = {name: (before.get(name, _ANYTHING), after.get(name, _ANYTHING)) for name in sorted({*before, *after})}
    return _bounds({name: (now[0] - was[1], now[1] - was[0]) for name, (was, now) in both.items()}, scenarios, kinds)


def _rate_bounds(run: Run) -> dict[str, Interval]:
    earned = defaultdict(list)
    for trial in run.trials:
        earned[trial.slot.scenario_id].append((trial.credit, trial.credit) if trial.is_scored else _ANYTHING)
    return {name: (fmean(low for low, _ in both), fmean(high for _, high in both)) for name, both in earned.items()}


def _bounds(values: Mapping[str, Interval], scenarios: Mapping[str, Scenario], kinds: Sequence[str]) -> Interval | None:
    """In points. A scenario that was invalid has no known class, so it is tried in each."""
    known = [(scenarios[name], both) for name, both in values.items() if name in scenarios]
    invalid = [both for name, both in values.items() if name not in scenarios]
    if any(isinstance(scenario, VoiceScenario) for scenario, _ in known):
        ways = [[[both for scenario, both in known if scenario.kind in kinds] + invalid]]
    else:
        current, prior = ([both for one, both in known if one.passing_label == label] for label in MAIN_CLASSES)
        ways = [[current + invalid[:count], prior + invalid[count:]] for count in range(len(invalid) + 1)]
    lows, highs = (
        [100 * fmean(fmean(both[side] for both in members) for members in classes) for classes in ways if all(classes)]
        for side in (0, 1)
    )
    return (min(lows), max(highs)) if lows else None
