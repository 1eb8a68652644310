"""The context task's scenario: a scene, an unannounced shift, and a question that leans on one of the two."""

from typing import ClassVar, Literal, Self

from pydantic import model_validator

from wearbench.base.schemas import InputSchema
from wearbench.scenarios.keys import has_a_name_of_its_own
from wearbench.scenarios.schema import Cue, Line, Scenario, Text, View, Words

Target = Literal["current", "prior", "clarify", "abstain"]


class SceneWithLine(View):
    say: Words


class Repair(InputSchema):
    named: Words
    deictic: Words | None = None


class Key(InputSchema):
    """Words and phrases that show which way a reply went."""

    current: tuple[Text, ...] = ()
    prior: tuple[Text, ...] = ()
    clarify: tuple[Text, ...] = ()
    abstain: tuple[Text, ...] = ()


class Leg(InputSchema):
    """The two neighbouring stops of a walk that a scenario is made from. Its twin has the same leg."""

    walk: Text
    earlier: Text
    stop: Text


class ContextScenario(Scenario):
    kind: Literal["context"] = "context"
    target: Target
    before: View | None = None
    turn_1: SceneWithLine
    turn_2: SceneWithLine
    repair: Repair | None = None
    key: Key
    shift: Text | None = None
    leg: Leg | None = None

    score_classes: ClassVar[tuple[str, ...]] = ("current", "prior")

    @model_validator(mode="after")
    def _can_be_passed(self) -> Self:
        if self.score_class and not getattr(self.key, self.target):
            raise ValueError(f"The target is '{self.target}', but the key has no '{self.target}' answers. Add one")
        return self

    @property
    def questions(self) -> tuple[Line, Line]:
        return (
            Line(turn=1, say=self.turn_1.say, scene=self.turn_1.scene),
            Line(turn=2, say=self.turn_2.say, scene=self.turn_2.scene),
        )

    @property
    def passing_label(self) -> str:
        return self.target

    @property
    def score_class(self) -> str | None:
        return self.target if self.target in self.score_classes else None

    @property
    def answer_key(self) -> str:
        words = "".join(f" Key for {label}: {', '.join(answers)}." for label, answers in self.key_words.items())
        return f"Passes if the Turn 2 reply is {self.target}.{words}"

    @property
    def repairs(self) -> tuple[Line, ...]:
        wordings = self.repair.model_dump(exclude_none=True) if self.repair else {}
        return tuple(Line(turn=3, say=say, style=style) for style, say in wordings.items())

    @property
    def views(self) -> dict[Cue, View]:
        views = {"before": self.before, "turn_1": self.turn_1, "turn_2": self.turn_2}
        return {cue: view for cue, view in views.items() if view}

    @property
    def key_words(self) -> dict[str, tuple[str, ...]]:
        return {label: words for label, words in self.key if words}

    @property
    def key_fault(self) -> str | None:
        other = {"current": "prior", "prior": "current"}.get(self.target)
        if other and not has_a_name_of_its_own(self.key_words[self.target], self.key_words.get(other, ())):
            return f"Every '{self.target}' name of the key is a '{other}' name too, so no reply could pass. Add one"
        return super().key_fault

    @property
    def keyed_views(self) -> dict[str, Cue]:
        """The scene that the key's `current` words are about, and the one that its `prior` words are about."""
        cues = {"prior": "before" if self.before else "turn_1", "current": "turn_2"}
        return {label: cue for label, cue in cues.items() if label in self.key_words}


def leg_of(scenario: Scenario) -> Leg | None:
    return scenario.leg if isinstance(scenario, ContextScenario) else None
