"""One exchange after another with a model, with the time of each reply's first and last token."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from threading import Event

from wearbench.pipeline.models.base import Message, Model, ModelError, RefusedError, TryAgainError, Usage

log = logging.getLogger(__name__)

TRIES = 4
FIRST_WAIT_S = 1.0
LONGEST_WAIT_S = 120.0
MOST_OUTAGES_IN_A_ROW = 3


@dataclass(frozen=True)
class Reply:
    """The times are those of the try that worked."""

    text: str
    request_at: float
    first_token_at: float
    last_token_at: float
    cold: bool
    """The model's first reply since it was loaded, which pays for one-off set-up."""
    usage: Usage | None = None


@dataclass
class Assistant:
    """A loaded model, asked with patience. Once it is plainly down, the rest of a run fails fast."""

    model: Model
    clock: Callable[[], float] = time.monotonic
    interrupted: Event = field(default_factory=Event)
    _has_answered: bool = False
    _outages: int = 0
    _given_up: ModelError | None = None

    def reply(self, messages: Sequence[Message]) -> Reply:
        tries = 0
        while True:
            if self._given_up or self.interrupted.is_set():
                raise ModelError(str(self._given_up or "It was interrupted."))
            tries += 1
            try:
                return self._try(messages)
            except RefusedError as error:
                self._given_up = error
                raise
            except TryAgainError as error:
                wait_s = FIRST_WAIT_S * 2 ** (tries - 1) if error.after_s is None else error.after_s
                if tries == TRIES or wait_s > LONGEST_WAIT_S:
                    self._outages += 1
                    if self._outages >= MOST_OUTAGES_IN_A_ROW or wait_s > LONGEST_WAIT_S:
                        self._given_up = error
                    raise
                log.info("%s Trying again in %g s.", error, wait_s)
                self.interrupted.wait(wait_s)

    def _try(self, messages: Sequence[Message]) -> Reply:
        pieces: list[str] = []
        usage = None
        request_at = first_token_at = last_token_at = self.clock()
        for piece in self.model.stream(messages):
            if isinstance(piece, Usage):
                usage = piece
            elif piece:
                last_token_at = self.clock()
                first_token_at = first_token_at if pieces else last_token_at
                pieces.append(piece)
        self._outages = 0
        if not (text := "".join(pieces).strip()):
            raise ModelError(f"{self.model.info.name} gave an empty reply. If it thinks first, raise --max-tokens.")
        cold, self._has_answered = not self._has_answered, True
        return Reply(text, request_at, first_token_at, last_token_at, cold, usage)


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
        reply = self._assistant.reply([*self._messages, message])
        self.add(message, Message("assistant", reply.text))
        return reply
