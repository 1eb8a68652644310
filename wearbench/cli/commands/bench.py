"""`run`, `replay`, `live`, `sweep` and `demo`: the commands that make runs."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from wearbench.base.shell import command_line
from wearbench.cli.config_file import apply_grid
from wearbench.cli.finishing import exit_unless_finished, finish_with_report, show_report_command
from wearbench.cli.options import SCENARIOS_HELP, ConditionOption, ConfigOption, JsonOption, RunOut, ScenariosArgument
from wearbench.pipeline.config import settings
from wearbench.pipeline.config.mode import Scene, Speech
from wearbench.pipeline.config.settings import ModelConfig, RunConfig, TrialConfig
from wearbench.terminal.output import announce, progress, say, show_log, show_next, without_notes

if TYPE_CHECKING:
    from wearbench.pipeline.runs.run import Run


def run(
    scenarios: ScenariosArgument,
    out: RunOut,
    run_config: RunConfig,
    corrections: settings.CorrectionsSetting = None,
    speech: settings.RunSpeechSetting = None,
    scene: settings.SceneSetting = None,
    channels: settings.ChannelsSetting = None,
    as_json: JsonOption = False,
    config: ConfigOption = None,
) -> None:
    """Run scenarios as text, or from the clips that they bring."""
    from wearbench.pipeline.running.runner import run_scenarios

    finished = run_scenarios(scenarios, out, run_config, progress, speech, scene, channels, corrections)
    _show(finished, run_config, as_json)


def replay(
    out: RunOut,
    run_config: RunConfig,
    recordings: Annotated[
        list[Path] | None,
        Argument(help="Recordings, takes named by scenario id, folders, or one video. [default: the set's own media]"),
    ] = None,
    scenarios: Annotated[str | None, Option(help=f"{SCENARIOS_HELP} An open conversation needs none.")] = None,
    speech: settings.SpeechSetting = Speech.WHISPER,
    scene: settings.SceneSetting = None,
    realtime: settings.RealtimeSetting = False,
    as_json: JsonOption = False,
    config: ConfigOption = None,
) -> None:
    """Play recordings or videos to a model, and score its replies."""
    from wearbench.pipeline.running import runner

    finished = runner.replay(recordings or [], scenarios, out, run_config, progress, speech, scene, realtime)
    _show(finished, run_config, as_json)


def _show(finished: "Run", config: RunConfig, as_json: bool) -> None:
    from wearbench.pipeline.runs.verdicts import as_judged_by
    from wearbench.pipeline.scores.resources.profile import profile
    from wearbench.terminal.latency import show_profile
    from wearbench.terminal.score import show_score

    is_scored = finished.has_checks or bool(finished.scenario_set and not finished.scenarios)
    if is_scored or as_json:
        show_score(finished, as_json)
    else:
        if not finished.is_unscripted:
            say("No step has an expectation yet, so there is no score.", "bold")
        show_profile(profile(finished))
    if not as_json and (is_scored or finished.is_unscripted):
        show_report_command([finished.folder])
    elif not as_json:
        show_next("to label the steps", "review", finished.folder)
    exit_unless_finished(finished)
    if config.trials.second_judge:
        exit_unless_finished(as_judged_by(finished, str(config.trials.second_judge)))


def live(
    out: Annotated[Path, Option(help="Gets the recording and the run. The same command goes on with them.")],
    live_config: settings.LiveConfig,
    models: ModelConfig,
    capture: settings.CaptureConfig,
    tuning_config: settings.TuningConfig,
    scenarios: Annotated[str | None, Argument(help="What to record. Leave it out for an open conversation.")] = None,
    device: settings.DeviceSetting = None,
    degrade: settings.DegradeSetting = None,
    as_device: settings.AsDeviceSetting = None,
    speech: settings.SpeechSetting = Speech.WHISPER,
    scene: Annotated[
        Scene | None, Option(help="How the model gets the view. [default: frames, or none with no camera]")
    ] = None,
    repair: settings.RepairSetting = "named",
    condition: ConditionOption = None,
    prompts: settings.PromptsSetting = None,
    encoding: settings.EncodingSetting = None,
    subset: settings.SubsetSetting = None,
    limit: settings.LimitSetting = None,
    as_json: JsonOption = False,
    config: ConfigOption = None,
) -> None:
    """Record a session on glasses, with answers as you go.

    With --model none it only records.
    """
    from wearbench.pipeline.live.plan import SessionPlan
    from wearbench.pipeline.live.session import LiveSession
    from wearbench.pipeline.scores.resources.profile import profile
    from wearbench.terminal.latency import show_pause
    from wearbench.terminal.prompter import Prompter, open_views, show_next_step
    from wearbench.terminal.score import show_score

    trials = TrialConfig(repair, [condition] if condition else None, prompts, subset=subset, limit=limit)
    run_config = RunConfig(
        models, trials, capture=capture, tuning=tuning_config, device=device, degrade=degrade, as_device=as_device
    )
    plan = SessionPlan(scenarios, out, run_config, live_config, speech, scene)
    with ExitStack() as afterwards:
        finished, fell_short = LiveSession(plan, announce).run(open_views(plan, Prompter(as_json), afterwards))
        if finished and not as_json:
            if finished.scenarios:
                show_score(finished, as_json=False)
                say()
            show_pause(profile(finished))
            say(f"For each stage: {command_line('profile', finished.folder)}", "dim")
        show_next_step(plan)
    if finished:
        exit_unless_finished(finished)
    if fell_short:
        raise typer.Exit(1)


def sweep(
    grid: Annotated[Path, Argument(callback=apply_grid, is_eager=True, help="A YAML file of axes, or a recording.")],
    run_config: RunConfig,
    sweep_config: settings.SweepConfig,
    worker_config: settings.WorkerConfig,
    out: Annotated[Path, Option(help="Gets the runs and the report. The same command resumes them.")] = Path("sweep"),
    as_json: JsonOption = False,
) -> None:
    """Run models × input modes × conditions × recordings × degradations."""
    from wearbench.pipeline.sweep.grid import run_grid

    runs = run_grid(grid, out, run_config, sweep_config, worker_config, progress, show_log)
    finish_with_report(runs, out, as_json, sweep_config.margin)


def demo(
    models: ModelConfig,
    capture: settings.CaptureConfig,
    tuning_config: settings.TuningConfig,
    out: Annotated[Path, Option(help="Where the recording, the runs and the report go.")] = Path("wearbench-demo"),
    limit: Annotated[int | None, Option(min=1, help="Only the first steps.")] = None,
    as_json: JsonOption = False,
    config: ConfigOption = None,
) -> None:
    """Play a simulated conversation to two builds of a small prototype, and show what broke."""
    from wearbench.pipeline.demo.builds import run_demo
    from wearbench.terminal.demo import show_demo

    with without_notes("wearbench.pipeline.running"):  # Three runs would each say what they load and ask.
        runs = run_demo(out, RunConfig(models, capture=capture, tuning=tuning_config), progress, limit)
    finish_with_report(list(runs), out, as_json, show=partial(show_demo, runs))
