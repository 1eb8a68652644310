"""The model's side of a live session, where the assistant takes its own turns.

Each take has a session from its first cue card until the reply to its last question. What cannot be answered so is
played from the recording once that has stopped: a walk, or a take that failed, was retaken in part, or began earlier.
"""

import logging
import math
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cache, partial

from wearbench.base.daemon_executor import DaemonExecutor, in_the_background
from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.capture.turn import Turn
from wearbench.capture.turn_builder import Capture
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.source import Event, Source
from wearbench.pipeline.live.answering import Footage, LiveAnswers
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.live.updates import Answered, Asked, ReplyGrew, UpdateHandler
from wearbench.pipeline.models.base import Message, ModelError
from wearbench.pipeline.play.context import TrialContext, TrialSpec
from wearbench.pipeline.play.jobs import Job, play_job
from wearbench.pipeline.play.stream.feeding import Feeder
from wearbench.pipeline.play.stream.listening import Listener
from wearbench.pipeline.play.stream.playing import fill_until
from wearbench.pipeline.play.stream.reference import find_line
from wearbench.pipeline.play.stream.timed_reply import TimedReply
from wearbench.pipeline.play.stream.transcript import SessionConversation
from wearbench.pipeline.runs.records import Result, Trial
from wearbench.replay.guide.updates import AllDone, CueCard, GuideUpdate, TakeGrew
from wearbench.replay.recording.corrections import apply_reviews
from wearbench.replay.takes.degraded import degraded_clip
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)

MAX_IDLE_S = 300
"""A session is closed if the wearer says no line for so long, since a hosted one is paid for by the second."""
_PLAYED_LATER = "The take is played to it once the recording has stopped."


class StreamAnswers(LiveAnswers):
    """Feeds sessions from a thread of its own, ahead of capture, so that they never wait for Whisper."""

    def __init__(self, context: TrialContext, run: LiveRun, show: UpdateHandler, capture: Capture) -> None:
        super().__init__(context, run, show)
        self._capture, self._degradation = capture, context.manifest.degradation or Degradation()
        self._degraded = cache(partial(degraded_clip, degradation=self._degradation))
        self._feeding = DaemonExecutor("feeding")
        self._listener: Listener | None = None
        # What is known of the open session: its take, all that was said, and what has been passed on.
        self._take: TakeGrew | None = None
        self._turns: list[Turn] = []
        self._shown: list[float] = []
        self._judged = 0

    def begin_clip(self, source: Source, number: int) -> None:
        self._listener = Listener(source, self._run.recording.header.device, self._degradation)

    def hear_media(self, event: Event) -> None:
        self._feed(partial(self._pass_on, event))

    def hear_turn(self, turn: Turn) -> None:
        self._feed(lambda: self._turns.append(turn))

    def note_idle(self, settled_ms: int, goes_on: bool) -> None:
        self._feed(partial(self._show_settled, settled_ms / 1000))

    def follow(self, update: GuideUpdate) -> None:
        if isinstance(update, TakeGrew):
            self._followed[update.number] = update
            self.follow_journal()
        self._feed(partial(self._note, update))

    def note_first_audio(self, answered: Answered, after_first_token_s: float) -> None:
        """Only the assistant's own sound is timed, and not our reading of its words."""

    def end_clip(self) -> None:
        self._feeding.submit(self.scheduler.guarded, self._end_session).result()

    def close(self) -> None:
        self._feeding.submit(self._drop_session).result()
        self._feeding.shutdown()
        super().close()

    @property
    def _feeder(self) -> Feeder | None:
        return self._listener.feeder if self._listener else None

    def _feed(self, work: Callable[[], object]) -> None:
        self._feeding.submit(self.scheduler.guarded, work)

    def _pass_on(self, event: Event) -> None:
        assert self._listener
        self._listener.hear(event)
        if feeder := self._feeder:
            try:
                feeder.host.check()
            except ModelError as error:
                log.warning("%s %s", error, _PLAYED_LATER)
                self._drop_session()
                return
            if feeder.host.log.now_s - max((one.end_s for one in feeder.given.speech), default=0) > MAX_IDLE_S:
                self._drop_session()

    def _note(self, update: GuideUpdate) -> None:
        assert self._listener
        feeder = self._feeder
        match update:
            case CueCard(script, is_first=True) if not script.shares_lines:
                self._drop_session()
                self._turns, self._take, self._shown, self._judged = [], None, [], 0
                specs = self._run.specs_of(0, script, {})
                self._listener.begin(SessionConversation(self._context, self._capture, script, specs))
            case TakeGrew(script=script) | CueCard(script) if feeder and script.id != feeder.trial.scenario.id:
                self._end_session()
            case TakeGrew() if feeder:
                self._follow_take(feeder, update)
            case AllDone():
                self._end_session()

    def _follow_take(self, feeder: Feeder, take: TakeGrew) -> None:
        assert self._listener
        if self._take and take.tries != self._take.tries:
            if take.captured.lines:
                log.warning("The assistant has heard the first try. %s", _PLAYED_LATER, extra=NOT_FOR_THE_RUN)
            self._drop_session()
            return
        if self._take is None:
            script = apply_reviews(take.script, self._run.recording.reviews)
            feeder.trial.specs = self._run.specs_of(take.number, script, take.tries)
        self._take = take
        if not any(line.cue in take.due for line in take.script.questions):
            self._end_session(is_whole=True)
        elif self._listener.has_heard(take.captured, self._turns):
            # A step's replies are over once the next line has been said.
            latest = (index for index, spec in enumerate(feeder.trial.specs) if take.spoken in spec.unit.cues)
            if over := range(self._judged, next(latest, 0)):
                self._judged = over.stop
                self.scheduler.ask(lambda: self._store_live(feeder, feeder.trials_so_far(which=over)))

    def _end_session(self, is_whole: bool = False) -> None:
        """Let the session finish its reply in silence, since the cue cards go on without waiting for it.

        One that is broken off counts only if its steps each have a result of their own.
        """
        listener, feeder, take = self._listener, self._feeder, self._take
        counts = feeder and (is_whole or len(feeder.trial.specs) > 1)
        if listener and feeder and take and counts and listener.has_heard(take.captured, self._turns):
            listener.feeder = None
            show = partial(self._show_replies, feeder, take, listener.start_s or 0, self._shown, math.inf)
            fault = in_the_background(partial(self._see_out, feeder, show))
            self.scheduler.ask(lambda: self._store_live(feeder, feeder.trials_so_far(fault.result())))
        self._drop_session()

    def _see_out(self, feeder: Feeder, show_replies: Callable[[], None]) -> str | None:
        """Wait for the reply, close the session, and return what went wrong with it, if anything."""

        def is_over() -> bool:
            show_replies()
            return feeder.is_reply_over() or self.scheduler.has_given_up

        with closing(feeder), suppress(ModelError):
            fill_until(feeder, is_over)
        fault = "It was interrupted." if self.scheduler.has_given_up else feeder.host.log.fault
        return str(fault) if fault else None

    def _drop_session(self) -> None:
        if self._listener and (feeder := self._feeder):
            self._listener.feeder = None
            self.scheduler.ask(in_the_background(feeder.close).result)

    def _store_live(self, feeder: Feeder, trials: Sequence[Trial]) -> None:
        """A tool's result waited for our capture to place its line, so a reply that rests on one has no latency."""
        untimed = {step.turn for step in feeder.trial.steps if step.results}
        for trial in trials:
            own = [one.model_copy(update={"marks": None}) if one.turn in untimed else one for one in trial.exchanges]
            self._store(trial.model_copy(update={"exchanges": tuple(own)}))

    def _show_settled(self, time_s: float) -> None:
        if self._listener and (feeder := self._feeder) and self._listener.start_s is not None and self._take:
            self._show_replies(feeder, self._take, self._listener.start_s, self._shown, time_s)

    def _show_replies(self, feeder: Feeder, take: TakeGrew, start_s: float, shown: list[float], until_s: float) -> None:
        """Show each whole reply that began by `until_s` of the clip, under the latest line before it."""

        def show(reply: TimedReply) -> None:
            lines = [(spec.slot, line) for spec in feeder.trial.specs for line in spec.unit.questions]
            for slot, line in reversed(lines):
                if (turn := take.captured.turn_of(line.cue)) and turn.start_s <= start_s + reply.start_s:
                    words = feeder.trial.words(reply)
                    self._show(Asked(Message("user", turn.text), slot, line.turn))
                    self._show(ReplyGrew(words))
                    return

        for reply in feeder.host.log.replies:
            if reply.ended_s is not None and start_s + reply.start_s <= until_s and reply.start_s not in shown:
                shown.append(reply.start_s)
                self.scheduler.store(partial(show, reply))

    def _go_over(self, footage: Footage, scenario: Scenario, specs: Sequence[TrialSpec]) -> None:
        stored = [(spec, self._run.latest(spec.slot)) for spec in specs]
        if any(self._is_lacking(footage, scenario, spec, trial) for spec, trial in stored):
            log.info("Playing the take of %s to the assistant.", scenario.id)
            job = Job(scenario, tuple(specs), footage.take_of(scenario).with_clips(self._degraded))
            play_job(self._context, job, None, [], self._store_played, footage.capturer)
            return
        for spec, trial in stored:
            if trial and trial.is_finished and trial.slot.inputs != spec.slot.inputs:  # Its key has been corrected.
                session = SessionConversation(self._context, self._capture, scenario, specs)
                self._store(session.judged_again(spec, trial))

    def _store_played(self, result: Result) -> None:
        assert isinstance(result, Trial)  # A take that is cued live is not watched.
        self._store(result)

    def _is_lacking(self, footage: Footage, scenario: Scenario, spec: TrialSpec, stored: Trial | None) -> bool:
        """Whether playing the take again could give this unit a result that it does not have."""
        if stored and stored.is_finished:
            return bool(scenario.script_cues) and not self._is_of_this_speech(stored, footage, scenario)
        if len(scenario.units) == 1:
            return True
        line, alignment = spec.unit.questions[-1], footage.alignment
        return line.cue in alignment.lines and not (stored and find_line(line, alignment, (), {}, True) is None)

    def _is_of_this_speech(self, stored: Trial, footage: Footage, scenario: Scenario) -> bool:
        """A walk's line may be said again with no retake."""
        lines = footage.capturer.capture_take(footage.take_of(scenario), scenario).lines.values()
        sounds = {self._context.media.keep_audio(turn.audio) for line in lines for turn in line.turns}
        return sounds <= {heard.audio for exchange in stored.exchanges for heard in exchange.heard}
