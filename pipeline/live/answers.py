"""The model's side of a live session. It works on its own thread, and may fall behind the wearer."""

import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from wearbench.capture.turn import Draft, Turn
from wearbench.errors import InputError
from wearbench.pipeline.live.open_conversation import OpenConversation
from wearbench.pipeline.live.updates import Answered, Asked, ReplyGrew, UpdateHandler
from wearbench.pipeline.runs.planning import new_plan
from wearbench.pipeline.runs.records import Media, Slot, Trial
from wearbench.pipeline.tasks.trials import Playing, new_trial
from wearbench.pipeline.trials.context import RunTable
from wearbench.replay.align.captured_take import CapturedTake, TakeCapturer
from wearbench.replay.guide.guide import OpenTake, TakeGrew
from wearbench.replay.recording.corrections import apply_reviews
from wearbench.replay.recording.reader import Recording
from wearbench.replay.takes.take import RecordedClips
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import Cue, Scenario

log = logging.getLogger(__name__)


class Answers:
    """The run always follows the recording's journal, so retakes and corrections need no bookkeeping here."""

    def __init__(
        self, table: RunTable, recording: Recording, scenarios: ScenarioSet | None, show: UpdateHandler
    ) -> None:
        shown = replace(
            table.assistant,
            on_request=lambda message: show(Asked(message)),
            on_piece=lambda text: show(ReplyGrew(text)),
        )
        self._table = replace(table, assistant=shown)
        self._recording = recording
        self._set_name = scenarios.name if scenarios else ""
        self._scenarios: Mapping[str, Scenario] = {one.id: one for one in scenarios.scenarios} if scenarios else {}
        self._show = show
        self._captured_takes: dict[int, CapturedTake] = {}
        self._talk: OpenConversation | None = None
        self._take_in_mind: int | None = None
        self._playing: tuple[Scenario, Playing] | None = None
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="answers")
        self._asked = self._done = 0
        self.failure: Exception | None = None
        self._follow_journal()

    @property
    def waiting(self) -> int:
        return self._asked - self._done

    def answer_freely(self, turn: Turn, clip: int) -> None:
        self._later(lambda: self._store(self._talk_in(clip).answer(turn), None, is_over=True))

    def expect_freely(self, draft: Draft, clip: int) -> None:
        self._later(lambda: self._talk_in(clip).expect(draft), is_answer=False)

    def expect(self, draft: Draft, take: OpenTake) -> None:
        """`take` is the one that is being recorded."""
        scenario, captured = take.scenario, take.captured.copy()

        def expect() -> None:
            if not captured.lines:
                (condition,) = self._table.manifest.prompts
                unasked = new_trial(self._table, Slot(scenario_id=scenario.id, condition=condition), scenario, captured)
                unasked.play()
                unasked.expect(draft)
            elif self._playing and self._playing[0].id == scenario.id:
                self._playing[1].expect(draft)

        self._later(expect, is_answer=False)

    def note_first_audio(self, answered: Answered, after_first_token_s: float) -> None:
        def note() -> None:
            trial = self._table.writer.trials[answered.slot.inputs]
            exchanges = [
                one.model_copy(update={"marks": one.marks.with_first_audio(after_first_token_s)})
                if one.marks and one.marks == answered.exchange.marks
                else one
                for one in trial.exchanges
            ]
            self._table.writer.add(trial.model_copy(update={"exchanges": tuple(exchanges)}))

        self._later(note, is_answer=False)

    def follow(self, take: TakeGrew) -> None:
        just_spoken = list(take.captured.lines)[-1:]
        self._later(lambda: self._play(take.number, take.scenario.id, take.captured, just_spoken, take.is_over))

    def judge_again(self, take: int, scenario_id: str) -> None:
        self._later(lambda: self._play(take, scenario_id, self._captured_takes[take]))

    def wait(self) -> None:
        self._worker.submit(lambda: None).result()

    def finish(self, capturer: TakeCapturer) -> None:
        """Wait for the answers, then try again for each take that lacks one, of this sitting or an earlier one."""
        self._worker.shutdown()
        if self.failure:
            raise self.failure
        self._follow_journal()
        clips = RecordedClips(self._recording)
        for name, take in self._recording.takes().items():
            if name not in self._scenarios:
                continue
            scenario, slot = self._slot(take.start.take, name)
            trial = self._table.writer.trials.get(slot.inputs)
            if take.start.take in self._captured_takes:
                if trial and not trial.is_finished and take.end:
                    self._play(take.start.take, name, self._captured_takes[take.start.take])
            elif trial is None or not trial.is_finished or take.end is None:
                log.info("Answering the earlier take of %s.", name)
                try:
                    self._play(take.start.take, name, capturer.capture_take(clips.take(take), scenario))
                except InputError as error:
                    self._store(Trial(slot=slot, outcome="unscored", cause=str(error)), None, is_over=True)

    def abandon(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _later(self, job: Callable[[], None], is_answer: bool = True) -> None:
        def run() -> None:
            try:
                if self.failure is None:
                    job()
            except Exception as error:  # The session sees it, stops, and raises it from `finish`.
                self.failure = error
            finally:
                self._done += is_answer

        if is_answer:
            self._asked += 1
        self._worker.submit(run)

    def _talk_in(self, clip: int) -> OpenConversation:
        self._talk = self._talk or OpenConversation(self._table, self._media(f"clip {clip}"), clip)
        return self._talk

    def _play(
        self,
        take: int,
        scenario_id: str,
        captured: CapturedTake,
        just_spoken: Sequence[Cue] = (),
        is_over: bool = True,
    ) -> None:
        self._captured_takes[take] = captured
        self._follow_journal()
        scenario, slot = self._slot(take, scenario_id)
        earlier = next(
            (one for one in reversed(self._table.writer.trials.values()) if one.slot.media == slot.media), None
        )
        if take != self._take_in_mind:
            self._table.assistant.reset()
            self._take_in_mind = take
        playing = new_trial(self._table, slot, scenario, captured, earlier, just_spoken)
        self._playing = self._playing if is_over else (scenario, playing)
        self._store(playing.play(), earlier, is_over)
        if is_over:
            self._table.assistant.reset()  # Now, while the wearer is not waiting for it.

    def _store(self, trial: Trial, earlier: Trial | None, is_over: bool) -> None:
        self._table.writer.add(trial)
        for exchange in trial.exchanges:
            before = earlier.exchange(exchange.turn) if earlier else None
            is_new = before is None or before.reply != exchange.reply
            if exchange.reply and (is_new or (before and before.verdict != exchange.verdict)):
                outcome = (trial.repair if exchange.style else trial.outcome) if exchange.verdict else None
                self._show(Answered(trial.slot, exchange, outcome, is_new))
        if trial.cause and is_over:
            log.warning("%s: %s", trial.slot.scenario_id, trial.cause)

    def _follow_journal(self) -> None:
        self._recording = Recording(self._recording.folder)
        takes = self._recording.takes()
        planned = [self._slot(takes[name].start.take, name) for name in self._scenarios if name in takes]
        plan = new_plan(self._set_name, [scenario for scenario, _ in planned], [slot for _, slot in planned])
        self._table.writer.replace_plan(plan)

    def _slot(self, take: int, scenario_id: str) -> tuple[Scenario, Slot]:
        scenario = apply_reviews(self._scenarios[scenario_id], self._recording.reviews)
        (condition,) = self._table.manifest.prompts
        slot = Slot(
            scenario_id=scenario_id,
            condition=condition,
            scenario_digest=scenario.digest,
            media=self._media(f"take {take}"),
        )
        return scenario, self._table.writer.as_stored(slot, scenario)

    def _media(self, which: str) -> Media:
        """A recording that is still growing has no hash, but its takes never change."""
        header = self._recording.header
        return Media(name=f"recording, {which}", digest=which, origin=header.origin, device=header.device.name)
