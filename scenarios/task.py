"""A task, which is a family of scenarios, and what a scenario tells the model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from wearbench.base.schemas import InputSchema
from wearbench.scenarios.checks import Tool
from wearbench.scenarios.schema import Text

BASELINE = "baseline"
ROLE = "You are the voice assistant in the user's smart glasses."


class PromptMessage(InputSchema):
    role: Literal["system", "user", "assistant"]
    content: Text


@dataclass(frozen=True)
class Briefing:
    """What a scenario tells the model, besides the run's system prompt."""

    instruction: str = ""
    prompt: tuple[PromptMessage, ...] = ()
    """Messages that take the place of the instruction and of our own role prompt."""
    tools: tuple[Tool, ...] = ()
    tools_lead: str = ""
    """The words before the tools, where they stand in the prompt."""
    material: str = ""
    """What comes just before the question, such as search results."""


@dataclass(frozen=True, eq=False)
class Task:
    """A family of scenarios that share a set, a prompt and a score."""

    name: str
    about: str
    """A sentence or two for the report, on what its score means."""
    prompts: Mapping[str, str]
    """The system prompt of each condition."""
    wording: str = ""
    """All that its briefings may add to a prompt. A run stores it after the prompt, so that a change shows."""
    score_name: str = "pass rate"
    unit: str = "scenario"
    is_stepwise: bool = False
    """Whether each unit is a single step with an `expect`, which may be written or changed after a run."""
    labels: tuple[str, ...] = ("correct", "incorrect")
    """The verdicts that a person may override one with."""
    breakdown_by: tuple[str, ...] | None = None
    """The labels that a score is broken down by. With None, it is every label and tag that the set has."""
    gap_by: tuple[str, ...] = ()
    """The kinds or passing labels that a gap is broken down by."""
    history: int | None = None
    """How many earlier exchanges a chat model is sent, unless --history says. With None it gets all."""
    local_max_tokens: int | None = None
    transcribes_bystanders: bool = False
    """Whether other people's words are needed. Otherwise capture keeps none."""
    scenes_at_once: int = 1
    """How many scenes one request must be able to hold."""
    judges_grounding: bool = False
    """Whether a judge must tell what a reply is about, and not only match its words."""
    has_controls: bool = False
    """Whether its scenarios have two scenes to swap, and a first reply to fix."""
