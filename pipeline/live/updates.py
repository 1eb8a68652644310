"""What a session tells whoever is showing it: the console, the terminal and the narrator."""

from collections.abc import Callable
from dataclasses import dataclass

from wearbench.capture.turn import Turn
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.runs.records import Exchange, Outcome, Slot
from wearbench.replay.guide.guide import GuideUpdate
from wearbench.replay.recording.journal import Review


@dataclass(frozen=True)
class Asked:
    message: Message


@dataclass(frozen=True)
class ReplyGrew:
    text: str


@dataclass(frozen=True)
class Answered:
    slot: Slot
    exchange: Exchange
    outcome: Outcome | None
    """For an exchange that was judged."""
    is_new: bool
    """False where only its verdict has changed."""


Update = Turn | GuideUpdate | Asked | ReplyGrew | Answered | Review
UpdateHandler = Callable[[Update], None]
