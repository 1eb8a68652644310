"""The runs that a sweep's axes make."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from wearbench.errors import InputError
from wearbench.pipeline.config.media_setting import MediaSetting
from wearbench.pipeline.config.mode import Mode, Scene, Speech
from wearbench.pipeline.config.price import read_price
from wearbench.pipeline.config.settings import RunConfig, SweepConfig, WorkerConfig
from wearbench.pipeline.config.values import is_grid_file
from wearbench.pipeline.running.judging import second_opinion
from wearbench.pipeline.running.loading import load_capturer, load_evaluator
from wearbench.pipeline.running.planning import RunPlan
from wearbench.pipeline.running.progress import Progress, log_problems, watching_trials
from wearbench.pipeline.running.refusals import refuse_own_turns
from wearbench.pipeline.running.runner import Runner
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.sweep.axes import AS_DEVICE, check_bears_on, in_mode, read_settings
from wearbench.pipeline.sweep.cluster import ray_pool
from wearbench.pipeline.sweep.grid_file import Grid, beside, read_axes
from wearbench.pipeline.sweep.local import local_pool
from wearbench.pipeline.sweep.sweep import Cell, sweep
from wearbench.pipeline.sweep.worker import WorkerSpec


def run_grid(
    path: Path,
    out: Path,
    config: RunConfig,
    flags: SweepConfig,
    workers: WorkerConfig,
    progress: Progress,
    prepare_worker: Callable[[], None] | None,
) -> list[Run]:
    """Make every run of a grid file or of one recording. `prepare_worker` is called in each worker as it starts."""
    refuse_own_turns(config, "sweep")
    grid, config = read_axes(path, flags, config)
    for price in flags.price or ():
        read_price(price.rpartition("=")[2])
    if config.models.model_pid:
        raise InputError("--model-pid: a sweep's workers ask at once, so no load is one turn's. Use run or replay.")
    clean = MediaSetting(frames=str(config.models.frame_policy))
    find_profile = partial(beside, path) if is_grid_file(path) else str
    settings = read_settings(grid.vary, [*grid.settings, *_degraded_by(config)], clean, find_profile)
    config = replace(config, degrade=None, as_device=None)
    recordings = [Path(name) for name in grid.recordings]
    runner = Runner(grid.scenarios, config, progress, recordings)
    task, works = runner.selection.task, list(_works(grid, runner, clean, settings, bool(flags.speech)))
    log_problems(list(dict.fromkeys(problem for _, work, _ in works for problem in work.problems)))
    folders = _folder_names([model.rpartition("/")[2] for model in grid.models], grid.models)
    # Model by model, so that a worker loads each once.
    cells = [
        Cell(model, work, out / folder / name, frames)
        for model, folder in zip(grid.models, folders, strict=True)
        for name, work, frames in works
    ]
    spec = WorkerSpec(
        prepare=prepare_worker,
        load_capturer=partial(load_capturer, recordings, config, task),
        load_evaluator=partial(
            load_evaluator, config, task, runner.selection.prompts, judge_gets_frames=runner.judge_gets_frames
        ),
        folder=Path.cwd(),
        needs_gpu=config.models.compute == "cuda",
    )
    with (
        second_opinion(config, task, progress, runner.judge_gets_frames) as add_second_opinion,
        ray_pool(spec, workers.workers, workers.ray) if workers.ray else local_pool(spec, workers.workers) as pool,
    ):
        with watching_trials(progress, f"{len(cells)} runs", sum(cell.work.trial_count for cell in cells)) as on_trial:
            runs = sweep(cells, pool, on_trial, flags.price or ())
        return list(map(add_second_opinion, runs))


def _degraded_by(config: RunConfig) -> list[str]:
    """`--degrade` and `--as-device` as one more setting, since the clean run is always there to compare with."""
    pairs = [*([f"{AS_DEVICE}={config.as_device}"] if config.as_device else []), *(config.degrade or ())]
    return [",".join(pairs)] if pairs else []


def _works(
    grid: Grid, runner: Runner, clean: MediaSetting, settings: Mapping[MediaSetting, str | None], is_by_flags: bool
) -> Iterator[tuple[str, RunPlan, str]]:
    """The work of each setting in each mode that it bears on, with its folder's name and its frame policy.

    `--speech script` alone goes with frames, as in a replay. In a grid file's modes, `script` is the text proxy.
    """
    usual_scene = {Speech.SCRIPT: Scene.FRAMES if is_by_flags else Scene.TEXT}
    asked = (runner.selection.mode(one, scene, usual_scene.get(one, Scene.FRAMES)) for one, scene in grid.modes)
    modes = list(dict.fromkeys(asked))
    names: dict[tuple[MediaSetting, Mode], str | None] = {(in_mode(clean, mode), mode): None for mode in modes}
    for setting, name in settings.items():
        check_bears_on(setting, clean, modes)
        for mode in modes:
            names.setdefault((in_mode(setting, mode), mode), name)
    for setting, _ in names:
        for path in grid.recordings if setting.degradation else ():
            runner.check_can_give([Path(path)], setting.degradation)
    for (setting, mode), name in names.items():
        keys = setting.against(in_mode(clean, mode))
        suffix = "".join(f"_{key}-{re.sub('[:/]', '-', value)}" for key, value in keys.items())
        for label, work in _on_each_source(grid, runner, mode, setting):
            named = replace(work, plan=work.plan.model_copy(update={"setting_name": name}))
            yield label + suffix, named, setting.frames


def _on_each_source(grid: Grid, runner: Runner, mode: Mode, setting: MediaSetting) -> Iterator[tuple[str, RunPlan]]:
    label, paths, degradation = f"{mode.speech}-{mode.scene}", grid.recordings, setting.degradation
    if not mode.needs_media:
        yield label, runner.plan_from_own(mode, None)
    elif paths:
        names = _folder_names([Path(path).resolve().name for path in paths], paths)
        for name, path in zip(names, paths, strict=True):
            yield f"{label}-{name}", runner.plan(mode, runner.takes_in([Path(path)], mode, degradation))
    elif not runner.selection.whole_set.has_scenes:
        for channels in dict.fromkeys(grid.channels):
            yield f"{label}-{channels}", runner.plan_from_own(mode, channels, degradation)
    elif runner.selection.whole_set.has_own_footage:
        yield label, runner.plan_from_own(mode, None, degradation)
    else:
        raise InputError("The grid has modes that need media, and no 'recordings'. Add some, or list only script+text.")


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
