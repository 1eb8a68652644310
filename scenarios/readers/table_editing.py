"""Changing cells of a CSV table of scenarios, and leaving its other rows as they were typed."""

import csv
import io
import json
from collections.abc import Mapping
from pathlib import Path

from wearbench.base.documents import as_stored
from wearbench.errors import InputError
from wearbench.scenarios.readers import columns
from wearbench.scenarios.readers.grids import records
from wearbench.scenarios.readers.tables import Table, find_tables
from wearbench.scenarios.schema import evened


def edited_table(path: Path, name: str, changes: Mapping[tuple[str, ...], str | tuple[str, ...]]) -> bytes | None:
    """Return the file's content with these values of one scenario or stop, or None if it has no row for that."""
    for table in find_tables(path):
        if number := _row_of(table, name, next(iter(changes))):
            indexes = {key: index for index, key in table.keys.items()}
            keys = [place[2] if place[0] == "stops" else ".".join(place) for place in changes]
            cells = {indexes[key]: _cell(key, value) for key, value in zip(keys, changes.values(), strict=True)}
            return _with_cells(table, number, cells)
    return None


def _row_of(table: Table, name: str, place: tuple[str, ...]) -> int | None:
    if columns.is_of_a_walk(table.keys) != (place[0] == "stops"):
        return None
    walks = {evened(walk): numbers for walk, numbers in table.walks.items()}
    numbers, wanted = (walks.get(name, []), place[1]) if place[0] == "stops" else (list(table.rows), name)
    return next((one for one in numbers if evened(table.rows[one].get("id", "")) == wanted), None)


def _cell(key: str, value: str | tuple[str, ...]) -> str:
    if isinstance(value, str):
        return value
    joined = ", ".join(value)
    return joined if columns.value_of(key, joined) == list(value) else json.dumps(value, ensure_ascii=False)


def _with_cells(table: Table, number: int, new: Mapping[int, str]) -> bytes:
    place = f"{table.name}, row {number}, {' and '.join(map(table.column, new))}"
    if not (separator := table.grid.separator):
        raise InputError(
            f"{place}: is in a workbook, which could lose its charts and formulas if it were written here. "
            "Change it in your spreadsheet program, or save the sheet as CSV and review that."
        )
    text, encoding = as_stored(table.path)
    body = text.removeprefix("\ufeff")
    cells, sources = map(list, zip(*records(body, separator), strict=True))
    row, source = cells[number - 1], sources[number - 1]
    csv.writer(written := io.StringIO(), delimiter=separator).writerow(new.get(at, cell) for at, cell in enumerate(row))
    sources[number - 1] = written.getvalue().removesuffix("\r\n") + source[len(source.rstrip("\r\n")) :]
    # Excel reads UTF-8 only by its mark, which a file needs once it is no longer plain ASCII.
    mark = "\ufeff" if text.isascii() and encoding == "utf-8" and not written.getvalue().isascii() else ""
    try:
        return (mark + text.removesuffix(body) + "".join(sources)).encode(encoding)
    except UnicodeError as error:
        raise InputError(f"{place}: cannot hold that text in {encoding}. Save the file as UTF-8.") from error
