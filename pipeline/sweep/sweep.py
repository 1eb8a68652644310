"""Carrying out a grid. Workers capture and answer; only this process writes, so no trial can be stored twice."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from wearbench.device.degrade.degradation import Degradation
from wearbench.pipeline.config.frame_policy import ONE
from wearbench.pipeline.config.mode import Speech
from wearbench.pipeline.play.jobs import Job
from wearbench.pipeline.running.forecast import state_calls
from wearbench.pipeline.running.planning import RunPlan
from wearbench.pipeline.running.resuming import JobWriter, resume, warn_of_reuse
from wearbench.pipeline.runs.manifest import Manifest
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.store import open_run
from wearbench.pipeline.runs.storage.writer import write_run
from wearbench.pipeline.scores.resources.prices import with_prices
from wearbench.pipeline.sweep.pool import LostError, WorkerPool
from wearbench.pipeline.sweep.worker import Variant, Worker


@dataclass(frozen=True, eq=False)
class Cell:
    """One run of the grid."""

    model: str
    work: RunPlan
    out: Path
    frames: str = ONE

    @property
    def way(self) -> Variant:
        return Variant(self.work.mode, self.work.channels, self.work.degradation, self.frames, self.work.listens)


@dataclass(frozen=True)
class _Todo:
    model: str
    job: Job
    manifest: Manifest
    writer: JobWriter

    @property
    def capture_key(self) -> Hashable:
        """A key that is equal for all trials that one capture serves."""
        needs_words = bool(self.manifest.channels) and self.manifest.speech is Speech.WHISPER
        return self.job.take, self.job.scenario.digest, needs_words


def sweep(
    cells: Sequence[Cell], pool: WorkerPool, on_trial: Callable[[Trial], None], prices: Sequence[str] = ()
) -> list[Run]:
    """Carry out every cell. All models and prices are checked, and all folders claimed, before the first trial."""
    manifests = _describe(cells, pool)
    with_prices([Run(cell.out, manifests[cell], "", {}, ()) for cell in cells], prices)
    with ExitStack() as stack:
        todo = []
        for cell in cells:
            writer = stack.enter_context(write_run(cell.out, manifests[cell]))
            jobs = resume(cell.work, writer, on_trial)
            warn_of_reuse(writer, cell.work, jobs)
            if manifests[cell].poll_s:
                state_calls(jobs, writer)
            todo += [_Todo(cell.model, job, manifests[cell], JobWriter(job, writer, on_trial)) for job in jobs]

        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wearbench-")))
        captures = _capture([one for one in todo if one.job.take], pool, folder)
        for one, result in pool.do(_plays(todo, captures)):
            if isinstance(result, LostError):
                one.writer.fail(str(result))
            else:
                for trial, media in result:
                    one.writer.add(trial, media)
    return with_prices([open_run(cell.out) for cell in cells], prices)


def _describe(cells: Sequence[Cell], pool: WorkerPool) -> dict[Cell, Manifest]:
    by_model = defaultdict(list)
    for cell in reversed(cells):  # So that the first model is the one left loaded.
        by_model[cell.model].append(cell)
    tasks = ((group, (Worker.describe, model, [cell.way for cell in group])) for model, group in by_model.items())
    manifests: dict[Cell, Manifest] = {}
    for group, described in pool.do(tasks):
        if isinstance(described, LostError):
            raise LostError(f"{group[0].model}: could not be loaded. {described}")
        manifests |= zip(group, described, strict=True)
    return manifests


def _capture(todo: Sequence[_Todo], pool: WorkerPool, folder: Path) -> dict[Hashable, Path]:
    """Capture every take into a file in `folder`, since thousands would not fit in memory."""
    # Takes that share a clip's sound go to one worker together, which transcribes it once.
    groups: list[list[_Todo]] = []
    group_of: dict[object, list[_Todo]] = {}
    for one in {one.capture_key: one for one in todo}.values():
        assert one.job.take
        clips = [
            (clip.original, (clip.degradation or Degradation()).without_frames()) for clip in one.job.take.stretches
        ]
        group = next((group_of[clip] for clip in clips if clip in group_of), None)
        if group is None:
            groups.append(group := [])
        group.append(one)
        group_of |= dict.fromkeys(clips, group)
    tasks = ((group, (Worker.capture, [(one.job, one.manifest) for one in group])) for group in groups)
    files: dict[Hashable, Path] = {}
    for group, results in pool.do(tasks):
        for index, one in enumerate(group):
            captured = str(results) if isinstance(results, LostError) else results[index]
            files[one.capture_key] = folder / str(len(files))
            files[one.capture_key].write_bytes(pickle.dumps(captured))
    return files


def _plays(todo: Sequence[_Todo], captures: dict[Hashable, Path]) -> Iterator[tuple[_Todo, tuple[Any, ...]]]:
    for one in todo:
        job = one.job
        captured = pickle.loads(captures[one.capture_key].read_bytes()) if job.take else None
        if isinstance(captured, str):
            one.writer.fail(captured)
        else:
            job = job if job.watched else replace(job, take=None)  # Only polls read the video again.
            yield one, (Worker.play, one.model, one.manifest, job, captured, one.writer.earlier)
