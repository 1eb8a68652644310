"""What the bench needs of a model."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Protocol, Self

from pydantic import BaseModel

from wearbench.errors import WearbenchError
from wearbench.pipeline.models.identity import Identity
from wearbench.pipeline.models.response.events import (
    AnswerBegan,
    CallReceipt,
    EndedEarly,
    Filler,
    LocalWork,
    PartBegan,
    Thinking,
)
from wearbench.pipeline.models.response.limits import ReplyLimits
from wearbench.scenarios.calls import Call


@dataclass(frozen=True)
class Message:
    """One chat message, which is all that a model is given. It has no place for an id, a key or a file name."""

    role: Literal["system", "user", "assistant"]
    text: str
    images: tuple[bytes, ...] = field(default=(), repr=False)
    """JPEG pictures, which come before the text."""
    audio: bytes | None = field(default=None, repr=False)
    """The wearer's speech as a WAV file: mono, 16 bits, 16 kHz."""
    tools: tuple[dict[str, Any], ...] = ()
    """On the system message, under --native-tools: each one's name, description and parameters."""
    image_times_s: tuple[float, ...] = field(default=(), compare=False)
    """When each picture was taken, counted from the first sample of its recording."""
    reply_schema: dict[str, Any] | None = field(default=None, repr=False)
    """On a judge's system message: the JSON Schema that a server is to hold the reply to."""
    calls: tuple[Call, ...] = field(default=(), compare=False)
    """On an assistant's message that the next one gives results for: the tool calls that its text holds."""
    results: tuple[Any, ...] = field(default=(), compare=False)
    """On the user's message after it: what each of those calls returned. Its text holds the same, as JSON."""
    receipts: tuple[CallReceipt, ...] = field(default=(), compare=False, repr=False)
    """Beside `calls` that a service has just made: what it wants back with each."""

    @cached_property
    def size_bytes(self) -> int:
        """The size of what it holds, with text as UTF-8, and without any protocol's wrapping."""
        text = self.text + (json.dumps(self.tools, ensure_ascii=False) if self.tools else "")
        return len(text.encode(errors="replace")) + sum(map(len, self.images)) + len(self.audio or b"")


def content_hash(messages: Sequence[Message]) -> int:
    """What tells one request from another within this process."""
    return hash(tuple((one.role, one.text, one.images, one.audio) for one in messages))


class Usage(BaseModel, frozen=True):
    """What a model reports about one reply."""

    input_tokens: int | None = None
    output_tokens: int | None = None
    version: str | None = None
    audio_cut_s: float = 0
    """How much of the speech lay past the model's limit, and was not sent."""
    thinking_tokens: int | None = None
    """Those of the output tokens that went on thinking."""
    is_cut: bool = False
    """Whether the reply stopped at the cap on tokens."""
    adaptations: tuple[str, ...] = ()
    """How the request was changed because the server had refused it."""
    input_audio_tokens: int | None = None
    """Those of the input tokens that were sound. This and the next two may have prices of their own."""
    input_image_tokens: int | None = None
    output_audio_tokens: int | None = None
    cache_read_tokens: int | None = None
    """Those of the input tokens that the server had in its cache. The next two are parts of these."""
    cache_audio_read_tokens: int | None = None
    cache_image_read_tokens: int | None = None
    cache_write_tokens: int | None = None

    @property
    def tokens(self) -> int | None:
        """The input and the output together, if both were counted."""
        # No request is of no tokens. A server that does not count them says 0.
        return self.input_tokens + self.output_tokens if self.input_tokens and self.output_tokens is not None else None

    def reconciled(self, total_tokens: int | None) -> Self:
        """The counts with their parts inside them. Some servers count thinking, or the cache, only in the total."""
        read, written = self.input_tokens, self.output_tokens
        if not read or written is None:
            return self
        if (self.cache_read_tokens or 0) > read:
            read += (self.cache_read_tokens or 0) + (self.cache_write_tokens or 0)
        apart = max((total_tokens or 0) - read - written, 0)
        if self.thinking_tokens and self.thinking_tokens > written + apart:
            apart = self.thinking_tokens
        thought = self.thinking_tokens or apart or self.thinking_tokens
        return self.model_copy(
            update={"input_tokens": read, "output_tokens": written + apart, "thinking_tokens": thought}
        )


def total_usage(usages: Iterable[Usage | None]) -> Usage | None:
    """The usage of several requests as one."""
    if not (known := [usage for usage in usages if usage]):
        return None
    sums: dict[str, object] = {"is_cut": any(usage.is_cut for usage in known)}
    for name in (name for name in Usage.model_fields if name.endswith("_tokens")):
        counts = [count for usage in known if (count := getattr(usage, name)) is not None]
        sums[name] = sum(counts) if counts else None
    return known[-1].model_copy(update=sums)


StreamEvent = str | Thinking | AnswerBegan | PartBegan | Filler | CallReceipt | EndedEarly | LocalWork | Usage
"""What a back end reports. It only reports; `replies.py` decides what counts as the answer."""


class ModelInfo(Identity):
    """Everything about a model that can change its answers."""

    sees: bool
    hears: bool = False
    audio_limit_s: float | None = None
    host: str | None = None
    """Where its input is sent, unless it runs in this process."""


@dataclass(frozen=True)
class Capabilities:
    """How a model must be driven. What it sees and hears is in ModelInfo, since that is stored."""

    takes_tools: bool = True
    takes_messages: bool = True
    takes_streams: bool = True
    """Whether its `new_session`, if it has one, can be used."""
    speaks_only: bool = False
    is_stateful: bool = False
    """It may remember what it was asked, outside the messages that it is given."""
    is_warm: bool = False
    is_deterministic: bool = False
    """It gives the same reply to the same request."""
    needs_probing: bool = False
    """Only a request shows whether it takes pictures and sound."""
    takes_schemas: bool = False
    """It heeds a message's `reply_schema`."""


class ModelError(WearbenchError):
    """The error for a model that gave no usable reply. It leaves the trial unscored, not failed."""


class TryAgainError(ModelError):
    """The error for a server that is down or busy for now."""

    def __init__(self, message: str, after_s: float | None = None) -> None:
        super().__init__(message)
        self.after_s = after_s


class RefusedError(ModelError):
    """The error for a refused key, account or model name, after which no other call will do better."""


class RejectedError(ModelError):
    """The error for a request that the server would not take as it was made."""

    def __init__(self, message: str, servers_words: str) -> None:
        super().__init__(message)
        self.servers_words = servers_words


class RunawayError(ModelError):
    """The error for a model that hung or flooded. Asking again at once would only cost as much again."""


class AdaptedError(ModelError):
    """The error for a refused part of a request, which the back end leaves out from now on. Ask again at once."""


class CutOffError(ModelError):
    """The error for a reply that reached the cap on tokens before any of the answer."""


class NoAnswerError(ModelError):
    """The error for an empty or a blocked reply from a model that is up."""


class EmptyReplyError(NoAnswerError):
    """The error for a reply that holds nothing."""


class SilenceError(EmptyReplyError):
    """The error for a model that chose to say nothing, as a speech-only one does that ends its turn without a sound."""


class ContextOverflowError(ModelError):
    """The error for a request that is longer than the model can take."""


class Model(Protocol):
    """A back end. Subclass it to get the defaults, and give `info` and `stream`."""

    info: ModelInfo
    capabilities: Capabilities = Capabilities()
    limits: ReplyLimits | None = None
    """A local model needs none, since wearbench itself stops it at the cap on tokens."""
    owed_checks: tuple[Callable[[], None], ...] = ()
    """The checks of what it takes that an outage has put off. They must pass before it is sent any media."""

    def stream(self, messages: Sequence[Message]) -> Iterator[StreamEvent]:
        """Yield the reply's events as they come, with its Usage last if that is known, or raise ModelError."""

    def expect(self, messages: Sequence[Message], is_whole: bool) -> None:
        """Start on a likely request, and return at once. Unless it `is_whole`, its last message lacks the words.

        This must not change a reply, and a hosted model must send nothing, since the wearer may not have said it.
        """
        return

    def without_secrets(self, text: str) -> str:
        """Its own words, with any key that its server has echoed in them masked."""
        return text

    def forget(self) -> None:
        """Go back to how it was when it was loaded, with no memory and nothing cached."""
        return

    def close(self) -> None:
        """Give back its memory, threads and connections. It cannot be asked again."""
        return
