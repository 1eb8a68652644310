"""The filled cells of an XLSX workbook. They are streamed, so a merge or a format down a whole column costs nothing."""

import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from wearbench.errors import InputError, first_line

MAX_UNPACKED_BYTES = 32 * 2**20
MAX_CELLS = 4_000_000


class SheetCell(NamedTuple):
    value: object
    number_format: str
    is_error: bool
    lacks_value: bool
    """Whether it is a formula that no spreadsheet program has calculated."""


Rows = dict[int, dict[int, SheetCell]]
"""By the numbers of their rows and columns, which start at 1."""


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's own readers give either a formula or its value, and only the one that fills every cell has merges."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        return {**super().parse_cell(element), "is_formula": element.find(FORMULA_TAG) is not None}


def read_sheets(path: Path) -> dict[str, Rows]:
    """Return the visible sheets by their titles."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(one.file_size for one in archive.infolist() if "/media/" not in one.filename) > MAX_UNPACKED_BYTES:
                raise InputError(f"{path}: is over the limit of {MAX_UNPACKED_BYTES // 2**20} MiB unpacked. Split it.")
            settings = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("/workbook.xml"))
        is_uncalculated = bool(re.search(rb'fullCalcOnLoad="(1|true)"', settings))
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(path, read_only=True, keep_links=False)) as book,
        ):
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return {sheet.title: _rows(path, sheet, is_uncalculated) for sheet in visible}
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise InputError(
            f"{path}: cannot be read as a workbook ({first_line(error)}). Save it again as XLSX, with no password."
        ) from error


def _rows(path: Path, sheet: Any, is_uncalculated: bool) -> Rows:
    book = sheet.parent
    with sheet._get_source() as source:
        parser = _Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        rows = {number: row for number, found in parser.parse() if (row := dict(_cells(sheet, found, is_uncalculated)))}
    numbers, merges = sorted(rows), parser.merged_cells.mergeCell if parser.merged_cells else ()
    widest = max([0, *map(max, rows.values())])
    if len(rows) * widest > MAX_CELLS:
        raise InputError(
            f"{path}, sheet '{sheet.title}': is over the limit of {MAX_CELLS:,} cells, up to its last filled column. "
            "Delete any stray cells, or split it."
        )
    for merge in merges:
        first = rows.get(merge.min_row, {}).get(merge.min_col)
        for number in numbers[bisect_left(numbers, merge.min_row) : bisect_right(numbers, merge.max_row)]:
            row = {
                column: cell for column, cell in rows[number].items() if not merge.min_col <= column <= merge.max_col
            }
            rows[number] = row | ({merge.min_col: first} if first else {})
    return {number: rows[number] for number in numbers if rows[number]}


def _cells(sheet: Any, found: list[dict[str, Any]], is_uncalculated: bool) -> Iterator[tuple[int, SheetCell]]:
    for fields in found:
        is_formula, cell = fields.pop("is_formula"), ReadOnlyCell(sheet, **fields)
        # A formula whose result is empty text has the type `str`. XlsxWriter gives every formula the value 0.
        is_empty = cell.value is None and cell.data_type != "str"
        lacks_value = is_formula and (is_empty or (is_uncalculated and cell.value == 0))
        if lacks_value or cell.value is not None:
            yield cell.column, SheetCell(cell.value, cell.number_format, cell.data_type == "e", lacks_value)
