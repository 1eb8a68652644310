"""A table's rows as the entries of one-step conversations."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

from wearbench.scenarios.forms.conversation_step import END
from wearbench.scenarios.readers.columns import value_of
from wearbench.scenarios.readers.entries import Entry
from wearbench.scenarios.readers.questions.answers import AnswerColumn, Gold
from wearbench.scenarios.readers.questions.cells import CellError, is_blank, items_of, options_in, text_of, unpacked
from wearbench.scenarios.readers.questions.columns import map_columns, plain
from wearbench.scenarios.readers.questions.rows import TableRow, TableSheet

MAX_TAG_LENGTH = 60
_LABELS = ("subset", "cluster")
_PATHS = {"id": "id", "media": "media", "answer": "steps.0.expect.answer"}


class QuestionTable:
    """One sheet under the user's names. Raises InputError if they do not fit it."""

    def __init__(self, sheet: TableSheet, folder: Path, names: Mapping[str, str]) -> None:
        self._sheet, self._folder = sheet, folder.resolve()
        self._columns = map_columns(sheet.name, list(sheet.columns), names)
        self._titles = {
            field: " or ".join(sheet.columns[one] for one in own) for field, own in self._columns.fields.items()
        }
        self._tags = {column: tag for column, tag in self._columns.tags.items() if self._is_a_tag(column, tag)}
        self._by_stem: Callable[[Path], dict[str, list[str]]] = cache(_files_by_stem)

    def entries(self) -> list[Entry]:
        golds = {}
        for number, row in enumerate(self._sheet.rows):
            with suppress(CellError):  # Its row says so below.
                golds[number] = self._gold(row)
        answers = AnswerColumn(self._sheet.name, self._columns, list(golds.values()))
        paths = {_PATHS.get(field, f"steps.0.{field}"): title for field, title in self._titles.items()}
        paths["steps.0"] = "the row"

        entries = []
        for number, row in enumerate(self._sheet.rows):
            fields: dict[str, Any] = {"kind": "conversation", "id": f"{self._sheet.id_prefix}{number + 1}"}
            fault = row.fault
            try:
                fields["id"] = self._text(row, "id") or fields["id"]
                fields |= self._conversation(row, golds.get(number) or self._gold(row), answers)
            except CellError as error:
                title = self._titles[error.field]
                fault = fault or f"{title[0].upper()}{title[1:]} {error}."
            entries.append(Entry(row.place, fields, fault, paths))
        return entries

    def _conversation(self, row: TableRow, gold: Gold, answers: AnswerColumn) -> dict[str, Any]:
        asked = items_of(unpacked(self._cell(row, "say")), "say", "text")
        if len(asked) > 1:
            raise CellError("say", f"holds {len(asked)} questions, and a row is one. Write it as a conversation")
        if not (say := "".join(asked)):
            raise CellError("say", "is empty. Fill it in, or remove the row")
        media, at, evidence = self._path(row, "media"), self._times(row, "at"), self._times(row, "evidence")
        step = {
            "say": say,
            "scene": self._text(row, "scene"),
            "picture": self._path(row, "picture"),
            "at": (at[0] if len(at) == 1 else at) or (media and END),
            "options": gold.options,
            "evidence": evidence and evidence[-1],
            "expect": answers.expect(gold),
        }
        tags = {tag: text for column, tag in self._tags.items() if (text := text_of(row.cells.get(column), column))}
        labels = {plain(tag): tags.pop(tag) for tag in list(tags) if plain(tag) in _LABELS}
        return {
            **labels,
            "tags": tags,
            "media": media or None,
            "steps": [{key: one for key, one in step.items() if one}],
        }

    def _gold(self, row: TableRow) -> Gold:
        options = [row.cells.get(column) for column in self._columns.fields.get("options", ())]
        answers = items_of(unpacked(self._cell(row, "answer")), "answer", "answer", "text")
        return Gold(options_in(options), list(filter(None, answers)), self._text(row, "answer_index"))

    def _cell(self, row: TableRow, field: str) -> object:
        cell = row.cells.get(self._columns.fields[field][0]) if field in self._columns.fields else None
        cell = cell[0] if isinstance(cell, list) and len(cell) == 1 else cell
        return None if is_blank(cell) else cell

    def _text(self, row: TableRow, field: str) -> str:
        return text_of(self._cell(row, field), field)

    def _times(self, row: TableRow, field: str) -> list[object]:
        return [value_of("at", one) for one in items_of(unpacked(self._cell(row, field)), field, "end") if one]

    def _path(self, row: TableRow, field: str) -> str:
        """A file's path from the table's folder. One with no ending, such as a video's id, gets that of its file."""
        cell = unpacked(self._cell(row, field))
        cell = cell[0] if isinstance(cell, list) and len(cell) == 1 else cell
        # A file's name keeps its own quotes and accents.
        if not (written := cell.strip() if isinstance(cell, str) else text_of(cell, field)):
            return ""
        if re.match(r"[a-z]+://|data:", written, re.IGNORECASE) or not written.isprintable() or len(written) > 1000:
            raise CellError(field, "is not a file's path. Save the file beside the table, and give its path")
        path = Path(os.path.relpath(self._folder / written.replace("\\", "/"), self._folder))
        if PureWindowsPath(written).drive or os.pardir in path.parts:
            raise CellError(field, f"is “{written}”, which is outside the table's folder. Put the file in or under it")
        named = self._by_stem(self._folder / path.parent).get(path.name, [])
        is_bare = len(named) == 1 and not (self._folder / path).exists()
        return (path.with_name(named[0]) if is_bare else path).as_posix()

    def _is_a_tag(self, column: str, tag: str) -> bool:
        is_inner = tag == column and "." in column and column.partition(".")[0] in self._sheet.columns
        return not is_inner and all(map(_is_short, self._values(column)))

    def _values(self, column: str) -> Iterator[object]:
        return (cell for row in self._sheet.rows if not is_blank(cell := row.cells.get(column)))


def _is_short(cell: object) -> bool:
    return len(str(cell)) <= MAX_TAG_LENGTH and not isinstance(unpacked(cell), list | dict)


def _files_by_stem(folder: Path) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {}
    with suppress(OSError):
        for path in folder.iterdir():
            files.setdefault(path.stem, []).append(path.name)
    return files
