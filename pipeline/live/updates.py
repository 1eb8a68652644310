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
    """A message has gone to the model, or its answer starts over."""

    message: Message
    slot: Slot
    turn: int


@dataclass(frozen=True)
class ReplyGrew:
    """The next piece of the latest answer."""

    text: str


@dataclass(frozen=True)
class Answered:
    """An exchange that is stored, with any verdict."""

    slot: Slot
    exchange: Exchange
    outcome: Outcome | None
    """Its outcome, if it was judged."""
    is_new: bool
    """Whether its reply is new, and not only its verdict."""


Update = Turn | GuideUpdate | Asked | ReplyGrew | Answered | Review
UpdateHandler = Callable[[Update], None]
