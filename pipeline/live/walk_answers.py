"""The model's side of a walk, in which one stop's lines belong to four conversations.

A local model keeps only its last prompt, and a stateful one its last conversation. So a stop's `say` waits until
the stop's questions are answered, and then opens the next conversation while the wearer moves on.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace

from wearbench.capture.turn import PartialTurn
from wearbench.capture.video.steady_views import is_same_view
from wearbench.errors import InputError
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.client import AnswerHandler
from wearbench.pipeline.play.context import TrialContext, TrialSpec
from wearbench.pipeline.play.requests import RequestPlayer
from wearbench.pipeline.runs.records import Slot, Trial
from wearbench.replay.align.alignment import Alignment, Segment
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.legs import captured_leg
from wearbench.replay.guide.walk_guide import WalkGrew
from wearbench.replay.recording.corrections import apply_reviews, as_filmed
from wearbench.replay.takes.take import RecordedClips
from wearbench.scenarios.forms.context import ContextScenario, cue_at
from wearbench.scenarios.forms.walk import StopLine, Walk
from wearbench.scenarios.schema import Cue

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Opening:
    """A Turn 1 that the model answered, and has been asked nothing since."""

    heard: Segment
    scene: str
    answered_at: float


class WalkAnswers:
    """Plays the scenarios of a session's walks. All of it runs on the thread that asks the model."""

    def __init__(self, context: TrialContext, run: LiveRun, store: Callable[[Future[Trial], bool], None]) -> None:
        """`store` is given each trial, and whether its take is over."""
        self._context, self._show_answer = replace(context, watch=self._watch), context.watch
        self._run, self._store = run, store
        self._latest: dict[str, WalkGrew] = {}
        self._drivers: dict[Slot, RequestPlayer] = {}
        self._opening: _Opening | None = None
        self._awaiting: tuple[Cue, RequestPlayer, Alignment] | None = None
        self._requests = 0

    def follow(self, grown: WalkGrew) -> None:
        """Answer the questions that are new, and then open the conversation that the next question belongs to."""
        self._latest[grown.walk.id], self._awaiting = grown, None
        captured = _without_earlier_tries(grown)
        for line in sorted(grown.changed, key=lambda line: line.cue != grown.on_cue):
            if scenario := self._scenario_of(line, grown.walk):
                self._play(grown, scenario, captured, line.cue == grown.on_cue)
        coming = next((line for line in grown.due if line.role != "say"), None)
        if coming and (scenario := self._scenario_of(coming, grown.walk)):
            driver = self._play(grown, scenario, captured)
            if coming == grown.due[0]:
                self._awaiting = cue_at(coming.stop, "say"), driver, captured

    def expect(self, draft: PartialTurn) -> None:
        """Let the model start on the question that is on the card, with the frame that it is likely to get."""
        if self._awaiting and self._opening and not draft.is_empty:
            say, driver, captured = self._awaiting
            held = captured.frames(say)
            is_held = held and draft.frames and is_same_view(held[-1], draft.frames[-1])
            driver.expect(replace(draft, frames=held) if is_held else draft)

    def interrupt(self) -> None:
        """Note that the model is being asked about something else."""
        self._opening = None

    def judge_again(self, walk_id: str, stop: str) -> None:
        """Judge the scenarios that use a stop by a correction that the run has now read."""
        if (grown := self._latest.get(walk_id)) is None:
            return
        captured, walk = _without_earlier_tries(grown), apply_reviews(grown.walk, self._run.recording.reviews)
        for scenario in walk.scenarios:
            is_asked = scenario.script_cues["turn_2"] in captured.lines
            if is_asked and scenario.leg and stop in (scenario.leg.earlier, scenario.leg.stop):
                self._play(grown, scenario, captured)
        self.follow(replace(grown, changed=(), on_cue=None))

    def finish(self, capturer: TakeCapturer) -> None:
        """Bring every scenario into line with the recording. Only what lacks an answer is asked."""
        recording = self._run.recording
        for name, take in recording.takes().items():
            if name not in self._run.walks:
                continue
            try:
                number, walk = take.start.take, as_filmed(self._run.walks[name], recording)
                if (grown := self._latest.get(name)) and grown.number == number:
                    captured = grown.captured
                else:
                    log.info("Going over the earlier take of %s.", name)
                    captured = capturer.capture_take(RecordedClips(recording).take(take), walk)
            except InputError as error:
                log.warning("%s", error)
                continue
            whole = WalkGrew(number, walk, captured, (), take.ledger.tries)
            for scenario in walk.scenarios:
                if captured.lines.keys() >= set(scenario.script_cues.values()):  # Or its retake is not finished.
                    self._play(whole, scenario, captured)

    def _scenario_of(self, question: StopLine, walk: Walk) -> ContextScenario | None:
        """The scenario that a line is Turn 2 of, as it has been corrected."""
        ids = [stop.id for stop in walk.stops]
        leg = apply_reviews(walk.only(ids[: ids.index(question.stop) + 1][-2:]), self._run.recording.reviews)
        return next((one for one in leg.scenarios if one.target == question.role), None)

    def _play(
        self, grown: WalkGrew, scenario: ContextScenario, captured: Alignment, is_on_cue: bool = False
    ) -> RequestPlayer:
        slot, assistant = self._run.slot_for(grown.number, scenario, grown.tries), self._context.assistant
        leg = captured_leg(captured, grown.walk, scenario)
        if slot not in self._drivers:
            self._drivers[slot] = RequestPlayer(self._context, [TrialSpec(slot, scenario)], self._earlier_trials(slot))
        driver, first, requests = self._drivers[slot], leg.lines.get("turn_1"), self._requests
        if first is None:
            return driver
        if not (self._opening and (self._opening.heard, self._opening.scene) == (first, scenario.turn_1.scene)):
            self._opening = None
            assistant.clear_memory()
        trial = driver.play(slot, leg, ["turn_2"] if is_on_cue and self._was_ready_for(leg.lines["turn_2"]) else [])
        has_asked, is_over = self._requests > requests, "turn_2" in leg.lines
        if has_asked and driver.is_waiting:
            self._opening = _Opening(first, scenario.turn_1.scene, assistant.clock())
        if has_asked or is_over:
            self._store(trial, is_over)
        return driver

    def _earlier_trials(self, slot: Slot) -> list[Trial]:
        """The slot's stored trial, and its twin's, whose Turn 1 may be all that an earlier sitting got to."""
        stop = slot.scenario_id.rpartition(".")[0]
        twins = [slot.model_copy(update={"scenario_id": f"{stop}.{one}"}) for one in ContextScenario.score_classes]
        return [trial for twin in twins if (trial := self._run.latest(twin))]

    def _was_ready_for(self, question: Segment) -> bool:
        """Whether the model stood as it would in a conversation of its own, so that the pause is a true latency."""
        first, last = question.turns[0], question.turns[-1]
        began_at = last.marks.speech_end_at - (last.last_sound_s - first.start_s)
        return self._opening is not None and self._opening.answered_at <= began_at

    def _watch(self, slot: Slot, turn: int, message: Message) -> AnswerHandler:
        show = self._show_answer(slot, turn, message) if self._show_answer else lambda _: None

        def on_answer(answer: str) -> None:
            if not answer:  # A request has really gone out, which it does not for a reply that is shared.
                self._opening, self._requests = None, self._requests + 1
            show(answer)

        return on_answer


def _without_earlier_tries(grown: WalkGrew) -> Alignment:
    due = {line.cue for line in grown.due}
    return replace(grown.captured, lines={cue: one for cue, one in grown.captured.lines.items() if cue not in due})
