"""Bringing scenarios into line with what was really filmed."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from wearbench.errors import InputError
from wearbench.replay.recording.journal import Review, TakePart
from wearbench.replay.recording.reader import RecordedTake, Recording
from wearbench.scenarios.checks import Key
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import section_of
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)

Script = TypeVar("Script", bound=Scenario)


def make_review(
    take: int, script: Scenario, section_id: str, scenes: Mapping[str, str], key: Mapping[str, Sequence[str]]
) -> Review:
    """Return a review of only what differs from the section. Raises InputError if the result would be invalid."""
    old, new = script.section(section_id), script.revised(section_id, scenes, key).section(section_id)
    assert old
    assert new
    changed = {cue: view.scene for cue, view in new.views.items() if view.scene != old.views[cue].scene}
    new_key = None if new.key == old.key else Key(**new.key)
    was = {cue: old.views[cue].scene for cue in changed} | (dict(Key(**old.key)) if new_key else {})
    return Review(take=take, scenario_id=script.id, stop=section_id or None, scenes=changed, key=new_key, was=was)


def apply_reviews(script: Script, reviews: Iterable[Review]) -> Script:
    for review in reviews:
        is_correction = review.scenario_id == script.id and (review.scenes or review.key)
        if is_correction and (section := script.section(review.stop or "")):
            standing = [cue for cue, view in section.views.items() if review.replaces(cue, view.scene)]
            scenes = {cue: scene for cue, scene in review.scenes.items() if cue in standing}
            key = {name: words for name, words in review.key or () if review.replaces(name, section.key.get(name, ()))}
            script = script.revised(section.id, scenes, key)
    return script


def as_filmed(script: Script, recording: Recording) -> Script:
    """Return the script as a recording's take of it went: past the stops that it holds, with their corrections."""
    take = recording.takes()[script.id]
    if changed := reworded_sections(script, take.parts):
        raise InputError(
            f"{recording.folder}: the stop '{changed[0]}' of '{script.id}' was recorded to other lines. "
            f"Restore them, or record it again with `wearbench live` and --retake {changed[0]}."
        )
    return apply_reviews(as_held(script, take), recording.reviews)


def as_held(script: Script, take: RecordedTake) -> Script:
    """Return the script as far as a take holds it, with what is being recorded again."""
    if None not in (cues := take.ledger.cues):
        return script.as_recorded(cues)
    return script.only(take.start.stops) if take.start.stops else script


def reworded_sections(script: Scenario, parts: Iterable[TakePart]) -> list[str]:
    """Return the sections that have a line which is not the one that was on its cue card."""
    said = {part.cue: part.say for part in parts if part.say}
    return list(dict.fromkeys(section_of(one.cue) for one in script.lines if said.get(one.cue, one.say) != one.say))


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
