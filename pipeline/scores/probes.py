"""What probes show: which things a model recognises."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from wearbench.pipeline.runs.records import Probe, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.scores.strict import passes_strictly
from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.script import Scenario

Thing = tuple[str, str]
"""A walk and one of its stops, or a scenario and one of its scenes."""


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


def _judged_probes(run: Run) -> Iterator[tuple[Trial, ContextScenario, Probe]]:
    for trial in run.trials:
        if isinstance(scenario := run.scenarios.get(trial.slot.scenario_id), ContextScenario):
            yield from ((trial, scenario, probe) for probe in trial.probes if probe.verdict)


def _thing(scenario: ContextScenario, view: Cue) -> Thing:
    if leg := scenario.leg:
        return leg.walk, leg.earlier if view == "turn_1" else leg.stop
    return scenario.id, view
