"""Carrying out a run: each planned trial that its folder lacks, stored as soon as it is done."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from wearbench.base.tuning import Tuning
from wearbench.errors import InputError
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.mode import BASELINE, Control, Mode, Speech
from wearbench.pipeline.models.assistant import Assistant
from wearbench.pipeline.models.capabilities import check_capabilities
from wearbench.pipeline.runs.planning import Job, Work
from wearbench.pipeline.runs.realtime import RealtimeTrial
from wearbench.pipeline.runs.records import Manifest, Timing, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.store import RunWriter, open_run, write_run
from wearbench.pipeline.runs.verdicts import JUDGED_KINDS
from wearbench.pipeline.tasks.prompts import SYSTEM_PROMPTS
from wearbench.pipeline.tasks.trials import new_trial
from wearbench.pipeline.trials.context import RunTable
from wearbench.replay.align.captured_take import CapturedTake, TakeCapturer
from wearbench.replay.takes.own_clips import Channels
from wearbench.scenarios.schema import RepairStyle

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Bench:
    """The loaded parts. Runs on one bench differ in their input and nothing else."""

    assistant: Assistant
    judge: Judge[Any]
    capturer: TakeCapturer | None = None
    repair: RepairStyle = "named"
    prompts: dict[str, str] = field(default_factory=lambda: {BASELINE: SYSTEM_PROMPTS[BASELINE]})
    control: Control | None = None
    native_tools: bool = False
    concurrency: int = 4
    """Trials at once, for a hosted model."""
    tuning: Tuning = field(default_factory=Tuning)
    timing: Timing = "unpaced"
    _checked: set[Mode] = field(default_factory=set)

    def check(self, mode: Mode) -> None:
        """Raises InputError if the model cannot take this mode."""
        if self.native_tools and not (info := self.assistant.model.info).takes_tools:
            raise InputError(f"{info.name}: its chat template has no place for tools. Leave out --native-tools.")
        if mode not in self._checked:
            check_capabilities(self.assistant.model, mode)
            self._checked.add(mode)

    def close(self) -> None:
        self.assistant.model.close()
        self.judge.close()

    def run(self, work: Work, out: Path, on_trial: Callable[[Trial], None] = lambda _: None) -> Run:
        with self.table(work.mode, out, work.channels) as table:
            todo = resume(work, table.writer, on_trial)
            self._count_calls(todo)
            # Capture stays on this thread; only the calls to a hosted model are spread out.
            plays = (self._prepare(job, table) for job in todo)
            is_spread = self.assistant.model.info.host and self.timing == "unpaced"
            for trial in self._at_once(plays) if is_spread else (play() for play in plays):
                on_trial(trial)
        return open_run(out)

    @contextmanager
    def table(self, mode: Mode, out: Path, channels: Channels | None = None) -> Iterator[RunTable]:
        self.check(mode)
        manifest = self.manifest(mode, channels)
        with write_run(out, manifest) as writer:
            yield RunTable(manifest, self.assistant, self.judge, writer.media, writer)

    def manifest(self, mode: Mode, channels: Channels | None = None) -> Manifest:
        capture = self.capturer.capture if self.capturer and mode.needs_media else None
        return Manifest(
            speech=mode.speech,
            scene=mode.scene,
            channels=channels,
            model=self.assistant.model.info,
            judge=self.judge.info,
            prompts=self.prompts,
            control=self.control,
            native_tools=self.native_tools,
            repair=self.repair,
            capture=capture.settings if capture else None,
            whisper_revision=capture.transcriber.revision if capture else None,
            timing=self.timing,
            tuning=self.tuning,
        )

    def _count_calls(self, todo: Sequence[Job]) -> None:
        scenarios = [job.scenario for job in todo]
        asked = sum(one.judged_turn - (self.control is Control.NEUTRAL_REPLY) for one in scenarios)
        judged = sum(len(one.questions) if one.kind == "translation" else one.kind in JUDGED_KINDS for one in scenarios)
        repairs = sum(bool(one.repairs) for one in scenarios)
        more = f", and up to {repairs} more of each for repairs" if repairs else ""
        log.info("Trials to run: %d. Model calls: %d, and judge calls: %d%s.", len(todo), asked, judged, more)

    def _prepare(self, job: Job, table: RunTable) -> Callable[[], Trial]:
        earlier = table.writer.trials.get(job.slot.inputs)
        if job.take is None:
            return partial(self._play, job, table, new_trial(table, job.slot, job.scenario, None, earlier).play)
        assert self.capturer is not None
        if self.timing == "realtime":
            return partial(self._play, job, table, partial(RealtimeTrial(table, job, earlier).play, self.capturer))
        try:
            heard = hear(self.capturer, job, table.manifest)
        except InputError as error:
            return partial(table.writer.add_failure, job.slot, str(error))
        return partial(self._play, job, table, new_trial(table, job.slot, job.scenario, heard, earlier).play)

    def _play(self, job: Job, table: RunTable, play: Callable[[], Trial]) -> Trial:
        self.assistant.forget()
        try:
            table.writer.add(trial := play())
        except InputError as error:
            return table.writer.add_failure(job.slot, str(error))
        return trial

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


def resume(work: Work, writer: RunWriter, on_trial: Callable[[Trial], None]) -> list[Job]:
    """Store the plan, tell of each trial that the run has finished, and return the jobs that it lacks."""
    scenarios = {scenario.id: scenario for scenario in work.plan.scenarios}
    slots = {slot: writer.as_stored(slot, scenarios.get(slot.scenario_id)) for slot in work.plan.slots}
    writer.extend_plan(work.plan.model_copy(update={"slots": tuple(slots.values())}))
    todo = []
    for job in work.jobs:
        if (trial := writer.trials.get(slots[job.slot].inputs)) and trial.is_finished:
            on_trial(trial)
        else:
            todo.append(replace(job, slot=slots[job.slot]))
    return todo


def hear(capturer: TakeCapturer, job: Job, manifest: Manifest) -> CapturedTake:
    assert job.take
    if manifest.channels:
        return capturer.capture_own_clip(job.take.clip, job.scenario, needs_words=manifest.speech is Speech.WHISPER)
    return capturer.capture_take(job.take, job.scenario)
