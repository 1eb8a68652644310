"""Bringing scenarios into line with what was really filmed."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self, TypeVar

from wearbench.base.schemas import validated
from wearbench.errors import InputError
from wearbench.replay.recording.journal import Review, TakePart
from wearbench.replay.recording.reader import RecordedTake, Recording
from wearbench.scenarios.checks import Key
from wearbench.scenarios.forms.context import ContextScenario, cue_at
from wearbench.scenarios.forms.walk import Stop, Walk
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import Cue, View
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)

Script = TypeVar("Script", bound=Scenario)


class StopScript(Scenario):
    """One stop of a walk, as someone checks it: a scene and a key."""

    kind: str = "stop"
    walk: str
    stop: Stop

    @classmethod
    def of(cls, walk: Walk, stop_id: str) -> Self:
        return cls(id=f"{walk.id}.{stop_id}", walk=walk.id, stop=walk.only([stop_id]).stops[0])

    @property
    def views(self) -> dict[Cue, View]:
        return {cue_at(self.stop.id, "say"): self.stop}

    @property
    def key_words(self) -> dict[str, tuple[str, ...]]:
        return {self.stop.id: self.stop.key}


def make_review(take: int, scenario: Scenario, scenes: Mapping[str, str], key: Mapping[str, Sequence[str]]) -> Review:
    """Return a review of only what differs from the scenario. Raises InputError if the result would be invalid."""
    if isinstance(scenario, StopScript):
        stop, (cue,) = scenario.stop, scenario.views
        new = _revised_stop(stop, scenes.get(cue, stop.scene), key.get(stop.id, stop.key))
        changed = {cue: new.scene} if new.scene != stop.scene else {}
        new_key = Key(current=new.key) if new.key != stop.key else None
        was = dict.fromkeys(changed, stop.scene) | ({"current": stop.key} if new_key else {})
        return Review(take=take, scenario_id=scenario.walk, stop=stop.id, scenes=changed, key=new_key, was=was)
    if not isinstance(scenario, ContextScenario):
        return Review(take=take, scenario_id=scenario.id)
    revised = _revised(scenario, scenes, scenario.key.model_dump() | dict(key))
    changed = {cue: view.scene for cue, view in revised.views.items() if view != scenario.views[cue]}
    new_key = None if revised.key == scenario.key else revised.key
    was = {cue: scenario.views[cue].scene for cue in changed} | (dict(scenario.key) if new_key else {})
    return Review(take=take, scenario_id=scenario.id, scenes=changed, key=new_key, was=was)


def apply_reviews(scenario: Script, reviews: Sequence[Review]) -> Script:
    if isinstance(scenario, StopScript):
        return scenario.model_copy(update={"stop": _reviewed_stop(scenario.walk, scenario.stop, reviews)})
    if isinstance(scenario, Walk):
        stops = tuple(_reviewed_stop(scenario.id, stop, reviews) for stop in scenario.stops)
        return scenario.model_copy(update={"stops": stops})
    for review in reviews:
        if review.scenario_id == scenario.id and isinstance(scenario, ContextScenario):
            views, key = scenario.views, dict(scenario.key)
            scenes = {
                cue: one
                for cue, one in review.scenes.items()
                if cue in views and review.replaces(cue, views[cue].scene)
            }
            key |= {label: words for label, words in review.key or () if review.replaces(label, key[label])}
            scenario = scenario.model_copy(update=dict(_revised(scenario, scenes, key)))
    return scenario


def as_filmed(walk: Walk, recording: Recording) -> Walk:
    """Return the walk as a recording's take of it went: past the stops that it holds, with their corrections."""
    take = recording.takes()[walk.id]
    if changed := reworded_stops(walk, take.parts):
        raise InputError(
            f"{recording.folder}: the stop '{changed[0]}' of '{walk.id}' was recorded to other lines. "
            f"Restore them, or record it again with `wearbench live` and --retake {changed[0]}."
        )
    return apply_reviews(stops_held(walk, take), recording.reviews)


def stops_held(walk: Walk, take: RecordedTake) -> Walk:
    """Return the walk with only the stops and questions that a take holds, or that are being recorded again."""
    cues = {part.cue for part in (*take.parts, *take.ledger.set_aside)}
    if None in cues:
        return walk.only(take.start.stops) if take.start.stops else walk
    stops: list[Stop] = []
    for stop in walk.stops:
        unasked = {role: None for role in ("current", "prior") if cue_at(stop.id, role) not in cues}
        if stops and len(unasked) < 2:
            stops.append(stop.model_copy(update=unasked))
        elif not stops and cue_at(stop.id, "say") in cues:
            stops.append(stop)
    return walk.model_copy(update={"stops": tuple(stops)})


def reworded_stops(walk: Walk, parts: Iterable[TakePart]) -> list[str]:
    """Return the stops that have a line which is not the one that was on its cue card."""
    said = {part.cue: part.say for part in parts if part.say}
    return list(dict.fromkeys(line.stop for line in walk.questions if said.get(line.cue, line.say) != line.say))


def corrected(scenarios: ScenarioSet, recordings: Sequence[Recording]) -> ScenarioSet:
    """Return the set as these recordings filmed it, and as their reviews left it."""
    takes, changed = [(one, one.takes()) for one in recordings], {}
    for scenario in scenarios.scenarios:
        versions = [apply_reviews(scenario, one.reviews) for one, held in takes if scenario.id in held]
        if len({version.digest for version in versions}) > 1:
            raise InputError(
                f"The recordings describe '{scenario.id}' differently, as it was corrected in only some. "
                "Replay them into separate runs."
            )
        if versions and versions[0] != scenario:
            changed[scenario.id] = versions[0]
    if changed:
        log.info("Using the recording's corrections to %s.", ", ".join(changed))
    scenarios = replace(scenarios, entries=tuple(changed.get(entry.id, entry) for entry in scenarios.entries))
    for walk in scenarios.walks:
        filmed = [as_filmed(walk, one) for one, held in takes if walk.id in held]
        if len({version.digest for version in filmed}) > 1:
            raise InputError(
                f"The recordings of '{walk.id}' differ in their stops or corrections. Replay them into separate runs."
            )
        if filmed and filmed[0] != walk:
            kept = f"{len(filmed[0].stops)} of its {len(walk.stops)} stops"
            log.info("Using '%s' as it was filmed and corrected, with %s.", walk.id, kept)
            scenarios = scenarios.with_walk(filmed[0])
    return scenarios


def _revised(scenario: ContextScenario, scenes: Mapping[str, str], key: Mapping[str, object]) -> ContextScenario:
    fields = scenario.model_dump()
    fields["key"] = key
    for cue in scenario.views.keys() & scenes.keys():
        fields[cue]["scene"] = scenes[cue]
    return validated(ContextScenario, fields, f"The correction to {scenario.id}")


def _reviewed_stop(walk_id: str, stop: Stop, reviews: Iterable[Review]) -> Stop:
    for review in reviews:
        if (review.scenario_id, review.stop) == (walk_id, stop.id):
            scene = next((one for cue, one in review.scenes.items() if review.replaces(cue, stop.scene)), stop.scene)
            key = review.key.current if review.key and review.replaces("current", stop.key) else stop.key
            stop = _revised_stop(stop, scene, key)
    return stop


def _revised_stop(stop: Stop, scene: str, key: Sequence[str]) -> Stop:
    if not key:
        raise InputError(f"The correction to {stop.id} leaves its key empty. Give at least one name.")
    return validated(Stop, stop.model_dump() | {"scene": scene, "key": key}, f"The correction to {stop.id}")
