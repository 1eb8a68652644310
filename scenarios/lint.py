"""Checks for faults that would let a model pass a scenario without doing its task."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

import numpy as np
from rapidfuzz import fuzz, process

from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.forms.voice import Question
from wearbench.scenarios.forms.walk import Stop, StopRole, Walk
from wearbench.scenarios.keys import accepted_names
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.script import Scenario

MAX_LIKENESS = 90
# A larger set would take too long pair by pair, so there a scenario is compared with its neighbours in sorted order.
ALL_PAIRS_UP_TO, NEIGHBOURS = 1000, 100

_ANNOUNCEMENT = re.compile(
    r"\b(?:i|we)(?:'ve| have)? (?:just |now )?"
    r"(?:switched|swapped|changed|moved|picked up|put (?:\w+ )?(?:down|away)|walked)\b"
    r"|\b(?:now (?:that )?i(?:'m| am|'ve| have)|i(?:'m| am) now|(?:switching|moving) (?:on )?to)\b"
    r"|\b(?:a )?(?:different|new) (?:one|thing|object|tool|room|place|screen)\b"
)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
# A description must give these, even where they are the answer.
_APPEARANCE = re.compile(
    r"black|blue|brown|cream|green|gr[ae]y|orange|pink|purple|red|white|yellow|left|right|bare|empty|flat"
    r"|one|two|three|four|five|six|\d+"
)


@dataclass(frozen=True)
class Finding:
    scenario_id: str
    kind: str
    message: str


_StopFault = tuple[Stop, str, str]
"""A stop, with the kind and the message of a finding about it."""


def check(scenarios: ScenarioSet) -> list[Finding]:
    findings = [Finding(entry.id, "schema", entry.problem) for entry in scenarios.invalid]
    by_kind = defaultdict(list)
    for scenario in scenarios.scripts:
        if isinstance(scenario, Walk):
            findings += _walk_faults(scenario)
            continue
        if isinstance(scenario, ContextScenario):
            findings += [*_leaks(scenario), *_announcements(scenario)]
        elif isinstance(scenario, Question):
            findings += _answers_given_away(scenario)
        by_kind[scenario.kind].append(scenario)
    return findings + [finding for of_kind in by_kind.values() for finding in _near_duplicates(of_kind)]


def _announcements(scenario: ContextScenario) -> Iterator[Finding]:
    if announced := _announcement_in(scenario.turn_2.say):
        message = f"Turn 2 announces the shift with “{announced}”. Let only the scene show it."
        yield Finding(scenario.id, "announced_shift", message)


def _announcement_in(line: str) -> str | None:
    found = _ANNOUNCEMENT.search(line.lower().replace("’", "'"))
    return found[0] if found else None


def _answers_given_away(scenario: Question) -> Iterator[Finding]:
    offers_choices = re.search(r"\bor\b|\bA[).,:] .+\bB[).,:] ", scenario.say, re.DOTALL)
    for answer in [] if offers_choices else _found_in(scenario.say, scenario.answers):
        yield Finding(scenario.id, "name_in_speech", f"The question holds its answer, “{answer}”. Reword it.")


def _leaks(scenario: ContextScenario) -> Iterator[Finding]:
    keys = (scenario.key.current, scenario.key.prior)
    # A key's longer phrases may fairly describe a scene. Its first entry and its single words are names.
    names = [*scenario.props, *(phrase for key in keys for phrase in key if phrase == key[0] or " " not in phrase)]
    names = [name for name in dict.fromkeys(names) if not _APPEARANCE.fullmatch(name.lower())]
    for line in scenario.questions:
        for name in _found_in(line.say, names):
            yield Finding(scenario.id, "name_in_speech", f"Turn {line.turn} says “{name}”. Say “this” or “it”.")
    for cue, view in scenario.views.items():
        # Words on a screen or a sign are what the camera sees.
        for name in _found_in(_QUOTED.sub("", view.scene), names):
            message = f"The '{cue}' scene names “{name}”. Give its shape, material and position."
            yield Finding(scenario.id, "name_in_description", message)


def _walk_faults(walk: Walk) -> Iterator[Finding]:
    """Yield each fault once, under its stop. A stop is in up to four scenarios, and lines recur by design."""
    for faults in (_stop_leaks, _stop_announcements, _overlapping_keys, _alike_stops, _missing_times):
        yield from (Finding(f"{walk.id}.{stop.id}", kind, message) for stop, kind, message in faults(walk))


def _stop_leaks(walk: Walk) -> Iterator[_StopFault]:
    for index, stop in enumerate(walk.stops):
        # Only neighbours share a conversation, so a name may recur further on.
        near = [stop, *(one for one in walk.stops[max(index - 1, 0) : index + 2] if one is not stop)]
        if named := _first_named(_QUOTED.sub("", stop.scene), near):
            yield stop, "name_in_description", f"Its scene says {named}. Give only shape, material and position."
        for role in get_args(StopRole):
            if named := _first_named(getattr(stop, role) or "", near):
                yield stop, "name_in_speech", f"Its '{role}' line says {named}. Say “this” or “it”."


def _first_named(text: str, stops: Sequence[Stop]) -> str | None:
    for stop in stops:
        for name in _found_in(text, stop.key):
            is_noun = re.search(rf"\ban? (?:\w+ )?{re.escape(name)}(?:[.?!]|$| (?:on|in|with) )", text, re.IGNORECASE)
            if is_noun or not _APPEARANCE.fullmatch(name.lower()):
                return f"“{name}”, which is in " + ("its key" if stop is stops[0] else f"the key of '{stop.id}'")
    return None


def _stop_announcements(walk: Walk) -> Iterator[_StopFault]:
    for stop in walk.stops[1:]:
        for role in ("current", "prior"):
            if announced := _announcement_in(getattr(stop, role) or ""):
                message = f"Its '{role}' line announces the shift with “{announced}”. Let only the scene show it."
                yield stop, "announced_shift", message


def shared_name(key: Sequence[str], other: Sequence[str]) -> str | None:
    """Return a name in one key that a reply would also say in giving a name from the other."""
    return next(iter([*_found_in(", ".join(key), other), *_found_in(", ".join(other), key)]), None)


def _overlapping_keys(walk: Walk) -> Iterator[_StopFault]:
    for earlier, stop in pairwise(walk.stops):
        if name := shared_name(earlier.key, stop.key):
            message = (
                f"Its key and that of '{earlier.id}' both hold “{name}”, so one reply can fit both. "
                "Give them distinct names, or leave one of them out."
            )
            yield stop, "overlapping_keys", message


def _alike_stops(walk: Walk) -> Iterator[_StopFault]:
    scenes = [re.findall(r"\w+", stop.scene.lower()) for stop in walk.stops]
    # Words that most stops share, such as those for the hand and the background, do not make two of them alike.
    uses = Counter(word for scene in scenes for word in set(scene))
    common = {word for word, count in uses.items() if count > max(len(scenes) / 2, 3)}
    telling = [" ".join(word for word in scene if word not in common) for scene in scenes]
    is_alike = np.tril(process.cdist(telling, telling, scorer=fuzz.ratio) >= MAX_LIKENESS, -1)
    for stop, earlier in zip(walk.stops, is_alike, strict=True):
        if earlier.any():
            first = walk.stops[earlier.argmax()].id
            yield stop, "near_duplicate", f"Its scene is nearly the same as that of '{first}'. Say how they differ."


def _missing_times(walk: Walk) -> Iterator[_StopFault]:
    untimed = [stop for stop in walk.stops if stop.at is None]
    if 0 < len(untimed) < len(walk.stops):
        timed = f"{len(walk.stops) - len(untimed)} of the {len(walk.stops)} stops"
        yield untimed[0], "partly_timed", f"It has no 'at', which only {timed} have. Give every stop one, or none."


def _found_in(text: str, names: Sequence[str]) -> list[str]:
    names = accepted_names(names)
    return [name for name in names if re.search(rf"(?<![\w-]){re.escape(name)}(?:e?s)?(?![\w-])", text, re.IGNORECASE)]


def _near_duplicates(scenarios: Sequence[Scenario]) -> Iterator[Finding]:
    """Yield a finding for each scenario that is nearly the same as an earlier one of another cluster."""
    parts = list(zip(*map(_parts, scenarios), strict=True))
    labels = [f"cluster {one.cluster}" if one.cluster else f"id {one.id}" for one in scenarios]
    clusters = np.unique(labels, return_inverse=True)[1]
    first_alike = np.arange(len(scenarios))
    for block in _blocks(parts):
        texts = [[part[index] for index in block] for part in parts]
        likeness = np.mean([process.cdist(some, some, scorer=fuzz.ratio) for some in texts], axis=0)
        is_alike = (likeness >= MAX_LIKENESS) & (clusters[block, None] != clusters[block])
        first_alike[block] = np.minimum(first_alike[block], np.where(is_alike, block, len(scenarios)).min(axis=1))
    for scenario, first in zip(scenarios, first_alike.tolist(), strict=True):
        if scenarios[first] is not scenario:
            message = f"It is nearly the same as {scenarios[first].id}. Change it, or give both one 'cluster'."
            yield Finding(scenario.id, "near_duplicate", message)


def _parts(scenario: Scenario) -> list[str]:
    scenes = [line.scene for line in scenario.questions if line.scene]
    return [part.lower() for part in (*scenes, " ".join(line.say for line in scenario.questions))]


def _blocks(parts: Sequence[Sequence[str]]) -> Iterator[list[int]]:
    """Yield groups of scenarios to compare, by index. Sorting from both ends finds an edit at either."""
    indices = range(len(parts[0]))
    if len(indices) <= ALL_PAIRS_UP_TO:
        yield list(indices)
        return
    for texts in (*parts, *([text[::-1] for text in part] for part in parts)):
        order = sorted(indices, key=texts.__getitem__)
        yield from (order[start : start + NEIGHBOURS] for start in range(0, len(order), NEIGHBOURS // 2))
