"""Reading the published layout: `data_public.json`, `audio_metadata.json`, and the clips that the rows name."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wearbench.base.documents import read_document
from wearbench.errors import InputError
from wearbench.scenarios.forms.voice import TASKS
from wearbench.scenarios.readers.entries import Entry
from wearbench.scenarios.readers.wearvox import gold
from wearbench.scenarios.readers.wearvox.gold import FormError, Names

log = logging.getLogger(__name__)

ROWS, METADATA = "data_public.json", "audio_metadata.json"
_KINDS = {"grounding": "search_qa", "closed_book": "closed_book_qa", "non-assistant-directed": "side_talk"}
_TRANSLATION = re.compile(r"translat|^(?:s2s?t|st|ast)$")
_TAGS = {
    "environment": "environment",
    "noise_level": "noise_level",
    "_noise_type": "noise_type",
    "bystander__y_n_": "bystander",
    "partner_position": "partner_position",
    "partner_distance": "partner_distance",
}
_SHOWN = 400


def kind_of(task: str) -> str | None:
    """Return the kind of scenario for one of WearVox's names for its tasks, or one of ours."""
    task = task.strip().lower()
    return _KINDS.get(task) or (task if task in TASKS else "translation" if _TRANSLATION.search(task) else None)


def read_rows(path: Path, names: Names) -> Iterator[Entry]:
    """Yield each row in our own schema. One that has no known form is unreadable, and holds back no other."""
    rows = [names.keys(row) for row in _array(path)]
    tags = _tags(path.with_name(METADATA), names)
    kinds = [kind_of(names.of(row.get("task"))) if isinstance(row, dict) else None for row in rows]
    known: list[tuple[Any, str]] = [(row, kind) for row, kind in zip(rows, kinds, strict=True) if kind]
    are_accepted = gold.lists_accepted_values(row.get("ground_truth") for row, kind in known if kind == "tool_call")
    tasks_with_id = Counter(name for name, _ in {(str(row.get("id")), kind) for row, kind in known})
    clusters = _clusters(rows, kinds)
    for number, (row, kind) in enumerate(zip(rows, kinds, strict=True), start=1):
        place = f"{path}, row {number}"
        if not isinstance(row, dict) or row.get("id") in (None, ""):
            yield Entry(place, unreadable=_complaint("has no 'id'", row))
            continue
        given_id = str(row["id"])
        name = re.sub(r"^\.|[/\\]", "_", given_id) + f" ({kind})" * (tasks_with_id[given_id] > 1)
        labels = {"id": name, "kind": kind or str(row.get("task")), "subset": kind, "tags": tags.get(given_id, {})}
        labels["cluster"] = clusters.get(number)
        try:
            yield Entry(place, labels | _fields(row, kind, names, are_accepted))
        except FormError as error:
            yield Entry(place, labels, _complaint(str(error), row))


def _clusters(rows: list[Any], kinds: list[str | None]) -> dict[int, str]:
    """Return a cluster for each row that shares its recording with another, by the row's number.

    The requests among the side talk are copies of tool calls, so rows of those two tasks are joined by their words too.
    """
    from scipy.cluster.hierarchy import DisjointSet

    known = {number: (row, kind) for number, (row, kind) in enumerate(zip(rows, kinds, strict=True), start=1) if kind}
    said = {task: {_words(row) for row, kind in known.values() if kind == task} for task in ("side_talk", "tool_call")}
    copied = (said["side_talk"] & said["tool_call"]) - {""}
    joined = DisjointSet(known)
    first_with: dict[str, int] = {}
    for number, (row, kind) in known.items():
        copy_of = _words(row) if kind in said and _words(row) in copied else None
        for shared in filter(None, (row.get("audio_query"), row.get("audio_query_mc"), copy_of)):
            joined.merge(number, first_with.setdefault(str(shared), number))
    groups = [group for group in joined.subsets() if len(group) > 1]
    return {number: f"recording of {known[min(group)][0].get('id')}" for group in groups for number in group}


def _words(row: dict[str, Any]) -> str:
    return " ".join(re.findall(r"\w+", str(row.get("gt_transcript") or "").casefold()))


def _fields(row: dict[str, Any], kind: str | None, names: Names, are_accepted: bool) -> dict[str, object]:
    if kind is None:
        raise FormError(f"'task' is none of {', '.join(dict.fromkeys([*_KINDS, *TASKS]))}")
    truth, said = row.get("ground_truth"), gold.transcript(row.get("gt_transcript"), names)
    shared = {
        "prompt": gold.prompt(names.keys(row.get("text_prompt"))),
        "clips": {"published": row.get("audio_query") or None, "raw": row.get("audio_query_mc") or None},
    }
    if kind == "translation":
        return shared | {"transcript": said, "turns": gold.dialogue(truth, names)}
    if kind == "side_talk":
        return shared | {"say": said, "mute": gold.mute(truth, names)}
    if kind == "tool_call":
        tools = row.get("tools") or []
        if isinstance(tools, list):
            tools = [one.get("function", one) if isinstance(one, dict) else one for one in tools]
        return shared | {"say": said, "calls": gold.calls(truth, names, are_accepted), "tools": tools}
    return shared | {"say": said, "answers": gold.answers(truth, names)}


def _complaint(fault: str, row: object) -> str:
    # The prompt is the same on many rows, and would crowd out the part at fault.
    if isinstance(row, dict):
        row = {key: value for key, value in row.items() if key != "text_prompt" or key in fault}
    shown = json.dumps(row, ensure_ascii=False)
    shown = shown[:_SHOWN] + "…" * (len(shown) > _SHOWN)
    return f"{fault}. Correct it, or if your copy uses other names, pass --map THEIRS=OURS. The row is: {shown}"


def _tags(path: Path, names: Names) -> dict[str, dict[str, str]]:
    if not path.exists():
        log.warning("%s: is missing, so results are not broken down by environment and noise.", path)
        return {}
    tags = {}
    for number, row in enumerate(map(names.keys, _array(path)), start=1):
        given = names.keys(row.get("audio_metadata") or {}) if isinstance(row, dict) and "id" in row else None
        if not (isinstance(row, dict) and isinstance(given, dict)):
            raise InputError(f"{path}, row {number}: {_complaint('is not {id, audio_metadata: {...}}', row)}")
        found = {ours: given.get(theirs, given.get(ours)) for theirs, ours in _TAGS.items()}
        tags[str(row["id"])] = {name: str(value) for name, value in found.items() if value not in (None, "", "N/A")}
    return tags


def _array(path: Path) -> list[object]:
    rows = read_document(path)
    if not isinstance(rows, list):
        raise InputError(f"{path}: is not one JSON array of rows. Download it again.")
    return rows
