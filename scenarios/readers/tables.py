"""Scenarios from a table, with one scenario or one stop of a walk in each row."""

import logging
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from wearbench.errors import InputError, did_you_mean
from wearbench.scenarios.readers import columns
from wearbench.scenarios.readers.entries import Entry
from wearbench.scenarios.readers.grids import CellGrid, column_letters, read_grids

log = logging.getLogger(__name__)

MAX_ROWS_ABOVE_HEADER = 100


@dataclass(frozen=True)
class Table:
    path: Path
    grid: CellGrid
    header_row: int
    keys: dict[int, str]
    """The key of each known column, by its index."""
    walk_id: str
    """For stops that name no walk."""

    @property
    def name(self) -> str:
        return f"{self.path}, sheet '{self.grid.sheet}'" if self.grid.sheet else str(self.path)

    @property
    def headings(self) -> list[str]:
        return self.grid.rows[self.header_row]

    def column(self, index: int) -> str:
        heading = " ".join("".join(self.headings[index : index + 1]).split())
        return f"column {column_letters(index)}" + (f" ({heading})" if heading else "")

    @cached_property
    def rows(self) -> dict[int, dict[str, str]]:
        """The rows below the header by number, each with its filled cells by key."""
        rows, faulty = {}, {number for number, index in self.grid.faults if self._is_read(index)}
        for number, cells in self.grid.rows.items():
            filled = {key: text for index, key in self.keys.items() if (text := self._text(number, index))}
            if number > self.header_row and cells != self.headings and (filled or number in faulty):
                rows[number] = filled
        return rows

    @cached_property
    def walks(self) -> dict[str, list[int]]:
        """The rows of each walk's stops. A walk's id holds until another is given."""
        walks: dict[str, list[int]] = {}
        name = self.walk_id
        for number, cells in self.rows.items():
            name = cells.get("walk", name)
            if not self.is_a_remark(number):
                walks.setdefault(name, []).append(number)
        return walks

    def is_a_remark(self, number: int) -> bool:
        """Whether a row has a single cell, as a section's title or a footnote does."""
        return len(self.rows[number]) == 1 and not self.fault_in(number)

    def fault_in(self, number: int) -> str | None:
        cells = self.grid.rows[number]
        for index in range(max(len(cells), 1)):
            if self._is_read(index) and (fault := self.grid.faults.get((number, index))):
                return f"Row {number}, {self.column(index)} {fault}."
        if self.grid.separator and len(cells) > self._width:
            return f"Row {number} has more cells than the header. Put quotes around text with {self.grid.separator!r}."
        return None

    def _is_read(self, index: int) -> bool:
        return bool(self.grid.separator) or self.keys.get(index, "notes") != "notes"

    def _text(self, number: int, index: int) -> str:
        text = "".join(self.grid.rows[number][index : index + 1]).replace("\N{NO-BREAK SPACE}", " ").strip()
        plain = self.grid.numbers.get((number, index))
        return text if plain is None else columns.number_in(self.keys[index], text, plain)

    @cached_property
    def _width(self) -> int:
        """The header's width, or the usual row's where a separator trails each."""
        usual = statistics.mode(len(self.grid.rows[number]) for number in self.rows)
        trails = not any(
            "".join(row[len(self.headings) :]).strip() for row in self.grid.rows.values() if len(row) == usual
        )
        return max(len(self.headings), usual if trails and len(self.rows) > 1 else 0)


def find_tables(path: Path) -> list[Table]:
    """Return the sheets that have a header, or the reading of a text file that finds most of one."""
    found = [(grid, *header) for grid in read_grids(path) if (header := _header(grid))]
    if found and found[0][0].separator:
        found = [max(found, key=lambda one: len(one[2]))]
    walks = sum(columns.is_of_a_walk(keys) for *_, keys in found)
    name = path.stem.lstrip(".")
    return [Table(path, grid, row, keys, str(grid.sheet) if walks > 1 else name) for grid, row, keys in found]


def read_table(path: Path) -> list[Entry]:
    if not (tables := find_tables(path)):
        raise InputError(f"{path}: {columns.NO_HEADER}")
    for table in tables:
        _check_columns(table)
        for number in filter(table.is_a_remark, table.rows):
            log.warning("%s, row %d: has only one cell, and is passed over.", table.name, number)
    return [one for table in tables for one in (_walks if columns.is_of_a_walk(table.keys) else _scenarios)(table)]


def _header(grid: CellGrid) -> tuple[int, dict[int, str]] | None:
    rows = list(grid.rows.items())[: MAX_ROWS_ABOVE_HEADER + 1]
    return next(((number, keys) for number, cells in rows if (keys := columns.keys_of(cells))), None)


def _check_columns(table: Table) -> None:
    known = columns.STOP_KEYS if columns.is_of_a_walk(table.keys) else columns.SCENARIO_KEYS
    place, firsts = f"{table.name}, row {table.header_row}", dict[str, int]()
    for index, heading in enumerate(table.headings):
        if not heading and (fault := table.grid.faults.get((table.header_row, index))):
            raise InputError(f"{place}: the heading of {table.column(index)} {fault}.")
        if (key := table.keys.get(index)) and firsts.setdefault(key, index) != index:
            raise InputError(
                f"{place}: {table.column(firsts[key])} and {table.column(index)} are both '{key}'. Keep one."
            )
        if not key and heading.strip():
            hint = did_you_mean(heading.lower(), set(known) - set(table.keys.values()))
            log.warning("%s: %s is not a known column, and is passed over.%s", place, table.column(index), hint)


def _fields(cells: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, cell in cells.items():
        outer, _, name = key.rpartition(".")
        (fields.setdefault(outer, {}) if outer else fields)[name] = columns.value_of(key, cell)
    return fields


def _scenarios(table: Table) -> Iterator[Entry]:
    names = {key: table.column(index) for index, key in table.keys.items()}
    for number, cells in table.rows.items():
        if not table.is_a_remark(number):
            # With these in place, a fault is found in a column, and not in all of Turn 1.
            groups: dict[str, Any] = {"turn_1": {}, "turn_2": {}, "key": {}}
            fields = (groups if cells.get("kind", "context").lower() == "context" else {}) | _fields(cells)
            yield Entry(f"{table.name}, row {number}", fields, table.fault_in(number), names)


def _walks(table: Table) -> Iterator[Entry]:
    for name, numbers in table.walks.items():
        stops = [_fields({key: cell for key, cell in table.rows[one].items() if key != "walk"}) for one in numbers]
        names = {
            f"stops.{stop}.{key}": f"row {number}, {table.column(index)}"
            for stop, number in enumerate(numbers)
            for index, key in table.keys.items()
        }
        fault = next(filter(None, map(table.fault_in, numbers)), None)
        place = f"{table.name}, rows {numbers[0]} to {numbers[-1]}"
        yield Entry(place, {"id": name, "kind": "walk", "stops": stops}, fault, names)
