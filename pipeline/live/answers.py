"""A chat model's side of a guided session, in which each conversation of a script is played as its lines come.

A local model keeps only its last prompt, and a stateful one its last conversation. So a line that opens several
conversations waits until the questions beside it are answered, and is then asked while the wearer moves on.
"""

from collections.abc import Collection, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from wearbench.capture.turn import PartialTurn
from wearbench.capture.video.steady_views import is_same_view
from wearbench.device.source import Frame
from wearbench.pipeline.live.answering import Footage, LiveAnswers
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.live.updates import UpdateHandler
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.client import AnswerHandler
from wearbench.pipeline.play.context import TrialContext, TrialSpec
from wearbench.pipeline.play.requests import RequestPlayer
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Trial
from wearbench.replay.align.alignment import Alignment, Segment
from wearbench.replay.align.walks.legs import captured_leg
from wearbench.replay.guide.updates import CueCard, GuideUpdate, TakeGrew
from wearbench.replay.recording.corrections import apply_reviews
from wearbench.scenarios.schema import Cue, section_of
from wearbench.scenarios.script import Scenario


@dataclass(frozen=True)
class _Playing:
    """One conversation of a take, and its player."""

    scenario: Scenario
    specs: Sequence[TrialSpec]
    player: RequestPlayer


@dataclass(frozen=True)
class _Awaited:
    """The line that the model may work ahead on."""

    script_id: str
    cue: Cue
    playing: _Playing
    held: tuple[Frame, ...]
    """The frames that it will get if the view holds."""


class ScriptAnswers(LiveAnswers):
    """Turns what the guide finds into requests. Its own state belongs to the thread that asks the model."""

    def __init__(self, context: TrialContext, run: LiveRun, show: UpdateHandler) -> None:
        super().__init__(context, run, show)
        self._askers: dict[int, tuple[Scenario, dict[Cue, Scenario]]] = {}
        self._playing: dict[tuple[int, str], _Playing] = {}
        self._awaited: _Awaited | None = None
        self._in_memory: object = None
        """The conversation or the opening that the model has answered, and been asked nothing since."""
        self._answered_at, self._requests = 0.0, 0

    def follow(self, update: GuideUpdate) -> None:
        if isinstance(update, TakeGrew):
            if update.went_on:
                self.abandon()
            self.scheduler.ask_unless_abandoned(partial(self._follow, update))

    def expect(self, draft: PartialTurn, card: CueCard | None) -> None:
        if card:
            self.scheduler.hint(partial(self._expect, draft, card))

    def judge_again(self, script_id: str) -> None:
        def judge() -> None:
            self.scheduler.store_now(self._run.follow_journal)
            counting = self._run.recording.takes().get(script_id)
            for grown in [one for one in self._followed.values() if one.script.id == script_id]:
                _, before = self._askers.pop(grown.number, (None, {}))
                if counting and counting.start.take == grown.number:
                    changed = tuple(cue for cue, one in self._askers_of(grown).items() if one != before.get(cue))
                    self._follow(replace(grown, changed=changed, spoken=None))

        self.scheduler.ask(judge)

    def _follow(self, grown: TakeGrew) -> None:
        """Answer the lines that are new, and then open the conversation that the next question belongs to."""
        self._followed[grown.number], self._awaited = grown, None
        askers, captured = self._askers_of(grown), _as_far_as_it_stands(grown.script, grown.captured, grown.due)
        new = sorted((cue for cue in grown.changed if cue in captured.lines), key=lambda cue: cue != grown.spoken)
        coming = next((cue for cue in grown.due if cue in askers), None)
        for scenario in {askers[cue].id: askers[cue] for cue in (*new, coming) if cue in askers}.values():
            playing = self._play(grown, scenario, captured)
            if coming and coming == grown.due[0] and scenario is askers[coming]:
                shown = (captured.frames(cue) for cue in captured.lines if section_of(cue) == section_of(coming))
                held = next(shown, ()) if scenario.script_cues else ()
                self._awaited = _Awaited(grown.script.id, coming, playing, held)

    def _askers_of(self, grown: TakeGrew) -> dict[Cue, Scenario]:
        """The corrected conversation that each cue is asked in. A line that opens several is in none of its own."""
        if grown.number not in self._askers or self._askers[grown.number][0] is not grown.script:
            scenarios = apply_reviews(grown.script, self._run.recording.reviews).scenarios
            askers = {cue: one for one in scenarios for cue in [*one.script_cues.values()][1:] or one.cues}
            self._askers[grown.number] = grown.script, askers
        return self._askers[grown.number][1]

    def _play(self, grown: TakeGrew, scenario: Scenario, captured: Alignment, is_last_try: bool = False) -> _Playing:
        """Play a conversation as far as the take has come."""
        assistant, is_shared = self._context.assistant, bool(scenario.script_cues)
        known = self._playing.get((grown.number, scenario.id))
        playing = self._playing[grown.number, scenario.id] = self._with_player(grown, scenario, known)
        alignment = captured_leg(captured, grown.script, scenario) if is_shared else captured
        cues = scenario.script_cues or {cue: cue for cue in scenario.cues}
        first = scenario.questions[0]
        if is_shared and first.cue not in alignment.lines:
            return playing
        memory = (alignment.lines[first.cue], first.scene) if is_shared else playing.player
        if self._in_memory != memory:
            self._in_memory = None
            assistant.clear_memory()

        # A pause is a true latency only if the model stood as it would in a conversation of its own.
        just_spoken = [own for own, cue in cues.items() if cue == grown.spoken and own in alignment.lines]
        if just_spoken and is_shared:
            just_spoken = just_spoken if self._was_ready_for(alignment.lines[just_spoken[0]]) else []
        elif just_spoken:
            earlier = _as_far_as_it_stands(scenario, alignment, just_spoken)
            has_forgotten = assistant.model.capabilities.is_stateful and self._in_memory is None
            if earlier.lines and (has_forgotten or (playing is not known and self._advance(playing, memory, earlier))):
                just_spoken = []

        due = [own for own, cue in cues.items() if cue in grown.due]
        self._advance(playing, memory, alignment, just_spoken, not due, is_last_try)
        if not (due or is_shared):
            self._in_memory = None
            assistant.clear_memory()  # Now, while the wearer is not waiting for it.
        return playing

    def _advance(
        self,
        playing: _Playing,
        memory: object,
        alignment: Alignment,
        just_spoken: Collection[Cue] = (),
        is_whole: bool = False,
        is_last_try: bool = False,
    ) -> bool:
        """Play what is new and store it, and return whether the model was asked anything."""

        def store(graded: Future[Trial], requests_so_far: int) -> None:
            is_over = is_last_try or is_whole or has_steps
            if is_over or not is_shared or requests_so_far > requests:  # A twin's opening alone is no news.
                self._run.store_if_changed(graded.result(), is_over)

        requests, is_shared, has_steps = self._requests, bool(playing.scenario.script_cues), len(playing.specs) > 1
        try:
            # Asking again for an earlier step that failed would hold up the last one, so that waits for the last try.
            for graded in playing.player.advance(alignment, just_spoken, is_last_try or (is_whole and not has_steps)):
                self.scheduler.store(partial(store, graded, self._requests))
        finally:
            if self._requests > requests:
                self._in_memory = memory if playing.player.is_waiting or not is_shared else None
                self._answered_at = self._context.assistant.clock()
        return self._requests > requests

    def _with_player(self, grown: TakeGrew, scenario: Scenario, known: _Playing | None) -> _Playing:
        """A conversation gets a new player whenever a retake or a correction has given it other slots."""
        specs = self._run.specs_of(grown.number, scenario, grown.tries)
        if known and [spec.slot for spec in known.specs] == [spec.slot for spec in specs]:
            return known
        if known and len(specs) > 1:
            self.scheduler.store_now(lambda: None)  # Its earlier steps' replies stand, and must be in the run.
        slots = [spec.slot for spec in specs]
        if opening := [*scenario.script_cues.values()][:1]:  # A twin's may be all that an earlier sitting got to.
            twins = (one for one in self._askers_of(grown).values() if [*one.script_cues.values()][:1] == opening)
            slots = [slots[0].model_copy(update={"scenario_id": twin.id}) for twin in twins]
        earlier = [trial for slot in slots if (trial := self._run.latest(slot))]
        return _Playing(scenario, specs, RequestPlayer(self._context, specs, earlier))

    def _was_ready_for(self, question: Segment) -> bool:
        """Whether the model had answered the opening before the question began, and been asked nothing since."""
        if self._in_memory is None or not question.turns:
            return False
        first, last = question.turns[0], question.turns[-1]
        return self._answered_at <= last.marks.speech_end_at - (last.last_sound_s - first.start_s)

    def _expect(self, draft: PartialTurn, card: CueCard) -> None:
        awaited, script = self._awaited, card.script
        if card.is_first and not script.shares_lines:  # The take has no number, and so no player, until its first part.
            if spec := _opened_by(card.cue, self._run.specs_of(0, script, {})):
                RequestPlayer(self._context).expect(draft, spec)
        elif awaited and (awaited.script_id, awaited.cue) == (script.id, card.cue):
            if script.shares_lines and (draft.is_empty or self._in_memory is None):
                return
            is_held = awaited.held and draft.frames and is_same_view(awaited.held[-1], draft.frames[-1])
            draft = replace(draft, frames=awaited.held) if is_held else draft
            awaited.playing.player.expect(draft, _opened_by(card.cue, awaited.playing.specs))

    def _go_over(self, footage: Footage, scenario: Scenario, specs: Sequence[TrialSpec]) -> None:
        take, script = footage.recorded, footage.script
        if take.end and all(self._run.is_done(spec.slot) for spec in specs):
            return
        retaken = [cue for retake in take.ledger.retakes.values() for cue in retake.cues]
        captured = footage.alignment
        if not script.shares_lines:
            captured = _as_far_as_it_stands(script, captured, retaken)
        self._play(TakeGrew(take.start.take, script, captured, (), take.ledger.tries), scenario, captured, True)

    def _watch(self, slot: Slot, turn: int, message: Message) -> AnswerHandler:
        self._requests += 1  # It is not called for a reply that is shared or stored.
        return super()._watch(slot, turn, message)


def _as_far_as_it_stands(script: Scenario, captured: Alignment, due: Collection[Cue]) -> Alignment:
    """The take without the lines that are to be said again. In one conversation, all after them waits too."""
    cues = script.cues
    standing = {*cues} - {*due} if script.shares_lines else {*takewhile(lambda cue: cue not in due, cues)}
    return replace(captured, lines={cue: heard for cue, heard in captured.lines.items() if cue in standing})


def _opened_by(cue: Cue, specs: Sequence[TrialSpec]) -> TrialSpec | None:
    return next((spec for spec in specs if spec.unit.cues[0] == cue), None)
