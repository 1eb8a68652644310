"""What every trial of a run is played with."""

import threading
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from typing import Any

from wearbench.pipeline.config.mode import Control, Scene
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.client import AnswerHandler, ModelClient
from wearbench.pipeline.play.reply_cache import Memo
from wearbench.pipeline.runs.manifest import Manifest
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.storage.media_store import MediaStore
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Step

NEUTRAL_REPLY = "Okay."
_SWAPPED: dict[str | None, str] = {"turn_1": "turn_2", "turn_2": "turn_1"}


@dataclass(frozen=True)
class TrialSpec:
    """A trial that is to be played: its place in the run, and the unit that it scores."""

    slot: Slot
    unit: Scenario

    def steps(self, manifest: Manifest) -> list[Step]:
        """Its steps as this run plays them: with one repair, under any control, and with no scene that is not shown."""
        repair = self.unit.repair_line(manifest.repair) if self.unit.repairs else None
        steps = [step for step in self.unit.steps if step.style in (None, repair and repair.style)]
        steps = [step for step in steps if step.lines or manifest.scene is not Scene.NONE]
        if manifest.control is Control.SWAPPED_FRAMES:
            return [replace(step, view=_SWAPPED.get(step.view, step.view)) for step in steps]
        if manifest.control is Control.NEUTRAL_REPLY:
            return [replace(one, fixed_reply=NEUTRAL_REPLY) if one.lines and not one.checks else one for one in steps]
        return steps


class InlineExecutor(Executor):
    """An executor that does its work at once, on the caller's thread."""

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(work(*arguments, **keywords))
        except Exception as error:
            future.set_exception(error)
        return future


class SharedWork:
    """What trials on the same footage share: replies, and a local model's work on frames. Any thread may use it."""

    def __init__(self) -> None:
        self.memo = Memo()
        self._lock = threading.Lock()
        self._shown: set[Hashable] = set()
        self._round: Hashable = None

    def show(self, round_: Hashable, jpegs: Iterable[bytes]) -> bool:
        """Note that the model is shown these frames, and return whether it has had any of them in this round."""
        keys = {(round_, hash(jpeg)) for jpeg in jpegs}
        with self._lock:
            is_known = not keys.isdisjoint(self._shown)
            self._shown |= keys
        return is_known

    def enter(self, round_: Hashable) -> bool:
        """Note that a trial of this round starts, and return whether the one before was of the same."""
        with self._lock:
            earlier, self._round = self._round, round_
        return earlier == round_


@dataclass(frozen=True)
class TrialContext:
    """The settings and the loaded parts that a run's trials share."""

    manifest: Manifest
    assistant: ModelClient
    judge: Judge[Any]
    media: MediaStore
    grading: Executor = field(default_factory=InlineExecutor)
    """Where replies are judged, one at a time. In real time it is a thread, so that no line waits for the judge."""
    follow_answer: Callable[[Slot, int, Message], AnswerHandler] | None = None
    """For a live session: what to tell of the answer to this turn's message as it grows."""
    shared: SharedWork = field(default_factory=SharedWork)
    shares_turns: bool = True
    """Whether scenarios on the same footage have one opening between them. A paced replay plays each whole."""
    timeout_s: float = ModelOptions.timeout_s
    """How long a session may hang."""

    def round_of(self, slot: Slot) -> Hashable:
        """The pass through the scenarios that a trial is in. A repeated trial is in another, and shares nothing."""
        return self.manifest.mode, self.manifest.control, slot.condition, slot.take, slot.trial

    def reply_scope(self, slot: Slot) -> Hashable:
        """The trials among which equal requests may have one reply. Greedy decoding gives it in every mode alike."""
        return slot.trial if self.assistant.model.capabilities.is_deterministic else self.round_of(slot)

    def start_conversation(self, first: TrialSpec) -> None:
        """Make the model forget the last one. Along shared footage, a local model keeps its work on the frames."""
        if self.shared.enter(self.round_of(first.slot)) and first.unit.script_cues and self.shares_turns:
            self.assistant.clear_memory()
        else:
            self.assistant.forget()
