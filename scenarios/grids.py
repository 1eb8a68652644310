"""The cells of a CSV or XLSX file, as the text that a spreadsheet program shows."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wearbench.base.documents import read_text
from wearbench.errors import InputError, first_line

TEXT_SUFFIXES = (".csv", ".tsv")
TABLE_SUFFIXES = (*TEXT_SUFFIXES, ".xlsx")
SEPARATORS = ",;\t|"
MAX_UNPACKED_BYTES = 32 * 2**20


@dataclass(frozen=True)
class CellGrid:
    rows: dict[int, list[str]]
    """By the number that a spreadsheet program gives each."""
    sheet: str | None = None
    separator: str | None = None
    faults: dict[tuple[int, int], str] = field(default_factory=dict)
    """By row number and column index: what is wrong with a cell."""


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def read_grids(path: Path) -> list[CellGrid]:
    """Return a workbook's visible sheets, or a text file split by each separator that it might use."""
    if path.suffix.lower() not in TEXT_SUFFIXES:
        return _sheets(path)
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


def _sheets(path: Path) -> list[CellGrid]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(one.file_size for one in archive.infolist() if "/media/" not in one.filename)
        if size <= MAX_UNPACKED_BYTES:
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(path, data_only=True, keep_links=False)
            return [_sheet(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise InputError(
            f"{path}: cannot be read as a workbook ({first_line(error)}). Save it again as XLSX, with no password."
        ) from error
    raise InputError(f"{path}: is over the limit of {MAX_UNPACKED_BYTES // 2**20} MiB unpacked. Split it.")


def _sheet(sheet: Any) -> CellGrid:
    # `iter_rows` would make every empty cell up to the furthest one that was ever formatted.
    cells = {place: cell for place, cell in sheet._cells.items() if cell.value is not None}
    for merged in sheet.merged_cells.ranges:
        cells |= {(row, merged.min_col): merged.start_cell for row in range(merged.min_row, merged.max_row + 1)}
    grid = CellGrid({}, sheet=sheet.title)
    for (number, column), cell in sorted(cells.items()):
        row = grid.rows.setdefault(number, [])
        row += [*[""] * (column - 1 - len(row)), _shown(cell)]
        if cell.data_type == "e":
            grid.faults[number, column - 1] = f"is {cell.value}. Mend its formula"
        elif isinstance(cell.value, datetime.date):
            grid.faults[number, column - 1] = "has been made a date. Format the column as text, and type it again"
    return grid


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        hours, minutes, seconds = int((whole := value.total_seconds()) // 3600), int(whole // 60 % 60), whole % 60
        # A spreadsheet takes "1:05" for hours and minutes, and shows it as it was typed.
        return f"{hours}:{minutes:02}" + (
            f":{seconds:06.3f}".removesuffix(".000") * ("s" in cell.number_format.lower())
        )
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in cell.number_format:
            return f"{100 * value:.12g}%"
        return f"{value:.15g}".zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if value is None else str(value)
