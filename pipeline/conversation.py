"""One exchange after another with a model, with the time of each reply's first and last token."""

import logging
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from threading import Event

from wearbench.pipeline.models.base import (
    Effort,
    Message,
    Model,
    ModelError,
    RefusedError,
    TryAgainError,
    Usage,
    WorksAhead,
)
from wearbench.pipeline.models.wav import cut_wav, wav_seconds

log = logging.getLogger(__name__)

TRIES = 4
FIRST_WAIT_S = 1.0
LONGEST_WAIT_S = 120.0
MOST_OUTAGES_IN_A_ROW = 3
# A stop after a digit may be a decimal point, so it counts only once a space follows.
SENTENCE_END = re.compile(r"[!?。！？\n]|(?<!\d)\.|\.\s")  # noqa: RUF001


@dataclass(frozen=True)
class Reply:
    """The times are those of the try that worked."""

    text: str
    request_at: float
    first_token_at: float
    first_sentence_at: float
    last_token_at: float
    cold: bool
    """The first reply of a model that was not warmed up, which pays for one-off set-up."""
    usage: Usage | None = None
    effort: Effort = field(default_factory=Effort)
    retry_wait_s: float = 0
    """From the first try to the one that worked."""
    request_cpu_at: float = 0
    first_token_cpu_at: float = 0


@dataclass
class Assistant:
    """A loaded model, asked with patience. Once it is plainly down, the rest of a run fails fast."""

    model: Model
    clock: Callable[[], float] = time.monotonic
    interrupted: Event = field(default_factory=Event)
    on_request: Callable[[Message], None] = lambda _: None
    on_piece: Callable[[str], None] = lambda _: None
    _has_answered: bool = False
    _outages: int = 0
    _given_up: ModelError | None = None

    def __post_init__(self) -> None:
        self._local = self.model if isinstance(self.model, WorksAhead) else None
        self._has_answered |= bool(self._local and self._local.is_warm)

    def expect(self, messages: Sequence[Message], is_whole: bool) -> None:
        """A hosted model is never sent what the wearer may not have said."""
        if self._local:
            self._local.expect(self._within_limit(messages), is_whole)

    def forget(self) -> None:
        if self._local:
            self._local.forget()

    def reply(self, messages: Sequence[Message]) -> Reply:
        sent = self._within_limit(messages)
        reply = self._with_patience(sent)
        if cut_s := wav_seconds(messages[-1].audio) - wav_seconds(sent[-1].audio):
            return replace(reply, usage=(reply.usage or Usage()).model_copy(update={"audio_cut_s": cut_s}))
        return reply

    def _within_limit(self, messages: Sequence[Message]) -> Sequence[Message]:
        limit_s = self.model.info.audio_limit_s
        return [replace(one, audio=cut_wav(one.audio, limit_s)) if one.audio and limit_s else one for one in messages]

    def _with_patience(self, messages: Sequence[Message]) -> Reply:
        tries, first_try_at = 0, self.clock()
        while True:
            if self._given_up or self.interrupted.is_set():
                raise ModelError(str(self._given_up or "It was interrupted."))
            tries += 1
            try:
                reply = self._try(messages)
                return replace(reply, retry_wait_s=reply.request_at - first_try_at) if tries > 1 else reply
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
        text, usage, first_sentence_at = "", None, None
        self.on_request(messages[-1])
        request_at = first_token_at = last_token_at = self.clock()
        request_cpu_at = first_token_cpu_at = time.process_time()
        for piece in self.model.stream(messages):
            if isinstance(piece, Usage):
                usage = piece
            elif piece:
                last_token_at = self.clock()
                if not text:
                    first_token_at, first_token_cpu_at = last_token_at, time.process_time()
                text += piece
                if first_sentence_at is None and SENTENCE_END.search(text.lstrip()):
                    first_sentence_at = last_token_at
                self.on_piece(piece)
        self._outages = 0
        if not text.strip():
            raise ModelError(f"{self.model.info.name} gave an empty reply. If it thinks first, raise --max-tokens.")
        cold, self._has_answered = not self._has_answered, True
        return Reply(
            text=text.strip(),
            request_at=request_at,
            first_token_at=first_token_at,
            first_sentence_at=first_sentence_at or last_token_at,
            last_token_at=last_token_at,
            cold=cold,
            usage=usage,
            effort=self._local.effort if self._local else Effort(),
            request_cpu_at=request_cpu_at,
            first_token_cpu_at=first_token_cpu_at,
        )


class Conversation:
    def __init__(self, assistant: Assistant, system_prompt: str) -> None:
        self._assistant = assistant
        self._messages = [Message("system", system_prompt)]

    def add(self, *messages: Message) -> None:
        """Put messages in the history without asking for a reply."""
        self._messages += messages

    def keep_last(self, exchanges: int) -> None:
        self._messages[1:] = self._messages[1:][-2 * exchanges :]

    def expect(self, message: Message, is_whole: bool) -> None:
        self._assistant.expect([*self._messages, message], is_whole)

    def ask(self, message: Message) -> Reply:
        reply = self._assistant.reply([*self._messages, message])
        self.add(message, Message("assistant", reply.text))
        return reply
