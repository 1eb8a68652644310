"""What the bench needs of an assistant that takes its own turns.

A session gets sound and frames as they happen. There is no place here for a script, an answer key or an id.
"""

from collections.abc import Awaitable, Sequence
from typing import Any, Literal, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.models.response.events import (
    ContextTrimmed,
    Filler,
    LateWords,
    PartBegan,
    Reconnected,
    Thinking,
)

Reported = Thinking | PartBegan | Filler | LateWords | Usage | Reconnected | ContextTrimmed


class SessionOutput(Protocol):
    """Where a session puts its events. Each is timed as it is called, from any thread or task, and returns at once.

    A reply starts with its first text, sound or tool call, and lasts until `end_reply` or `interrupt`.
    """

    def text(self, piece: str) -> None:
        """Add words to the reply. If the reply has sound too, these are taken as what the sound says.

        Thinking between tags is told from the answer as it is in a chat model's reply.
        """

    def sound(self, samples: NDArray[np.float32] | NDArray[np.int16] | bytes, sample_rate: int) -> None:
        """Add mono sound to the reply: floats from -1 to 1, 16-bit integers, or those as little-endian bytes.

        It counts as played at its own pace, after the sound before it, so it may come faster than real time.
        """

    def tool_call(self, name: str, arguments: object) -> None:
        """Add a call of one of the tools. `arguments` is a mapping, or that as JSON. See `Session.tool_result`."""

    def report(self, event: Reported) -> None:
        """Add what a service says of a reply apart from its words and its sound, or what the session has lost."""

    def end_reply(self, usage: Usage | None = None) -> None:
        """Say that the reply is whole. Its sound plays on to the end."""

    def interrupt(self) -> None:
        """Stop talking now: end any reply, and drop the sound that has not yet been played."""

    def fail(self, error: BaseException) -> None:
        """Say that the session cannot go on, as when its connection has dropped. The trial is left unscored."""


class Session(Protocol):
    """One conversation with an assistant. Subclass it for the defaults, or only give the same methods.

    Any method may be `async def`. All are called in order on one thread of the session's own, with an event loop that
    runs between the calls, so `open` may start a task that listens to a server. What comes while a call is slow waits.

    To report a dropped connection, raise from any method, or call `output.fail` from a task or a thread. The trial is
    then unscored, and a resumed run tries it again. The message of a ModelError is stored as it is, and a RefusedError
    also spares the service the run's other trials. A session that connects again reports `Reconnected` instead.
    """

    sound: Literal["beamformed", "raw"] = "beamformed"
    """Whether it takes one channel that is aimed at the wearer's mouth, or each microphone as it was recorded."""
    sample_rate: int = 16_000
    sees: bool = True
    """Whether it takes frames."""

    def open(
        self, output: SessionOutput, system_prompt: str, tools: Sequence[dict[str, Any]]
    ) -> Awaitable[None] | None:
        """Get ready. The take starts once this returns. Each tool has a name, a description and parameters."""

    def push_sound(self, samples: NDArray[np.float32]) -> Awaitable[None] | None:
        """Take the next sound, silence included, of shape (samples,) if beamformed and (samples, channels) if raw."""

    def push_frame(self, jpeg: bytes, time_s: float) -> Awaitable[None] | None:
        """Take a frame. Its time counts from the first sample that this session was given."""
        return None

    def tool_result(self, name: str, result: Any) -> Awaitable[None] | None:
        """Take what a call returned, if the step has `results`. They come in the order of the calls."""
        return None

    def close(self) -> Awaitable[None] | None:
        """Give back threads, tasks and connections. It is called after a failure too."""
        return None


@runtime_checkable
class OffersSessions(Protocol):
    """A loaded Model that can take its own turns too, which it does under `--turn-taking model`.

    Its `info` is on record for its sessions, and its `close` is called once, after the last of them.
    """

    def new_session(self) -> Session:
        """A session that knows nothing of any other. Connect in its `open`, and not here."""
