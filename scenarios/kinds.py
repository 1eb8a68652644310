"""Which schema each `kind` of scenario has."""

from typing import Annotated

from pydantic import BeforeValidator, SerializeAsAny

from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.forms.voice import Dialogue, Question, SideTalk, ToolRequest
from wearbench.scenarios.forms.walk import Walk
from wearbench.scenarios.schema import Scenario

SCHEMAS: dict[str, type[Scenario]] = {
    "context": ContextScenario,
    "walk": Walk,
    "search_qa": Question,
    "closed_book_qa": Question,
    "tool_call": ToolRequest,
    "side_talk": SideTalk,
    "translation": Dialogue,
}
"""A task adds its own kinds when it is registered."""


def _as_its_kind(given: object) -> object:
    if not isinstance(given, dict):
        return given
    if (schema := SCHEMAS.get(str(given.get("kind")))) is None:
        raise ValueError(f"no task is registered for the kind '{given.get('kind')}'")
    return schema.model_validate(given)


AnyScenario = Annotated[SerializeAsAny[Scenario], BeforeValidator(_as_its_kind)]
