"""The events that a back end may stream among the text of a reply."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal, get_args


@dataclass(frozen=True)
class Thinking:
    """A piece of reasoning that the server sends apart from the answer."""

    text: str


@dataclass(frozen=True)
class AnswerBegan:
    """A sign that the answer is under way before any of its text is: a sound, or a part of a tool call."""


@dataclass(frozen=True)
class PartBegan:
    """A sign that the text and sound that follow are of this part of the reply. The first part's name is empty."""

    name: str


@dataclass(frozen=True)
class Filler:
    """A sign that this part only fills the wait for the answer. It may come before the part, or after it."""

    name: str


@dataclass(frozen=True)
class CallReceipt:
    """What a service wants back with the result of a tool call. It comes just before the call's text."""

    name: str
    """The tool's name at the service."""
    id: str | None = None
    signature: Any = field(default=None, repr=False)
    """The model's thinking in a sealed form, as Gemini gives it."""
    thinking: str = field(default="", repr=False)


@dataclass(frozen=True)
class LateWords:
    """In a session, more of the transcript of a reply that has ended."""

    text: str


@dataclass(frozen=True)
class EndedEarly:
    """A sign that the reply did not come to its natural end. `detail` is the server's own word for why."""

    how: Literal["cut", "blocked", "aborted", "malformed_call"]
    detail: str = ""


@dataclass(frozen=True)
class LocalWork:
    """A local model's timings and cache use for one reply."""

    frames_s: float = 0
    """The time spent on encoding frames after the request."""
    ahead_s: float = 0
    cached_tokens: int = 0


Kept = Literal["all", "text", "nothing"]
"""What an assistant still has of the past: all of it, only the conversation's words, or only its prompt and tools."""


@dataclass(frozen=True)
class Reconnected:
    """In a session, a sign that it is taking sound again, on a new connection."""

    kept: Kept
    gap_s: float = 0
    """For how long, up to now, it had no connection."""
    lost_s: float = 0
    """How much sound or video it never got or no longer has, beyond what `kept` says."""

    def __post_init__(self) -> None:
        if self.kept not in get_args(Kept):
            raise ValueError(f"Reconnected takes 'all', 'text' or 'nothing' as `kept`, and not {self.kept!r:.40}")
        if not (0 <= self.gap_s < math.inf and 0 <= self.lost_s < math.inf):
            raise ValueError("Reconnected takes seconds, from 0 up, as `gap_s` and `lost_s`")


@dataclass(frozen=True)
class ContextTrimmed:
    """In a session, a sign that the assistant has dropped the oldest of what it had heard and seen."""
