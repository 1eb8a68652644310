"""What probes show: which things a model recognises, and whether the footage is in step with its script."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from wearbench.pipeline.judges.wording import has_phrase, stems
from wearbench.pipeline.runs.records import Probe, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.strict import passes_strictly
from wearbench.scenarios.context import ContextScenario
from wearbench.scenarios.schema import Cue, Scenario

MIN_STOPS_OUT_OF_STEP = 3
"""So many stops must be named as a neighbour, with none recognised between them, for it to be more than chance."""
_NEIGHBOURS = (1, -1, 2, -2)

Thing = tuple[str, str]
"""A walk and one of its stops, or a scenario and one of its scenes."""


@dataclass(frozen=True)
class Slip:
    """Stops of a walk that the model took for their neighbours, each with the stop that it named."""

    walk: str
    taken_for: dict[str, str]


def asked_probe(trial: Trial, scenario: Scenario) -> Probe | None:
    """The probe of the scene that the question is about, if it has a verdict."""
    view = scenario.keyed_views.get(scenario.target) if isinstance(scenario, ContextScenario) else None
    return next((probe for probe in trial.probes if probe.view == view and probe.verdict), None)


def recognition_rates(run: Run) -> dict[Thing, float]:
    """The share of its probes that each thing passed. A stop is one thing, however many scenarios show it."""
    passes = defaultdict(list)
    for _, scenario, probe in _judged_probes(run):
        passes[_thing(scenario, probe.view)].append(probe.is_passed)
    return {thing: fmean(passed) for thing, passed in passes.items()}


def named_despite_their_probes(run: Run) -> set[Thing]:
    """The things that failed a probe, though the same trial's question about them was answered by name."""
    return {
        _thing(scenario, probe.view)
        for trial, scenario, probe in _judged_probes(run)
        if probe == asked_probe(trial, scenario) and not probe.is_passed and passes_strictly(trial, scenario)
    }


def slips(run: Run) -> Iterator[Slip]:
    """Yield each stretch of a walk in which the footage seems to be ahead of the script, or behind it."""
    keys: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for one in run.scenarios.values():
        if isinstance(one, ContextScenario) and one.leg:
            keys[one.leg.walk] |= {one.leg.earlier: one.key.prior, one.leg.stop: one.key.current}
    probes: dict[tuple[str, int], dict[str, Probe]] = defaultdict(dict)
    for trial, scenario, probe in _judged_probes(run):
        if scenario.leg and probe.frames:
            walk, stop = _thing(scenario, probe.view)
            probes[walk, trial.slot.take].setdefault(stop, probe)
    for (walk, _), of_take in probes.items():
        for is_in_step, group in groupby(_stops_named(of_take, keys[walk]), key=lambda pair: pair[0] == pair[1]):
            taken_for = dict(group)
            has_swap = any(taken_for.get(other) == stop for stop, other in taken_for.items())
            if not is_in_step and (has_swap or len(taken_for) >= MIN_STOPS_OUT_OF_STEP):
                yield Slip(walk, taken_for)


def _stops_named(probes: Mapping[str, Probe], keys: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    """Yield each stop with the one that its probe named: itself or a neighbour. Other replies show nothing."""
    stops = list(keys)
    for index, stop in enumerate(stops):
        if probe := probes.get(stop):
            near = (stops[index + step] for step in _NEIGHBOURS if 0 <= index + step < len(stops))
            said = stems(probe.reply or "")
            mistaken = next((other for other in near if any(has_phrase(said, name) for name in keys[other])), None)
            if named := stop if probe.is_passed else mistaken:
                yield stop, named


def _judged_probes(run: Run) -> Iterator[tuple[Trial, ContextScenario, Probe]]:
    for trial in run.trials:
        if isinstance(scenario := run.scenarios.get(trial.slot.scenario_id), ContextScenario):
            yield from ((trial, scenario, probe) for probe in trial.probes if probe.verdict)


def _thing(scenario: ContextScenario, view: Cue) -> Thing:
    if leg := scenario.leg:
        return leg.walk, leg.earlier if view == "turn_1" else leg.stop
    return scenario.id, view
