"""The model's side of a live session. It works on threads of its own, and may fall behind the wearer."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import takewhile

from wearbench.capture.turn import PartialTurn, Turn
from wearbench.device.source import Event as MediaEvent
from wearbench.errors import InputError
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.live.updates import Abandoned, Answered, Asked, ReplyGrew, UpdateHandler
from wearbench.pipeline.live.walk_answers import WalkAnswers
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.client import AnswerHandler
from wearbench.pipeline.play.context import TrialContext
from wearbench.pipeline.play.open_conversation import OpenConversation, Request
from wearbench.pipeline.play.requests import RequestPlayer
from wearbench.pipeline.play.scheduler import Scheduler
from wearbench.pipeline.runs.records import Slot, Trial
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.guide.guide import TakeGrew
from wearbench.replay.guide.walk_guide import WalkGrew
from wearbench.replay.takes.degraded import degraded_clip
from wearbench.replay.takes.take import RecordedClips
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)


class LiveAnswers(Scheduler):
    """Turns what the guide finds into work for the scheduler, and stores what comes of it."""

    def __init__(self, context: TrialContext, run: LiveRun, show: UpdateHandler) -> None:
        super().__init__(replace(context, watch=partial(self._relay, show)))
        self._context, self._run, self._show = self.context, run, show
        self._walks = WalkAnswers(self._context, run, self._store_leg)
        self._captured: dict[int, Alignment] = {}
        self._current: tuple[int, RequestPlayer, str] | None = None
        self._conversations: dict[int, OpenConversation] = {}
        """By clip."""

    def hear(self, event: MediaEvent) -> None:
        """Take sound or a frame as it is recorded. A model that is given turns needs neither."""

    def note_settled(self, time_ms: int) -> None:
        """Learn that every turn which began before this time has been told of."""

    def follow(self, take: TakeGrew) -> None:
        """Answer the newest line of a take."""
        just_spoken = list(take.captured.lines)[-1:]
        if take.went_on:
            self.abandon()
        play = partial(self._play, take.number, take.scenario.id, take.captured, just_spoken, take.is_over)
        self.ask_unless_abandoned(play)

    def abandon(self) -> None:
        """Break off the answer to the latest line, since the wearer has gone on with it."""
        if not self.has_abandoned:
            super().abandon()
            self._show(Abandoned())

    def expect(self, draft: PartialTurn, scenario: Scenario, captured: Alignment) -> None:
        """Let the model start on the next line of the take that is being recorded."""

        def expect() -> None:
            if not captured.lines:  # The take has no number, and so no driver, until its first line.
                driver = RequestPlayer(self._context, self._run.specs_of(0, scenario.id))
                list(driver.advance(captured))
                driver.expect(draft)
            elif self._current and self._current[2] == scenario.id:
                self._current[1].expect(draft)

        self.hint(expect)

    def follow_walk(self, grown: WalkGrew) -> None:
        if grown.went_on:
            self.abandon()
        self.ask_unless_abandoned(partial(self._walks.follow, grown))

    def expect_on_walk(self, draft: PartialTurn) -> None:
        self.hint(partial(self._walks.expect, draft))

    def open_conversation(self, clip: int) -> OpenConversation:
        media, stored = self._run.media(f"clip {clip}"), self._run.earlier_trials
        conversation = self._conversations[clip] = OpenConversation(self._context, media, clip, stored)
        return conversation

    def answer_freely(self, turn: Turn, clip: int) -> None:
        if turn.continues:
            self.abandon()
        conversation = self._conversations[clip]
        request = conversation.hear(turn)
        self._count(conversation, request)
        self.ask_unless_abandoned(partial(self._answer_request, conversation, request))

    def answer_after_all(self, clip: int) -> None:
        """Start an open conversation's latest answer again if it was abandoned, for what turned out to be noise."""
        conversation = self._conversations[clip]
        if self.has_abandoned and (request := conversation.latest):
            self.ask_unless_abandoned(partial(self._answer_request, conversation, request))

    def expect_freely(self, draft: PartialTurn, clip: int) -> None:
        self.hint(partial(self._conversations[clip].expect, draft))

    def judge_again(self, scenario_id: str, stop: str | None = None) -> None:
        """Judge a scenario's latest take, or a walk's stop, again. One of an earlier sitting waits for `finish`."""

        def judge() -> None:
            self.store_now(self._run.follow_journal)
            self._current, take = None, self._run.recording.takes().get(scenario_id)
            if stop:
                self._walks.judge_again(scenario_id, stop)
            elif take and (number := take.start.take) in self._captured:
                self._play(number, scenario_id, self._captured[number])

        self.ask(judge)

    def follow_journal(self) -> None:
        """Bring the plan into line with a key that may have dropped a take."""
        self.store(self._run.follow_journal)

    def note_first_audio(self, answered: Answered, after_first_token_s: float) -> None:
        self.store(partial(self._run.note_first_audio, answered, after_first_token_s))

    def finish(self, capturer: TakeCapturer) -> None:
        """Wait for the answers, then try again for all that lacks one, of this session or an earlier one."""
        self.ask(partial(self._catch_up if self._run.scenarios else self._catch_up_freely, capturer))
        self.wait()

    def close(self) -> bool:
        if (was_busy := super().close()) and self.failure is None:
            self._run.follow_journal()  # What was recorded and not answered must count as unscored.
            self._run.show_unanswered_requests()
        return was_busy

    def _catch_up(self, capturer: TakeCapturer) -> None:
        self.store_now(self._run.follow_journal)
        clips = RecordedClips(self._run.recording)
        for name, take in self._run.recording.takes().items():
            if name in self._run.scenarios and not self.has_given_up:
                scenario, slot = self._run.slot_of(number := take.start.take, name)
                trial, captured = self._run.latest(slot), self._captured.get(number)
                is_done = trial and trial.slot.inputs == slot.inputs and trial.is_finished
                if captured and take.end and not is_done:
                    self._play(number, name, captured)
                elif not (captured or (is_done and take.end)):
                    log.info("Answering the earlier take of %s.", name)
                    try:
                        self._play(number, name, capturer.capture_take(clips.take(take), scenario))
                    except InputError as error:
                        self._store(Trial(slot=slot, outcome="unscored", cause=str(error)))
        if not self.has_given_up:
            self._walks.finish(capturer)

    def _catch_up_freely(self, capturer: TakeCapturer) -> None:
        """Ask again for each request that has no answer. An earlier sitting's clip is captured again for that."""
        self.store_now(self._run.follow_journal)
        clips = RecordedClips(self._run.recording)
        left = {conversation: list(conversation.failed.values()) for conversation in self._conversations.values()}
        for clip in self._run.clips_that_may_lack_answers():
            if clip not in self._conversations and not self.has_given_up:
                log.info("Going over clip %d for requests that have no answer.", clip)
                try:
                    turns = capturer.turns(degraded_clip(clips[clip], self._context.manifest.degradation))
                except InputError as error:
                    log.warning("%s", error)
                    continue
                conversation = self.open_conversation(clip)
                left[conversation] = conversation.hear_all(turns)
                self._count(conversation, *left[conversation])
        for conversation, requests in left.items():
            self._context.assistant.clear_memory()
            for request in takewhile(lambda _: not self.has_given_up, requests):
                self._answer_request(conversation, request, is_fresh=False)

    def _count(self, conversation: OpenConversation, *requests: Request) -> None:
        self.store(partial(self._run.count, conversation.unanswered(*requests)))

    def _answer_request(self, conversation: OpenConversation, request: Request, is_fresh: bool = True) -> None:
        trial = conversation.answer(request, is_fresh)
        self.store(partial(self._run.store_answer, trial))

    def _play(
        self, take: int, scenario_id: str, captured: Alignment, just_spoken: Sequence[Cue] = (), is_over: bool = True
    ) -> None:
        self._captured[take] = captured
        if self._current is None or self._current[0] != take:
            specs = self._run.specs_of(take, scenario_id)
            earlier = [trial for spec in specs if (trial := self._run.latest(spec.slot))]
            self._current = take, RequestPlayer(self._context, specs, earlier), scenario_id
            self._context.assistant.clear_memory()
        self._walks.interrupt()
        for graded in self._current[1].advance(captured, just_spoken, is_over):
            self._store_leg(graded, is_over)
        if is_over:
            self._context.assistant.clear_memory()  # Now, while the wearer is not waiting for it.

    def _store(self, trial: Trial) -> None:
        self.store(partial(self._run.store, trial, is_over=True))

    def _store_leg(self, trial: Future[Trial], is_over: bool) -> None:
        self.store(lambda: self._run.store_if_changed(trial.result(), is_over))

    def _relay(self, show: UpdateHandler, slot: Slot, turn: int, message: Message) -> AnswerHandler:
        """A handler that shows an answer piece by piece, and shows its question again whenever it starts over."""
        shown = ""

        def on_answer(answer: str) -> None:
            nonlocal shown
            self.check_is_wanted()
            if not (answer and answer.startswith(shown)):
                show(Asked(message, slot, turn))
                shown = ""
            if answer != shown:
                show(ReplyGrew(answer.removeprefix(shown)))
                shown = answer

        return on_answer
