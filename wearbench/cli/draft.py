"""`draft`: a walk from footage that has no script."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wearbench.base.shell import command_line
from wearbench.cli import options
from wearbench.cli.signatures import leaving_out
from wearbench.pipeline.config import settings
from wearbench.terminal.output import print_json, progress, say, warn

if TYPE_CHECKING:
    from wearbench.pipeline.drafting.draft import DraftedWalk


@leaving_out("judge", "judge_base_url", "judge_api_key_env", "audio_limit", "native_tools", "frames", "system_prompt")
def draft(
    video: Annotated[Path, typer.Argument(help="A video that rests on one thing after another. It needs no sound.")],
    out: Annotated[Path, typer.Option(help="The YAML file to write. Its frames go in a folder beside it.")],
    models: settings.ModelConfig,
    device: settings.DeviceSetting = None,
    as_json: options.JsonOption = False,
    config: options.ConfigOption = None,
) -> None:
    """Have a vision model write a walk from a video."""
    from wearbench.pipeline.drafting.draft import draft_walk

    drafted = draft_walk(video, out, models, device, progress)
    for note in drafted.notes:
        warn(note)
    if as_json:
        print_json(
            {
                "walk": str(out),
                "frames": str(drafted.frames_folder),
                "stops": len(drafted.sightings),
                "unnamed": drafted.unnamed,
                "notes": drafted.notes,
                "findings": list(map(asdict, drafted.findings)),
            }
        )
    else:
        _show(drafted, _next_commands(video, out, device))
    if drafted.findings or drafted.unnamed:
        raise typer.Exit(1)


def _show(drafted: "DraftedWalk", commands: list[str]) -> None:
    from wearbench.pipeline.runs.wording import counted

    for one in drafted.sightings:
        say(f"{one.at_s:6.1f} s  {', '.join(one.names)}: {one.description}")
    for finding in drafted.findings:
        say(f"{finding.scenario_id}: {finding.message}", "yellow")
    counts = f"{counted(len(drafted.sightings), 'stop')}, {counted(len(drafted.findings), 'finding')}"
    say(f"Model-written walk: {drafted.path} ({counts})", "bold")
    review = command_line("review", drafted.path)
    say(f"Correct each key and scene against its frame in {drafted.frames_folder}, with `{review}`, and then:")
    say("\n".join(f"  {command}" for command in commands))


def _next_commands(video: Path, out: Path, device: str | None) -> list[str]:
    text, media = (out.with_name(f"{out.stem}-{side}") for side in ("text", "media"))
    on_device = ["--device", device] if device else []
    commands: list[list[object]] = [
        ["check", out],
        ["run", out, "--out", text],
        ["replay", video, "--scenarios", out, "--speech", "script", *on_device, "--out", media],
        ["compare", text, media],
    ]
    return [command_line(*command) for command in commands]
