"""A sweep's grid: its axes, and the runs that they make."""

import hashlib
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from wearbench.base.documents import as_path
from wearbench.base.schemas import InputSchema, validated
from wearbench.errors import InputError
from wearbench.pipeline.config import RunConfig, WorkerConfig
from wearbench.pipeline.config_values import read_config
from wearbench.pipeline.judging import second_opinion
from wearbench.pipeline.loading import load_bench, load_capturer
from wearbench.pipeline.mode import Scene, Speech
from wearbench.pipeline.models.loading import ModelSpec, check_model_name
from wearbench.pipeline.progress import Progress, log_problems, watching_trials
from wearbench.pipeline.runner import Runner
from wearbench.pipeline.runs.planning import Work
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.sessions.refusals import refuse_own_turns
from wearbench.pipeline.sweep.cluster import ray_pool
from wearbench.pipeline.sweep.local import local_pool
from wearbench.pipeline.sweep.sweep import Cell, sweep
from wearbench.pipeline.sweep.worker import WorkerSpec
from wearbench.replay.takes.own_clips import Channels

log = logging.getLogger(__name__)

_ONE_OR_MORE = BeforeValidator(lambda given: given if isinstance(given, list) else [given])


def _read_mode(given: Any) -> tuple[Speech, Scene | None]:
    words = [given.get("speech"), given.get("scene")] if isinstance(given, dict) else re.split(r"[+/, ]+", str(given))
    speech, *scene = (str(word).lower() for word in words if word) if any(words) else [""]
    if speech not in list(Speech) or len(scene) > 1 or not set(scene) <= set(Scene):
        raise ValueError(f"is '{given}'. Write SPEECH+SCENE, such as script+text or whisper+frames")
    return Speech(speech), Scene(scene[0]) if scene else None


class Grid(InputSchema):
    """The axes of a sweep. Its file may also hold any other option."""

    scenarios: str
    models: Annotated[list[str], _ONE_OR_MORE] = Field(default_factory=list)
    modes: Annotated[list[Annotated[tuple[Speech, Scene | None], BeforeValidator(_read_mode)]], _ONE_OR_MORE] = Field(
        default=[(Speech.SCRIPT, None), (Speech.WHISPER, None)], min_length=1
    )
    conditions: Annotated[list[str], _ONE_OR_MORE] = Field(default_factory=list)
    recordings: Annotated[list[str], _ONE_OR_MORE] = Field(default_factory=list)
    channels: Annotated[list[Channels], _ONE_OR_MORE] = Field(default=["published"], min_length=1)


def run_grid(
    path: Path,
    out: Path,
    config: RunConfig,
    workers: WorkerConfig,
    progress: Progress,
    prepare_worker: Callable[[], None] | None,
) -> list[Run]:
    """Make every run of a grid. `prepare_worker` is called in each worker as it starts."""
    refuse_own_turns(config, "sweep")
    grid, judges = read_grid(path), (config.models.judge, config.trials.second_judge)
    judge, second_judge = (one and _model_beside(path, one) for one in judges)
    config = replace(
        config,
        models=replace(config.models, judge=judge),
        trials=replace(config.trials, condition=config.trials.condition or grid.conditions, second_judge=second_judge),
        device=config.device and _beside(path, config.device),
    )
    recordings = [Path(name) for name in grid.recordings]
    runner = Runner(grid.scenarios, config, progress, recordings)
    task, works = runner.selection.task, list(_works(grid, runner))
    log_problems([problem for _, work in works for problem in work.problems])
    models = list(dict.fromkeys(grid.models)) or [_model_beside(path, config.models.model)]
    folders = _folder_names([model.rpartition("/")[2] for model in models], models)
    # Model by model, so that a worker loads each once.
    cells = [
        Cell(model, work, out / folder / name)
        for model, folder in zip(models, folders, strict=True)
        for name, work in works
    ]
    spec = WorkerSpec(
        prepare=prepare_worker,
        load_capturer=partial(load_capturer, recordings, config, task),
        load_bench=partial(load_bench, config, task, runner.selection.prompts),
        folder=Path.cwd(),
        needs_gpu=config.models.compute == "cuda",
    )
    with (
        second_opinion(config, task, progress) as add_second_opinion,
        ray_pool(spec, workers.workers, workers.ray) if workers.ray else local_pool(spec, workers.workers) as pool,
    ):
        with watching_trials(progress, f"{len(cells)} runs", sum(len(cell.work.jobs) for cell in cells)) as on_trial:
            runs = sweep(cells, pool, on_trial)
        return list(map(add_second_opinion, runs))


def read_grid(path: Path) -> Grid:
    grid = validated(Grid, {key: value for key, value in read_config(path).items() if key in Grid.model_fields}, path)
    for model in grid.models:
        check_model_name(model)
    recordings = list(dict.fromkeys(_beside(path, name) for name in grid.recordings))
    models = [_model_beside(path, model) for model in grid.models]
    scenarios = _beside(path, grid.scenarios)
    return grid.model_copy(update={"scenarios": scenarios, "recordings": recordings, "models": models})


def _beside(grid: Path, name: str) -> str:
    """The path from the grid's folder, if it exists there, and otherwise the name, which may be a built-in one."""
    return as_path(grid.parent / name) if (grid.parent / name).exists() else name


def _model_beside(grid: Path, name: ModelSpec) -> str:
    """A model's name with any `py:` file in it found: in the working folder, or else beside the grid."""
    if not isinstance(name, str):
        raise InputError("A sweep's workers load their own models and judges. Name yours as py:module:object.")
    provider, _, target = name.partition(":")
    file, _, attribute = target.rpartition(":")
    if provider != "py" or not file.endswith(".py") or not (there := grid.parent / file).is_file():
        return name
    if not Path(file).exists():
        return f"py:{there}:{attribute}"
    if not there.samefile(file):
        log.warning("%s: is taken from the working folder, and not from %s. Write its whole path.", name, there)
    return name


def _works(grid: Grid, runner: Runner) -> Iterator[tuple[str, Work]]:
    """Each mode's work on each of its sources of media, with a name for its folder."""
    usual_scene = {Speech.SCRIPT: Scene.TEXT}
    modes = [runner.selection.mode(one, scene, usual_scene.get(one, Scene.FRAMES)) for one, scene in grid.modes]
    paths = grid.recordings if any(mode.needs_media for mode in modes) else []
    names = _folder_names([Path(path).resolve().name for path in paths], paths)
    for mode in dict.fromkeys(modes):
        label = f"{mode.speech}-{mode.scene}"
        if not mode.needs_media:
            yield label, runner.plan(mode)
        elif paths:
            for name, path in zip(names, paths, strict=True):
                yield f"{label}-{name}", runner.plan(mode, runner.takes_in([Path(path)], mode))
        elif not runner.selection.whole_set.has_scenes:
            yield from ((f"{label}-{one}", runner.plan_own_clips(mode, one)) for one in dict.fromkeys(grid.channels))
        else:
            raise InputError(
                "The grid has modes that need media, and no 'recordings'. Add some, or list only script+text."
            )


def _folder_names(short: Sequence[str], whole: Sequence[str]) -> list[str]:
    """Names that are safe for folders, told apart by a hash where they would be alike."""
    names = [re.sub(r"[^\w.]+", "-", name).strip("-.")[:80] for name in short]
    folded = [name.casefold() for name in names]
    return [
        name
        if name and folded.count(name.casefold()) == 1
        else f"{name}-{hashlib.sha256(one.encode()).hexdigest()[:6]}"
        for name, one in zip(names, whole, strict=True)
    ]
