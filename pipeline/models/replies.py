"""The one place that decides what a stream of events amounts to, for every task, judge and back end.

| The stream holds                       | It counts as                                    |
|----------------------------------------|-------------------------------------------------|
| text, or the model's own refusal       | the answer                                      |
| thinking, or a filler before an answer | thinking, which is neither judged nor timed     |
| an answer that is cut at the cap       | the answer, marked as cut                       |
| a malformed tool call                  | an answer that is wrong                         |
| no answer, or a blocked or aborted one | a ModelError, which leaves the trial unscored   |
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from wearbench.errors import whole_characters
from wearbench.pipeline.models import thinking
from wearbench.pipeline.models.base import (
    CutOffError,
    Model,
    ModelError,
    NoAnswerError,
    SilenceError,
    StreamEvent,
    Usage,
)
from wearbench.pipeline.models.events import AnswerBegan, EndedEarly, FillerEnded, LocalWork, Thinking

# A stop after a digit may be a decimal point, so it counts only once a space follows.
SENTENCE_END = re.compile(r"[!?。！？\n]|(?<!\d)\.|\.\s")  # noqa: RUF001
MALFORMED_CALL = "[The model made a malformed tool call.]"


class Instant(NamedTuple):
    at: float
    cpu_at: float


@dataclass(frozen=True)
class Reply:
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


class ReplyReader:
    """Collects the events of one request."""

    def __init__(self, model: Model, requested: Instant) -> None:
        self._model, self._requested = model, requested
        self._text = self._thinking = ""
        self._character_times: list[Instant] = []
        self._began: Instant | None = None
        self._latest = requested
        self._ending: EndedEarly | None = None
        self._usage: Usage | None = None
        self._local_work = LocalWork()

    def add(self, event: StreamEvent, now: Instant) -> None:
        self._latest = now
        match event:
            case str():
                self._text += event
                self._character_times += [now] * len(event)
            case Thinking(text):
                self._thinking += text
            case AnswerBegan():
                self._began = self._began or now
            case FillerEnded():
                self._thinking += f"{self._text}\n"
                self._text, self._character_times, self._began = "", [], None
            case EndedEarly():
                self._ending = event
            case LocalWork():
                self._local_work = event
            case Usage():
                self._usage = event

    @property
    def answer_so_far(self) -> str:
        """The text that can be shown or spoken now. A later closing tag may still show that it was thinking."""
        return whole_characters(thinking.without_thinking(thinking.settled(self._text))).rstrip("\ufffd")

    @property
    def started_within_thinking(self) -> bool:
        return thinking.starts_within_thinking(self._text)

    def finish(self, thinks_without_opening: bool = False) -> Reply:
        """The reply, or a ModelError that says why there is none.

        Of a model that `thinks_without_opening` a tag, a cut reply with no closing tag is all thinking.
        """
        how = self._ending.how if self._ending else None
        if self._ending and how in ("blocked", "aborted"):
            error = NoAnswerError if how == "blocked" else ModelError
            raise error(f"{self._model.info.name}: its reply was {how} ({self._ending.detail}).")
        answer, places = thinking.without_thinking(self._text), thinking.answer_places(self._text)
        if how == "malformed_call":
            answer, places = MALFORMED_CALL, []
        elif how == "cut" and (not answer or (thinks_without_opening and not self.started_within_thinking)):
            raise CutOffError(
                f"{self._model.info.name} reached its cap on tokens before it gave an answer. "
                "Raise --max-tokens, or lower --reasoning."
            )
        elif not answer:
            is_silent = self._model.capabilities.speaks_only and self._began is None
            raise (SilenceError if is_silent else NoAnswerError)(f"{self._model.info.name} gave an empty reply.")

        times = [self._character_times[place] for place in places] or [self._latest]
        first = min(times[0], self._began or times[0])
        sentence_end = SENTENCE_END.search(answer) if places else None
        return Reply(
            text=whole_characters(answer),
            thinking=whole_characters(f"{self._thinking}\n{thinking.thinking_in(self._text)}".strip()) or None,
            usage=(self._usage or Usage()).model_copy(update={"is_cut": True}) if how == "cut" else self._usage,
            local_work=self._local_work,
            request_at=self._requested.at,
            request_cpu_at=self._requested.cpu_at,
            first_token_at=first.at,
            first_token_cpu_at=first.cpu_at,
            first_sentence_at=times[sentence_end.end() - 1 if sentence_end else -1].at,
            last_token_at=times[-1].at,
        )
