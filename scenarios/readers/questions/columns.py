"""Which of a table's columns is which field of a step, by its own name or by `--map`."""

import logging
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from wearbench.errors import InputError, did_you_mean
from wearbench.scenarios.readers.columns import NO_HEADER

log = logging.getLogger(__name__)

# Each field, with what other people call it. These names are only ever suggested, and never taken for it.
_USUAL_NAMES = {
    "id": "question_id|qid|uid|q_uid",
    "say": "question|query|prompt|input|q|question_text",
    "scene": "",
    "picture": "(image|img|photo|picture)(_?(path|file|name|filename))?|file_?name",
    "media": "(video|clip)(_?(path|file|name|id|uid))?",
    "at": "question_time|realtime|timestamp",
    "options": "choices|candidates|(option|choice)_?[a-j0-9]",
    "answer": "answers|gt|gold|label|target|ground_truth|correct(_answer|_letter|_option)?",
    "answer_index": "(answer|correct|label)_(idx|index)",
    "evidence": "",
}
FIELDS = tuple(_USUAL_NAMES)
ABSTAIN = "abstain"
"""As an answer: that the model should say that it cannot tell."""
_ANSWERS = {"answer", "answer_index"}
_MAX_NAMED = 40


def plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def likely_field(column: str) -> str | None:
    name = plain(column)
    return next(
        (field for field, usual in _USUAL_NAMES.items() if name and re.fullmatch(f"{field}|{usual}", name)), None
    )


def fields_of(columns: Sequence[str], names: Mapping[str, str]) -> dict[str, list[str]]:
    """The columns of each field. One that is mapped wins over one that has the field's name already."""
    mapped = _mapped(columns, names)
    fields: dict[str, list[str]] = {}
    for column, ours in mapped.items():
        fields.setdefault(plain(ours), []).append(column)
    taken = {*fields, *(_ANSWERS if _ANSWERS & fields.keys() else ())}
    for column in columns:
        if column not in mapped and plain(column) not in taken:
            fields.setdefault(plain(column), []).append(column)
    return {field: own for field, own in fields.items() if field in FIELDS}


def _mapped(columns: Sequence[str], names: Mapping[str, str]) -> dict[str, str]:
    """Our name for each column that is mapped. An inner key needs no OUTER. before it, and a list's name no plural."""
    inner = Counter(plain(column).rpartition(".")[2] for column in columns)
    known = {f"{plain(column)}s": column for column in columns if plain(column) in FIELDS}
    known |= {name: column for column in columns if inner[name := plain(column).rpartition(".")[2]] == 1}
    known |= {plain(column): column for column in columns}
    found = ((theirs if theirs in columns else known.get(plain(theirs)), ours) for theirs, ours in names.items())
    return {column: ours for column, ours in found if column and ours != ABSTAIN}


@dataclass(frozen=True)
class ColumnMap:
    fields: dict[str, list[str]]
    tags: dict[str, str]
    """The other columns, each with the name of its tag."""
    values: dict[str, str]
    """The answers that are renamed, in lower case."""
    stated: frozenset[str]
    """The fields that `--map` names."""


def map_columns(table: str, columns: Sequence[str], names: Mapping[str, str]) -> ColumnMap:
    """Raises InputError, with the `--map` to give, unless the names fit the table."""
    fields, mapped = fields_of(columns, names), _mapped(columns, names)
    used = {column for own in fields.values() for column in own}
    missed = _suggestions([column for column in columns if column not in used], fields)
    if fault := _fault(columns, names, fields):
        stated = {column: field for field, own in fields.items() for column in own if column in mapped}
        example = stated | missed | ({} if "say" in (*fields, *missed.values()) else {"COLUMN": "say"})
        is_unknown = not (names or fields or missed)
        raise InputError(
            f"{table}: {fault} Its columns are: {', '.join(columns[:_MAX_NAMED])}. To read it as a table of questions, "
            f"name them, as in: {as_flags(example or {'COLUMN': 'say'})}. Our names are: {', '.join(FIELDS)}."
            + f" If it holds scenarios, it {NO_HEADER}"
            * is_unknown
        )
    if missed := {column: field for column, field in missed.items() if field != "id" and column not in mapped}:
        log.warning("%s: does not use %s. If it should, add %s.", table, ", ".join(missed), as_flags(missed))
    if _ANSWERS.isdisjoint(fields):
        log.warning("%s: has no 'answer', so nothing is scored. Its columns are: %s.", table, ", ".join(columns))
    tags = {column: mapped.get(column, column) for column in columns if column in mapped or plain(column) not in FIELDS}
    return ColumnMap(
        fields,
        tags={column: tag for column, tag in tags.items() if column not in used},
        values={theirs.casefold(): ours for theirs, ours in names.items() if not _mapped(columns, {theirs: ours})},
        stated=frozenset(map(plain, mapped.values())),
    )


def _fault(columns: Sequence[str], names: Mapping[str, str], fields: Mapping[str, list[str]]) -> str | None:
    for theirs, ours in names.items():
        is_a_column, flag = bool(_mapped(columns, {theirs: ours})), as_flags({theirs: ours})
        if not is_a_column and plain(ours) in FIELDS:
            return f"has no column '{theirs}' for {flag}.{did_you_mean(theirs, columns)}"
        if not is_a_column and plain(theirs) in FIELDS and ours in columns:
            return f"{flag} is the wrong way round, as the table's name comes first."
        if is_a_column and plain(ours) not in FIELDS and (hint := did_you_mean(likely_field(ours) or ours, FIELDS)):
            return f"{flag} gives a name that is not ours.{hint}"
    for field, own in fields.items():
        if len(own) > 1 and field != "options":
            return f"'{own[0]}' and '{own[1]}' would both be '{field}', which takes one column."
    if "answer_index" in fields and "options" not in fields:
        return "has an 'answer_index', and no 'options' for it to count."
    return None if "say" in fields else "has no column 'say', which holds the question."


def _suggestions(columns: Sequence[str], fields: Mapping[str, list[str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    has_letters = {"a", "b"} <= set(map(plain, columns))
    for column in columns:
        field = "options" if has_letters and re.fullmatch("[a-j]", plain(column)) else likely_field(column)
        rivals = _ANSWERS if field in _ANSWERS else {field}
        if field and rivals.isdisjoint(fields) and (field == "options" or rivals.isdisjoint(found.values())):
            found[column] = field
    return found


def as_flags(names: Mapping[str, str] | Iterable[tuple[str, str]]) -> str:
    return " ".join(f"--map {shlex.quote(f'{theirs}={ours}')}" for theirs, ours in dict(names).items())
