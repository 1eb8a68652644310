"""Asking a model for a reply, with retries and timing."""

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace

from wearbench.errors import InputError
from wearbench.pipeline.models.base import AdaptedError, Message, Model, RefusedError, Usage, content_hash
from wearbench.pipeline.models.process_load import Load, WatchedProcess
from wearbench.pipeline.models.request.wav import cut_wav, wav_seconds
from wearbench.pipeline.models.response.content import Instant
from wearbench.pipeline.models.response.replies import Completion, ReplyReader
from wearbench.pipeline.models.retrying import Retrier

AnswerHandler = Callable[[str], None]
"""A function that is given the answer so far: an empty one at each request, and then each longer or corrected one."""


@dataclass
class ModelClient:
    """A loaded model, with what a run knows about it: its outages, its habits and what it has been asked."""

    model: Model
    clock: Callable[[], float] = time.monotonic
    retrier: Retrier = field(default_factory=Retrier)
    lifetime: int = 0
    """Counts how often the model was made to forget, so that a caller can tell whether it still knows a request."""
    process: WatchedProcess | None = None
    """The model's own, where it runs in another on this machine."""
    _has_answered: bool = False
    _thinks_without_opening: bool = False
    _remembered: set[int] = field(default_factory=set)
    """The hashes of requests. An hour's would not fit in memory."""

    def expect(self, messages: Sequence[Message], is_whole: bool) -> None:
        """Let a local model start on a likely request."""
        self.model.expect(self._within_limit(messages), is_whole)

    def forget(self) -> None:
        """Start a trial from nothing, so that the one before can neither inform it nor make it look quick."""
        if self._remembered or not self.model.capabilities.is_stateful:
            self.model.forget()
            self._remembered.clear()
            self.lifetime += 1

    def clear_memory(self) -> None:
        """Make a stateful model forget what it was asked, and leave any other model's work ahead as it is."""
        if self._remembered:
            self.forget()

    def remembers(self, messages: Sequence[Message]) -> bool:
        """Whether a stateful model has been given this request since it last forgot."""
        return content_hash(messages) in self._remembered

    def reply(self, messages: Sequence[Message], on_answer: AnswerHandler | None = None) -> Completion:
        sent, tried_at = self._within_limit(messages), []

        def request() -> Completion:
            if any(message.images or message.audio for message in messages):
                self._make_owed_checks()
            while True:  # Each adaptation is made once, so this ends.
                tried_at.append(self.clock())
                with suppress(AdaptedError):
                    return self._ask(sent, on_answer)

        if self.model.capabilities.is_stateful:
            self._remembered.add(content_hash(messages))
        with self.process.measuring() if self.process else nullcontext(Load()) as load:
            reply = self.retrier.call(request)
        reply = replace(reply, retry_wait_s=tried_at[-1] - tried_at[0], sent_bytes=_size(sent), load=load)
        if cut_s := wav_seconds(messages[-1].audio) - wav_seconds(sent[-1].audio):
            return replace(reply, usage=(reply.usage or Usage()).model_copy(update={"audio_cut_s": cut_s}))
        return reply

    def size_of(self, messages: Sequence[Message]) -> int:
        """The bytes that asking this sends, once speech is cut to the model's limit."""
        return _size(self._within_limit(messages))

    def _within_limit(self, messages: Sequence[Message]) -> Sequence[Message]:
        limit_s = self.model.info.audio_limit_s
        return [replace(one, audio=cut_wav(one.audio, limit_s)) if one.audio and limit_s else one for one in messages]

    def _make_owed_checks(self) -> None:
        try:
            for check in self.model.owed_checks:
                check()
        except InputError as error:
            raise RefusedError(str(error)) from error
        self.model.owed_checks = ()

    def _ask(self, messages: Sequence[Message], on_answer: AnswerHandler | None) -> Completion:
        if on_answer:
            on_answer("")
        reader = ReplyReader(self.model, self._now())
        for event in self.model.stream(messages):
            reader.add(event, self._now())
            has_grown = on_answer and isinstance(event, str)
            may_show = has_grown and (reader.started_within_thinking or not self._thinks_without_opening)
            if on_answer and may_show and (answer := reader.answer_so_far):
                on_answer(answer)
        self._thinks_without_opening |= reader.started_within_thinking
        reply = reader.finish(self._thinks_without_opening)
        if on_answer:
            on_answer(reply.text)
        cold, self._has_answered = not (self._has_answered or self.model.capabilities.is_warm), True
        return replace(reply, cold=cold)

    def _now(self) -> Instant:
        return Instant(self.clock(), time.process_time())


def _size(messages: Sequence[Message]) -> int:
    return sum(message.size_bytes for message in messages)
