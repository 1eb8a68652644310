"""A live session, from the list of props to the last answer."""

import logging
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import replace
from typing import NamedTuple, Protocol

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.capture.turn_builder import Capture
from wearbench.device.degrade.limits import check_sound
from wearbench.device.live.source import LiveSource
from wearbench.device.profile import DeviceProfile
from wearbench.device.speaker import Loudspeaker
from wearbench.device.voice import Voice
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Mode, Scene, TurnTaking
from wearbench.pipeline.live.answering import LiveAnswers
from wearbench.pipeline.live.answers import ScriptAnswers
from wearbench.pipeline.live.checklist import Checklist
from wearbench.pipeline.live.checks import Checks
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.live.loop import CaptureLoop
from wearbench.pipeline.live.marking import Marking
from wearbench.pipeline.live.narrator import Narrator
from wearbench.pipeline.live.open_answers import OpenAnswers
from wearbench.pipeline.live.own_turns import StreamAnswers
from wearbench.pipeline.live.plan import SessionPlan
from wearbench.pipeline.live.updates import Finishing, OnlyChecking, Update
from wearbench.pipeline.running.degrading import DegradingCapturer
from wearbench.pipeline.running.evaluator import Evaluator
from wearbench.pipeline.running.loading import load_evaluator, load_live_capture
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.store import open_run
from wearbench.pipeline.runs.wording import counted
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.guide.open_take import OpenTake
from wearbench.replay.recording import journal
from wearbench.replay.recording.recorder import Recorder, open_recorder

log = logging.getLogger(__name__)

# With nothing left to record, someone who came to correct a take has this long to open the console.
OPENING_S = 15.0


class SessionView(Protocol):
    """What shows a session and takes the wearer's keys: the console's page, or the terminal."""

    @property
    def is_attended(self) -> bool: ...

    def ask_what_is_lacking(self, checklist: Checklist) -> list[str]: ...

    def attach(self, loop: CaptureLoop, is_guided: bool) -> None: ...

    def show(self, update: Update) -> None: ...


class SessionResult(NamedTuple):
    run: Run | None
    """There is none if the session only recorded."""
    fell_short: bool
    """Whether a scenario was invalid, or the source was lost with takes still to record."""


class LiveSession:
    """Carries a plan out. `announce` is given the addresses that the user must have, which stay out of the log."""

    def __init__(self, plan: SessionPlan, announce: Callable[[str], None]) -> None:
        self._plan, self._announce = plan, announce
        self._views: Sequence[SessionView] = ()
        self._narrator: Narrator | None = None
        self._answers: LiveAnswers | None = None
        self._checks: Checks | None = None
        self._marking: Marking | None = None
        self._lacking: journal.Lacking | None = None
        """What the journal is to be told of the ticks, if they have changed."""

    def run(self, views: AbstractContextManager[Sequence[SessionView]]) -> SessionResult:
        """Load the models, open the views, and record until the takes or the source end."""
        plan, live, model = self._plan, self._plan.live, self._plan.config.models.model
        echo_s = plan.sources.echo_s if live.echo is None else live.echo
        speaker = Loudspeaker(Voice(live.voice), live.speaker, echo_s) if live.speak else None
        capture = load_live_capture(plan.recording, plan.config, plan.task)
        capturer = DegradingCapturer(capture, plan.capture_degradation)
        if plan.earlier and plan.profile:
            plan.earlier.check_matches(_header(plan.profile, capture))
        was_cut_short = False
        with ExitStack() as stack:
            bench = None
            if model != "none":
                scripts = plan.scenarios.scripts if plan.scenarios else ()
                gets_frames = any(one.steps_with_frames_for_the_judge for one in scripts)
                loaded = load_evaluator(
                    plan.config, plan.task, plan.prompts, model, realtime=True, judge_gets_frames=gets_frames
                )
                bench = replace(stack.enter_context(closing(loaded)), capturer=capturer)
            self._views = stack.enter_context(views)
            if (takes := self._agree_on_takes(capturer)) == []:
                log.info("There is nothing left to record.")
                if earlier := plan.earlier:
                    has_video = any(earlier.play(clip).has_video for clip in earlier.clip_numbers)
                    self._open_folders(stack, bench, earlier.header, has_video)
                    self._stay_for_checks()
            else:
                with plan.sources.open(plan.reconnect_s, self._announce) as source:
                    profile = plan.profile or DeviceProfile.unknown(source.audio_format.channels)
                    profile.check_fits(source.audio_format.channels, source.name)
                    check_sound(plan.degradation, source.name, source.audio_format.rate, profile)
                    for scenario in (one for one in plan.todo if bench and one.turns_on_speaker):
                        capturer.check_can_tell(source.name, profile, scenario)
                    recorder = self._open_folders(stack, bench, _header(profile, capture), source.has_video)
                    was_cut_short = self._record(source, recorder, capture, takes, speaker)
            self._finish(capturer)
        is_invalid = bool(plan.scenarios and plan.scenarios.invalid)
        return SessionResult(open_run(plan.run_folder) if self._answers else None, was_cut_short or is_invalid)

    def _agree_on_takes(self, capturer: TakeCapturer) -> list[OpenTake] | None:
        plan, checklist = self._plan, self._plan.checklist
        if plan.scenarios is None:
            return None
        needs, lacking = checklist.needs, checklist.unticked
        for kind, counts in (("Places", needs.places), ("Props", needs.props)):
            if counts:
                log.info("%s: %s", kind, ", ".join(f"{name} ({count})" for name, count in counts.items()))
        if needs.names and self._views and not plan.live.start:
            lacking = sorted({name.strip().lower() for name in self._views[0].ask_what_is_lacking(checklist)})
            if lacking != checklist.unticked:
                others = {*(plan.earlier.lacking if plan.earlier else ())} - {*needs.names}
                self._lacking = journal.Lacking(names=(*lacking, *sorted(others)))
        elif lacking:
            log.info("You unticked %s before. To tick that again, leave out --start.", ", ".join(lacking))
        if lacking:
            left = counted(len(checklist.units(lacking)), plan.task.unit)
            log.info("That leaves %s. %s", left, checklist.power(lacking))
        return plan.agenda.open_takes(checklist.left(lacking), capturer)

    def _open_folders(
        self, stack: ExitStack, bench: Evaluator | None, header: journal.Header, has_video: bool
    ) -> Recorder:
        """Open the recording and the run. This comes after the source opens, so a failed try leaves nothing."""
        plan = self._plan
        mode = Mode(plan.speech, plan.scene or (Scene.FRAMES if has_video else Scene.NONE))
        if bench:
            if mode.scene is Scene.FRAMES and not has_video:
                raise InputError("The source has no video to take frames from. Add --video, or use --scene none.")
            if plan.degradation.changes_frames and not has_video:
                raise InputError(f"The source has no video for {plan.degradation} to change. Add --video.")
            if plan.scene is None and not has_video:
                log.info("There is no camera, so the model gets no scene.")
            bench.check(mode)
        recorder = stack.enter_context(open_recorder(plan.recording, header))
        if self._lacking:
            recorder.note(self._lacking)
        self._marking = stack.enter_context(closing(Marking(recorder, self._show)))
        if bench:
            context, writer = stack.enter_context(bench.open_run(mode, plan.run_folder, degradation=plan.degradation))
            run = LiveRun(writer, recorder.earlier, plan.scenarios, next(iter(plan.prompts)), self._show)
            if bench.capturer and bench.turn_taking is TurnTaking.MODEL:
                self._answers = StreamAnswers(context, run, self._show, bench.capturer.capture)
            else:
                self._answers = (ScriptAnswers if plan.scenarios else OpenAnswers)(context, run, self._show)
            stack.callback(self._answers.close)
        self._checks = stack.enter_context(closing(Checks(recorder, self._answers, self._show)))
        self._checks.offer_earlier(plan.scenarios.scripts if plan.scenarios else ())
        return recorder

    def _stay_for_checks(self) -> None:
        live, stopped = self._plan.live, threading.Event()
        if self._checks and live.console and not live.start:
            log.info("To correct a take, open the console within %g s. Ctrl-C goes on at once.", OPENING_S)
            self._show(OnlyChecking(stopped.set))
            deadline = time.monotonic() + OPENING_S
            with _first_interrupt_calls(stopped.set):
                while (time.monotonic() < deadline or self._views[0].is_attended) and not stopped.wait(0.1):
                    pass
        self._show_finishing(is_all_recorded=True, was_lost=False)

    def _show_finishing(self, is_all_recorded: bool, was_lost: bool) -> None:
        self._show(
            Finishing(is_all_recorded, was_lost, self._answers.scheduler.give_up if self._answers else lambda: None)
        )

    def _finish(self, capturer: TakeCapturer) -> None:
        """Get the last answers. Corrections are taken meanwhile, and the run follows those too."""
        if self._answers and self._checks is not None:
            corrections = self._checks.corrections
            with _first_interrupt_calls(self._answers.scheduler.give_up):
                self._answers.finish(capturer)
                self._checks.close()
                if self._checks.corrections > corrections:
                    self._answers.finish(capturer)

    def _record(
        self,
        source: LiveSource,
        recorder: Recorder,
        capture: Capture,
        takes: Sequence[OpenTake] | None,
        speaker: Loudspeaker | None,
    ) -> bool:
        """Record one clip, wait for its answers, and return whether the source was lost with takes still to record."""
        answers, checks = self._answers, self._checks
        assert checks is not None
        with ExitStack() as narration:
            with recorder.clip(source.audio_format) as clip:
                loop = CaptureLoop(
                    source,
                    recorder,
                    clip,
                    capture,
                    answers,
                    checks,
                    speaker,
                    self._show,
                    self._is_attended,
                    self._plan.capture_degradation,
                )
                if speaker:
                    timed = answers.note_first_audio if answers else lambda *_: None
                    self._narrator = Narrator(speaker, loop.is_answering, loop.hears_speech, timed)
                    narration.enter_context(self._narrator)
                log.info("Recording %s into %s", source.name, self._plan.recording)
                for view in self._views:
                    view.attach(loop, is_guided=takes is not None)
                with _first_interrupt_calls(loop.stop):
                    loop.run(takes)
            self._show_finishing(loop.card is None, source.was_lost)
            if card := loop.card:
                left = counted(card.left, card.section.noun)
                log.warning("%s still to record. Give the same command to go on.", left, extra=NOT_FOR_THE_RUN)
            if answers and answers.scheduler.is_busy:
                log.info("Waiting for the last answers. Ctrl-C leaves them for the next session.")
                with _first_interrupt_calls(answers.scheduler.give_up):
                    answers.wait()
        return source.was_lost and loop.card is not None

    def _is_attended(self) -> bool:
        return any(view.is_attended for view in self._views)

    def _show(self, update: Update) -> None:
        for view in filter(None, (*self._views, self._narrator, self._marking)):
            view.show(update)


def _header(profile: DeviceProfile, capture: Capture) -> journal.Header:
    return journal.Header(
        format_version=journal.FORMAT_VERSION, origin="recorded", device=profile, capture=capture.settings
    )


@contextmanager
def _first_interrupt_calls(stop: Callable[[], None]) -> Iterator[None]:
    """A block in which the first Ctrl-C or `kill` ends the session in good order. A second one is not caught."""

    def restore() -> None:
        for number, handler in earlier.items():
            signal.signal(number, handler)

    def on_signal(*_: object) -> None:
        restore()
        stop()

    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    earlier = {number: signal.signal(number, on_signal) for number in numbers}
    try:
        yield
    finally:
        restore()
