"""A toy task: the wearer holds up some things, and the reply must give their number."""

import re

from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.tasks.base import Task
from wearbench.scenarios.schema import Line, Scenario, View


class CountingScenario(Scenario):
    scene: str
    say: str
    count: int

    @property
    def questions(self):
        return (Line(turn=1, say=self.say, scene=self.scene),)

    @property
    def views(self):
        return {"turn_1": View(scene=self.scene)}

    @property
    def answer_key(self):
        return f"exactly {self.count}"


class CountingTask(Task):
    name = "counting"
    schemas = {"counting": CountingScenario}  # noqa: RUF012
    about = "A reply passes if its first number is the right one."

    def grade(self, scenario, reply, judge, repair=None):
        said = re.search(r"\d+", reply)
        is_right = said is not None and int(said[0]) == scenario.count
        return Verdict(label="correct" if is_right else "incorrect", reason=f"There are {scenario.count}.")

    def judge_calls(self, scenario):
        return 0
