"""What the console's page may ask for."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from wearbench.replay.guide.guide import GuideKey
from wearbench.replay.recording.journal import MarkVerdict


class PressCommand(BaseModel):
    command: Literal["press"]
    key: GuideKey
    cue: int | None = None
    """The serial number of the cue that the page was showing."""


class PlainCommand(BaseModel):
    command: Literal["stop", "abandon", "redraw"]


class StartCommand(BaseModel):
    command: Literal["start", "tick"]
    lacking: list[str]


class ReviewCommand(BaseModel):
    command: Literal["review"]
    form: int
    scenes: dict[str, str]
    key: dict[str, str]


class MarkCommand(BaseModel):
    command: Literal["mark"]
    offer: int
    verdict: MarkVerdict | None


Command = PressCommand | PlainCommand | StartCommand | ReviewCommand | MarkCommand
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="command")])
