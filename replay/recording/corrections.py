"""Bringing scenarios into line with what was really filmed."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from wearbench.base.schemas import validated
from wearbench.errors import InputError
from wearbench.replay.recording.journal import Review
from wearbench.replay.recording.reader import Recording
from wearbench.scenarios.context import ContextScenario, Key
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import Scenario

log = logging.getLogger(__name__)


def make_review(take: int, scenario: Scenario, scenes: Mapping[str, str], key: Mapping[str, Sequence[str]]) -> Review:
    """Return a review of only what differs from the scenario. Raises InputError if the result would be invalid."""
    if not isinstance(scenario, ContextScenario):
        return Review(take=take, scenario_id=scenario.id)
    revised = _revised(scenario, scenes, scenario.key.model_dump() | dict(key))
    changed = {cue: view.scene for cue, view in revised.views.items() if view != scenario.views[cue]}
    new_key = None if revised.key == scenario.key else revised.key
    return Review(take=take, scenario_id=scenario.id, scenes=changed, key=new_key)


def apply_reviews(scenario: Scenario, reviews: Iterable[Review]) -> Scenario:
    for review in reviews:
        if review.scenario_id == scenario.id and isinstance(scenario, ContextScenario):
            scenes = {str(cue): scene for cue, scene in review.scenes.items()}
            scenario = _revised(scenario, scenes, review.key or scenario.key)
    return scenario


def corrected(scenarios: ScenarioSet, recordings: Sequence[Recording]) -> ScenarioSet:
    """Return the set as these recordings' reviews left it."""
    changed = {}
    for scenario in scenarios.scenarios:
        versions = [apply_reviews(scenario, one.reviews) for one in recordings if scenario.id in one.takes()]
        if len({version.digest for version in versions}) > 1:
            raise InputError(
                f"The recordings describe '{scenario.id}' differently, as it was corrected in only some. "
                "Replay them into separate runs."
            )
        if versions and versions[0] != scenario:
            changed[scenario.id] = versions[0]
    if changed:
        log.info("Using the recording's corrections to %s.", ", ".join(changed))
    return replace(scenarios, entries=tuple(changed.get(entry.id, entry) for entry in scenarios.entries))


def _revised(scenario: ContextScenario, scenes: Mapping[str, str], key: Key | Mapping[str, object]) -> ContextScenario:
    fields = scenario.model_dump()
    fields["key"] = key
    for cue in scenario.views.keys() & scenes.keys():
        fields[cue]["scene"] = scenes[cue]
    return validated(ContextScenario, fields, f"The correction to {scenario.id}")
