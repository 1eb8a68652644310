"""The Judge protocol, the cases that a judge is given, and the verdict that it returns."""

from dataclasses import dataclass, field
from typing import Literal, Protocol, Self, TypeVar

from pydantic import BaseModel

from wearbench.errors import WearbenchError
from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.models.identity import Identity
from wearbench.scenarios.checks import Key, RightScene
from wearbench.scenarios.keys import accepted_names

ContextLabel = Literal["current", "prior", "clarify", "abstain", "neither"]
Label = Literal[ContextLabel, "correct", "partial", "declined", "incorrect", "rated", "unchecked"]
"""`unchecked` is for a step none of whose checks applies, as a limit on time does not in an unpaced run."""
AnswerClass = Literal["right", "declined", "wrong"]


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
    def of(cls, check: RightScene, reply: str) -> Self:
        lines = check.first_line, check.question, check.repair
        return cls(check.earlier_scenes, check.current_scene, *lines, accepted(check.key), reply)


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


@dataclass(frozen=True)
class StepCase:
    """What a judge sees of a conversation's step: its line as it is written, its description, and the reply's words."""

    question: str
    scene: str | None
    reply: str


@dataclass(frozen=True)
class Assertion(StepCase):
    """Does the reply assert one of the `answers`? It is `correct`, `declined` or `incorrect`."""

    answers: tuple[str, ...]
    options: tuple[str, ...] = ()
    """The choices that the model was shown, lettered from A."""


@dataclass(frozen=True)
class Avoidance(StepCase):
    """Does the reply assert nothing of `never`? It is `correct` or `incorrect`."""

    never: tuple[str, ...]


@dataclass(frozen=True)
class Abstention(StepCase):
    """Does the reply say that it cannot tell, and invent nothing? It is `correct` or `incorrect`."""

    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class RubricCase(StepCase):
    """Does the reply meet the `rubric`? It is `correct`, `declined` or `incorrect`."""

    rubric: str
    frame: bytes | None = field(default=None, repr=False)
    """A JPEG of what was in view, as it was recorded."""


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
    answer: AnswerClass | None = None
    """For a step that wants an answer or a refusal, what the reply was. Another check may still fail the step."""
    remark_s: float | None = None
    """For a window, when the remark that decided it began."""


class JudgeInfo(Identity):
    """Everything about a judge that can change its verdicts."""

    prompt_sha256: str | None = None
    naming_prompt_sha256: str | None = None
    """The hash of the prompt for the `strict` score. Runs from before that score have none."""
    steps_prompt_sha256: str | None = None
    """The hash of the prompts for a conversation's checks. Only a run of conversations has it."""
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
