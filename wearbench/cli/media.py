"""`turns`, `simulate` and `voice`: the commands that work on media, with no model under test."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wearbench.cli import options
from wearbench.cli.terminal import complain, note, print_json, progress, say

if TYPE_CHECKING:
    from wearbench.capture.turn import Turn
    from wearbench.scenarios.loading import ScenarioSet


def turns(
    media: Annotated[Path, typer.Argument(help="A recording, or an audio or video file.")],
    device: options.Device = None,
    whisper: options.Whisper = None,
    language: options.Language = None,
    endpoint: options.Endpoint = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Print the turns that capture finds."""
    from wearbench.cli.loading import load_capture
    from wearbench.device.profile import load_profile
    from wearbench.replay.takes import open_clips

    clips = open_clips(media, load_profile(device) if device else None)
    capture = load_capture([media], whisper, language, endpoint)
    for number, clip in clips.items():
        if len(clips) > 1:
            note(clip.source.name)
        count = 0
        for turn in capture.open(clip.source, clip.profile).turns():
            count += 1
            show_turn(turn, as_json, clip=number)
        if not count:
            note(f"{clip.source.name}: no speech was found.")


def show_turn(turn: "Turn", as_json: bool, **extra_keys: object) -> None:
    span = f"{turn.start_s:7.2f} –{turn.end_s:7.2f} s  {turn.speaker:<9}"
    if turn.rejected and turn.speaker != "bystander":
        # Not a turn, but worth knowing when a line has gone missing.
        note(f"{span}  dropped, as {turn.rejected}: {turn.text}")
    elif as_json:
        print_json({**turn.to_json(), **extra_keys})
    else:
        remarks = [f"frame at {frame.time_ms / 1000:.2f} s" for frame in turn.frames]
        remarks += ["audio was lost"] if turn.lost else []
        remarks += ["video was lost"] if turn.video_lost else []
        say(f"{span}  {turn.text or '(not transcribed)'}" + "".join(f"  [{remark}]" for remark in remarks))


def simulate(
    scenarios: options.Scenarios,
    out: Annotated[Path, typer.Option(help="The recording's folder. The same command resumes it.")],
    device: Annotated[str, typer.Option(help="A device profile's name or YAML file.")] = "aria-gen1",
    subset: options.Subset = None,
    limit: options.Limit = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Make a stand-in recording from speech and pictures."""
    from wearbench.scenarios.loading import load_scenarios

    chosen = load_scenarios(scenarios).select(subset, limit)
    failed = simulate_takes(chosen, device, out)
    made = len(chosen.entries) - failed
    if as_json:
        print_json({"recording": str(out), "takes": made, "failed": failed})
    else:
        say(f"Simulated recording: {out} ({made} of {len(chosen.entries)} takes)")
    if failed:
        raise typer.Exit(1 if made else 2)


def simulate_takes(scenarios: "ScenarioSet", device: str, out: Path) -> int:
    """Returns how many scenarios got no take."""
    from wearbench.device.profile import load_profile
    from wearbench.replay.simulator import staging

    profile = load_profile(device)
    problems = [entry.problem for entry in scenarios.invalid]
    with progress(f"simulating {profile.name} takes", len(scenarios.scenarios)) as advance:
        for failure in staging.simulate(scenarios, profile, out):
            problems += [failure.problem] if failure else []
            advance()
    complain("\n".join(problems))
    return len(problems)


def voice(
    scenarios: options.Scenarios,
    voice: options.Voice = options.DEFAULT_VOICE,
) -> None:
    """Speak a set's lines with Piper, for `simulate`.

    The files go in a folder named speech beside the scenarios. Lines that have a file are left as they are.
    """
    from wearbench.replay.simulator.speech import SPEECH_FOLDER, voice_lines
    from wearbench.scenarios.loading import load_scenarios

    loaded = load_scenarios(scenarios)
    complain("\n".join(entry.problem for entry in loaded.invalid))
    folder = loaded.folder / SPEECH_FOLDER
    made = list(voice_lines((line.say for scenario in loaded.scenarios for line in scenario.lines), folder, voice))
    say(f"Speech: {folder} ({len(made)} new)")
    if loaded.invalid:
        raise typer.Exit(1)
