"""What a cell holds, whether it is a JSON value or the text that a program or a person made of one."""

import ast
import json
import math
import re
import warnings
from contextlib import suppress
from itertools import pairwise
from string import ascii_uppercase

from wearbench.scenarios.schema import evened

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
LETTER = r"[(\[]?([A-Za-z])[.):\]]"
"""A choice's letter as it stands before its text."""


class CellError(ValueError):
    """A cell that cannot be used. The message follows the name of its column."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(problem)
        self.field = field


def is_blank(value: object) -> bool:
    """Whether a cell is empty. pandas writes an empty one as NaN."""
    is_nan = isinstance(value, float) and math.isnan(value)
    return is_nan or value in (None, [], {}) or (isinstance(value, str) and not value.strip())


def text_of(value: object, field: str) -> str:
    if isinstance(value, list | dict):
        raise CellError(field, "holds a list or an object where one value belongs. Map another column")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if is_blank(value) else evened(str(value)).strip()


def whole_number(text: str) -> int | None:
    found = re.fullmatch(r"(-?[0-9]{1,9})(?:[.,]00?)?", text)
    return int(found[1]) if found else None


def unpacked(value: object) -> object:
    """The list or the object that a text spells out, as JSON, Python or NumPy prints it. All else stays as it is."""
    if not (isinstance(value, str) and (text := value.strip())[:1] + text[-1:] in ("[]", "{}")):
        return value
    for spelling in (text, evened(text)):
        if re.fullmatch(rf"\[\s*(?:(?:{_QUOTED})\s*)+\]", spelling):  # Python would join these into one.
            spelling = f"[{', '.join(re.findall(_QUOTED, spelling))}]"
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
                with warnings.catch_warnings(action="ignore"):
                    found = parse(spelling)
                json.dumps(found, ensure_ascii=False).encode()  # It must be fit to store.
                return found
    return value


def items_of(value: object, field: str, *keys: str) -> list[str]:
    """The texts in a list, or the one text. An object stands for its value under one of these keys."""

    def item(one: object) -> object:
        if not isinstance(one, dict):
            return one
        if not (key := next((key for key in keys if key in one), None)):
            raise CellError(field, f"holds an object with no '{keys[0]}'. Map one of its keys, as COLUMN.KEY={field}")
        return one[key]

    found = [item(one) for one in (value if isinstance(value, list) else [value])]
    return [text_of(each, field) for one in found for each in (one if isinstance(one, list) else [one])]


def options_in(cells: list[object]) -> list[str]:
    """The options, from one cell that lists them or from a cell for each, without any letters before them."""
    options = _listed(cells[0]) if len(cells) == 1 else [text_of(cell, "options") for cell in cells]
    while options and not options[-1]:
        options.pop()
    if "" in options:
        raise CellError("options", f"leaves option {options.index('') + 1} empty, before a filled one. Fill it in")
    if len(options) == 1:
        raise CellError("options", "holds one option. Give several, as a JSON list, on lines or with | between them")
    found = [re.fullmatch(rf"{LETTER}\s*(.+)", option, re.DOTALL) for option in options]
    if "".join(one[1].upper() if one else "?" for one in found) == ascii_uppercase[: len(options)]:
        return [one[2] for one in found if one]
    return options


def _listed(cell: object) -> list[str]:
    value = unpacked(cell)
    if isinstance(value, dict) and all(len(str(key)) == 1 for key in value):
        value = [value[key] for key in sorted(value, key=str)]
    if not isinstance(value, str):
        return items_of(value, "options", "text", "option", "choice")
    if (text := text_of(value, "options"))[:1] + text[-1:] == "[]":
        raise CellError("options", "is not a list that can be read. Put quotes around each option")
    if "\n" in text:
        return [line.strip() for line in text.split("\n") if line.strip()]
    if len(lettered := _cut_at_letters(text)) > 1:
        return lettered
    return [option.strip() for option in text.split("|" if "|" in text else ";")]


def _cut_at_letters(text: str) -> list[str]:
    """The parts of a text such as `A. red B. blue`, or nothing if it does not start with an A."""
    starts: list[int] = []
    for found in re.finditer(rf"(?<![^\s|;,]){LETTER}\s", text):
        if found[1].upper() == ascii_uppercase[len(starts) : len(starts) + 1]:
            starts.append(found.start())
    if starts[:1] != [0]:
        return []
    return [text[start:end].rstrip(" |;,") for start, end in pairwise([*starts, len(text)])]
