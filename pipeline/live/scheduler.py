"""The model's side of a live session. It works on threads of its own, and may fall behind the wearer."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from threading import Event

from wearbench.base.daemon_executor import DaemonExecutor
from wearbench.capture.turn import PartialTurn, Turn
from wearbench.device.source import Event as MediaEvent
from wearbench.errors import InputError
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.live.updates import Abandoned, Answered, Asked, ReplyGrew, UpdateHandler
from wearbench.pipeline.live.walk_answers import WalkAnswers
from wearbench.pipeline.models.base import Message, ModelError
from wearbench.pipeline.models.client import AnswerHandler
from wearbench.pipeline.play.context import TrialContext
from wearbench.pipeline.play.open_conversation import OpenConversation, Request
from wearbench.pipeline.play.requests import RequestPlayer
from wearbench.pipeline.runs.records import Slot, Trial
from wearbench.replay.align.alignment import Alignment, TakeCapturer
from wearbench.replay.guide.guide import TakeGrew
from wearbench.replay.guide.walk_guide import WalkGrew
from wearbench.replay.takes.degraded import degraded_clip
from wearbench.replay.takes.take import RecordedClips
from wearbench.scenarios.schema import Cue, Scenario

log = logging.getLogger(__name__)

POLL_S = 0.1
# How long a model or a judge that is given up on has to come to a stop.
GRACE_S = 2.0


class _WentOnError(Exception):
    """Breaks off a reply. It is no ModelError, since no trial has failed."""


class Scheduler:
    """Takes lines from any thread. One thread asks the model and another judges, so no line waits for a verdict."""

    def __init__(self, context: TrialContext, run: LiveRun, show: UpdateHandler) -> None:
        self._asking, self._storing = DaemonExecutor("answers"), DaemonExecutor("grading")
        self._given_up, self._show = Event(), show
        # Each answer has an event that abandons it. These are the latest one's, and that of the one in progress.
        self._abandon_latest = self._abandon_current = Event()
        self._context, self._run = replace(context, grader=self._storing, watch=partial(self._relay, show)), run
        self._walks = WalkAnswers(self._context, run, self._store_leg)
        self._captured: dict[int, Alignment] = {}
        self._current: tuple[int, RequestPlayer] | None = None
        self._conversations: dict[int, OpenConversation] = {}
        """By clip."""
        self._unstored: set[object] = set()
        self.failure: Exception | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._unstored) and not self._given_up.is_set()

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
        self._answer_unless_abandoned(play)

    def abandon(self) -> None:
        """Break off the answer to the latest line, since the wearer has gone on with it."""
        if not self._abandon_latest.is_set():
            self._abandon_latest.set()
            self._show(Abandoned())

    def expect(self, draft: PartialTurn, scenario: Scenario, captured: Alignment) -> None:
        """Let the model start on the next line of the take that is being recorded."""

        def expect() -> None:
            if not captured.lines:  # The take has no number, and so no driver, until its first line.
                driver = RequestPlayer(self._context, self._run.slot_of(0, scenario.id)[1], scenario)
                driver.advance(captured)
                driver.expect(draft)
            elif self._current and self._current[1].slot.scenario_id == scenario.id:
                self._current[1].expect(draft)

        self._asking.submit(self._guarded, expect)

    def follow_walk(self, grown: WalkGrew) -> None:
        if grown.went_on:
            self.abandon()
        self._answer_unless_abandoned(partial(self._walks.follow, grown))

    def expect_on_walk(self, draft: PartialTurn) -> None:
        self._asking.submit(self._guarded, partial(self._walks.expect, draft))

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
        self._answer_unless_abandoned(partial(self._answer_request, conversation, request))

    def answer_after_all(self, clip: int) -> None:
        """Start an open conversation's latest answer again if it was abandoned, for what turned out to be noise."""
        conversation = self._conversations[clip]
        if self._abandon_latest.is_set() and (request := conversation.latest):
            self._answer_unless_abandoned(partial(self._answer_request, conversation, request))

    def expect_freely(self, draft: PartialTurn, clip: int) -> None:
        self._asking.submit(self._guarded, partial(self._conversations[clip].expect, draft))

    def judge_again(self, scenario_id: str, stop: str | None = None) -> None:
        """Judge a scenario's latest take, or a walk's stop, again. One of an earlier sitting waits for `finish`."""

        def judge() -> None:
            self._storing.submit(self._run.follow_journal).result()
            self._current, take = None, self._run.recording.takes().get(scenario_id)
            if stop:
                self._walks.judge_again(scenario_id, stop)
            elif take and (number := take.start.take) in self._captured:
                self._play(number, scenario_id, self._captured[number])

        self._answer(judge)

    def follow_journal(self) -> None:
        """Bring the plan into line with a key that may have dropped a take."""
        self._storing.submit(self._guarded, self._run.follow_journal)

    def note_first_audio(self, answered: Answered, after_first_token_s: float) -> None:
        self._storing.submit(self._guarded, partial(self._run.note_first_audio, answered, after_first_token_s))

    def wait(self) -> None:
        for thread in (self._asking, self._storing):
            caught_up = thread.submit(lambda: None)
            while not (self._given_up.is_set() or wait([caught_up], POLL_S).done):
                pass
        if self.failure:
            raise self.failure

    def finish(self, capturer: TakeCapturer) -> None:
        """Wait for the answers, then try again for all that lacks one, of this session or an earlier one."""
        self._answer(partial(self._catch_up if self._run.scenarios else self._catch_up_freely, capturer))
        self.wait()

    def give_up(self) -> None:
        """Stop waiting, and leave what lacks an answer for the next session."""
        self._given_up.set()
        self._context.assistant.retrier.interrupted.set()

    def close(self) -> None:
        was_busy = bool(self._unstored)
        self.give_up()
        for thread in (self._asking, self._storing):
            wait([thread.submit(lambda: None)], GRACE_S)
            thread.shutdown(wait=False)
        if was_busy and self.failure is None:
            self._run.follow_journal()  # What was recorded and not answered must count as unscored.
            self._run.show_unanswered_requests()

    def _catch_up(self, capturer: TakeCapturer) -> None:
        self._storing.submit(self._run.follow_journal).result()
        clips = RecordedClips(self._run.recording)
        for name, take in self._run.recording.takes().items():
            if name in self._run.scenarios and not self._given_up.is_set():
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
        if not self._given_up.is_set():
            self._walks.finish(capturer)

    def _catch_up_freely(self, capturer: TakeCapturer) -> None:
        """Ask again for each request that has no answer. An earlier sitting's clip is captured again for that."""
        self._storing.submit(self._run.follow_journal).result()
        clips = RecordedClips(self._run.recording)
        left = {conversation: list(conversation.failed.values()) for conversation in self._conversations.values()}
        for clip in self._run.clips_that_may_lack_answers():
            if clip not in self._conversations and not self._given_up.is_set():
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
            for request in takewhile(lambda _: not self._given_up.is_set(), requests):
                self._answer_request(conversation, request, is_fresh=False)

    def _count(self, conversation: OpenConversation, *requests: Request) -> None:
        self._storing.submit(self._guarded, partial(self._run.count, conversation.unanswered(*requests)))

    def _answer_request(self, conversation: OpenConversation, request: Request, is_fresh: bool = True) -> None:
        trial = conversation.answer(request, is_fresh)
        self._storing.submit(self._guarded, partial(self._run.store_answer, trial))

    def _answer(self, job: Callable[[], None]) -> None:
        """Do a job on the asking thread. It counts as busy until the storing thread has caught up with it."""
        self._unstored.add(ticket := object())
        self._asking.submit(self._guarded, job)
        self._asking.submit(self._storing.submit, self._unstored.discard, ticket)

    def _answer_unless_abandoned(self, job: Callable[[], None]) -> None:
        abandoned = self._abandon_latest = Event()

        def answer() -> None:
            self._abandon_current = abandoned
            with suppress(_WentOnError):
                if not abandoned.is_set():
                    job()
            self._abandon_current = Event()

        self._answer(answer)

    def _guarded(self, job: Callable[[], None]) -> None:
        try:
            if self.failure is None:
                job()
        except Exception as error:  # The session sees it, stops, and raises it from `wait`.
            if not self._given_up.is_set():
                self.failure = error

    def _play(
        self, take: int, scenario_id: str, captured: Alignment, just_spoken: Sequence[Cue] = (), is_over: bool = True
    ) -> None:
        self._captured[take] = captured
        if self._current is None or self._current[0] != take:
            scenario, slot = self._run.slot_of(take, scenario_id)
            self._current = take, RequestPlayer(self._context, slot, scenario, self._run.latest(slot))
            self._context.assistant.clear_memory()
        self._walks.interrupt()
        trial = self._current[1].advance(captured, just_spoken)
        self._storing.submit(self._guarded, lambda: self._run.store(trial.result(), is_over))
        if is_over:
            self._context.assistant.clear_memory()  # Now, while the wearer is not waiting for it.

    def _store(self, trial: Trial) -> None:
        self._storing.submit(self._guarded, partial(self._run.store, trial, is_over=True))

    def _store_leg(self, trial: Future[Trial], is_over: bool) -> None:
        self._storing.submit(self._guarded, lambda: self._run.store_if_changed(trial.result(), is_over))

    def _relay(self, show: UpdateHandler, slot: Slot, turn: int, message: Message) -> AnswerHandler:
        """A handler that shows an answer piece by piece, and shows its question again whenever it starts over."""
        shown = ""

        def on_answer(answer: str) -> None:
            nonlocal shown
            if self._given_up.is_set():
                raise ModelError("It was interrupted.")
            if self._abandon_current.is_set():
                raise _WentOnError
            if not (answer and answer.startswith(shown)):
                show(Asked(message, slot, turn))
                shown = ""
            if answer != shown:
                show(ReplyGrew(answer.removeprefix(shown)))
                shown = answer

        return on_answer
