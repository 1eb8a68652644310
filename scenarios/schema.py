"""The one schema that every scenario is read into."""

import hashlib
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator, model_validator

Target = Literal["current", "prior", "clarify", "abstain"]
RepairStyle = Literal["named", "deictic"]
Cue = Literal["before", "turn_1", "turn_2", "named", "deictic"]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Screen(_Strict):
    title: Text
    text: Text
    colour: Text = "navy"


class Picture(_Strict):
    """What `simulate` films for a scene: a scikit-image photograph, a file, or a screen that it draws."""

    photo: Text | None = None
    file: Text | None = None
    screen: Screen | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise ValueError("needs exactly one of 'photo', 'file' and 'screen'")
        return self


class View(_Strict):
    scene: Text
    do: Text | None = None
    picture: Picture | None = None


class Beat(View):
    say: Text


class Repair(_Strict):
    named: Text
    deictic: Text | None = None


class Key(_Strict):
    """Words and phrases that show which way a reply went."""

    current: tuple[Text, ...] = ()
    prior: tuple[Text, ...] = ()
    clarify: tuple[Text, ...] = ()
    abstain: tuple[Text, ...] = ()


class Line(_Strict):
    """Something that the wearer says. A repair has no scene of its own."""

    turn: int
    say: str
    scene: str | None = None
    style: RepairStyle | None = None

    @property
    def cue(self) -> Cue:
        return self.style or ("turn_1" if self.turn == 1 else "turn_2")


class Scenario(_Strict):
    id: Text
    kind: Literal["context"] = "context"
    target: Target
    before: View | None = None
    turn_1: Beat
    turn_2: Beat
    repair: Repair | None = None
    key: Key
    place: Text | None = None
    props: tuple[Text, ...] = ()
    subset: Text | None = None
    cluster: Text | None = None
    shift: Text | None = None
    domain: Text | None = None
    difficulty: Text | None = None
    notes: str | None = None
    tags: dict[str, str] = Field(default_factory=dict)

    @field_validator("id")
    @classmethod
    def _can_name_a_file(cls, value: str) -> str:
        if not value.isprintable() or "/" in value or "\\" in value or value.startswith("."):
            raise ValueError("names a take's file, so it cannot start with a dot or hold a slash. Change it")
        return value

    @model_validator(mode="after")
    def _can_be_passed(self) -> Self:
        if self.target in ("current", "prior") and not getattr(self.key, self.target):
            raise ValueError(f"The target is '{self.target}', but the key has no '{self.target}' answers. Add one")
        return self

    @property
    def questions(self) -> tuple[Line, Line]:
        return (
            Line(turn=1, say=self.turn_1.say, scene=self.turn_1.scene),
            Line(turn=2, say=self.turn_2.say, scene=self.turn_2.scene),
        )

    @property
    def repairs(self) -> tuple[Line, ...]:
        wordings = self.repair.model_dump(exclude_none=True) if self.repair else {}
        return tuple(Line(turn=3, say=say, style=style) for style, say in wordings.items())

    @property
    def lines(self) -> tuple[Line, ...]:
        """All that a full take holds, in order."""
        return self.questions + self.repairs

    @property
    def views(self) -> dict[Cue, View]:
        """The scenes, in order."""
        views: dict[Cue, View | None] = {"before": self.before, "turn_1": self.turn_1, "turn_2": self.turn_2}
        return {cue: view for cue, view in views.items() if view}

    def line(self, cue: Cue) -> Line | None:
        return next((line for line in self.lines if line.cue == cue), None)

    def repair_line(self, style: RepairStyle) -> Line | None:
        """The repair in that style, or the named one where the scenario has no other."""
        return self.line(style) or self.line("named")

    @property
    def digest(self) -> str:
        """Changes when anything that bears on a trial's outcome does."""
        content = self.model_dump_json(
            include={"kind", "target", "before", "turn_1", "turn_2", "repair", "key"}, exclude_defaults=True
        )
        return hashlib.sha256(content.encode()).hexdigest()
