"""Carrying out a run: each planned trial that its folder lacks, stored as soon as it is done."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from wearbench.base.processor import processor_class
from wearbench.base.tuning import Tuning
from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.device.degrade.degradation import Degradation
from wearbench.errors import InputError
from wearbench.pipeline.config.frame_policy import ONE, FramePolicy
from wearbench.pipeline.config.mode import BASELINE, Control, Mode, Scene, Speech, TurnTaking
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.models.capabilities import check_capabilities, warn_of_sending
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.play.context import TrialContext
from wearbench.pipeline.play.prompts import SYSTEM_PROMPTS
from wearbench.pipeline.play.realtime import play_in_real_time
from wearbench.pipeline.play.requests import RequestPlayer
from wearbench.pipeline.play.shared_work import SharedWork
from wearbench.pipeline.play.stream.playing import play_to_session
from wearbench.pipeline.play.stream.transcript import SessionTrial
from wearbench.pipeline.running.planning import Job, RunPlan
from wearbench.pipeline.running.refusals import check_turn_taking
from wearbench.pipeline.runs.records import Manifest, Timing, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.store import MediaStore, RunWriter, open_run, write_run
from wearbench.pipeline.tasks.registry import task_of
from wearbench.replay.align.alignment import Alignment, TakeCapturer
from wearbench.replay.takes.own_clips import Channels
from wearbench.scenarios.schema import RepairStyle

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Evaluator:
    """A loaded model and judge with their settings. Runs on one bench differ in their input and nothing else."""

    assistant: ModelClient
    judge: Judge[Any]
    capturer: TakeCapturer | None = None
    repair: RepairStyle = "named"
    prompts: dict[str, str] = field(default_factory=lambda: {BASELINE: SYSTEM_PROMPTS[BASELINE]})
    control: Control | None = None
    native_tools: bool = False
    concurrency: int = 4
    """How many trials run at once, for a hosted model."""
    tuning: Tuning = field(default_factory=Tuning)
    timing: Timing = "unpaced"
    turn_taking: TurnTaking = TurnTaking.CAPTURE
    wait_for_reply_s: float | None = None
    timeout_s: float = ModelOptions.timeout_s
    shared: SharedWork = field(default_factory=SharedWork)
    frames: FramePolicy = field(default_factory=FramePolicy)
    scenes_at_once: int = 1
    _checked: set[tuple[Mode, int]] = field(default_factory=set)

    def check(self, mode: Mode) -> None:
        """Raise InputError if the model cannot take this mode."""
        frames_at_once = self.scenes_at_once * (self.frames.count or (2 if self.frames.fps else 1))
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
            _log_calls(todo, context.manifest)
            # Capture stays on this thread; only the calls to a hosted model are spread out.
            plays = (self._prepare(job, context, writer) for job in todo)
            is_spread = self.assistant.model.info.host and self.timing == "unpaced"
            for trial in self._at_once(plays) if is_spread else (play() for play in plays):
                on_trial(trial)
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
            judge=self.judge.info,
            prompts=self.prompts,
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
            processor=processor_class() if capture or self.assistant.model.info.name.startswith("hf:") else None,
        )

    def _prepare(self, job: Job, context: TrialContext, writer: RunWriter) -> Callable[[], Trial]:
        """Capture the job's take, and return the function that plays and stores its trial."""
        capturer, earlier = self.capturer if job.take else None, writer.trials.get(job.slot.inputs)
        try:
            is_paced = self.timing == "realtime"
            captured = capture_job(capturer, job, context.manifest) if capturer and not is_paced else None
        except InputError as error:
            return partial(writer.add_failure, job.slot, str(error))

        def play() -> Trial:
            if self.turn_taking is TurnTaking.CAPTURE:
                context.start_trial(job.slot, job.scenario)
            try:
                if capturer and job.take and self.turn_taking is TurnTaking.MODEL:
                    whole = SessionTrial(context, capturer.capture, job.slot, job.scenario)
                    trial = play_to_session(whole, job.take, capturer)
                elif capturer and is_paced:
                    trial = play_in_real_time(context, job, earlier, capturer)
                else:
                    trial = RequestPlayer(context, job.slot, job.scenario, earlier).finish(captured, job.probe)
            except InputError as error:
                return writer.add_failure(job.slot, str(error))
            writer.add(trial)
            return trial

        return play

    def _at_once(self, plays: Iterator[Callable[[], Trial]]) -> Iterator[Trial]:
        running: set[Future[Trial]] = set()
        with ThreadPoolExecutor(self.concurrency) as pool:
            try:
                for play in plays:
                    running.add(pool.submit(play))
                    if len(running) >= self.concurrency:
                        done, running = wait(running, return_when=FIRST_COMPLETED)
                        yield from (future.result() for future in done)
                yield from (future.result() for future in running)
            except BaseException:
                # Calls under way are stored when they return, and no new ones start.
                self.assistant.retrier.interrupted.set()
                raise


def resume(work: RunPlan, writer: RunWriter, on_trial: Callable[[Trial], None]) -> list[Job]:
    """Store the plan, tell of each trial that the run has finished, and return the jobs that it lacks."""
    scenarios = {scenario.id: scenario for scenario in work.plan.scenarios}
    slots = {slot: writer.as_stored(slot, scenarios.get(slot.scenario_id)) for slot in work.plan.slots}
    writer.extend_plan(work.plan.model_copy(update={"slots": tuple(slots.values())}))
    todo = []
    for job in work.jobs:
        trial = writer.trials.get(slots[job.slot].inputs)
        if trial and trial.is_finished and (trial.probes or not job.probe):
            on_trial(trial)
        else:
            todo.append(replace(job, slot=slots[job.slot]))
    return todo


def warn_of_reuse(writer: RunWriter, work: RunPlan, todo: Sequence[Job]) -> list[str]:
    """Say how old the answers are that a resumed run keeps, since a service may have changed behind its name."""
    if len(todo) == len(work.jobs):
        return []
    since = f"{writer.started_at:%Y-%m-%d at %H:%M} UTC" if writer.started_at else "an unknown day"
    kept = f"Only {len(todo)} of {len(work.jobs)} trials are asked now" if todo else "Nothing was asked"
    notice = f"{kept}: {writer.folder} keeps the answers of a run begun on {since}. For new ones, pass a new --out."
    log.warning("%s", notice, extra=NOT_FOR_THE_RUN)
    return [notice]


def _log_calls(todo: Sequence[Job], manifest: Manifest) -> None:
    task = task_of(job.scenario for job in todo)
    steps = [step for job in todo for step in task.steps(job.scenario, manifest) if step.lines and not step.fixed_reply]
    repairs, judged = sum(step.role == "repair" for step in steps), sum(task.judge_calls(job.scenario) for job in todo)
    more = f", and up to {repairs} more of each for repairs" if repairs else ""
    calls = len(steps) - repairs
    log.info("Trials to run: %d. Model calls: %d, and judge calls: %d%s.", len(todo), calls, judged, more)


def capture_job(capturer: TakeCapturer, job: Job, manifest: Manifest) -> Alignment:
    assert job.take
    if manifest.channels:
        return capturer.capture_own_clip(job.take.clip, job.scenario, needs_words=manifest.speech is Speech.WHISPER)
    return capturer.capture_take(job.take, job.scenario)
