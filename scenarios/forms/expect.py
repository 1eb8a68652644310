"""A step's `expect` as it is written, and the checks that it stands for. A new rule needs only this file."""

import re
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Annotated

from pydantic import BeforeValidator, Field

from wearbench.base.schemas import InputSchema
from wearbench.errors import did_you_mean
from wearbench.scenarios.checks import (
    Abstain,
    AcceptedCall,
    Answer,
    Calls,
    Check,
    Never,
    Rubric,
    Rule,
    Ruling,
    Said,
    Silent,
    WithinMs,
)
from wearbench.scenarios.keys import accepted_names, unmatchable
from wearbench.scenarios.schema import Words

MAX_OPTIONS = len(ascii_uppercase)
# Chinese and Japanese have no spaces, and about two characters to a word.
_WORD = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\W\u3040-\u30ff\u3400-\u9fff][^\s—\u3040-\u30ff\u3400-\u9fff]*"
)


@dataclass(frozen=True)
class MaxWords(Rule):
    count: int

    def apply(self, reply: Said) -> Ruling:
        if (count := len(_WORD.findall(reply.words))) <= self.count and reply.is_cut:
            return Ruling(None, "The reply was cut off, so its length is unknown. Raise --max-tokens.")
        return Ruling(count <= self.count, f"It has {count} word{'s' * (count != 1)}, of at most {self.count}.")

    def __str__(self) -> str:
        return f"has at most {self.count} words"


def one_or_more(given: object) -> object:
    return given if isinstance(given, list | tuple | None) else [given]


def _as_words(given: object) -> object:
    """A key's entries. JSON's true and false are answers to a question of yes or no."""
    listed = one_or_more(given)
    words = {True: "yes", False: "no"}
    return [words[one] if isinstance(one, bool) else one for one in listed] if isinstance(listed, list) else listed


def _as_calls(given: object) -> object:
    """Calls in their full form, where one accepted value stands without its list, or a tool by its name alone."""

    def full(call: object) -> object:
        if not isinstance(call, dict):
            return {call: {}} if isinstance(call, str) else call
        return {
            name: {key: one if isinstance(one, list) else [one] for key, one in accepted.items()}
            if isinstance(accepted, dict)
            else accepted or {}
            for name, accepted in call.items()
        }

    listed = one_or_more(given)
    return list(map(full, listed)) if isinstance(listed, list) else listed


Phrases = Annotated[tuple[Words, ...], BeforeValidator(_as_words), Field(min_length=1)]


_NEED_A_REPLY = ("answer", "abstain", "rubric", "calls")


class Expect(InputSchema):
    answer: Phrases | None = None
    never: Phrases | None = None
    abstain: bool = False
    rubric: Words | None = None
    calls: Annotated[tuple[AcceptedCall, ...], BeforeValidator(_as_calls)] | None = None
    silent: bool | None = None
    max_words: Annotated[int, Field(ge=1)] | None = None
    within_ms: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None

    @property
    def needs_a_reply(self) -> bool:
        """Whether silence cannot meet it."""
        return self.silent is False or any(getattr(self, key) for key in _NEED_A_REPLY)

    def joined(self, always: "Expect | None") -> "Expect":
        """These expectations over those that hold always. Silence has nothing else to meet."""
        if always is None or self.silent:
            return self
        own = {name: value for name, value in self if value != Expect.model_fields[name].default}
        never = tuple(dict.fromkeys([*(self.never or ()), *(always.never or ())]))
        return always.model_copy(update=own | {"never": never or None})

    def checks(self, options: tuple[str, ...] = ()) -> tuple[Check, ...]:
        found = (
            self.answer and Answer(self._answers(options), options),
            self.abstain and Abstain(),
            self.rubric and Rubric(self.rubric),
            self.never and Never(accepted_names(self.never)),
            self.calls is not None and Calls(self.calls),
            self.silent is not None and Silent(self.silent),
            self.max_words and MaxWords(self.max_words),
            self.within_ms and WithinMs(self.within_ms),
        )
        return tuple(check for check in found if isinstance(check, Check))

    def fault(self, options: tuple[str, ...] = ()) -> str | None:
        """Why no reply could meet all of it, if none could."""
        answers = self._answers(options)
        if options and (odd := [one for one in answers if one not in options]):
            return f"the answer “{odd[0]}” is not among the options.{did_you_mean(odd[0], options)} Give its text"
        if fault := unmatchable([*(() if options else answers), *(self.never or ())]):
            return f"'expect' holds {fault}"
        if self.abstain and self.answer:
            return "'abstain' and 'answer' cannot both hold. Keep one"
        if self.silent and (other := [key for key in _NEED_A_REPLY if getattr(self, key)]):
            return f"'silent' and '{other[0]}' cannot both hold. Keep one"
        barred = {one.casefold() for one in accepted_names(self.never or ())}
        if answers and barred.issuperset(one.casefold() for one in answers):
            return "every 'answer' is under 'never' too, so no reply could pass. Correct one of them"
        return None

    def _answers(self, options: tuple[str, ...]) -> tuple[str, ...]:
        """The accepted answers. Where there are options, each is named by its text, or else by its letter."""
        if not options:
            return accepted_names(self.answer or ())
        by_letter = dict(zip(ascii_uppercase.casefold(), options, strict=False))
        named = by_letter | {option.casefold(): option for option in options} | {option: option for option in options}
        return tuple(named.get(one) or named.get(one.casefold(), one) for one in self.answer or ())
