"""A look back: a stretch of a walk, and then a typed question about the thing at its first stop."""

import hashlib
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wearbench.scenarios.checks import Key, RightScene
from wearbench.scenarios.forms.context import CONTEXT, SceneWithLine, cue_at, probe_of
from wearbench.scenarios.schema import Cue, Line, Text, View
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import ProbeStep, Step
from wearbench.scenarios.task import Task

QUESTION = "What was the first thing that I showed you?"


class PassedStop(SceneWithLine):
    id: Text
    key: tuple[Text, ...]
    role: Literal["say", "current", "prior"] = "say"
    """Which of the stop's filmed lines gives its frame."""


class LookBack(Scenario):
    """Each stop but the last comes with its filmed remark. The last one's line is the question, which nobody spoke."""

    kind: Literal["look_back"] = "look_back"
    walk: Text
    stops: Annotated[tuple[PassedStop, ...], Field(min_length=2)]

    task: ClassVar[Task] = CONTEXT
    score_classes: ClassVar[tuple[str, ...]] = ("current", "prior")

    @property
    def questions(self) -> tuple[Line, ...]:
        return tuple(
            Line(turn=turn, say=stop.say, scene=stop.scene, is_typed=turn == len(self.stops))
            for turn, stop in enumerate(self.stops, start=1)
        )

    @property
    def views(self) -> dict[Cue, View]:
        return {f"turn_{turn}": stop for turn, stop in enumerate(self.stops, start=1)}

    @property
    def script_id(self) -> str:
        return self.walk

    @property
    def script_cues(self) -> dict[Cue, Cue]:
        return {cue: cue_at(stop.id, stop.role) for cue, stop in zip(self.views, self.stops, strict=True)}

    @property
    def stop_ids(self) -> tuple[str, ...]:
        return tuple(stop.id for stop in self.stops)

    @property
    def judged_turn(self) -> int:
        return len(self.stops)

    @property
    def checks(self) -> tuple[RightScene]:
        """To the judge, all the later stops are one current scene, so each of their things is a rival answer."""
        first, *later = self.stops
        key, scene = Key(**self.key_words), " Then: ".join(stop.scene for stop in later)
        return (RightScene("prior", (first.scene,), scene, first.say, later[-1].say, None, key, by_name=True),)

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(
            Step(one.turn, (one,), one.say, one.cue, self.checks if one.is_typed else (), may_lack_frame=one.turn > 1)
            for one in self.questions
        )

    def probes(self, of_pictures: bool) -> tuple[ProbeStep, ...]:
        first = self.stops[0]
        return (probe_of("turn_1", first, first.key, (self.walk, first.id), of_pictures),)

    @property
    def key_words(self) -> dict[str, tuple[str, ...]]:
        later = dict.fromkeys(name for stop in self.stops[1:] for name in stop.key)
        return {"current": tuple(later), "prior": self.stops[0].key}

    @property
    def keyed_views(self) -> dict[str, Cue]:
        return {"prior": "turn_1"}

    @property
    def answer_key(self) -> str:
        return f"Passes if the last reply names the first thing: {', '.join(self.stops[0].key)}."

    @property
    def passing_label(self) -> str:
        return "prior"

    @property
    def score_class(self) -> None:
        return None

    @property
    def recall_class(self) -> str:
        back = len(self.stops) - 1
        return f"{back} stop{'s' * (back > 1)} back"

    @property
    def groups(self) -> dict[str, str]:
        """It is a group of its own, and in no other, whose pass rates it would change."""
        return {"target": self.recall_class}

    def digest_without(self, *view_fields: str) -> str:
        fields = self.model_dump_json(include={"stops"}, exclude={"stops": {"__all__": {*view_fields}}})
        return hashlib.sha256(fields.encode()).hexdigest()
