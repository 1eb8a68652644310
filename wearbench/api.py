"""Making and judging runs from Python.

Each function takes every option of its command as a keyword, with `_` for `-`, and `config=` for a file of them.
`model=` and `judge=` also take a function or an object. Nothing is printed unless `progress=True`.
"""

import os
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from wearbench.base.documents import as_path
from wearbench.base.tuning import Tuning
from wearbench.errors import InputError
from wearbench.keywords import with_keywords
from wearbench.pipeline.config import settings as config
from wearbench.pipeline.config.mode import Speech
from wearbench.pipeline.config.model_options import ModelSpec
from wearbench.pipeline.config.settings import (
    LiveConfig,
    ModelConfig,
    RunConfig,
    SceneSetting,
    SpeechSetting,
    WorkerConfig,
)
from wearbench.pipeline.models.chat_model import ChatModel
from wearbench.pipeline.models.loading import name_of
from wearbench.pipeline.models.providers.server import SERVICES
from wearbench.pipeline.running import judging, rescoring, runner
from wearbench.pipeline.running.progress import Progress, no_progress
from wearbench.pipeline.runs.run import Run
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.readers.names import read_map
from wearbench.terminal import output

Place = str | os.PathLike[str]

_VOICE_SETTINGS = tuple(one.name for one in fields(config.VoiceConfig))
_NOT_LIVE = ("control", "trials", "second_judge", "concurrency", "probe", "poll", *_VOICE_SETTINGS)
_FOR_A_JUDGE = {"judge", "compute", "base_url", "api_key_env", "judge_base_url", "judge_api_key_env", "timeout"}
_FOR_A_MODEL = {"model", "compute", "max_tokens", "temperature", "base_url", "api_key_env", "timeout", "reasoning"}
_NOT_FOR_A_MODEL = {one.name for one in fields(ModelConfig)} - _FOR_A_MODEL - {"model_option", "precision"}
_NOT_FOR_A_JUDGE = {one.name for one in fields(ModelConfig)} - _FOR_A_JUDGE


@with_keywords()
def run_scenarios(
    scenarios: Place,
    out: Place,
    run_config: RunConfig,
    speech: config.RunSpeechSetting = None,
    scene: SceneSetting = None,
    channels: config.ChannelsSetting = None,
    corrections: config.CorrectionsSetting = None,
    progress: Progress = no_progress,
) -> Run:
    """`wearbench run`: the text proxy, or a set's own clips. Check the run's `is_finished` before you trust it."""
    name = as_path(scenarios)
    return runner.run_scenarios(name, Path(out), run_config, progress, speech, scene, channels, corrections)


@with_keywords(speech="whisper")
def run_replay(
    recordings: Place | Sequence[Place],
    scenarios: Place | None,
    out: Place,
    run_config: RunConfig,
    speech: SpeechSetting = Speech.WHISPER,
    scene: SceneSetting = None,
    realtime: config.RealtimeSetting = False,
    progress: Progress = no_progress,
) -> Run:
    """`wearbench replay`: recordings or plain media files through capture and the bench."""
    paths = [Path(recordings)] if isinstance(recordings, str | os.PathLike) else [Path(one) for one in recordings]
    name = as_path(scenarios) if scenarios else None
    return runner.replay(paths, name, Path(out), run_config, progress, Speech(speech), scene, realtime)


@with_keywords(_NOT_LIVE, speech="whisper", console=False, start=True)
def run_live(
    scenarios: Place | None,
    out: Place,
    live_config: LiveConfig,
    run_config: RunConfig,
    speech: SpeechSetting = Speech.WHISPER,
    scene: SceneSetting = None,
    progress: Progress = no_progress,
) -> Run:
    """`wearbench live`, until the takes or the source end, or Ctrl-C. With no scenarios, an open conversation.

    What the wearer cannot do without is always printed: an address to connect to, and cue cards on a terminal.
    """
    from wearbench.pipeline.live.plan import SessionPlan
    from wearbench.pipeline.live.session import LiveSession
    from wearbench.terminal.prompter import Prompter, open_views

    if run_config.models.model == "none":
        raise InputError("run_live returns a run, so it needs a model. Use `wearbench live --model none` to record.")
    name = as_path(scenarios) if scenarios else None
    plan = SessionPlan(name, Path(out), run_config, live_config, Speech(speech), scene)
    prompter = Prompter(as_json=False, reads_pipes=False)
    is_wanted = progress is output.progress or (scenarios and prompter.is_attended and not live_config.console)
    run, _ = LiveSession(plan, output.announce).run(open_views(plan, prompter if is_wanted else None))
    if run is None:
        raise InputError(f"{scenarios}: leaves nothing to record. Check the set and the limit.")
    return run


@with_keywords(config_from="grid")
def run_sweep(
    grid: Place,
    out: Place,
    run_config: RunConfig,
    sweep_config: config.SweepConfig,
    worker_config: WorkerConfig,
    progress: Progress = no_progress,
) -> list[Run]:
    """`wearbench sweep`: every run of a grid file or of one recording, and their report.

    Its workers import the calling script, so guard that with `__main__`.
    """
    from wearbench.pipeline.sweep.grid import run_grid
    from wearbench.report.page.render import write_report

    prepare_worker = output.show_log if progress is output.progress else None
    runs = run_grid(Path(grid), Path(out), run_config, sweep_config, worker_config, progress, prepare_worker)
    write_report(runs, Path(out) / "report.html", margin=sweep_config.margin)
    return runs


@with_keywords(_NOT_FOR_A_JUDGE)
def rescore(
    run: Run,
    scenarios: Place,
    models: ModelConfig,
    map: config.MapSetting = None,  # noqa: A002
    progress: Progress = no_progress,
) -> Run:
    """`wearbench score --scenarios`: the run under a conversation's present expectations, with no call to its model."""
    _check_whose_key(models, models.judge or run.manifest.judge.name)
    return rescoring.rescore(run, load_scenarios(as_path(scenarios), read_map(map)), RunConfig(models), progress)


@with_keywords(_NOT_FOR_A_JUDGE)
def rejudge(run: Run, models: ModelConfig, progress: Progress = no_progress) -> Run:
    """`wearbench score --judge`: the run under another `judge`, whose verdicts are stored beside the first ones."""
    _check_whose_key(models, models.judge or "local")
    return judging.rejudge(run, models.judge or "local", RunConfig(models), progress)


@with_keywords(_NOT_FOR_A_MODEL)
def load_model(models: ModelConfig, progress: Progress = no_progress) -> ChatModel:
    """The default model, or the one that `model` names, as a function to build your own assistant on."""
    return ChatModel.load(models, Tuning())


def _check_whose_key(models: ModelConfig, judge: ModelSpec) -> None:
    is_hosted = name_of(judge).partition(":")[0] in SERVICES
    if is_hosted and models.api_key_env and not (models.base_url or models.judge_api_key_env):
        # A file of options may have named it for the model under test, whose vendor may be another.
        raise InputError("api_key_env is the key for base_url. Name the judge's own with judge_api_key_env.")
