"""Which schema each `kind` of scenario has."""

from typing import Annotated

from pydantic import Field

from wearbench.scenarios.context import ContextScenario
from wearbench.scenarios.schema import Scenario
from wearbench.scenarios.voice import Dialogue, Question, SideTalk, ToolRequest

SCHEMAS: dict[str, type[Scenario]] = {
    "context": ContextScenario,
    "search_qa": Question,
    "closed_book_qa": Question,
    "tool_call": ToolRequest,
    "side_talk": SideTalk,
    "translation": Dialogue,
}

AnyScenario = Annotated[ContextScenario | Question | ToolRequest | SideTalk | Dialogue, Field(discriminator="kind")]
