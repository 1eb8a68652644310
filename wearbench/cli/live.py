"""`live`: its options, and its closing summary."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from wearbench.cli import options
from wearbench.pipeline.mode import Scene, Speech
from wearbench.terminal.output import exit_unless_finished


def live(
    out: Annotated[Path, Option(help="Gets the recording and the run. The same command goes on with them.")],
    staging: options.Staging,
    models: options.Models,
    hearing: options.Hearing,
    speed: options.Speed,
    scenarios: Annotated[
        str | None, Argument(help="The scenarios to record. Without them, an open conversation.")
    ] = None,
    device: options.Device = None,
    speech: options.Speech = Speech.WHISPER,
    scene: Annotated[Scene | None, Option(help="[default: frames, or none with no camera]")] = None,
    repair: options.Repair = options.RepairStyle.NAMED,
    condition: options.Condition = None,
    prompts: options.Prompts = None,
    subset: options.Subset = None,
    limit: options.Limit = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Record a session on glasses, with answers as you go.

    With --model none it only records.
    """
    from wearbench.pipeline.live.session import LiveSession
    from wearbench.pipeline.runner import Settings
    from wearbench.pipeline.stats.profile import profile
    from wearbench.terminal.latency_tables import show_profile
    from wearbench.terminal.prompter import Prompter
    from wearbench.terminal.tables import show_score

    protocol = options.Protocol(repair, [condition] if condition else None, prompts, subset=subset, limit=limit)
    settings = Settings(models, protocol, speed, options.VoiceTasks(), hearing, device, realtime=True)
    sitting = LiveSession(out, scenarios, settings, staging, Prompter(as_json))
    if run := sitting.hold(speech, scene):
        if not as_json:
            if run.scenarios:
                show_score(run, as_json=False)
            show_profile(profile(run))
        exit_unless_finished(run)
    if sitting.fell_short:
        raise typer.Exit(1)
