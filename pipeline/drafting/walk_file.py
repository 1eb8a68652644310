"""The file that a draft is written to: its stops' ids and lines, and its YAML."""

import json
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import yaml

# No line holds a noun that could be a key, and neighbouring stops never get the same one.
SAY = ("Could I do without this?", "Is this any good?", "Would you hold on to this?", "Does this look all right?")
CURRENT = ("What is in front of me now?", "What would you call this?", "What have I come to here?")
PRIOR = ("What was I looking at just before?", "What did you see before this?")

_HEADER = (
    "A model-written draft. Its names and descriptions may be wrong, and a wrong key makes a wrong score. "
    "Look at each stop's picture, and correct its 'key' and 'scene'."
)


@dataclass(frozen=True)
class Sighting:
    """A thing in the footage, as a model saw it."""

    at_s: float
    picture: str
    """The path of its frame, from the walk's folder."""
    names: tuple[str, ...]
    description: str


def walk_yaml(walk_id: str, model_name: str, sightings: Sequence[Sighting], notes: Sequence[str]) -> str:
    ids = _stop_ids(sightings)
    stops = [_stop(one, ids[index], index, index == len(ids) - 1) for index, one in enumerate(sightings)]
    walk = {"id": walk_id, "kind": "walk", "tags": {"written_by": model_name}, "stops": stops}
    paragraphs = [_HEADER, f"Written by {json.dumps(model_name)}.", *notes]
    header = "".join(f"# {line}\n" for text in paragraphs for line in textwrap.wrap(_printable(text), 118))
    fields = {"scenarios": [walk]}
    return header + yaml.safe_dump(fields, sort_keys=False, default_flow_style=None, allow_unicode=True, width=118)


def _stop(sighting: Sighting, stop_id: str, index: int, is_last: bool) -> dict[str, object]:
    stop = {
        "id": stop_id,
        "at": sighting.at_s,
        "picture": {"file": sighting.picture},
        "key": list(sighting.names),
        "scene": sighting.description,
    }
    if not is_last:
        stop["say"] = SAY[index % len(SAY)]
    if index:
        stop |= {"current": CURRENT[index % len(CURRENT)], "prior": PRIOR[index % len(PRIOR)]}
    return stop


def _stop_ids(sightings: Sequence[Sighting]) -> list[str]:
    ids: list[str] = []
    for sighting in sightings:
        stem = re.sub(r"\W+", "-", sighting.names[0].removeprefix("a ").casefold())
        ids.append(next(one for number in count(1) if (one := stem + f"-{number}" * (number > 1)) not in ids))
    return ids


def _printable(text: str) -> str:
    return "".join(one if one.isprintable() else " " for one in text)
