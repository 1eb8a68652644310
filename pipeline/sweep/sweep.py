"""Carrying out a grid. Workers capture and answer; only this process writes, so no trial can be stored twice."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wearbench.pipeline.mode import Speech
from wearbench.pipeline.runs.bench import resume
from wearbench.pipeline.runs.planning import Job, Work
from wearbench.pipeline.runs.records import Manifest, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.store import RunWriter, open_run, write_run
from wearbench.pipeline.sweep.pool import LostError, WorkerPool
from wearbench.pipeline.sweep.worker import Worker
from wearbench.replay.align.captured_take import CapturedTake


@dataclass(frozen=True, eq=False)
class Cell:
    """One run of the grid."""

    model: str
    work: Work
    out: Path


@dataclass(frozen=True)
class _Todo:
    model: str
    job: Job
    manifest: Manifest
    writer: RunWriter

    @property
    def capture_key(self) -> Hashable:
        """A key that is equal for all trials that one capture serves."""
        needs_words = bool(self.manifest.channels) and self.manifest.speech is Speech.WHISPER
        return self.job.take, self.job.scenario.digest, needs_words


def sweep(cells: Sequence[Cell], pool: WorkerPool, on_trial: Callable[[Trial], None]) -> list[Run]:
    """Carry out every cell. All models are checked, and all folders claimed, before the first trial."""
    manifests = _describe(cells, pool)
    with ExitStack() as stack:
        todo = []
        for cell in cells:
            writer = stack.enter_context(write_run(cell.out, manifests[cell]))
            todo += [_Todo(cell.model, job, manifests[cell], writer) for job in resume(cell.work, writer, on_trial)]

        captures = _CaptureStore(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wearbench-"))))
        _capture([one for one in todo if one.job.take], pool, captures)
        for one, result in pool.do(_plays(todo, captures, on_trial)):
            if isinstance(result, LostError):
                on_trial(one.writer.add_failure(one.job.slot, str(result)))
            else:
                one.writer.add(*result)
                on_trial(result[0])
    return [open_run(cell.out) for cell in cells]


class _CaptureStore:
    """Captured takes, kept on disk, since thousands would not fit in memory."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[Hashable, Path] = {}

    def __setitem__(self, key: Hashable, captured: CapturedTake | str) -> None:
        self._files.setdefault(key, self._folder / str(len(self._files))).write_bytes(pickle.dumps(captured))

    def __getitem__(self, key: Hashable) -> CapturedTake | str:
        captured: CapturedTake | str = pickle.loads(self._files[key].read_bytes())
        return captured


def _describe(cells: Sequence[Cell], pool: WorkerPool) -> dict[Cell, Manifest]:
    by_model = defaultdict(list)
    for cell in reversed(cells):  # So that the first model is the one left loaded.
        by_model[cell.model].append(cell)
    tasks = (
        (group, (Worker.describe, model, [(cell.work.mode, cell.work.channels) for cell in group]))
        for model, group in by_model.items()
    )
    manifests: dict[Cell, Manifest] = {}
    for group, described in pool.do(tasks):
        if isinstance(described, LostError):
            raise LostError(f"{group[0].model}: could not be loaded. {described}")
        manifests |= zip(group, described, strict=True)
    return manifests


def _capture(todo: Sequence[_Todo], pool: WorkerPool, captures: _CaptureStore) -> None:
    """Capture every take. Those that share a clip go to one worker together, which captures it once."""
    groups: list[list[_Todo]] = []
    group_of: dict[object, list[_Todo]] = {}
    for one in {one.capture_key: one for one in todo}.values():
        assert one.job.take
        clips = one.job.take.stretches
        group = next((group_of[clip] for clip in clips if clip in group_of), None)
        if group is None:
            groups.append(group := [])
        group.append(one)
        group_of |= dict.fromkeys(clips, group)
    tasks = ((group, (Worker.capture, [(one.job, one.manifest) for one in group])) for group in groups)
    for group, results in pool.do(tasks):
        for index, one in enumerate(group):
            captures[one.capture_key] = str(results) if isinstance(results, LostError) else results[index]


def _plays(
    todo: Sequence[_Todo], captures: _CaptureStore, on_trial: Callable[[Trial], None]
) -> Iterator[tuple[_Todo, tuple[Any, ...]]]:
    for one in todo:
        job = one.job
        captured = captures[one.capture_key] if job.take else None
        if isinstance(captured, str):
            on_trial(one.writer.add_failure(job.slot, captured))
        else:
            earlier = one.writer.trials.get(job.slot.inputs)
            yield one, (Worker.play, one.model, one.manifest, job.slot, job.scenario, captured, earlier)
