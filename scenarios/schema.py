"""What scenarios of every kind share: enough to cue, record, simulate and match their lines."""

import hashlib
import re
import unicodedata
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from wearbench.base.schemas import InputSchema
from wearbench.scenarios.keys import unmatchable

MAX_LINE = 10_000

RepairStyle = Literal["named", "deictic"]
Cue = Annotated[str, StringConstraints(pattern=r"^(before|named|deictic|turn_[1-9]\d*|.+\.(say|current|prior))$")]
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")  # noqa: RUF001


def evened(text: str) -> str:
    """Text with straight quotes and composed accents, so that a word processor's copy is the same scenario."""
    return unicodedata.normalize("NFC", text).translate(_STRAIGHT)


def _in_seconds(time: object) -> object:
    """A time in seconds, where it is written as a video player shows it, such as 1:05."""
    clock = re.fullmatch(r"(?:(\d+):)?(\d+):([0-5]\d(?:\.\d*)?)", str(time).strip())
    return 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3]) if clock else time


def _can_name_a_file(name: str) -> str:
    if not name.isprintable() or "/" in name or "\\" in name or name.startswith("."):
        raise ValueError("names a take's file, so it cannot start with a dot or hold a slash. Change it")
    return name


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), AfterValidator(evened)]
Words = Annotated[Text, Field(max_length=MAX_LINE)]
Id = Annotated[Text, AfterValidator(_can_name_a_file)]
Seconds = Annotated[float, BeforeValidator(_in_seconds), Field(ge=0, allow_inf_nan=False)]


class Screen(InputSchema):
    title: Text
    text: Text
    colour: Text = "navy"


class Picture(InputSchema):
    """What `simulate` films for a scene: a scikit-image photograph, a file, or a screen that it draws."""

    photo: Text | None = None
    file: Text | None = None
    screen: Screen | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise ValueError("needs exactly one of 'photo', 'file' and 'screen'")
        return self


class View(InputSchema):
    """A scene: its description, its stage direction, and any picture to simulate it with."""

    scene: Text
    do: Text | None = None
    picture: Picture | None = None
    at: Seconds | None = None
    """A second of the footage at which it is in view."""


class Line(InputSchema):
    """Something that is said in a take. A repair has no scene of its own."""

    turn: int
    say: str
    scene: str | None = None
    style: RepairStyle | None = None
    language: str = "en"
    by_another: bool = False
    """Someone other than the wearer says it."""
    from_anyone: bool = False
    """It counts as heard whoever capture takes the speaker for, because telling them apart is what is scored."""

    @property
    def cue(self) -> Cue:
        return self.style or f"turn_{self.turn}"


class Labels(InputSchema):
    """A scenario's id and the labels that sort it. No model or judge sees any of them."""

    id: Id
    place: Text | None = None
    props: tuple[Text, ...] = ()
    subset: Text | None = None
    cluster: Text | None = None
    domain: Text | None = None
    difficulty: Text | None = None
    notes: str | None = None
    tags: dict[str, str] = Field(default_factory=dict)


class Scenario(Labels):
    """A scripted exchange and its answer key. A new kind subclasses this, and must give its `questions`."""

    kind: str

    score_classes: ClassVar[tuple[str, ...]] = ("all",)
    """The primary score is the mean of the pass rates of these classes, and needs a scenario of each."""
    is_multilingual: ClassVar[bool] = False
    """Whether the wearer and others all speak in it, each in their own language."""

    @property
    def task(self) -> str:
        """The name of the task that plays it. Only scenarios of one task share a set and a score."""
        return self.kind

    @property
    def questions(self) -> tuple[Line, ...]:
        """The lines that every trial needs."""
        raise NotImplementedError

    @property
    def answer_key(self) -> str:
        """The key in words, for a report."""
        return ""

    @property
    def passing_label(self) -> str:
        return "correct"

    @property
    def judged_turn(self) -> int:
        """The turn whose verdict decides a trial."""
        return len(self.questions)

    @property
    def score_class(self) -> str | None:
        """Which of the `score_classes` it is in, or None if it stands beside the primary score."""
        return self.score_classes[0]

    @property
    def turns_on_speaker(self) -> bool:
        """Whether its result depends on telling the wearer from others."""
        return any(line.from_anyone for line in self.lines)

    @property
    def wants_reply(self) -> bool:
        """Whether its lines are meant for the assistant. To side talk, silence is the right answer."""
        return True

    @property
    def earns_share(self) -> bool:
        """Whether a reply is rated from 0 to 1, and does not pass or fail."""
        return False

    @property
    def is_timed(self) -> bool:
        """Whether every scene says when it is in view, so that no speech is needed to find it."""
        return bool(self.views) and all(view.at is not None for view in self.views.values())

    @property
    def repairs(self) -> tuple[Line, ...]:
        return ()

    @property
    def views(self) -> dict[Cue, View]:
        """The scenes, in order."""
        return {}

    @property
    def key_words(self) -> dict[str, tuple[str, ...]]:
        """The part of the key that depends on what was filmed, by label."""
        return {}

    @property
    def key_fault(self) -> str | None:
        """Why no reply could match the key, if none could."""
        fault = unmatchable(name for names in self.key_words.values() for name in names)
        return fault and f"The key holds {fault}"

    @property
    def lines(self) -> tuple[Line, ...]:
        """All that a full take holds, in order."""
        return self.questions + self.repairs

    @property
    def cues(self) -> list[Cue]:
        return list(dict.fromkeys([*self.views, *(line.cue for line in self.lines)]))

    def line(self, cue: Cue) -> Line | None:
        return next((line for line in self.lines if line.cue == cue), None)

    def repair_line(self, style: RepairStyle) -> Line | None:
        """The repair in that style, or the named one where the scenario has no other."""
        return self.line(style) or self.line("named")

    def direction(self, cue: Cue) -> str:
        view = self.views.get(cue)
        return (view.do or f"Look at this: {view.scene}") if view else "Stay as you are."

    @property
    def digest(self) -> str:
        """The hash that runs and recordings store. It also changes with a scene's stage direction or picture."""
        return self.digest_without()

    @property
    def identity(self) -> str:
        """A hash of all that bears on a trial's outcome. Scenarios that share it can be resumed and compared."""
        return self.digest_without("do", "picture", "at")

    def digest_without(self, *view_fields: str) -> str:
        left_out: dict[str, Any] = dict.fromkeys([*Labels.model_fields, "shift", "do", "clips"], True)
        left_out |= {cue: set(view_fields) for cue in self.views}
        return hashlib.sha256(self.model_dump_json(exclude=left_out, exclude_defaults=True).encode()).hexdigest()
