"""The run of a live session, which follows the recording's journal, so that retakes need no bookkeeping."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.pipeline.live.marking import blank_mark
from wearbench.pipeline.live.updates import Answered, Planned, Stored, UpdateHandler
from wearbench.pipeline.play.context import TrialSpec
from wearbench.pipeline.play.open_conversation import is_outdated
from wearbench.pipeline.running.planning import new_plan
from wearbench.pipeline.runs.latency import Marks
from wearbench.pipeline.runs.plan import Inputs, Media, Slot
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.storage.writer import RunWriter
from wearbench.replay.recording.corrections import apply_reviews, as_held
from wearbench.replay.recording.reader import RecordedTake, Recording
from wearbench.scenarios.forms.open_request import OpenRequest
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)

_RETAKEN = "Its retake is not finished. Give the same command again to finish it, or to cancel it."


class LiveRun:
    """The stored side of a live session. Only one thread at a time may write through it."""

    def __init__(
        self,
        writer: RunWriter,
        recording: Recording,
        scenarios: ScenarioSet | None,
        condition: str,
        show: UpdateHandler,
    ) -> None:
        self.recording = recording
        self.scripts: Mapping[str, Scenario] = {one.id: one for one in scenarios.scripts} if scenarios else {}
        self._writer, self._condition, self._show = writer, condition, show
        self._set = scenarios
        self._latest = {_take_of(trial.slot): trial for trial in writer.trials.values()}
        self.earlier_trials = dict(writer.trials)
        self._slots: tuple[Slot, ...] = ()
        self._unrecorded: set[str] = set()
        self._units: dict[Inputs, Scenario] = {}
        self._first_audio_s: dict[Marks | None, float] = {}
        self.follow_journal()
        for trial in [] if self.scripts else self.earlier_trials.values():
            if trial.slot.scenario_id == OpenRequest().id:
                self._show_stored(trial)

    def follow_journal(self) -> None:
        """Read the journal again, and plan a trial for each unit of the latest take of each script."""
        self.recording = Recording(self.recording.folder)
        takes = self.recording.unfinished_takes() | self.recording.takes_set_aside() | self.recording.takes()
        planned = [(one, take) for script, take in self._as_filmed(takes) for one in script.scenarios]
        specs = [spec for scenario, take in planned for spec in self._planned(scenario, take)]
        slots = tuple(spec.slot for spec in specs)
        self._unrecorded = {unit.id for scenario, take in planned for unit in _steps_left(scenario, take)}
        self._writer.replace_plan(new_plan(self._set, [scenario for scenario, _ in planned], slots))
        if slots != self._slots:
            known, self._slots = set(self._slots), slots
            self._units = {spec.slot.inputs: spec.unit for spec in specs}
            self._show(Planned(slots, tuple(spec.unit for spec in specs)))
            for slot in slots:  # It may be an earlier sitting's, or count again because a correction was undone.
                if slot not in known and (trial := self._writer.trials.get(slot.inputs)):
                    self._show_stored(trial)

    def _show_stored(self, trial: Trial) -> None:
        unit = self._units.get(trial.slot.inputs)
        can_be_marked = unit.task.is_stepwise if unit else not self.scripts
        blank = blank_mark(trial, unit, self.recording) if can_be_marked else None
        self._show(Stored(trial, self._writer.folder, blank))

    def takes(self) -> Iterator[tuple[Scenario, RecordedTake]]:
        """The takes that count, each with its script as it was filmed and corrected."""
        return self._as_filmed(self.recording.takes())

    def _as_filmed(self, takes: Mapping[str, RecordedTake]) -> Iterator[tuple[Scenario, RecordedTake]]:
        reviews = self.recording.reviews
        for name, script in self.scripts.items():
            if (take := takes.get(name)) and take.holds_a_scenario:
                yield apply_reviews(as_held(script, take), reviews), take

    def _planned(self, scenario: Scenario, take: RecordedTake) -> list[TrialSpec]:
        """A conversation's trials. One whose footage is set aside for a retake stays in the count, as unscored."""
        specs = self.specs_of(take.start.take, scenario, take.ledger.tries)
        if holds(take, scenario):
            return specs
        return [replace(one, slot=one.slot.model_copy(update={"media": None, "problem": _RETAKEN})) for one in specs]

    def specs_of(self, take: int, scenario: Scenario, tries: Mapping[Cue, int]) -> list[TrialSpec]:
        """A take in sections lasts through retakes, so its lines' `tries` keep a discarded try's answers out of a slot.

        A step's reply rests on all the steps before it, so a retake of one gives the later ones new slots too.
        """
        specs, latest_try = [], 1
        shared = [tries.get(cue, 1) for cue in scenario.script_cues.values()]
        for unit in scenario.units:
            latest_try = max([latest_try, *shared, *(tries.get(line.cue, 1) for line in unit.questions)])
            which = f", tries {' and '.join(map(str, shared))}" if shared else f", try {latest_try}"
            media = self.media(f"take {take}{which if latest_try > 1 else ''}")
            slot = Slot(scenario_id=unit.id, condition=self._condition, scenario_digest=unit.digest, media=media)
            specs.append(TrialSpec(self._writer.as_stored(slot, unit), unit))
        return specs

    def media(self, which: str) -> Media:
        """The record of a take or a clip. A recording that is still growing has no hash, but its takes never change."""
        header = self.recording.header
        return Media(name=f"recording, {which}", digest=which, origin=header.origin, device=header.device.name)

    def latest(self, slot: Slot) -> Trial | None:
        """The last trial that was stored of this slot's take, under any correction."""
        return self._latest.get(_take_of(slot)) if self.scripts else None

    def is_done(self, slot: Slot) -> bool:
        trial = self.latest(slot)
        return bool(trial and trial.slot.inputs == slot.inputs and trial.is_finished)

    def store(self, trial: Trial, is_over: bool) -> None:
        """Store a trial, and show each reply and verdict that is new in it."""
        earlier = self.latest(trial.slot)
        if self.scripts:
            self.follow_journal()
        self._writer.add(trial := self._with_first_audio(trial))
        self._latest[_take_of(trial.slot)] = trial
        self._show_stored(trial)
        for exchange in trial.exchanges:
            before = earlier.exchange(exchange.turn) if earlier else None
            is_new = before is None or before.reply != exchange.reply
            is_twins = exchange.is_shared and exchange.verdict is None  # The wearer has had that answer.
            if exchange.reply and not is_twins and (is_new or (before and before.verdict != exchange.verdict)):
                outcome = (trial.repair if exchange.style else trial.outcome) if exchange.verdict else None
                self._show(Answered(trial.slot, exchange, outcome, is_new))
            elif exchange.miss and before is None and trial.is_scored and not exchange.style:
                self._show(Answered(trial.slot, exchange, trial.outcome, is_new))
        if trial.cause and is_over and trial.slot.scenario_id not in self._unrecorded:
            log.warning("%s: %s", trial.slot.scenario_id, trial.cause, extra=NOT_FOR_THE_RUN)

    def store_if_changed(self, trial: Trial, is_over: bool) -> None:
        if self._with_first_audio(trial) != self._writer.trials.get(trial.slot.inputs):
            self.store(trial, is_over)

    def count(self, unanswered: Iterable[Trial]) -> None:
        """Store an open conversation's requests ahead of their answers, and show nothing yet."""
        for trial in unanswered:
            self._writer.add(trial)

    def store_answer(self, trial: Trial) -> None:
        if not is_outdated(trial, self._writer.trials):
            self.store_if_changed(trial, is_over=True)

    def show_unanswered_requests(self) -> None:
        for trial in [] if self.scripts else list(self._writer.trials.values()):
            if not trial.is_finished:
                self._show_stored(trial)

    def clips_that_may_lack_answers(self) -> list[int]:
        """The clips with a request that has no answer, with none on record, or cut short by a kill."""
        trials, whole = self.earlier_trials.values(), self.recording.whole_clips
        done = {one.slot.take for one in trials} - {one.slot.take for one in trials if not one.is_finished}
        return [clip for clip in self.recording.clip_numbers if clip not in done or clip not in whole]

    def note_first_audio(self, answered: Answered, after_first_token_s: float) -> None:
        """Store how long after its first token an answer's sound began."""
        self._first_audio_s[answered.exchange.marks] = after_first_token_s
        self._writer.add(self._with_first_audio(self._writer.trials[answered.slot.inputs]))

    def _with_first_audio(self, trial: Trial) -> Trial:
        exchanges = [
            one.model_copy(update={"marks": one.marks.with_first_audio(self._first_audio_s[one.marks])})
            if one.marks and one.marks in self._first_audio_s
            else one
            for one in trial.exchanges
        ]
        return trial.model_copy(update={"exchanges": tuple(exchanges)})


def holds(take: RecordedTake, scenario: Scenario) -> bool:
    """Whether a take has the footage that one of its conversations shares, with none of it set aside."""
    return not take.is_set_aside and {part.cue for part in take.parts} >= {*scenario.script_cues.values()}


def _steps_left(scenario: Scenario, take: RecordedTake) -> list[Scenario]:
    """A conversation's steps that are skipped or still to come. The wearer needs no warning of each."""
    cues = {part.cue for part in take.parts}
    return [unit for unit in scenario.units if unit.position and cues.isdisjoint(unit.cues)]


def _take_of(slot: Slot) -> tuple[str, Media | None]:
    """What a slot keeps through any correction."""
    return slot.scenario_id, slot.media
