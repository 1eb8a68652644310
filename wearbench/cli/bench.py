"""`run` and `replay`: the commands that make a run."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wearbench.cli import options
from wearbench.errors import InputError
from wearbench.pipeline.mode import Speech
from wearbench.terminal.output import exit_unless_finished

if TYPE_CHECKING:
    from wearbench.pipeline.runs.run import Run


def run(
    scenarios: options.Scenarios,
    out: options.RunOut,
    models: options.Models,
    protocol: options.Protocol,
    speed: options.Speed,
    voice: options.VoiceTasks,
    hearing: options.Hearing,
    corrections: Annotated[
        Path | None, typer.Option(help="A recording whose corrected descriptions and keys to use.")
    ] = None,
    speech: Annotated[
        Speech | None, typer.Option(help="script, whisper or audio. [default: script, or whisper with --channels]")
    ] = None,
    scene: options.Scene = None,
    channels: Annotated[
        options.Channels | None, typer.Option(help="Of a set's own clips: the beamformed ones, or the raw channels.")
    ] = None,
    device: options.Device = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Run scenarios as text, or from the clips that they bring."""
    from wearbench.pipeline.runner import Runner, Settings
    from wearbench.replay.recording.reader import is_recording

    if corrections and not is_recording(corrections):
        raise InputError(f"{corrections}: is not a recording. Pass the 'recording' folder of a live session.")
    settings = Settings(models, protocol, speed, voice, hearing, device)
    runner = Runner(scenarios, settings, [corrections] if corrections else [])
    _show(runner.run(out, speech, scene, channels.name_in_runs if channels else None), protocol, as_json)


def replay(
    recordings: Annotated[
        list[Path], typer.Argument(help="Recordings, files named by scenario id, folders of those, or one long video.")
    ],
    scenarios: options.ScenariosOption,
    out: options.RunOut,
    models: options.Models,
    protocol: options.Protocol,
    speed: options.Speed,
    voice: options.VoiceTasks,
    hearing: options.Hearing,
    device: options.Device = None,
    speech: options.Speech = Speech.WHISPER,
    scene: options.Scene = None,
    realtime: Annotated[
        bool, typer.Option("--realtime", help="Play takes at their own pace, for true pauses.")
    ] = False,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Run recorded takes through capture and the bench."""
    from wearbench.pipeline.runner import Runner, Settings

    runner = Runner(scenarios, Settings(models, protocol, speed, voice, hearing, device, realtime), recordings)
    _show(runner.replay(recordings, out, speech, scene), protocol, as_json)


def _show(finished: "Run", protocol: options.Protocol, as_json: bool) -> None:
    from wearbench.pipeline.runs.verdicts import as_judged_by
    from wearbench.terminal.tables import show_score

    show_score(finished, as_json)
    exit_unless_finished(finished)
    if protocol.second_judge:
        exit_unless_finished(as_judged_by(finished, protocol.second_judge))
