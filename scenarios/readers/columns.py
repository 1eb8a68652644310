"""The columns that a table of scenarios or stops may have, and how a cell becomes the value of its key."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from wearbench.base.documents import parse_yaml
from wearbench.errors import InputError
from wearbench.scenarios.keys import COMMAS

_VIEW = ("scene", "do", "at", "picture")
_LABELS = ("id", "place", "props", "difficulty")
STOP_KEYS = ("walk", *_LABELS, *_VIEW, "key", "say", "current", "prior")
SCENARIO_KEYS = (
    *_LABELS,
    *("kind", "target", "subset", "cluster", "shift", "domain", "notes", "repair.named", "repair.deictic"),
    *(f"{view}.{key}" for view in ("before", "turn_1", "turn_2") for key in _VIEW),
    *("turn_1.say", "turn_2.say", "key.current", "key.prior", "key.clarify", "key.abstain"),
    *("say", "do", "answers", "results", "mute", "speaker"),
)
NO_HEADER = (
    "has no header row. Name the columns id, target, turn 1 scene, turn 1 say, turn 2 scene, turn 2 say, "
    "key current and key prior; or for a walk id, scene, key, say, current and prior."
)
_OTHER_NAMES = {
    "id": "stop, stop id, scenario, scenario id",
    "walk": "walk id",
    "scene": "description",
    "key": "keys, names",
    "at": "time, at s",
    "say": "question",
    "answers": "answer",
    "target": "target context",
    "shift": "change type, cue type",
    "domain": "activity domain",
    "difficulty": "difficulty tier",
    "before.scene": "before, context image",
    "repair.named": "repair, turn 3 repair prompt",
    "repair.deictic": "turn 3 repair prompt deictic",
    **{f"turn_{n}.scene": f"scene {n}, turn {n} description, turn {n} image" for n in (1, 2)},
    **{f"turn_{n}.say": f"say {n}, turn {n} user" for n in (1, 2)},
    **{f"key.{side}": f"{side} key, {side} answers, gold {side} answers" for side in ("current", "prior")},
    **{f"key.{way}": f"{way} key, {way} indicators, gold {way} indicators" for way in ("clarify", "abstain")},
}
# An answer such as "1,000" or a search result has commas of its own.
_LIST_SEPARATORS = {"key": f"{COMMAS};|\n", "props": f"{COMMAS};|\n", "answers": ";|\n", "results": "|\n"}


def _bare(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", heading.casefold())


def _by_heading(keys: Sequence[str]) -> dict[str, str]:
    others = {_bare(name): key for key in keys if key in _OTHER_NAMES for name in _OTHER_NAMES[key].split(",")}
    return others | {_bare(key): key for key in keys}


_STOP_HEADINGS, _SCENARIO_HEADINGS = _by_heading(STOP_KEYS), _by_heading(SCENARIO_KEYS)


def keys_of(headings: Sequence[str]) -> dict[int, str]:
    """The key of each known column by its index, or nothing if this row is no header."""
    stop, scenario = (
        {index: known[bare] for index, bare in enumerate(map(_bare, headings)) if bare in known}
        for known in (_STOP_HEADINGS, _SCENARIO_HEADINGS)
    )
    keys = stop if is_of_a_walk(stop) and len(stop) >= len(scenario) else scenario
    return keys if len(keys) >= 3 and any(key.endswith(("scene", "say")) for key in keys.values()) else {}


def is_of_a_walk(keys: dict[int, str]) -> bool:
    return not {"scene", "key", "current", "prior"}.isdisjoint(keys.values())


def value_of(key: str, cell: str) -> object:
    if separators := _LIST_SEPARATORS.get(key.partition(".")[0]):
        return _listed(cell, separators)
    if key.endswith("picture"):
        return {"file": cell}
    # Spreadsheets in much of Europe write 9,5. With three digits after it, a comma might group thousands.
    return re.sub(r",(?=\d\d?$)", ".", cell) if key.rpartition(".")[2] == "at" else cell


def number_in(key: str, shown: str, plain: str) -> str:
    """The text of a workbook's number under this key. A time is not rounded, and 1,200 is no list of two."""
    if key.rpartition(".")[2] == "at":
        return plain
    return json.dumps([shown], ensure_ascii=False) if key.partition(".")[0] in _LIST_SEPARATORS else shown


def _listed(cell: str, separators: str) -> object:
    if cell.startswith("[") and cell.endswith("]"):
        with suppress(InputError):
            return parse_yaml(cell, Path())[0]
    return [item.strip() for item in re.split(f"[{separators}]", cell) if item.strip()]
