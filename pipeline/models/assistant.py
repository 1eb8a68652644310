"""Asking a model, once or in a conversation, with retries and timing."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from wearbench.pipeline.models.base import AdaptedError, Effort, Message, Model, Remembers, Usage, WorksAhead
from wearbench.pipeline.models.replies import Instant, Reply, ReplyReader
from wearbench.pipeline.models.retrying import Retrier
from wearbench.pipeline.models.wav import cut_wav, wav_seconds


@dataclass
class Assistant:
    """A loaded model, with what a run knows about it: its outages, its habits and what it has been asked."""

    model: Model
    clock: Callable[[], float] = time.monotonic
    retrier: Retrier = field(default_factory=Retrier)
    on_request: Callable[[Message], None] = lambda _: None
    on_piece: Callable[[str], None] | None = None
    """Told of each new piece of the answer. If an answer starts over, `on_request` is told again first."""
    _has_answered: bool = False
    _thinks_without_opening: bool = False
    _asked_in_trial: list[Sequence[Message]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._local = self.model if isinstance(self.model, WorksAhead) else None
        self._stateful = self.model if isinstance(self.model, Remembers) and self.model.is_stateful else None
        self._has_answered |= bool(self._local and self._local.is_warm)

    @property
    def is_stateful(self) -> bool:
        return self._stateful is not None

    def expect(self, messages: Sequence[Message], is_whole: bool) -> None:
        """Let a local model start early. A hosted one is never sent what the wearer may not have said."""
        if self._local:
            self._local.expect(self._within_limit(messages), is_whole)

    def forget(self) -> None:
        """Start a trial from nothing, so that the one before can neither inform it nor make it look quick."""
        if self._local:
            self._local.forget()
        self.reset()

    def reset(self) -> None:
        """Take away a stateful model's memory of what it was asked."""
        if self._stateful and self._asked_in_trial:
            self._stateful.reset()
            self._asked_in_trial.clear()

    def catch_up(self, messages: Sequence[Message]) -> None:
        """Put a request whose reply is on record to a stateful model that has not had it, and drop what it says."""
        if self._stateful and messages not in self._asked_in_trial:
            replace(self, on_request=lambda _: None, on_piece=None).reply(messages)

    def reply(self, messages: Sequence[Message]) -> Reply:
        sent, tried_at = self._within_limit(messages), []

        def request() -> Reply:
            while True:  # Each adaptation is made once, so this ends.
                tried_at.append(self.clock())
                with suppress(AdaptedError):
                    return self._ask(sent)

        if self._stateful:
            self._asked_in_trial.append(messages)
        reply = replace(self.retrier.call(request), retry_wait_s=tried_at[-1] - tried_at[0])
        if cut_s := wav_seconds(messages[-1].audio) - wav_seconds(sent[-1].audio):
            return replace(reply, usage=(reply.usage or Usage()).model_copy(update={"audio_cut_s": cut_s}))
        return reply

    def _within_limit(self, messages: Sequence[Message]) -> Sequence[Message]:
        limit_s = self.model.info.audio_limit_s
        return [replace(one, audio=cut_wav(one.audio, limit_s)) if one.audio and limit_s else one for one in messages]

    def _ask(self, messages: Sequence[Message]) -> Reply:
        self.on_request(messages[-1])
        reader, shown = ReplyReader(self.model.info, self._now()), ""
        for event in self.model.stream(messages):
            reader.add(event, self._now())
            if self.on_piece and (reader.started_within_thinking or not self._thinks_without_opening):
                shown = self._show(messages[-1], shown, reader.answer_so_far)
        self._thinks_without_opening |= reader.started_within_thinking
        reply = reader.finish(self._thinks_without_opening)
        self._show(messages[-1], shown, reply.text)
        cold, self._has_answered = not self._has_answered, True
        return replace(reply, cold=cold, effort=self._local.effort if self._local else Effort())

    def _show(self, asked: Message, shown: str, answer: str) -> str:
        if not answer.startswith(shown):
            self.on_request(asked)
            shown = ""
        if self.on_piece and answer != shown:
            self.on_piece(answer.removeprefix(shown))
        return answer

    def _now(self) -> Instant:
        return Instant(self.clock(), time.process_time())


class Conversation:
    """The messages of one trial so far."""

    def __init__(self, assistant: Assistant, system_prompt: str) -> None:
        self._assistant = assistant
        self._messages = [Message("system", system_prompt)]
        self._recalled: list[list[Message]] = []

    def add(self, *messages: Message) -> None:
        """Put messages in the history without asking for a reply."""
        self._messages += messages

    def recall(self, message: Message, reply: str) -> None:
        """Put an exchange in the history whose reply the model gave in an earlier try."""
        self._recalled.append([*self._messages, message])
        self.add(message, Message("assistant", reply))

    def keep_last(self, exchanges: int) -> None:
        self._messages[1:] = self._messages[1:][-2 * exchanges :]

    def expect(self, message: Message, is_whole: bool) -> None:
        self._assistant.expect([*self._messages, message], is_whole)

    def ask(self, message: Message) -> Reply:
        for earlier in self._recalled:
            self._assistant.catch_up(earlier)
        reply = self._assistant.reply([*self._messages, message])
        self.add(message, Message("assistant", reply.text))
        return reply
