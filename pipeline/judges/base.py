"""The Judge protocol, the cases that a judge is given, and the verdict that it returns."""

from dataclasses import dataclass
from typing import Literal, Protocol, Self, TypeVar

from pydantic import BaseModel

from wearbench.errors import WearbenchError
from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.models.identity import Identity
from wearbench.scenarios.forms.context import ContextScenario, Key
from wearbench.scenarios.keys import accepted_names
from wearbench.scenarios.schema import Line

ContextLabel = Literal["current", "prior", "clarify", "abstain", "neither"]
Label = Literal[ContextLabel, "correct", "partial", "incorrect", "rated"]


def accepted(key: Key) -> Key:
    """The key with each of its names as an entry of its own."""
    return key.model_copy(update={"current": accepted_names(key.current), "prior": accepted_names(key.prior)})


@dataclass(frozen=True)
class Case:
    """What a judge sees of a context scenario: the script, the descriptions, the key and a reply.

    It has no place for the target, the transcript, the model's name or the input mode, so a judge
    cannot favour one side of a comparison.
    """

    earlier_scenes: tuple[str, ...]
    current_scene: str
    first_line: str
    question: str
    repair: str | None
    key: Key
    reply: str

    @classmethod
    def of(cls, scenario: ContextScenario, line: Line, reply: str) -> Self:
        return cls(
            earlier_scenes=tuple(view.scene for view in (scenario.before, scenario.turn_1) if view),
            current_scene=scenario.turn_2.scene,
            first_line=scenario.turn_1.say,
            question=scenario.turn_2.say,
            repair=line.say if line.style else None,
            key=accepted(scenario.key),
            reply=reply,
        )


@dataclass(frozen=True)
class Naming(Case):
    """A case for the `strict` score: which scene's thing does the reply name, and stand by?

    A probe is a Naming with no earlier scene, and so with no `prior` words in its key.
    """


@dataclass(frozen=True)
class Answer:
    question: str
    references: tuple[str, ...]
    reply: str


@dataclass(frozen=True)
class Translation:
    source: str
    reference: str
    attempt: str


VoiceCase = Answer | Translation
_Judged = TypeVar("_Judged", contravariant=True)


class TurnCounts(BaseModel, frozen=True):
    reference: int
    missing: int
    invented: int
    wrong_speaker: int


class Verdict(BaseModel, frozen=True):
    """A judge's label and reason. `neither` fails every target, and `rated` comes with a `credit` from 0 to 1."""

    label: Label
    reason: str
    credit: float | None = None
    turns: TurnCounts | None = None
    usage: Usage | None = None
    is_placeholder: bool = False
    """Whether this is a published fallback label, given where the judge's answer was missing or unreadable."""
    thinking: str | None = None
    named: ContextLabel | None = None
    """The label under the `strict` score. It is None in other tasks, and in runs from before that score."""


class JudgeInfo(Identity):
    """Everything about a judge that can change its verdicts."""

    prompt_sha256: str | None = None
    naming_prompt_sha256: str | None = None
    """The hash of the prompt for the `strict` score. Runs from before that score have none."""
    agreement: str | None = None
    """The judge's measured agreement with other judges, as reports state it. It changes no verdict."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JudgeInfo) and dict(self, agreement=None) == dict(other, agreement=None)

    def __hash__(self) -> int:
        return hash((self.name, self.revision))

    def _compared(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude={"agreement"})


class JudgeError(WearbenchError):
    """The error for a judge that gave no usable verdict. It leaves the trial unscored, not failed."""


class Judge(Protocol[_Judged]):
    @property
    def info(self) -> JudgeInfo: ...

    def judge(self, case: _Judged) -> Verdict: ...

    def close(self) -> None: ...
