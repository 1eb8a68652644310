"""What a stream of events amounts to, for every task, judge and back end.

| The stream holds                       | It counts as                                    |
|----------------------------------------|-------------------------------------------------|
| text, or the model's own refusal       | the answer                                      |
| thinking, or a filler before an answer | thinking, which is neither judged nor timed     |
| an answer that is cut at the cap       | the answer, marked as cut                       |
| a malformed tool call                  | an answer that is wrong                         |
| no answer, or a blocked or aborted one | a ModelError, which leaves the trial unscored   |
| more than its limits allow             | the same                                        |
"""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from wearbench.errors import whole_characters
from wearbench.pipeline.models.base import (
    AdaptedError,
    CutOffError,
    EmptyReplyError,
    Message,
    Model,
    ModelError,
    NoAnswerError,
    RunawayError,
    SilenceError,
    StreamEvent,
    Usage,
)
from wearbench.pipeline.models.process_load import Load
from wearbench.pipeline.models.response import thinking
from wearbench.pipeline.models.response.content import Instant, ReplyContent, TimedAnswer
from wearbench.pipeline.models.response.events import CallReceipt, EndedEarly, LocalWork

# A stop after a digit may be a decimal point, so it counts only once a space follows.
SENTENCE_END = re.compile(r"[!?。！？\n]|(?<!\d)\.|\.\s")  # noqa: RUF001
MALFORMED_CALL = "[The model made a malformed tool call.]"
_EVENTS_PER_CHARACTER = 2


@dataclass(frozen=True)
class Completion:
    """A model's answer. The times are those of the answer itself, in the try that worked."""

    text: str
    request_at: float
    first_token_at: float
    first_sentence_at: float
    last_token_at: float
    cold: bool = False
    """The first reply of a model that was not warmed up, which pays for one-off set-up."""
    usage: Usage | None = None
    local_work: LocalWork = field(default_factory=LocalWork)
    retry_wait_s: float = 0
    """From the first try to the one that worked."""
    request_cpu_at: float = 0
    first_token_cpu_at: float = 0
    thinking: str | None = None
    sent_bytes: int | None = None
    receipts: tuple[CallReceipt, ...] = ()
    load: Load = field(default_factory=Load)


class ReplyReader:
    """Collects the events of one request."""

    def __init__(self, model: Model, requested: Instant) -> None:
        self._model, self._requested = model, requested
        self._said = ReplyContent()
        self._latest = requested
        self._event_count = 0
        self._ending: EndedEarly | None = None
        self.usage: Usage | None = None
        self._local_work = LocalWork()
        self._receipts: list[CallReceipt] = []

    def add(self, event: StreamEvent, now: Instant) -> None:
        """Take an event. Raises RunawayError once the reply is past the model's limits."""
        self._latest = now
        self._event_count += 1
        match event:
            case EndedEarly():
                self._ending = event
            case CallReceipt():
                self._receipts.append(event)
            case LocalWork():
                self._local_work = event
            case Usage():
                self.usage = event
            case _:
                self._said.add(event, now)
        self._check_limits()

    @property
    def input_tokens(self) -> int | None:
        return self.usage.input_tokens if self.usage else None

    @property
    def answer_so_far(self) -> str:
        """The text that can be shown or spoken now. A later closing tag may still show that it was thinking."""
        answer = whole_characters(thinking.without_thinking(thinking.settled(self._said.text))).rstrip("\ufffd")
        return self._model.without_secrets(answer)

    @property
    def started_within_thinking(self) -> bool:
        return thinking.starts_within_thinking(self._said.text)

    def finish(self, thinks_without_opening: bool = False) -> Completion:
        """The reply, or a ModelError that says why there is none.

        Of a model that `thinks_without_opening` a tag, a cut reply with no closing tag is all thinking.
        """
        model, how = self._model, self._ending.how if self._ending else None
        if self._ending and how in ("blocked", "aborted"):
            error = NoAnswerError if how == "blocked" else ModelError
            raise error(model.without_secrets(f"{model.info.name}: its reply was {how} ({self._ending.detail})."))
        answer, thought = self._said.answer(), self._said.thinking
        if how == "malformed_call":
            answer = TimedAnswer(MALFORMED_CALL, [self._latest] * len(MALFORMED_CALL))
        elif how == "cut" and (not answer or (thinks_without_opening and not self.started_within_thinking)):
            raise cut_before_answer(model.info.name)
        elif not answer:
            is_silent = model.capabilities.speaks_only and not self._said.has_sounded
            raise (SilenceError if is_silent else EmptyReplyError)(f"{model.info.name} gave an empty reply.")

        if model.limits:
            model.limits.note_success(self._latest.at - self._requested.at)
        times, sentence_end = answer.times, SENTENCE_END.search(answer.text)
        first = min(times[0], self._said.began or times[0])
        return Completion(
            text=model.without_secrets(whole_characters(answer.text)),
            thinking=thought and model.without_secrets(thought),
            usage=(self.usage or Usage()).model_copy(update={"is_cut": True}) if how == "cut" else self.usage,
            local_work=self._local_work,
            receipts=tuple(self._receipts),
            request_at=self._requested.at,
            request_cpu_at=self._requested.cpu_at,
            first_token_at=first.at,
            first_token_cpu_at=first.cpu_at,
            first_sentence_at=times[sentence_end.end() - 1 if sentence_end else -1].at,
            last_token_at=times[-1].at,
        )

    def _check_limits(self) -> None:
        if not (limits := self._model.limits):
            return
        name, most = self._model.info.name, limits.max_characters
        if self._said.length > most or self._event_count > _EVENTS_PER_CHARACTER * most:
            what = f"{most:,} characters" if self._said.length > most else f"{_EVENTS_PER_CHARACTER * most:,} pieces"
            raise RunawayError(f"{name} flooded, with over {what} in one reply. A higher --max-tokens allows more.")
        if self._latest.at - self._requested.at > limits.whole_reply_s:
            words = f"{name} had not ended its reply after {limits.whole_reply_s:g} s (five times {limits.origin})."
            limits.note_hang()
            raise RunawayError(words)


def try_request(model: Model, messages: Sequence[Message]) -> ReplyReader:
    """Put a request of wearbench's own to a server, and return what came. It need not hold an answer."""
    while True:  # Each adaptation is made once, so this ends.
        with suppress(AdaptedError):
            reader = ReplyReader(model, Instant(time.monotonic()))
            for event in model.stream(messages):
                reader.add(event, Instant(time.monotonic()))
            return reader


def cut_before_answer(name: str) -> CutOffError:
    return CutOffError(
        f"{name} reached its cap on tokens before it gave an answer. Raise --max-tokens, or lower --reasoning."
    )
