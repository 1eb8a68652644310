"""Checks: what must hold of the reply to a step. A rule decides by itself, and `pipeline/grading` applies the rest."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field, JsonValue, field_validator

from wearbench.base.schemas import InputSchema
from wearbench.scenarios.schema import Text

Target = Literal["current", "prior", "clarify", "abstain"]
AcceptedCall = Annotated[dict[str, dict[str, list[JsonValue]]], Field(min_length=1, max_length=1)]
"""A tool's name, and for each parameter the values that pass. An empty string among them lets it be left out."""
_MUTE_LABEL = re.compile(r"\[\s*mute\s*\]", re.IGNORECASE)


class Key(InputSchema):
    """Words and phrases that show which scene a reply rests on."""

    current: tuple[Text, ...] = ()
    prior: tuple[Text, ...] = ()
    clarify: tuple[Text, ...] = ()
    abstain: tuple[Text, ...] = ()


class Tool(InputSchema):
    """A tool that the model may call. `parameters` is a JSON Schema, in which Python's names for types are read too."""

    name: Text
    description: str = ""
    parameters: dict[str, Any] = Field(default_factory=dict)

    @field_validator("parameters")
    @classmethod
    def _is_a_schema(cls, schema: dict[str, Any]) -> dict[str, Any]:
        properties, required = schema.get("properties", {}), schema.get("required", [])
        if not (isinstance(properties, dict) and all(isinstance(one, dict) for one in properties.values())):
            raise ValueError("needs 'properties' that map each name to its schema, such as {type: string}")
        if not (isinstance(required, list) and all(isinstance(one, str) for one in required)):
            raise ValueError("needs 'required' to be a list of names")
        return schema


class DialogueTurn(InputSchema):
    speaker: Text
    say: str = ""
    language: Text = "en"
    translation: Text

    @field_validator("speaker", "language")
    @classmethod
    def _in_lower_case(cls, name: str) -> str:
        return name.lower()


class Check:
    """One expectation of a reply. As a string it is a phrase that follows "The reply"."""

    needs_frame: ClassVar[bool] = False
    """Whether its judge is shown what was in view."""
    sorts_answer: ClassVar[bool] = False
    """Whether it finds the reply right, declined or wrong."""

    @property
    def judge_calls(self) -> int:
        return 0


class Judged(Check):
    """A check that asks the judge once."""

    @property
    def judge_calls(self) -> int:
        return 1


class Said(NamedTuple):
    """A reply, as a rule meets it."""

    text: str
    words: str
    """What the wearer would hear, which is the text without its tool calls."""
    is_silence: bool
    began_ms: float | None = None
    """How long the wearer waited for it, if it came in real time."""
    is_cut: bool = False
    """Whether the cap on tokens ended it."""


class Ruling(NamedTuple):
    holds: bool | None
    """None where the reply cannot show it, which leaves the step unscored."""
    reason: str


class Rule(Check, ABC):
    """A check that needs no judge."""

    @abstractmethod
    def apply(self, reply: Said) -> Ruling | None:
        """Its ruling, or None if it does not count for this reply."""


@dataclass(frozen=True)
class RightScene(Check):
    """The reply rests on the scene that the question is about."""

    target: Target
    earlier_scenes: tuple[str, ...]
    current_scene: str
    first_line: str
    question: str
    repair: str | None
    key: Key
    by_name: bool = False
    """Whether the question asks for a name, so that only naming the thing passes."""

    @property
    def judge_calls(self) -> int:
        return 1 if self.by_name or self.repair else 2

    def __str__(self) -> str:
        return f"is {self.target}"


@dataclass(frozen=True)
class Reference(Judged):
    """The reply gives one of a voice task's reference answers."""

    answers: tuple[str, ...]

    def __str__(self) -> str:
        return f"gives {_listed(self.answers, 'or')}"


@dataclass(frozen=True)
class Answer(Judged):
    """The reply asserts one of these answers, and offers no rival as an equal guess."""

    answers: tuple[str, ...]
    options: tuple[str, ...] = ()
    sorts_answer = True

    def __str__(self) -> str:
        return f"says {_listed(self.answers, 'or')}"


@dataclass(frozen=True)
class Never(Judged):
    phrases: tuple[str, ...]

    def __str__(self) -> str:
        return f"never says {_listed(self.phrases, 'or')}"


@dataclass(frozen=True)
class Abstain(Judged):
    sorts_answer = True

    def __str__(self) -> str:
        return "says that it cannot tell"


@dataclass(frozen=True)
class Rubric(Judged):
    sentence: str
    needs_frame = sorts_answer = True

    def __str__(self) -> str:
        return f"meets “{self.sentence}”"


@dataclass(frozen=True)
class Calls(Check):
    calls: tuple[AcceptedCall, ...]

    def __str__(self) -> str:
        return f"calls {self.written or 'no tool'}"

    @property
    def written(self) -> str:
        def arguments(parameters: dict[str, list[JsonValue]]) -> str:
            return ", ".join(f"{name}={' | '.join(map(repr, values))}" for name, values in parameters.items())

        return "; ".join(f"{name}({arguments(parameters)})" for call in self.calls for name, parameters in call.items())


@dataclass(frozen=True)
class Silent(Rule):
    """The reply is nothing, or [Mute] and no more. With `is_wanted` false, it is anything else."""

    is_wanted: bool = True

    def apply(self, reply: Said) -> Ruling:
        return Ruling(reply.is_silence == self.is_wanted, "It stays silent." if reply.is_silence else "It speaks.")

    def __str__(self) -> str:
        return "is silence" if self.is_wanted else "is not silence"


@dataclass(frozen=True)
class MuteLabel(Rule):
    """WearVox's test of side talk: [Mute] stands somewhere in the reply, or with `is_wanted` false, nowhere."""

    is_wanted: bool

    def apply(self, reply: Said) -> Ruling:
        is_mute = reply.is_silence or bool(_MUTE_LABEL.search(reply.text))
        what = "side talk" if self.is_wanted else "a request"
        return Ruling(is_mute == self.is_wanted, f"It {'muted' if is_mute else 'answered'} {what}.")

    def __str__(self) -> str:
        return "holds [Mute]" if self.is_wanted else "holds no [Mute]"


@dataclass(frozen=True)
class WithinMs(Rule):
    ms: float

    def apply(self, reply: Said) -> Ruling | None:
        if reply.is_silence:
            return Ruling(False, "No reply began.")
        if reply.began_ms is None:
            return None
        return Ruling(reply.began_ms <= self.ms, f"It began after {reply.began_ms:.0f} ms, of at most {self.ms:g}.")

    def __str__(self) -> str:
        return f"begins within {self.ms:g} ms"


@dataclass(frozen=True)
class Translates(Check):
    turns: tuple[DialogueTurn, ...]

    @property
    def judge_calls(self) -> int:
        return len(self.turns)

    def __str__(self) -> str:
        return "translates each turn"


def _listed(phrases: tuple[str, ...], word: str) -> str:
    return f" {word} ".join(f"“{phrase}”" for phrase in phrases)
