"""What every trial of a run is played with."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Any

from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.client import AnswerHandler, ModelClient
from wearbench.pipeline.play.shared_work import SharedWork
from wearbench.pipeline.runs.records import Manifest, Slot
from wearbench.pipeline.runs.store import MediaStore
from wearbench.scenarios.forms.context import leg_of
from wearbench.scenarios.schema import Scenario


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
    assistant: ModelClient
    judge: Judge[Any]
    media: MediaStore
    grader: Executor = field(default_factory=InlineExecutor)
    """Where replies are judged, one at a time. In real time it is a thread, so that no line waits for the judge."""
    watch: Callable[[Slot, int, Message], AnswerHandler] | None = None
    """For a live session: what to tell of the answer to this turn's message as it grows."""
    shared: SharedWork = field(default_factory=SharedWork)
    shares_turns: bool = True
    """Whether a walk's twins have one Turn 1 between them. A replay in real time plays each from its start."""
    timeout_s: float = ModelOptions.timeout_s
    """How long a session may hang."""

    def round_of(self, slot: Slot) -> Hashable:
        """The pass through the scenarios that a trial is in. A repeated trial is in another, and shares nothing."""
        return self.manifest.mode, self.manifest.control, slot.condition, slot.take, slot.trial

    def reply_scope(self, slot: Slot) -> Hashable:
        """The trials among which equal requests may have one reply. Greedy decoding gives it in every mode alike."""
        return slot.trial if self.assistant.model.capabilities.is_deterministic else self.round_of(slot)

    def start_trial(self, slot: Slot, scenario: Scenario) -> None:
        """Make the model forget the last trial. Along a walk, a local one keeps its work on the frames."""
        if self.shared.enter(self.round_of(slot)) and leg_of(scenario) and self.shares_turns:
            self.assistant.clear_memory()
        else:
            self.assistant.forget()
