"""The cells of a CSV or XLSX file, as the text that a spreadsheet program shows."""

import csv
import datetime
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from wearbench.base.documents import read_text
from wearbench.scenarios.readers.number_formats import plain_number, shown_number, shown_time

if TYPE_CHECKING:
    from wearbench.scenarios.readers.workbooks import Rows, SheetCell

TEXT_SUFFIXES = (".csv", ".tsv")
TABLE_SUFFIXES = (*TEXT_SUFFIXES, ".xlsx")
SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class CellGrid:
    rows: dict[int, list[str]]
    """By the number that a spreadsheet program gives each."""
    sheet: str | None = None
    separator: str | None = None
    faults: dict[tuple[int, int], str] = field(default_factory=dict)
    """By row number and column index: what is wrong with a cell."""
    numbers: dict[tuple[int, int], str] = field(default_factory=dict)
    """Likewise, for a workbook's numbers and times: the value without its format."""


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def read_grids(path: Path) -> list[CellGrid]:
    """Return a workbook's visible sheets, or a text file split by each separator that it might use."""
    if path.suffix.lower() not in TEXT_SUFFIXES:
        from wearbench.scenarios.readers.workbooks import read_sheets

        return [_sheet(title, rows) for title, rows in read_sheets(path).items()]
    text = read_text(path)
    return [_split(text, separator) for separator in SEPARATORS]


def records(text: str, separator: str) -> Iterator[tuple[list[str], str]]:
    """Yield the cells of each row of CSV, and the text that they were read from."""
    lines, start = io.StringIO(text, newline="").readlines(), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for cells in reader:
        yield cells, "".join(lines[start : reader.line_num])
        start = reader.line_num


def _split(text: str, separator: str) -> CellGrid:
    grid = CellGrid({}, separator=separator)
    try:
        for number, (cells, source) in enumerate(records(text, separator), start=1):
            grid.rows[number] = cells
            # A quote that is never closed swallows the rows after it.
            if "\n" in source.rstrip() and not _is_well_quoted(source, separator):
                index = next((index for index, cell in enumerate(cells) if "\n" in cell), 0)
                grid.faults[number, index] = "opens a quote that is not closed. Close it"
    except csv.Error as error:
        grid.rows[number := len(grid.rows) + 1] = []
        grid.faults[number, 0] = f"cannot be read, nor can the rows after it ({error}). Check its quotes"
    return grid


def _is_well_quoted(source: str, separator: str) -> bool:
    try:
        list(csv.reader(io.StringIO(source), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _sheet(title: str, rows: "Rows") -> CellGrid:
    grid = CellGrid({}, sheet=title)
    for number, cells in rows.items():
        row = grid.rows[number] = [""] * max(cells)
        for column, cell in cells.items():
            row[column - 1], plain = _texts(cell)
            if plain is not None:
                grid.numbers[number, column - 1] = plain
            if fault := _fault(cell):
                grid.faults[number, column - 1] = fault
    return grid


def _fault(cell: "SheetCell") -> str | None:
    if cell.lacks_value:
        return "is a formula with no saved value. Open the workbook in a spreadsheet program, and save it"
    if isinstance(cell.value, datetime.date):
        return "has been made a date. Format the column as text, and type it again"
    return f"is {cell.value}. Mend its formula" if cell.is_error else None


def _texts(cell: "SheetCell") -> tuple[str, str | None]:
    """What a cell shows, and for a number or a time, its value without rounding or units."""
    value, code = None if cell.lacks_value else cell.value, cell.number_format
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        return shown_time(value, code), shown_time(value, "h:mm:ss" if "s" in code.lower() else "h:mm")
    if isinstance(value, bool):
        return str(value).upper(), None
    if isinstance(value, int | float):
        return shown_number(value, code), plain_number(value)
    return "" if value is None else str(value), None
