"""Which schema each `kind` of scenario has."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BeforeValidator, SerializeAsAny

from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.forms.conversation import Conversation
from wearbench.scenarios.forms.look_back import LookBack
from wearbench.scenarios.forms.open_request import OpenRequest
from wearbench.scenarios.forms.voice import Dialogue, Question, SideTalk, ToolRequest
from wearbench.scenarios.forms.walk import Walk
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.task import Task

SCHEMAS: dict[str, type[Scenario]] = {
    "context": ContextScenario,
    "walk": Walk,
    "conversation": Conversation,
    "search_qa": Question,
    "closed_book_qa": Question,
    "tool_call": ToolRequest,
    "side_talk": SideTalk,
    "translation": Dialogue,
}
_STORED = SCHEMAS | {"look_back": LookBack}
"""A run also holds the scenarios that only a walk can give."""


def _as_its_kind(given: object) -> object:
    if not isinstance(given, dict):
        return given
    if (schema := _STORED.get(str(given.get("kind")))) is None:
        raise ValueError(f"the kind '{given.get('kind')}' is unknown to this version")
    return schema.model_validate(given)


AnyScenario = Annotated[SerializeAsAny[Scenario], BeforeValidator(_as_its_kind)]


def task_of(scenarios: Iterable[Scenario]) -> Task:
    """The one task of these scenarios. With none, it is that of an open conversation."""
    return next((scenario.task for scenario in scenarios), OpenRequest.task)
