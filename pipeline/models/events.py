"""The events that a back end may stream among the text of a reply."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Thinking:
    """A piece of reasoning that the server sends apart from the answer."""

    text: str


@dataclass(frozen=True)
class AnswerBegan:
    """A sign that the answer is under way before any of its text is: a sound, or a part of a tool call."""


@dataclass(frozen=True)
class FillerEnded:
    """A sign that all that was said so far only filled the wait, and that the answer starts here."""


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
