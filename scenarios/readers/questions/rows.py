"""The rows of a CSV, XLSX, JSON or JSON Lines file, if it is a table of questions and holds no scenarios."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wearbench.base.documents import parse_json, read_text
from wearbench.errors import InputError
from wearbench.scenarios.kinds import SCHEMAS
from wearbench.scenarios.readers import columns as scenario_columns
from wearbench.scenarios.readers.entries import Entry, read_json_lines
from wearbench.scenarios.readers.grids import TABLE_SUFFIXES, CellGrid, column_letters, read_grids
from wearbench.scenarios.readers.questions.columns import fields_of, likely_field, plain
from wearbench.scenarios.readers.tables import MAX_ROWS_ABOVE_HEADER, Table

log = logging.getLogger(__name__)

_ONLY_IN_SCENARIOS = {"scenarios", "steps", "stops", "turn_1", "turn_2", "scenario_id", "target_context"}
_ONLY_IN_THEIR_TABLES = ("kind", "turn_", "key", "current", "prior", "walk")


@dataclass(frozen=True)
class TableRow:
    place: str
    cells: Mapping[str, object] = field(default_factory=dict)
    fault: str | None = None


@dataclass(frozen=True)
class TableSheet:
    name: str
    columns: dict[str, str]
    """Each column, with what a message calls it."""
    rows: list[TableRow]
    id_prefix: str = ""
    """What tells its rows' numbers from those of the file's other sheets."""


def read_sheets(path: Path, names: Mapping[str, str]) -> list[TableSheet]:
    """The file's tables of questions. There are none if it holds scenarios, unless `names` says what its `say` is."""
    suffix = path.suffix.lower()
    if suffix in TABLE_SUFFIXES:
        return _of_grids(path, names)
    if suffix == ".jsonl":
        return _of_objects(path, list(read_json_lines(path, read_text(path))), names)
    if suffix != ".json":
        return []
    content = parse_json(read_text(path), path)
    if isinstance(content, dict) and _is_a_scenario(content) and "say" not in map(plain, names.values()):
        return []
    rows = _unwrapped(content, names)
    return _of_objects(path, [Entry(f"{path}, row {number}", row) for number, row in enumerate(rows, start=1)], names)


def _is_a_scenario(fields: Mapping[str, object]) -> bool:
    own = {plain(key): value for key, value in fields.items()}
    has_a_kind = "kind" in own and ("say" in own or plain(str(own["kind"])) in SCHEMAS)
    return has_a_kind or not _ONLY_IN_SCENARIOS.isdisjoint(own)


def _maps_a_question(columns: Sequence[str], names: Mapping[str, str]) -> bool:
    return "say" in map(plain, names.values()) and "say" in fields_of(columns, names)


def _unwrapped(content: object, names: Mapping[str, str]) -> list[object]:
    """The rows of an array, of an object that wraps one, of an object that has them by id, or of one that is a row."""
    if not isinstance(content, dict):
        return content if isinstance(content, list) else []
    if "say" in fields_of(list(content), names):
        return [content]
    arrays = {key: one for key, one in content.items() if isinstance(one, list) and one and isinstance(one[0], dict)}
    asking = [key for key, rows in arrays.items() if "say" in fields_of(list(_flat(rows[0])), names)]
    if len(asking) > 1:  # Such as a set's splits, which --subset can then choose from.
        return [{"subset": key} | row if isinstance(row, dict) else row for key in asking for row in arrays[key]]
    if arrays:
        return arrays[asking[0]] if asking else max(arrays.values(), key=len)
    if all(isinstance(one, dict) for one in content.values()):
        return [{"id": key} | row for key, row in content.items()]
    return [content]


def _flat(fields: Mapping[str, object]) -> dict[str, object]:
    """The cells, with those of an inner object as OUTER.INNER too."""
    inner = ((key, _flat(one)) for key, one in fields.items() if isinstance(one, dict))
    return {**fields, **{f"{outer}.{key}": one for outer, cells in inner for key, one in cells.items()}}


def _of_objects(path: Path, entries: Sequence[Entry], names: Mapping[str, str]) -> list[TableSheet]:
    rows = [
        TableRow(one.place, _flat(one.fields))
        if isinstance(one.fields, dict)
        else TableRow(one.place, fault=one.unreadable or "is not an object of names and values. Mend it.")
        for one in entries
    ]
    columns = {key: f"column '{key}'" for row in rows for key in row.cells}
    if not columns or (not _maps_a_question(list(columns), names) and any(_is_a_scenario(row.cells) for row in rows)):
        return []
    return [TableSheet(str(path), columns, rows)]


def _of_grids(path: Path, names: Mapping[str, str]) -> list[TableSheet]:
    known = set(map(plain, names))

    def likeness(header: tuple[CellGrid, int]) -> tuple[bool, int, bool, int]:
        """How much a row is like a header. Of two that are alike, the upper one is it."""
        cells = [cell for cell in header[0].rows[header[1]] if cell.strip()]
        named = sum(plain(cell) in known or bool(likely_field(cell)) for cell in cells)
        return "say" in fields_of(cells, names), named, len(cells) > 1, -header[1]

    grids = [grid for grid in read_grids(path) if grid.rows]
    tops = [[(grid, number) for number in list(grid.rows)[: MAX_ROWS_ABOVE_HEADER + 1]] for grid in grids]
    is_mapped = any(_maps_a_question(grid.rows[number], names) for top in tops for grid, number in top)
    keys = (key for top in tops for grid, number in top for key in scenario_columns.keys_of(grid.rows[number]).values())
    if not grids or (not is_mapped and any(key.startswith(_ONLY_IN_THEIR_TABLES) for key in keys)):
        return []
    headers = [max(top, key=likeness) for top in tops]
    asking = [header for header in headers if likeness(header)[0]]
    if grids[0].separator or not asking:
        asking = [max(headers, key=likeness)]
    return [_sheet(path, grid, number, names, is_one_of_many=len(asking) > 1) for grid, number in asking]


def _sheet(path: Path, grid: CellGrid, header_row: int, names: Mapping[str, str], is_one_of_many: bool) -> TableSheet:
    indexes = {" ".join(cell.split()): index for index, cell in enumerate(grid.rows[header_row]) if cell.strip()}
    fields = {indexes[one]: field for field, own in fields_of(list(indexes), names).items() for one in own}
    table = Table(path, grid, header_row, fields, walk_id="")
    uses = Counter(" ".join(cell.split()) for cell in table.headings)
    if doubled := [column for column, index in indexes.items() if index in fields and uses[column] > 1]:
        raise InputError(f"{table.name}, row {header_row}: has two columns named '{doubled[0]}'. Rename one.")
    columns = {column: f"column {column_letters(index)} ({column})" for column, index in indexes.items()}
    return TableSheet(table.name, columns, list(_rows(table, indexes)), f"{grid.sheet}-" * is_one_of_many)


def _rows(table: Table, indexes: Mapping[str, int]) -> Iterator[TableRow]:
    times = {index for index, field in table.keys.items() if field in ("at", "evidence")}
    for number, filled in table.rows.items():
        texts = [cell.replace("\N{NO-BREAK SPACE}", " ") for cell in table.grid.rows[number]]
        for index in times & set(range(len(texts))):
            texts[index] = table.grid.numbers.get((number, index), texts[index])
        is_a_remark = len(indexes) > 1 and sum(map(bool, map(str.strip, texts))) == 1 and table.is_a_remark(number)
        if is_a_remark and not filled.get("say", "").endswith("?"):
            log.warning("%s, row %d: has only one cell, and is passed over.", table.name, number)
        else:
            cells = {column: texts[index] for column, index in indexes.items() if index < len(texts)}
            yield TableRow(f"{table.name}, row {number}", cells, table.fault_in(number))
