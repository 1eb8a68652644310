"""`draft`: a conversation or a walk, from footage that has no script."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wearbench.base.shell import command_line
from wearbench.cli import options
from wearbench.cli.signatures import leaving_out
from wearbench.errors import InputError
from wearbench.pipeline.config import settings
from wearbench.pipeline.config.model_options import ModelSpec
from wearbench.terminal.output import print_json, progress, say, warn

if TYPE_CHECKING:
    from wearbench.pipeline.drafting.draft import DraftedWalk


_OF_A_RUN = ("audio_limit", "native_tools", "frames", "history", "system_prompt", "model_pid")


@leaving_out("judge", "judge_base_url", "judge_api_key_env", "bystanders", "label", *_OF_A_RUN)
def draft(
    context: typer.Context,
    media: Annotated[
        list[Path], typer.Argument(help="Videos or recordings. A walk takes one video, and needs no sound.")
    ],
    out: Annotated[Path, typer.Option(help="The YAML file to write.")],
    models: settings.ModelConfig,
    capture: settings.CaptureConfig,
    conversation: Annotated[
        bool, typer.Option("--conversation", help="Write a step for each spoken line. --model then adds proposals.")
    ] = False,
    device: settings.DeviceSetting = None,
    as_json: options.JsonOption = False,
    config: options.ConfigOption = None,
) -> None:
    """Write a conversation from the speech in your media, or have a vision model write a walk."""
    if conversation:
        source = context.get_parameter_source("model")
        model = None if source and source.name == "DEFAULT" else models.model
        _draft_conversations(media, out, settings.RunConfig(models, capture=capture, device=device), model, as_json)
    elif len(media) > 1:
        raise InputError("A walk is drafted from one video. For a step at each spoken line, add --conversation.")
    else:
        _draft_walk(media[0], out, models, device, as_json)


def _draft_conversations(
    media: list[Path], out: Path, config: settings.RunConfig, model: ModelSpec | None, as_json: bool
) -> None:
    from wearbench.pipeline.drafting.conversation import draft_conversations
    from wearbench.pipeline.runs.wording import counted

    steps = [step for drafted in draft_conversations(media, out, config, model, progress) for step in drafted.steps]
    others, labelled = sum(step.line.is_anothers for step in steps), sum("expect" in step.labels for step in steps)
    if as_json:
        print_json({"scenarios": str(out), "steps": len(steps), "bystander_steps": others, "labelled": labelled})
        return
    say(f"Draft: {out} ({counted(len(steps), 'step')}, {labelled} with an expectation)", "bold")
    for step in steps:
        say(f"{step.id:>7}  {'(someone else?) ' * step.line.is_anothers}{step.say}")
    run, on_device = out.with_name(f"{out.stem}-main"), ["--device", config.device] if config.device else []
    replay = command_line("replay", "--scenarios", out, *on_device, "--model", "YOURS", "--label", "main", "--out", run)
    say("Replay it to your assistant, and then label the steps beside its replies:")
    say(f"  {replay}\n  {command_line('review', run)}")


def _draft_walk(video: Path, out: Path, models: settings.ModelConfig, device: str | None, as_json: bool) -> None:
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

    counts = f"{counted(len(drafted.sightings), 'stop')}, {counted(len(drafted.findings), 'finding')}"
    say(f"Model-written walk: {drafted.path} ({counts})", "bold")
    for one in drafted.sightings:
        say(f"{one.at_s:6.1f} s  {', '.join(one.names)}: {one.description}")
    for finding in drafted.findings:
        say(f"{finding.scenario_id}: {finding.message}", "yellow")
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
