"""`live`: one sitting, from the list of props to the last answer."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

from wearbench.capture.turn_builder import Capture
from wearbench.cli import options
from wearbench.cli.choosing import prompts_for, scene_for
from wearbench.device.live.source import LiveSource
from wearbench.device.live.sources import Sources
from wearbench.device.profile import DeviceProfile, load_profile
from wearbench.device.speaker import Loudspeaker
from wearbench.device.voice import Voice
from wearbench.errors import InputError
from wearbench.pipeline.live.answers import Answers
from wearbench.pipeline.live.loop import CaptureLoop
from wearbench.pipeline.live.narrator import Narrator
from wearbench.pipeline.live.updates import Update, UpdateHandler
from wearbench.pipeline.loading import load_capture
from wearbench.pipeline.mode import Mode, Scene, Speech
from wearbench.pipeline.runner import Settings, bench_for
from wearbench.pipeline.runs.bench import Bench
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.store import MANIFEST, open_run
from wearbench.pipeline.stats.paired_test import detectable_gap
from wearbench.pipeline.wording import counted
from wearbench.replay.align.captured_take import TakeCapturer
from wearbench.replay.guide.agenda import open_takes, still_to_record
from wearbench.replay.guide.guide import OpenTake
from wearbench.replay.recording import journal
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.replay.recording.recorder import Recorder, open_recorder
from wearbench.report.phrases import detectable
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.requirements import Requirements, without
from wearbench.scenarios.schema import Scenario
from wearbench.terminal.output import complain, note, warn
from wearbench.terminal.prompter import Prompter
from wearbench.web.console import Console


class LiveSession:
    """Its steps come in the order that finds the cheapest faults first."""

    capturer: TakeCapturer
    _header: journal.Header

    def __init__(
        self, out: Path, scenarios: str | None, settings: Settings, staging: options.Staging, prompter: Prompter
    ) -> None:
        self.recording, self._run = out / "recording", out / "run"
        self._settings, self._staging, self._prompter = settings, staging, prompter
        self._scenarios = load_scenarios(scenarios) if scenarios else None
        self._earlier = Recording(self.recording) if is_recording(self.recording) else None
        device = settings.device
        self.profile = self._earlier.header.device if self._earlier and not device else load_profile(device or "mono")
        self._is_device_known = bool(device or self._earlier)
        self._todo: list[Scenario] = []
        self._retakes = staging.retake or []
        self._bench: Bench | None = None
        self._speech = Speech.WHISPER
        self._scene: Scene | None = None
        self._viewers: list[UpdateHandler] = []
        self._answers: Answers | None = None
        self._narration = ExitStack()
        self.fell_short = bool(self._scenarios and self._scenarios.invalid)
        """Whether a scenario was invalid, or the source was lost with takes still to record."""

    def hold(self, speech: Speech, scene: Scene | None) -> Run | None:
        """There is no run if it only records."""
        settings, staging, scenarios = self._settings, self._staging, self._scenarios
        if not scenarios and (speech is Speech.SCRIPT or scene is Scene.TEXT or staging.without or staging.retake):
            raise InputError("An open conversation has no script, descriptions, props or takes. Name the scenarios.")
        if len(prompts := prompts_for(scenarios, settings.protocol.conditions, settings.protocol.prompts)) > 1:
            raise InputError("A live session has one condition. Replay its recording for the others.")
        is_voice = bool(scenarios and scenarios.is_voice)
        if scenarios and is_voice:
            scene = scene_for(scenarios, scene, Scene.NONE)
        self._choose()
        sources = Sources(staging.source, staging.video, staging.audio, staging.listen, self.profile.channels)
        if sources.browser and not staging.console:
            raise InputError("--source browser sends from the console's page, so leave out --no-console.")
        echo_s = sources.echo_s if staging.echo is None else staging.echo
        speaker = Loudspeaker(Voice(staging.voice), staging.speaker, echo_s) if staging.speak else None
        self._prepare(
            load_capture(
                [self.recording],
                settings.hearing.for_voice(is_voice),
                settings.speed,
                settings.models.compute,
                realtime=True,
            )
        )
        with ExitStack() as stack:
            if settings.models.model != "none":
                bench = stack.enter_context(closing(bench_for(settings, prompts, is_voice, settings.models.model)))
                self._bench = replace(bench, capturer=self.capturer)
                is_resumed = (self._run / MANIFEST).exists()
                self._speech, self._scene = (
                    speech,
                    scene or (open_run(self._run).manifest.scene if is_resumed else None),
                )
            self._sit(sources, speaker)
        return open_run(self._run) if self._answers else None

    def _choose(self) -> None:
        recorded = self._earlier.takes().keys() if self._earlier else set()
        known = {entry.id for entry in self._scenarios.scenarios} if self._scenarios else set()
        is_open_talk = (self._run / MANIFEST).exists() and not open_run(self._run).scenario_set
        if recorded - known or (self._scenarios and is_open_talk):
            raise InputError(
                f"{self.recording.parent}: holds a session of other scenarios. Pass a new folder to --out."
            )
        if self._scenarios:
            complain("\n".join(entry.problem for entry in self._scenarios.invalid))
            selected = self._scenarios.select(self._settings.protocol.subset, self._settings.protocol.limit)
            chosen = without(selected.scenarios, self._staging.without or [])
            note(detectable(detectable_gap(chosen)))
            self._todo = still_to_record(chosen, self._earlier, self._retakes)

    def _prepare(self, capture: Capture) -> None:
        self.capturer = TakeCapturer(capture)
        self._header = journal.Header(
            format_version=journal.FORMAT_VERSION, origin="recorded", device=self.profile, capture=capture.settings
        )
        if self._earlier:
            self._earlier.check_matches(self._header)

    def _sit(self, sources: Sources, speaker: Loudspeaker | None) -> None:
        staging = self._staging
        prompter = self._prompter
        self._viewers.append(prompter.show)
        with ExitStack() as stack:
            stack.callback(prompter.close)
            console = (
                stack.enter_context(Console(staging.host, staging.port, sources.browser)) if staging.console else None
            )
            if console:
                self._viewers.append(console.show)
                note(f"Console: {console.url}", "bold")
            takes = self._agree_on_takes(prompter, console, wait=not staging.start)
            if takes == []:
                note("There is nothing left to record.")
                if self._earlier:
                    has_video = any(self._earlier.play(clip).has_video for clip in self._earlier.clip_numbers)
                    self._open_folders(stack, has_video)
            else:
                with sources.open(staging.reconnect, note) as source:
                    if not self._is_device_known:
                        self.profile = DeviceProfile.unknown(source.audio_format.channels)
                        self._prepare(self.capturer.capture)
                    self.profile.check_fits(source.audio_format.channels, source.name)
                    recorder = self._open_folders(stack, source.has_video)
                    self.fell_short |= self._record(source, recorder, takes, speaker, prompter, console, stack)
            if self._answers:
                if self._answers.waiting:
                    note("Waiting for the last answers. Ctrl-C leaves them for the next sitting.")
                self._answers.wait()
                self._narration.close()
                self._answers.finish(self.capturer)

    def _agree_on_takes(self, prompter: Prompter, console: Console | None, wait: bool) -> list[OpenTake] | None:
        if self._scenarios is None:
            return None
        needs = Requirements.of(self._todo)
        if needs.names:
            prompter.list_needs(needs)
            if wait:
                lacking = (
                    console.ask_what_is_lacking(self._todo) if console else prompter.ask_what_is_lacking(self._todo)
                )
                self._todo = without(self._todo, lacking)
        return open_takes(self._todo, self._earlier, self._retakes, self.capturer)

    def _open_folders(self, stack: ExitStack, has_video: bool) -> Recorder:
        """Not before the source is known to work, so that a failed try leaves no folder with the wrong settings."""
        scene = self._scene or (Scene.FRAMES if has_video else Scene.NONE)
        if self._bench:
            if scene is Scene.FRAMES and not has_video:
                raise InputError("The source has no video to take frames from. Add --video, or use --scene none.")
            if self._scene is None and not has_video:
                note("There is no camera, so the model gets no scene.")
            self._bench.check(Mode(self._speech, scene))
        recorder = stack.enter_context(open_recorder(self.recording, self._header))
        if self._bench:
            table = stack.enter_context(self._bench.table(Mode(self._speech, scene), self._run))
            self._answers = Answers(table, recorder.earlier, self._scenarios, self._show)
            stack.callback(self._answers.abandon)
        return recorder

    def _record(
        self,
        source: LiveSource,
        recorder: Recorder,
        takes: Sequence[OpenTake] | None,
        speaker: Loudspeaker | None,
        prompter: Prompter,
        console: Console | None,
        stack: ExitStack,
    ) -> bool:
        """Returns whether the source was lost with takes still to record."""

        def is_attended() -> bool:
            return prompter.is_attended or bool(console and console.is_attended)

        with recorder.clip(source.audio_format) as clip:
            session = CaptureLoop(
                source, recorder, clip, self.capturer.capture, self._answers, speaker, self._show, is_attended
            )
            if speaker:
                timed = self._answers.note_first_audio if self._answers else lambda *_: None
                narrator = Narrator(speaker, session.is_answering, session.hears_speech, timed)
                self._viewers.append(stack.enter_context(self._narration).enter_context(narrator).show)
            note(f"Recording {source.name} into {self.recording}")
            prompter.attach(session, clip.number, is_guided=takes is not None)
            if console:
                console.attach(session, is_guided=takes is not None)
            with _first_interrupt_calls(session.stop):
                session.run(takes)
        if session.takes_left:
            warn(f"{counted(session.takes_left, 'take')} still to record. Give the same command to go on.")
        return source.was_lost and session.takes_left > 0

    def _show(self, update: Update) -> None:
        for show in self._viewers:
            show(update)


@contextmanager
def _first_interrupt_calls(stop: Callable[[], None]) -> Iterator[None]:
    """Ctrl-C or `kill` ends the sitting in good order. A second one is not caught."""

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
