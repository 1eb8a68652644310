"""Faults of a walk's stops."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import get_args

import numpy as np
from rapidfuzz import fuzz, process

from wearbench.scenarios.forms.lints.findings import (
    APPEARANCE,
    MAX_LIKENESS,
    QUOTED,
    Finding,
    announcement_in,
    found_in,
    shared_name,
)
from wearbench.scenarios.forms.walk import Stop, StopRole, Walk

_StopFault = tuple[Stop, str, str]
"""A stop, with the kind and the message of a finding about it."""


def walk_faults(walk: Walk) -> Iterator[Finding]:
    """Yield each fault once, under its stop. A stop is in up to four scenarios, and lines recur by design."""
    for faults in (_stop_leaks, _stop_announcements, _overlapping_keys, _alike_stops, _missing_times):
        yield from (Finding(f"{walk.id}.{stop.id}", kind, message) for stop, kind, message in faults(walk))


def _stop_leaks(walk: Walk) -> Iterator[_StopFault]:
    for index, stop in enumerate(walk.stops):
        # Only near stops share a conversation, so a name may recur further on.
        first = max(index - max(walk.back, default=1), 0)
        near = [stop, *(one for one in walk.stops[first : index + 2] if one is not stop)]
        if named := _first_named(QUOTED.sub("", stop.scene), near):
            yield stop, "name_in_description", f"Its scene says {named}. Give only shape, material and position."
        for role in get_args(StopRole):
            if named := _first_named(getattr(stop, role) or "", near):
                yield stop, "name_in_speech", f"Its '{role}' line says {named}. Say “this” or “it”."


def _first_named(text: str, stops: Sequence[Stop]) -> str | None:
    for stop in stops:
        for name in found_in(text, stop.key):
            is_noun = re.search(rf"\ban? (?:\w+ )?{re.escape(name)}(?:[.?!]|$| (?:on|in|with) )", text, re.IGNORECASE)
            if is_noun or not APPEARANCE.fullmatch(name.lower()):
                return f"“{name}”, which is in " + ("its key" if stop is stops[0] else f"the key of '{stop.id}'")
    return None


def _stop_announcements(walk: Walk) -> Iterator[_StopFault]:
    for stop in walk.stops[1:]:
        for role in ("current", "prior"):
            if announced := announcement_in(getattr(stop, role) or ""):
                message = f"Its '{role}' line announces the shift with “{announced}”. Let only the scene show it."
                yield stop, "announced_shift", message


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
