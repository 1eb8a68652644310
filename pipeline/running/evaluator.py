"""Carrying out a run: each planned trial that its folder lacks, stored as soon as it is done."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from wearbench.base.processor import processor_class
from wearbench.base.tuning import Tuning
from wearbench.device.degrade.degradation import Degradation
from wearbench.errors import InputError
from wearbench.pipeline.config.frame_policy import ONE, FramePolicy
from wearbench.pipeline.config.mode import Control, Mode, Scene, TurnTaking
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.models.capabilities import check_capabilities, warn_of_sending
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.play.context import SharedWork, TrialContext
from wearbench.pipeline.play.jobs import Job, align_job, play_job
from wearbench.pipeline.running.forecast import state_calls
from wearbench.pipeline.running.planning import RunPlan
from wearbench.pipeline.running.refusals import check_turn_taking
from wearbench.pipeline.running.resuming import JobWriter, resume, warn_of_reuse
from wearbench.pipeline.runs.manifest import Manifest, Timing
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.media_store import MediaStore
from wearbench.pipeline.runs.storage.store import open_run
from wearbench.pipeline.runs.storage.writer import OtherVersionError, RunWriter, write_run
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.takes.own_clips import Channels
from wearbench.scenarios.schema import RepairStyle


@dataclass(frozen=True)
class Evaluator:
    """A loaded model and judge with their settings. Runs on one bench differ in their input and nothing else."""

    assistant: ModelClient
    judge: Judge[Any]
    capturer: TakeCapturer | None = None
    repair: RepairStyle = "named"
    prompts: dict[str, str] = field(kw_only=True)
    history: int | None = None
    control: Control | None = None
    native_tools: bool = False
    concurrency: int = 4
    """How many trials run at once, for a hosted model."""
    tuning: Tuning = field(default_factory=Tuning)
    timing: Timing = "unpaced"
    turn_taking: TurnTaking = TurnTaking.CAPTURE
    wait_for_reply_s: float | None = None
    poll_s: float | None = None
    timeout_s: float = ModelOptions.timeout_s
    shared: SharedWork = field(default_factory=SharedWork)
    frames: FramePolicy = field(default_factory=FramePolicy)
    scenes_at_once: int = 1
    label: str | None = None
    _checked: set[tuple[Mode, int]] = field(default_factory=set)

    def check(self, mode: Mode) -> None:
        """Raise InputError if the model cannot take this mode."""
        frames_at_once = (1 if self.history == 0 else self.scenes_at_once) * (
            self.frames.count or (2 if self.frames.fps else 1)
        )
        if (mode, frames_at_once) not in self._checked:
            check_turn_taking(self.assistant.model, self.turn_taking, mode)
            if self.turn_taking is TurnTaking.CAPTURE:
                check_capabilities(self.assistant.model, mode, self.native_tools, frames_at_once)
            else:
                warn_of_sending(self.assistant.model, mode)
            self._checked.add((mode, frames_at_once))

    def close(self) -> None:
        self.assistant.model.close()
        self.judge.close()

    def run(self, work: RunPlan, out: Path, on_trial: Callable[[Trial], None] = lambda _: None) -> Run:
        with self.open_run(work.mode, out, work.channels, work.degradation) as (context, writer):
            context = replace(context, shares_turns=self.timing == "unpaced")
            todo = resume(work, writer, on_trial)
            reused = warn_of_reuse(writer, work, todo)
            state_calls(todo, writer)
            # Capture stays on this thread; only the calls to a hosted model are spread out.
            plays = (self._prepare(job, context, JobWriter(job, writer, on_trial)) for job in todo)
            if self.assistant.model.info.host and self.timing == "unpaced":
                self._at_once(plays)
            else:
                for play in plays:
                    play()
        run = open_run(out)
        return replace(run, warnings=(*reused, *run.warnings))

    @contextmanager
    def open_run(
        self, mode: Mode, out: Path, channels: Channels | None = None, degradation: Degradation | None = None
    ) -> Iterator[tuple[TrialContext, RunWriter]]:
        """Start or resume the run in a folder."""
        self.check(mode)
        manifest = self.manifest(mode, channels, degradation)
        with write_run(out, manifest) as writer:
            yield self.context(manifest, writer.media), writer

    def context(self, manifest: Manifest, media: MediaStore) -> TrialContext:
        return TrialContext(manifest, self.assistant, self.judge, media, shared=self.shared, timeout_s=self.timeout_s)

    def manifest(
        self, mode: Mode, channels: Channels | None = None, degradation: Degradation | None = None
    ) -> Manifest:
        capture = self.capturer.capture if self.capturer and mode.needs_media else None
        return Manifest(
            speech=mode.speech,
            scene=mode.scene,
            frames=str(self.frames) if mode.scene is Scene.FRAMES else ONE,
            channels=channels,
            model=self.assistant.model.info,
            label=self.label,
            judge=self.judge.info,
            prompts=self.prompts,
            history=self.history,
            control=self.control,
            native_tools=self.native_tools,
            repair=self.repair,
            capture=capture.settings if capture else None,
            whisper_revision=capture.transcriber.revision if capture else None,
            turn_model_revision=capture.end_detector.revision if capture and capture.end_detector else None,
            degradation=degradation or None,
            timing=self.timing,
            tuning=self.tuning,
            turn_taking=self.turn_taking,
            wait_for_reply_s=self.wait_for_reply_s,
            poll_s=self.poll_s,
            processor=processor_class() if capture or self.assistant.model.info.name.startswith("hf:") else None,
        )

    def _prepare(self, job: Job, context: TrialContext, writer: JobWriter) -> Callable[[], None]:
        """Capture the job's take, and return the function that plays it and stores its trials."""
        try:
            alignment = align_job(job, context.manifest, self.capturer)
        except InputError as error:
            return partial(writer.fail, str(error))

        def play() -> None:
            try:
                play_job(context, job, alignment, writer.earlier, writer.add, self.capturer)
            except OtherVersionError:
                raise
            except InputError as error:
                writer.fail(str(error))

        return play

    def _at_once(self, plays: Iterator[Callable[[], None]]) -> None:
        running: set[Future[None]] = set()
        with ThreadPoolExecutor(self.concurrency) as pool:
            try:
                for play in plays:
                    running.add(pool.submit(play))
                    if len(running) >= self.concurrency:
                        done, running = wait(running, return_when=FIRST_COMPLETED)
                        for future in done:
                            future.result()
                for future in running:
                    future.result()
            except BaseException:
                # Calls under way are stored when they return, and no new ones start.
                self.assistant.retrier.interrupted.set()
                raise
