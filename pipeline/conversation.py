"""One exchange after another with a model, with the time of each reply's first and last token."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from wearbench.pipeline.models.base import Message, Model, ModelError


@dataclass(frozen=True)
class Reply:
    text: str
    request_at: float
    first_token_at: float
    last_token_at: float
    cold: bool
    """The model's first reply since it was loaded, which pays for one-off set-up."""


@dataclass
class Assistant:
    """What all conversations share: the loaded model and the clock."""

    model: Model
    clock: Callable[[], float] = time.monotonic
    has_answered: bool = False


class Conversation:
    def __init__(self, assistant: Assistant, system_prompt: str) -> None:
        self._assistant = assistant
        self._messages = [Message("system", system_prompt)]

    def add(self, *messages: Message) -> None:
        """Put messages in the history without asking for a reply."""
        self._messages += messages

    def keep_last(self, exchanges: int) -> None:
        self._messages[1:] = self._messages[1:][-2 * exchanges :]

    def ask(self, message: Message) -> Reply:
        assistant = self._assistant
        pieces: list[str] = []
        request_at = first_token_at = last_token_at = assistant.clock()
        for piece in filter(None, assistant.model.stream([*self._messages, message])):
            last_token_at = assistant.clock()
            if not pieces:
                first_token_at = last_token_at
            pieces.append(piece)
        text = "".join(pieces).strip()
        if not text:
            raise ModelError(f"{assistant.model.info.name} gave an empty reply")
        self.add(message, Message("assistant", text))
        cold, assistant.has_answered = not assistant.has_answered, True
        return Reply(text, request_at, first_token_at, last_token_at, cold)
