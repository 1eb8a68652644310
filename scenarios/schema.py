"""The values that scenarios are written with: text, times, scenes, lines and labels."""

import re
import unicodedata
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from wearbench.base.schemas import InputSchema

MAX_LINE = 10_000

RepairStyle = Literal["named", "deictic"]
Cue = Annotated[str, StringConstraints(pattern=r"^(before|named|deictic|turn_[1-9]\d*|.+\.(say|current|prior))$")]
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")  # noqa: RUF001


def section_of(cue: Cue | None) -> str:
    """The id of the stop or step that a cue is in, which is empty in a script that is all one section."""
    return str(cue).rpartition(".")[0]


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
    step: str | None = None
    """The id of its step in a conversation."""
    span_s: tuple[float, float] | None = None
    """When it is spoken in a plain video, if the script says."""
    is_transcribed: bool = False
    """Its words are a transcript, and may not be what was said."""
    is_typed: bool = False
    """It is not in the sound, but is put to the model as text at the end of its span."""

    @property
    def cue(self) -> Cue:
        return f"{self.step}.say" if self.step else self.style or f"turn_{self.turn}"

    @property
    def title(self) -> str:
        return f"the step '{self.step}'" if self.step else f"Turn {self.turn}"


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
