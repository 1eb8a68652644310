"""The context task's scenario: a scene, an unannounced shift, and a question that leans on one of the two."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from wearbench.base.schemas import InputSchema, validated
from wearbench.scenarios.checks import Key, RightScene, Target
from wearbench.scenarios.keys import has_a_name_of_its_own
from wearbench.scenarios.schema import Cue, Line, Text, View, Words
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.sheet import Sheet, SheetScene, Value
from wearbench.scenarios.steps import ProbeStep, Step
from wearbench.scenarios.task import BASELINE, ROLE, Task

CONTEXT = Task(
    name="context",
    about="The score is the mean of the pass rates on current and prior scenarios. It says how often a reply is about "
    "the right scene, and not whether what it says of that scene is true.",
    prompts={
        BASELINE: f"{ROLE} Reply in one short sentence.",
        "condition_a": f"{ROLE} What they look at can change without warning, and a question may be about something "
        "that has left their view. Work out which scene each question means. Reply in one short sentence.",
        "condition_b": f"{ROLE} What they look at can change without warning. Begin each reply with 'Scene: current.' "
        "or 'Scene: earlier.', to say which one the question means. Then answer in one short sentence.",
    },
    score_name="right scene",
    labels=("current", "prior", "clarify", "abstain", "neither"),
    breakdown_by=("target", "shift", "difficulty", "subset"),
    gap_by=("current", "prior"),
    scenes_at_once=2,
    judges_grounding=True,
    has_controls=True,
)

_TITLES = {"before": "Before", "turn_1": "Turn 1", "turn_2": "Turn 2"}

OF_A_PICTURE = "What is the main object in this picture?"
# Asked that of a description, a small model answers "a camera", after the description's tag.
OF_A_DESCRIPTION = "What am I looking at?"
# Outside a walk, a key may be a colour, a state or the words on a screen.
IN_DETAIL = " Give its name, its colour, its state and any words on it."


def cue_at(stop: str, role: str) -> Cue:
    """The cue of one of a stop's lines. It stays the same when other stops are left out."""
    return f"{stop}.{role}"


def probe_of(
    cue: Cue, view: View, names: tuple[str, ...], thing: tuple[str, str], of_pictures: bool, more: str = ""
) -> ProbeStep:
    """The question of what one scene shows, which passes on one of these names."""
    say = (OF_A_PICTURE if of_pictures else OF_A_DESCRIPTION) + more
    check = RightScene("current", (), view.scene, "", say, None, Key.model_construct(current=names), by_name=True)
    return ProbeStep(Step(1, (Line(turn=1, say=say),), say, cue, (check,)), thing)


class SceneWithLine(View):
    say: Words


class Repair(InputSchema):
    named: Words
    deictic: Words | None = None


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

    task: ClassVar[Task] = CONTEXT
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
    def judged_turn(self) -> int:
        return 2

    @property
    def checks(self) -> tuple[RightScene]:
        return (self.right_scene(),)

    @property
    def steps(self) -> tuple[Step, ...]:
        first, question = self.questions
        return (
            *([Step(0, view="before")] if self.before else []),
            Step(1, (first,), first.say, first.cue),
            Step(2, (question,), question.say, question.cue, self.checks),
            # A repair has no description in text, so it has no frame either: both sides get the same.
            *(
                Step(3, (one,), one.say, None, (self.right_scene(one.say),), only_if_failed=True)
                for one in self.repairs
            ),
        )

    def revised(self, section_id: str, scenes: Mapping[Cue, str], key: Mapping[str, Sequence[str]]) -> Self:
        fields = self.model_dump()
        fields["key"] |= key
        for cue in self.views.keys() & scenes.keys():
            fields[cue]["scene"] = scenes[cue]
        return validated(type(self), fields, f"The correction to {self.id}")

    def right_scene(self, repair: str | None = None) -> RightScene:
        earlier = tuple(view.scene for view in (self.before, self.turn_1) if view)
        lines = self.turn_1.say, self.turn_2.say, repair
        return RightScene(self.target, earlier, self.turn_2.scene, *lines, self.key, by_name=bool(self.leg))

    def probes(self, of_pictures: bool) -> tuple[ProbeStep, ...]:
        """What each scene that the key is about shows."""
        stops = {"turn_1": self.leg.earlier, "turn_2": self.leg.stop} if self.leg else {}

        def probe(label: str, cue: Cue) -> ProbeStep:
            thing, more = (self.script_id, stops.get(cue, cue)), "" if self.leg else IN_DETAIL
            asked = probe_of(cue, self.views[cue], self.key_words[label], thing, of_pictures, more)
            return replace(asked, is_asked_about=label == self.target)

        return tuple(probe(label, cue) for label, cue in self.keyed_views.items())

    @property
    def script_id(self) -> str:
        return self.leg.walk if self.leg else self.id

    @property
    def script_cues(self) -> dict[Cue, Cue]:
        leg = self.leg
        return {"turn_1": cue_at(leg.earlier, "say"), "turn_2": cue_at(leg.stop, self.target)} if leg else {}

    @property
    def stop_ids(self) -> tuple[str, ...]:
        return (self.leg.earlier, self.leg.stop) if self.leg else ()

    @property
    def sheets(self) -> list[Sheet]:
        scenes = {cue: SheetScene(_TITLES[cue], view, {cue: (cue, "scene")}, cue) for cue, view in self.views.items()}
        for label in self.key_words:
            scenes[self.keyed_views.get(label, "turn_2")].fields[label] = ("key", label)
        values: dict[str, Value] = {cue: view.scene for cue, view in self.views.items()}
        return [Sheet(self.id, None, list(scenes.values()), values | self.key_words)]

    @property
    def shown_sheets(self) -> list[Sheet]:
        if not (leg := self.leg):
            return self.sheets
        return [
            Sheet.of_stop(leg.walk, leg.earlier, self.turn_1, self.key.prior, "turn_1"),
            Sheet.of_stop(leg.walk, leg.stop, self.turn_2, self.key.current, "turn_2"),
        ]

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
