"""What the model's side of every live session has in common. It works on a scheduler, and may fall behind."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from wearbench.capture.turn import PartialTurn, Turn
from wearbench.device.source import Event, Source
from wearbench.errors import InputError
from wearbench.pipeline.live.live_run import LiveRun, holds
from wearbench.pipeline.live.updates import Abandoned, Answered, Asked, ReplyGrew, UpdateHandler
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.client import AnswerHandler
from wearbench.pipeline.play.context import TrialContext, TrialSpec
from wearbench.pipeline.play.scheduler import Scheduler
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Trial
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.splitting import scenario_takes
from wearbench.replay.guide.updates import CueCard, GuideUpdate, TakeGrew
from wearbench.replay.recording.reader import RecordedTake
from wearbench.replay.takes.take import BadTake, RecordedClips, Take
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)


@dataclass
class Footage:
    """A take as the recording holds it. It is listened to again only if that is needed."""

    script: Scenario
    recorded: RecordedTake
    clips: RecordedClips
    capturer: TakeCapturer
    followed: TakeGrew | None
    """What this sitting heard of it, if it was being recorded."""

    @cached_property
    def alignment(self) -> Alignment:
        if self.followed:
            return self.followed.captured
        log.info("Going over the earlier take of %s.", self.script.id)
        return self.capturer.capture_take(self.clips.take(self.recorded), self.script)

    def take_of(self, scenario: Scenario) -> Take:
        """The part of it that performs one conversation, as a replay cuts it."""
        if isinstance(take := self._takes[scenario.id], BadTake):
            raise InputError(take.problem)
        return take

    @cached_property
    def _takes(self) -> dict[str, Take | BadTake]:
        takes = scenario_takes(self.clips.take(self.recorded), self.script, True, lambda: self.capturer)
        return {take.scenario_id: take for take in takes}


class LiveAnswers:
    """Is told all that goes on in a session, from any thread. A subclass acts on what its kind of model needs."""

    def __init__(self, context: TrialContext, run: LiveRun, show: UpdateHandler) -> None:
        self.scheduler, self._run, self._show = Scheduler(context), run, show
        self._context = replace(self.scheduler.context, follow_answer=self._watch)
        self._followed: dict[int, TakeGrew] = {}
        """The latest news of each of this sitting's takes, by number."""

    def begin_clip(self, source: Source, number: int) -> None:
        """Learn where the media are about to come from."""

    def hear_media(self, event: Event) -> None:
        """Take sound or a frame as it is recorded."""

    def hear_turn(self, turn: Turn) -> None:
        """Take a turn, before the guide has placed it."""

    def note_idle(self, settled_ms: int, goes_on: bool) -> None:
        """Learn that every turn which began before this time has been told of, and whether the last one goes on."""

    def expect(self, draft: PartialTurn, card: CueCard | None) -> None:
        """Let the model start on a line that is still being spoken."""

    def follow(self, update: GuideUpdate) -> None:
        """Take what the guide has found."""

    def end_clip(self) -> None:
        """Learn that no more media will come."""

    def judge_again(self, script_id: str) -> None:
        """Follow a correction. What is left of that waits for `finish`."""
        self.follow_journal()

    def follow_journal(self) -> None:
        """Bring the plan into line with a key that may have dropped a take."""
        self.scheduler.store(self._run.follow_journal)

    def abandon(self) -> None:
        """Break off the answer to the latest line, since the wearer has gone on with it."""
        if not self.scheduler.has_abandoned:
            self.scheduler.abandon()
            self._show(Abandoned())

    def note_first_audio(self, answered: Answered, after_first_token_s: float) -> None:
        self.scheduler.store(partial(self._run.note_first_audio, answered, after_first_token_s))

    def wait(self) -> None:
        self.scheduler.wait()

    def finish(self, capturer: TakeCapturer) -> None:
        """Wait for the answers, then try again for all that lacks one, of this sitting or an earlier one."""
        self.scheduler.ask(partial(self.scheduler.store_now, self._run.follow_journal))
        self.scheduler.ask(partial(self._catch_up, capturer))
        self.wait()

    def close(self) -> None:
        if self.scheduler.close() and self.scheduler.failure is None:
            self._run.follow_journal()  # What was recorded and not answered must count as unscored.
            self._run.show_unanswered_requests()

    def _catch_up(self, capturer: TakeCapturer) -> None:
        """Go over each conversation that the recording holds."""
        clips = RecordedClips(self._run.recording)
        for script, take in self._run.takes():
            footage = Footage(script, take, clips, capturer, self._followed.get(take.start.take))
            for scenario in (one for one in script.scenarios if holds(take, one) and not self.scheduler.has_given_up):
                specs = self._run.specs_of(take.start.take, scenario, take.ledger.tries)
                try:
                    self._go_over(footage, scenario, specs)
                except InputError as error:
                    for spec in (one for one in specs if not self._run.is_done(one.slot)):
                        self._store(Trial(slot=spec.slot, outcome="unscored", cause=str(error)))

    def _go_over(self, footage: Footage, scenario: Scenario, specs: Sequence[TrialSpec]) -> None:
        """Get the trials that a conversation lacks from the recording. Raises InputError if that cannot be used."""
        raise NotImplementedError

    def _store(self, trial: Trial) -> None:
        self.scheduler.store(partial(self._run.store_if_changed, trial, is_over=True))

    def _watch(self, slot: Slot, turn: int, message: Message) -> AnswerHandler:
        """A handler that shows an answer piece by piece, and shows its question again whenever it starts over."""
        shown = ""

        def on_answer(answer: str) -> None:
            nonlocal shown
            self.scheduler.check_is_wanted()
            if not (answer and answer.startswith(shown)):
                self._show(Asked(message, slot, turn))
                shown = ""
            if answer != shown:
                self._show(ReplyGrew(answer.removeprefix(shown)))
                shown = answer

        return on_answer
