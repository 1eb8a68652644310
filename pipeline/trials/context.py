"""What every trial of a run is played with."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Any

from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.models.assistant import AnswerHandler, Assistant
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.runs.records import Manifest, Slot
from wearbench.pipeline.runs.store import MediaStore


class InlineExecutor(Executor):
    """An executor that does its work at once, on the caller's thread."""

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(work(*arguments, **keywords))
        except Exception as error:
            future.set_exception(error)
        return future


@dataclass(frozen=True)
class TrialContext:
    """The settings and the loaded parts that a run's trials share."""

    manifest: Manifest
    assistant: Assistant
    judge: Judge[Any]
    media: MediaStore
    grader: Executor = field(default_factory=InlineExecutor)
    """Where replies are judged, one at a time. In real time it is a thread, so that no line waits for the judge."""
    watch: Callable[[Slot, int, Message], AnswerHandler] | None = None
    """For a live session: what to tell of the answer to this turn's message as it grows."""
