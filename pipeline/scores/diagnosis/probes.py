"""What probes show: which things a model recognises."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from wearbench.pipeline.runs.records import Probe, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.scores.answers import answer_class
from wearbench.pipeline.scores.strict import passes_strictly
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import ProbeStep

Thing = tuple[str, str]
"""A script, and one of its stops, scenes or steps."""


def asked_probe(trial: Trial, scenario: Scenario) -> Probe | None:
    """The probe of the scene that the question is about, if it has a verdict."""
    return next((probe for step, probe in _judged_probes(trial, scenario) if step.is_asked_about), None)


def recognition_rates(run: Run) -> dict[Thing, float]:
    """The share of its probes that each thing passed. A stop is one thing, however many scenarios show it."""
    passes = defaultdict(list)
    for trial, scenario in _probed_trials(run):
        for step, probe in _judged_probes(trial, scenario):
            passes[step.thing].append(probe.is_passed)
    return {thing: fmean(passed) for thing, passed in passes.items()}


def named_despite_their_probes(run: Run) -> set[Thing]:
    """The things that failed a probe, though the same trial's question about them was answered by name."""
    return {
        step.thing
        for trial, scenario in _probed_trials(run)
        if passes_strictly(trial, scenario) or answer_class(trial, scenario) == "right"
        for step, probe in _judged_probes(trial, scenario)
        if step.is_asked_about and not probe.is_passed
    }


def _probed_trials(run: Run) -> Iterator[tuple[Trial, Scenario]]:
    return ((one, run.scenarios[one.slot.scenario_id]) for one in run.trials if one.probes)


def _judged_probes(trial: Trial, scenario: Scenario) -> list[tuple[ProbeStep, Probe]]:
    judged = {probe.view: probe for probe in trial.probes if probe.verdict}
    steps = scenario.probes(of_pictures=True) if judged else ()
    return [(one, judged[one.step.view]) for one in steps if one.step.view in judged]
