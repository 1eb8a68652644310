"""Carrying out a run: each planned trial that its folder lacks, stored as soon as it is done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from wearbench.errors import InputError
from wearbench.pipeline.conversation import Assistant
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.mode import Mode, Scene
from wearbench.pipeline.runs.planning import Job, Work
from wearbench.pipeline.runs.records import Manifest, Timing, Trial
from wearbench.pipeline.runs.store import Run, open_run, write_run
from wearbench.pipeline.tasks.context import ContextTrial, Table
from wearbench.pipeline.tasks.prompts import SYSTEM_PROMPT
from wearbench.replay.performance import Listener
from wearbench.scenarios.schema import RepairStyle


@dataclass(frozen=True)
class Bench:
    """The loaded parts. Runs on one bench differ in their input and nothing else."""

    assistant: Assistant
    judge: Judge
    listener: Listener | None = None
    repair: RepairStyle = "named"

    def run(self, work: Work, out: Path, on_trial: Callable[[Trial], None] = lambda _: None) -> Run:
        with self.table(work.mode, out) as table:
            table.writer.extend_plan(work.plan)
            for job in work.jobs:
                trial = table.writer.trials.get(job.slot.inputs)
                if trial is None or not trial.is_finished:
                    trial = self._play(job, table, trial)
                    table.writer.add(trial)
                on_trial(trial)
        return open_run(out)

    @contextmanager
    def table(self, mode: Mode, out: Path, timing: Timing = "unpaced") -> Iterator[Table]:
        manifest = self.manifest(mode, timing)
        with write_run(out, manifest) as writer:
            yield Table(manifest, self.assistant, self.judge, writer)

    def manifest(self, mode: Mode, timing: Timing = "unpaced") -> Manifest:
        model = self.assistant.model.info
        if mode.scene is Scene.FRAMES and not model.sees:
            raise InputError(f"{model.name}: cannot see frames. Use --scene text, or a vision model.")
        capture = self.listener.capture if self.listener and mode.needs_media else None
        return Manifest(
            speech=mode.speech,
            scene=mode.scene,
            model=model,
            judge=self.judge.info,
            system_prompt=SYSTEM_PROMPT,
            repair=self.repair,
            capture=capture.settings if capture else None,
            whisper_revision=capture.transcriber.revision if capture else None,
            timing=timing,
        )

    def _play(self, job: Job, table: Table, earlier: Trial | None) -> Trial:
        performance = None
        if job.take:
            assert self.listener is not None
            try:
                performance = self.listener.hear(job.take, job.scenario)
            except InputError as error:
                return earlier or Trial(slot=job.slot, outcome="unscored", cause=str(error))
        return ContextTrial(table, job.scenario, performance, earlier).play(job.slot)
