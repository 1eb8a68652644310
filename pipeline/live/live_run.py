"""The run of a live session, which follows the recording's journal, so that retakes need no bookkeeping."""

import logging
from collections.abc import Mapping

from wearbench.pipeline.latency import Marks
from wearbench.pipeline.live.updates import Answered, Planned, Stored, UpdateHandler
from wearbench.pipeline.runs.planning import new_plan
from wearbench.pipeline.runs.records import Media, Slot, Trial
from wearbench.pipeline.runs.store import RunWriter
from wearbench.replay.recording.corrections import apply_reviews, stops_held
from wearbench.replay.recording.reader import Recording
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import Scenario

log = logging.getLogger(__name__)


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
        self.scenarios: Mapping[str, Scenario] = {one.id: one for one in scenarios.scenarios} if scenarios else {}
        self.walks = {walk.id: walk for walk in scenarios.walks} if scenarios else {}
        self._writer, self._condition, self._show = writer, condition, show
        self._set_name = scenarios.name if scenarios else ""
        self._latest = {_take_of(trial.slot): trial for trial in writer.trials.values()}
        self._slots: tuple[Slot, ...] = ()
        self._first_audio_s: dict[Marks | None, float] = {}
        self.follow_journal()

    def follow_journal(self) -> None:
        """Read the journal again, and plan a trial for the latest take of each scenario."""
        self.recording = Recording(self.recording.folder)
        takes = self.recording.takes()
        planned = [self.slot_of(takes[name].start.take, name) for name in self.scenarios if name in takes]
        for name in (name for name in self.walks if name in takes):
            walk = apply_reviews(stops_held(self.walks[name], takes[name]), self.recording.reviews)
            planned += [(one, self.slot_for(takes[name].start.take, one)) for one in walk.scenarios]
        scenarios, slots = tuple(one for one, _ in planned), tuple(slot for _, slot in planned)
        self._writer.replace_plan(new_plan(self._set_name, scenarios, slots))
        if slots != self._slots:
            known, self._slots = set(self._slots), slots
            self._show(Planned(slots, scenarios))
            for slot in slots:  # It may be an earlier sitting's, or count again because a correction was undone.
                if slot not in known and (trial := self._writer.trials.get(slot.inputs)):
                    self._show(Stored(trial, self._writer.folder))

    def slot_of(self, take: int, scenario_id: str) -> tuple[Scenario, Slot]:
        """A take's scenario as it has been corrected, and its place in the run."""
        scenario = apply_reviews(self.scenarios[scenario_id], self.recording.reviews)
        return scenario, self.slot_for(take, scenario)

    def slot_for(self, take: int, scenario: Scenario) -> Slot:
        slot = Slot(
            scenario_id=scenario.id,
            condition=self._condition,
            scenario_digest=scenario.digest,
            media=self.media(f"take {take}"),
        )
        return self._writer.as_stored(slot, scenario)

    def media(self, which: str) -> Media:
        """The record of a take or a clip. A recording that is still growing has no hash, but its takes never change."""
        header = self.recording.header
        return Media(name=f"recording, {which}", digest=which, origin=header.origin, device=header.device.name)

    def latest(self, slot: Slot) -> Trial | None:
        """The last trial that was stored of this slot's take, under any correction."""
        return self._latest.get(_take_of(slot)) if self.scenarios else None

    def store(self, trial: Trial, is_over: bool) -> None:
        """Store a trial, and show each reply and verdict that is new in it."""
        earlier = self.latest(trial.slot)
        if self.scenarios:
            self.follow_journal()
        self._writer.add(trial := self._with_first_audio(trial))
        self._latest[_take_of(trial.slot)] = trial
        self._show(Stored(trial, self._writer.folder))
        for exchange in trial.exchanges:
            before = earlier.exchange(exchange.turn) if earlier else None
            is_new = before is None or before.reply != exchange.reply
            is_twins = exchange.is_shared and exchange.verdict is None  # The wearer has had that answer.
            if exchange.reply and not is_twins and (is_new or (before and before.verdict != exchange.verdict)):
                outcome = (trial.repair if exchange.style else trial.outcome) if exchange.verdict else None
                self._show(Answered(trial.slot, exchange, outcome, is_new))
        if trial.cause and is_over:
            log.warning("%s: %s", trial.slot.scenario_id, trial.cause)

    def store_if_changed(self, trial: Trial, is_over: bool) -> None:
        if self._with_first_audio(trial) != self._writer.trials.get(trial.slot.inputs):
            self.store(trial, is_over)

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


def _take_of(slot: Slot) -> tuple[str, Media | None]:
    """What a slot keeps through any correction. All the scenarios of a walk have the same take."""
    return slot.scenario_id, slot.media
