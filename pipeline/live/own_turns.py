"""The model's side of a live session, where the assistant takes its own turns.

Each take has a session from its first cue card until the reply to its question. What cannot be answered so is played
from the recording once that has stopped: a walk, a take that began before its session opened, or one that failed.
"""

import logging
import math
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import cache, partial

from wearbench.base.daemon_executor import DaemonExecutor, in_the_background
from wearbench.capture.turn import PartialTurn, Turn
from wearbench.capture.turn_builder import Capture
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.source import Event, Source
from wearbench.errors import InputError
from wearbench.pipeline.live.answers import LiveAnswers
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.live.updates import Answered, Asked, ReplyGrew, Update, UpdateHandler
from wearbench.pipeline.models.base import Message, ModelError
from wearbench.pipeline.play.context import TrialContext, TrialSpec
from wearbench.pipeline.play.stream.feeding import Feeder
from wearbench.pipeline.play.stream.listening import Listener
from wearbench.pipeline.play.stream.passages import MAX_TAKE_S
from wearbench.pipeline.play.stream.playing import fill_until, play_to_session
from wearbench.pipeline.play.stream.reply_log import TimedReply
from wearbench.pipeline.play.stream.transcript import SessionConversation
from wearbench.pipeline.runs.records import Slot, Trial
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.splitting import scenario_takes
from wearbench.replay.guide.guide import AllDone, CueCard, TakeGrew
from wearbench.replay.guide.walk_guide import WalkGrew
from wearbench.replay.recording.corrections import as_filmed
from wearbench.replay.takes.degraded import degraded_clip
from wearbench.replay.takes.take import BadTake, RecordedClips, Take
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)


class StreamScheduler(LiveAnswers):
    """Feeds sessions from a thread of its own, ahead of capture, so that they never wait for Whisper."""

    def __init__(self, context: TrialContext, run: LiveRun, show: UpdateHandler, capture: Capture) -> None:
        super().__init__(context, run, show)
        self._capture, self._degradation = capture, context.manifest.degradation or Degradation()
        self._feeding = DaemonExecutor("feeding")
        self._listener: Listener | None = None
        self._turns: list[Turn] = []
        self._take: TakeGrew | None = None
        self._shown: list[float] = []

    def attach(self, source: Source) -> None:
        self._listener = Listener(source, self._run.recording.header.device, self._degradation)

    def hear(self, event: Event) -> None:
        self._feeding.submit(self.guarded, partial(self._pass_on, event))

    def note_settled(self, time_ms: int) -> None:
        self._feeding.submit(self.guarded, partial(self._show_settled, time_ms / 1000))

    def show(self, update: Update) -> None:
        if isinstance(update, Turn | CueCard | TakeGrew | AllDone):
            self._feeding.submit(self.guarded, partial(self._note, update))

    def wait(self) -> None:
        self._feeding.submit(self._drop_session).result()
        super().wait()

    def close(self) -> bool:
        self._feeding.submit(self._drop_session).result()
        self._feeding.shutdown()
        return super().close()

    def follow(self, take: TakeGrew) -> None:
        self.follow_journal()

    def follow_walk(self, grown: WalkGrew) -> None:
        self.follow_journal()

    def judge_again(self, scenario_id: str, stop: str | None = None) -> None:
        self.follow_journal()

    def expect(self, draft: PartialTurn, scenario: Scenario, captured: Alignment) -> None:
        """A session is given no forecasts."""

    def expect_on_walk(self, draft: PartialTurn) -> None:
        """A session is given no forecasts."""

    def note_first_audio(self, answered: Answered, after_first_token_s: float) -> None:
        """Only the assistant's own sound is timed, and not our reading of its words."""

    def _pass_on(self, event: Event) -> None:
        assert self._listener
        self._listener.hear(event)
        if feeder := self._listener.feeder:
            try:
                feeder.host.check()
            except ModelError as error:
                log.warning("%s The take is played to it once the recording has stopped.", error)
                self._drop_session()
                return
            if feeder.host.log.now_s > MAX_TAKE_S:
                self._drop_session()

    def _show_settled(self, time_s: float) -> None:
        listener = self._listener
        if listener and listener.feeder and listener.start_s is not None and self._take:
            self._show_replies(listener.feeder, self._take, listener.start_s, self._shown, time_s)

    def _note(self, update: Turn | CueCard | TakeGrew | AllDone) -> None:
        listener = self._listener
        assert listener
        match update:
            case Turn():
                self._turns.append(update)
            case CueCard(scenario, cue) if scenario.id in self._run.scenarios and cue == scenario.cues[0]:
                self._drop_session()
                self._turns, self._take, self._shown = [], None, []
                listener.begin(self._trial(*self._run.slot_of(0, scenario.id)))
            case TakeGrew() if (feeder := listener.feeder) and update.scenario.id == feeder.trial.scenario.id:
                self._take = update
                if all(line.cue in update.captured.lines for line in update.scenario.questions):
                    self._hand_over(listener, feeder, update)
            case CueCard(scenario) if listener.feeder and scenario.id == listener.feeder.trial.scenario.id:
                pass
            case _:
                self._drop_session()

    def _hand_over(self, listener: Listener, feeder: Feeder, take: TakeGrew) -> None:
        """Let the session finish its reply in silence, since the cue cards go on without waiting for it."""
        if listener.has_heard(take.captured, self._turns):
            listener.feeder = None
            feeder.trial.specs = self._run.specs_of(take.number, feeder.trial.scenario.id)
            show = partial(self._show_replies, feeder, take, listener.start_s or 0, self._shown, math.inf)
            fault = in_the_background(partial(self._see_out, feeder, show))
            self.ask(lambda: list(map(self._store, feeder.trials_so_far(fault.result()))))
        self._drop_session()

    def _see_out(self, feeder: Feeder, show_replies: Callable[[], None]) -> str | None:
        """Wait for the reply, close the session, and return what went wrong with it, if anything."""

        def is_over() -> bool:
            show_replies()
            return feeder.is_reply_over() or self.has_given_up

        with closing(feeder), suppress(ModelError):
            fill_until(feeder, is_over)
        fault = "It was interrupted." if self.has_given_up else feeder.host.log.fault
        return str(fault) if fault else None

    def _show_replies(self, feeder: Feeder, take: TakeGrew, start_s: float, shown: list[float], until_s: float) -> None:
        """Show each whole reply that began by `until_s` of the clip, under the latest line before it."""

        def show(reply: TimedReply) -> None:
            heard = [(line.turn, take.captured.turn_of(line.cue)) for line in take.scenario.questions]
            if before := [(number, turn) for number, turn in heard if turn and turn.start_s <= start_s + reply.start_s]:
                (number, turn), slot = before[-1], self._run.slot_for(take.number, feeder.trial.scenario)
                words = feeder.trial.words(reply)
                self._show(Asked(Message("user", turn.text), slot, number))
                self._show(ReplyGrew(words))

        for reply in feeder.host.log.replies:
            if reply.ended_s is not None and start_s + reply.start_s <= until_s and reply.start_s not in shown:
                shown.append(reply.start_s)
                self.store(partial(show, reply))

    def _drop_session(self) -> None:
        if self._listener and (feeder := self._listener.feeder):
            self._listener.feeder = None
            closed = in_the_background(feeder.close)
            self.ask(closed.result)

    def _trial(self, scenario: Scenario, slot: Slot) -> SessionConversation:
        return SessionConversation(self._context, self._capture, scenario, [TrialSpec(slot, scenario)])

    def _catch_up(self, capturer: TakeCapturer) -> None:
        self.store_now(self._run.follow_journal)
        degraded = cache(partial(degraded_clip, degradation=self._degradation))
        for trial, take in self._recorded(capturer):
            if self.has_given_up:
                return
            try:
                if isinstance(take, BadTake):
                    raise InputError(take.problem)
                latest = self._run.latest(trial.specs[0].slot)
                if latest and latest.is_finished and _is_of(latest, take, trial, capturer):
                    if latest.slot.inputs != trial.specs[0].slot.inputs:  # Its key has been corrected.
                        self._store(trial.judged_again(trial.specs[0], latest))
                else:
                    log.info("Playing the take of %s to the assistant.", trial.scenario.id)
                    list(map(self._store, play_to_session(trial, take.with_clips(degraded), capturer)))
            except InputError as error:
                self._store(Trial(slot=trial.specs[0].slot, outcome="unscored", cause=str(error)))

    def _recorded(self, capturer: TakeCapturer) -> Iterator[tuple[SessionConversation, Take | BadTake]]:
        run, clips = self._run, RecordedClips(self._run.recording)
        for name, recorded in run.recording.takes().items():
            if name in run.scenarios:
                yield self._trial(*run.slot_of(recorded.start.take, name)), clips.take(recorded)
            elif name in run.walks:
                walk = as_filmed(run.walks[name], run.recording)
                legs = {
                    leg.scenario_id: leg for leg in scenario_takes(clips.take(recorded), walk, True, lambda: capturer)
                }
                for scenario in walk.scenarios:
                    slot = run.slot_for(recorded.start.take, scenario, recorded.ledger.tries)
                    yield self._trial(scenario, slot), legs[scenario.id]


def _is_of(stored: Trial, take: Take, trial: SessionConversation, capturer: TakeCapturer) -> bool:
    """Whether a trial was of this very speech. A walk's line may be said again with no retake."""
    if not take.cut_from:
        return True
    lines = capturer.capture_take(take, trial.scenario).lines.values()
    sounds = {trial.context.media.keep_audio(turn.audio) for line in lines for turn in line.turns}
    return sounds <= {heard.audio for exchange in stored.exchanges for heard in exchange.heard}
