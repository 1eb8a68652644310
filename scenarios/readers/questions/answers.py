"""What a row expects. An answer that can be read in two ways is settled by the rest of its column, or refused."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from wearbench.errors import InputError, did_you_mean
from wearbench.scenarios.keys import unmatchable
from wearbench.scenarios.readers.questions.cells import LETTER, CellError, whole_number
from wearbench.scenarios.readers.questions.columns import ABSTAIN, ColumnMap, as_flags

log = logging.getLogger(__name__)

MIN_CROWD, MIN_AGREEING = 5, 3
"""Of a crowd's answers, those count that three people gave, as in the accuracy of VQA and VizWiz."""
MIN_ROWS_TO_MISS_ZERO = 5
_DECLINING = {"unanswerable": ABSTAIN}
_TRUTHS = {"true": "yes", "false": "no"}

Way = Literal["text", "letter", "index"]


@dataclass(frozen=True)
class Gold:
    """A row's options and answers, as they are written."""

    options: list[str]
    answers: list[str]
    index: str


class AnswerColumn:
    """The answers of a whole table. Raises InputError if they are indices that would all be misread."""

    def __init__(self, table: str, columns: ColumnMap, golds: Sequence[Gold]) -> None:
        self._table, self._columns = table, columns
        readings = [self._readings(answer, gold.options) for gold in golds for answer in gold.answers if gold.options]
        # The ways in which some row of the column must be read.
        self._ways = {way for found in readings if len(found) == 1 for way in found}
        self._check_renamed({answer.casefold() for gold in golds for answer in gold.answers})
        if "answer_index" in columns.fields:
            self._check_counts_from_zero(golds)
        elif self._ways <= {"index"} and any("index" in found and not _agree(found) for found in readings):
            self._settle_numbers()

    def expect(self, gold: Gold) -> dict[str, object] | None:
        if gold.index or ("answer_index" in self._columns.fields and "answer" not in self._columns.fields):
            return {"answer": [self._by_index(gold)]}
        if "answer" not in self._columns.fields:
            return None
        if not gold.answers:
            raise CellError("answer", "is empty. Fill it in, or remove the row")
        votes = Counter(self._renamed(answer, gold.options) for answer in gold.answers)
        abstaining, most = votes.pop(ABSTAIN, 0), max(votes.values(), default=0)
        if abstaining > most:
            return {"abstain": True}
        needed = min(MIN_AGREEING, most) if len(gold.answers) >= MIN_CROWD else 1
        answers = [answer for answer, count in votes.most_common() if count >= needed]
        if gold.options:
            return {"answer": [self._option(answer, gold.options) for answer in answers]}
        if fault := unmatchable(answers):
            raise CellError("answer", f"holds {fault}")
        return {"answer": [*(_TRUTHS[one.lower()] for one in answers if one.lower() in _TRUTHS), *answers]}

    def _renamed(self, answer: str, options: Sequence[str]) -> str:
        """The answer under `--map`. To decline is to choose an option, where the options offer that."""
        name = (_DECLINING | self._columns.values).get(answer.casefold(), answer)
        if name.casefold() != ABSTAIN:
            return name
        return answer if answer.casefold() in map(str.casefold, options) else ABSTAIN

    def _readings(self, written: str, options: Sequence[str]) -> dict[Way, int]:
        return _readings(self._renamed(written, options), options)

    def _option(self, answer: str, options: Sequence[str]) -> str:
        found = _readings(answer, options)
        shown = found if _agree(found) else {way: at for way, at in found.items() if way in self._ways}
        if _agree(shown):
            return options[next(iter(shown.values()))]
        if len(found) > 1:
            ways = " or its ".join(found)
            raise CellError("answer", f"is “{answer}”, which could be an option's {ways}. Give it as 'answer_index'")
        hint = " An index belongs under 'answer_index'." if found else did_you_mean(answer, options)
        raise CellError("answer", f"is “{answer:.80}”, which is not among the options.{hint} Give its text or letter")

    def _by_index(self, gold: Gold) -> str:
        index, count = whole_number(gold.index), len(gold.options)
        if not count:
            raise CellError("options", "is empty, so 'answer_index' has nothing to count. Fill it in")
        if index is None or not 0 <= index < count:
            given = f"“{gold.index:.80}”" if gold.index else "empty"
            raise CellError("answer_index", f"is {given}, and must be 0 to {count - 1} for {count} options. Correct it")
        for answer in gold.answers:
            if (found := self._readings(answer, gold.options)) and index not in found.values():
                raise CellError("answer", f"is “{answer:.80}”, and the index names another option. Correct one of them")
        return gold.options[index]

    def _settle_numbers(self) -> None:
        """Refuse a column of small numbers, unless each is an option's text and `--map` says that this is meant."""
        (column,) = self._columns.fields["answer"]
        as_index = f"If they count the options from 0, give {as_flags({column: 'answer_index'})}."
        if self._ways or "answer" not in self._columns.stated:
            as_text = "" if self._ways else f" If they are the options' text, give {as_flags({column: 'answer'})}."
            raise InputError(
                f"{self._table}: '{column}' holds numbers, and an answer is an option's text or letter. {as_index} "
                f"If they count from 1, rename them, as in --map 1=A --map 2=B.{as_text}"
            )
        log.warning("%s: the numbers in '%s' are read as the options' text. %s", self._table, column, as_index)
        self._ways = {"text"}

    def _check_counts_from_zero(self, golds: Sequence[Gold]) -> None:
        (column,) = self._columns.fields["answer_index"]
        indices = [(whole_number(gold.index), len(gold.options)) for gold in golds if gold.index and gold.options]
        if any(index == 0 for index, _ in indices):
            return
        letters = ascii_uppercase[: max((count for _, count in indices), default=0)]
        fix = as_flags([(column, "answer"), *((str(number), one) for number, one in enumerate(letters, start=1))])
        if any(index == count for index, count in indices):
            raise InputError(
                f"{self._table}: '{column}' seems to count from 1, as it is never 0 and reaches the number of options. "
                f"'answer_index' counts from 0. Read it as letters, with {fix}."
            )
        if len(indices) >= MIN_ROWS_TO_MISS_ZERO:
            log.warning("%s: '%s' is never 0. If it counts from 1, give %s instead.", self._table, column, fix)

    def _check_renamed(self, answers: set[str]) -> None:
        values = self._columns.values
        reached = {ours for theirs, ours in values.items() if theirs in answers} | set(ascii_uppercase)
        if idle := [(theirs, ours) for theirs, ours in values.items() if ours not in reached]:
            hint = did_you_mean(idle[0][0], answers)
            log.warning("%s: %s names no column and no answer, and does nothing.%s", self._table, as_flags(idle), hint)


def _readings(answer: str, options: Sequence[str]) -> dict[Way, int]:
    """The option that an answer names, in each way that it can be read. An index may be one past the last."""
    found: dict[Way, int] = {}
    texts = [_bare(option) for option in options]
    if answer in options:
        found["text"] = options.index(answer)
    elif same := [at for at, text in enumerate(texts) if _bare(answer) == text]:
        found["text"] = same[0]
    if lettered := re.fullmatch(rf"(?:option )?(?:([a-z])|{LETTER}\s*(.*))", answer, re.IGNORECASE | re.DOTALL):
        at = ord((lettered[1] or lettered[2]).upper()[0]) - ord("A")
        if at < len(options) and _bare(lettered[3] or "") in ("", texts[at]):
            found["letter"] = at
    if (number := whole_number(answer)) is not None and 0 <= number <= len(options):
        found["index"] = number
    return found


def _agree(found: dict[Way, int]) -> bool:
    """Whether the readings name one option, and not by its index alone."""
    return len(set(found.values())) == 1 and found.keys() != {"index"}


def _bare(text: str) -> str:
    bare = " ".join(text.casefold().split()).removesuffix(".")
    return _TRUTHS.get(bare, bare)
