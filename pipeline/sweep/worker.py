"""What runs in each worker. It keeps its models loaded between tasks, and writes to no run."""

import logging
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from os import chdir
from pathlib import Path
from typing import Any, NamedTuple

from wearbench.base import cores
from wearbench.base.warning_log import collecting_warnings
from wearbench.device.degrade.degradation import Degradation
from wearbench.errors import InputError, WearbenchError
from wearbench.pipeline.config.frame_policy import FramePolicy
from wearbench.pipeline.config.mode import Mode
from wearbench.pipeline.play.context import SharedWork
from wearbench.pipeline.play.jobs import Job, align_job, play_job
from wearbench.pipeline.running.evaluator import Evaluator
from wearbench.pipeline.runs.manifest import Manifest
from wearbench.pipeline.runs.records import Result
from wearbench.pipeline.runs.storage.media_store import MediaStore
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.takes.own_clips import Channels


@dataclass(frozen=True)
class WorkerSpec:
    """How a worker loads its parts. It holds no key: each worker takes those from its own environment."""

    prepare: Callable[[], None] | None
    load_capturer: Callable[[], TakeCapturer]
    load_evaluator: Callable[[str], Evaluator]
    folder: Path
    """What relative paths start from."""
    needs_gpu: bool = False


class Variant(NamedTuple):
    """What differs among one model's runs."""

    mode: Mode
    channels: Channels | None
    degradation: Degradation | None
    frames: str
    listens: bool


class Worker:
    """The loaded parts in one worker process."""

    def __init__(self, spec: WorkerSpec, core_count: int) -> None:
        self._spec = spec
        self._loaded: tuple[str, Evaluator] | None = None
        self._shared: tuple[Hashable, SharedWork] = None, SharedWork()
        if spec.prepare:
            spec.prepare()
        for handler in logging.getLogger("wearbench").handlers:  # The main process shows the warnings.
            handler.addFilter(lambda record: record.levelno != logging.WARNING)
        cores.keep_to(core_count)
        with suppress(OSError):  # On another machine, a path that needs the folder then gets its own message.
            chdir(spec.folder)

    def call(self, method: Callable[..., Any], *arguments: object) -> tuple[Any, list[tuple[str, str]]]:
        """Call one of the other methods, and return its result with its warnings, which the runs keep."""
        with collecting_warnings() as warnings:
            return method(self, *arguments), warnings.entries

    def ready(self) -> None:
        """Do nothing, which shows that the worker has started."""

    def describe(self, model: str, ways: Sequence[Variant]) -> list[Manifest]:
        """The model's manifest in each way. Raises InputError if it cannot take one of them."""
        for way in ways:
            self._bench(model, way).check(way.mode)
        return [self._manifest(model, way) for way in ways]

    def capture(self, jobs: Sequence[tuple[Job, Manifest]]) -> list[Alignment | str | None]:
        """Capture each take, or say what is wrong with it."""
        heard: list[Alignment | str | None] = []
        for job, manifest in jobs:
            try:
                heard.append(align_job(job, manifest, self._capturer if manifest.capture else None))
            except InputError as error:
                heard.append(str(error))
        return heard

    def play(
        self, model: str, manifest: Manifest, job: Job, captured: Alignment | None, earlier: Sequence[Result]
    ) -> list[tuple[Result, dict[str, bytes]]]:
        """Play a conversation, and return each of its trials with the media files that it names."""
        way = Variant(manifest.mode, manifest.channels, manifest.degradation, manifest.frames, bool(manifest.capture))
        if differences := manifest.differences(self._manifest(model, way)):
            name, (wanted, here) = next(iter(differences.items()))
            raise WearbenchError(
                f"{model}: the workers differ in {name} ({wanted} and {here}), so their answers cannot share a run. "
                "Use machines of one kind, with the same models."
            )
        context = self._bench(model, way).context(manifest, MediaStore())
        played: list[tuple[Result, dict[str, bytes]]] = []
        play_job(context, job, captured, earlier, lambda trial: played.append((trial, context.media.take_all())))
        return played

    @cached_property
    def _capturer(self) -> TakeCapturer:
        return self._spec.load_capturer()

    def _manifest(self, model: str, way: Variant) -> Manifest:
        return self._bench(model, way).manifest(way.mode, way.channels, way.degradation)

    def _bench(self, model: str, way: Variant) -> Evaluator:
        if self._loaded is None or self._loaded[0] != model:
            if self._loaded:  # Two models may not fit in memory at once.
                self._loaded[1].close()
            self._loaded = None
            self._loaded = model, self._spec.load_evaluator(model)
        # A reply that one setting took from another would leave it with no tokens and no time of its own.
        if self._shared[0] != (setting := (model, way.degradation, way.frames)):
            self._shared = setting, SharedWork()
        capturer = self._capturer if way.listens else None
        return replace(self._loaded[1], capturer=capturer, frames=FramePolicy.parse(way.frames), shared=self._shared[1])
