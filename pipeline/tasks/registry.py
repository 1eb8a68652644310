"""The tasks that wearbench knows. A new one needs its own module, and one line at the end of this one."""

from collections.abc import Iterable

from wearbench.pipeline.tasks.base import Task
from wearbench.pipeline.tasks.context import ContextTask
from wearbench.pipeline.tasks.voice.task import VoiceTask
from wearbench.scenarios.kinds import SCHEMAS
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.schema import Scenario

# Loading through this module makes sure that every task has added its kinds.
__all__ = ["TASKS", "load_scenarios", "register", "task_of"]

TASKS: dict[str, Task] = {}


def register(task: Task) -> None:
    TASKS[task.name] = task
    SCHEMAS.update(task.schemas)


def task_of(scenarios: Iterable[Scenario]) -> Task:
    """The one task of these scenarios. An open conversation has none, and is prompted as the context task is."""
    return TASKS[next((scenario.task for scenario in scenarios), ContextTask.name)]


register(ContextTask())
register(VoiceTask())
