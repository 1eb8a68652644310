"""A request in an open conversation, which is a step that is found by listening and has no checks."""

from dataclasses import replace
from typing import ClassVar, Literal

from wearbench.scenarios.forms.conversation_step import CONVERSATION
from wearbench.scenarios.schema import Line
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Step
from wearbench.scenarios.task import Task


class OpenRequest(Scenario):
    id: str = "conversation"
    kind: Literal["open"] = "open"
    number: int = 1

    # Each earlier frame is paid for again at every turn, so an endless history would mean an endless pause.
    task: ClassVar[Task] = replace(CONVERSATION, history=3)

    @property
    def questions(self) -> tuple[Line]:
        return (Line(turn=self.number, say=""),)

    @property
    def steps(self) -> tuple[Step]:
        return (Step(self.number, self.questions, view=self.questions[0].cue, takes_silence=True, may_lack_frame=True),)
