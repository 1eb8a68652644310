"""`simulate` and `voice`: stand-in recordings, and the speech for them."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from wearbench.cli import options
from wearbench.pipeline.config import settings
from wearbench.terminal.output import complain, note, print_json, progress, say, show_next


def simulate(
    scenarios: options.ScenariosArgument,
    out: Annotated[Path, Option(help="The recording's folder. The same command resumes it.")],
    over: Annotated[Path | None, Option(help="A video to dub the lines over, by each 'at'.")] = None,
    device: Annotated[str, Option(help="A device profile's name or YAML file.")] = "aria-gen1",
    noise: Annotated[str, Option(help="pink, white, rumble, babble, wind, or a file of noise.")] = "pink",
    snr: Annotated[float, Option(min=-30, max=90, help="How many dB the wearer is above the noise.")] = 15,
    reverb: Annotated[float, Option(min=0, max=0.8, help="The room's reverberation time, in seconds.")] = 0.3,
    bystander: Annotated[Literal["none", "between", "over"], Option(help="Speech between or over the lines.")] = "none",
    bystander_db: Annotated[float, Option(min=-40, max=20, help="Their level against the wearer's.")] = -3,
    hesitation: Annotated[float, Option(min=0, max=2.5, help="Seconds of silence inside each of the lines.")] = 0,
    interruption: Annotated[
        float | None, Option(min=1, max=30, help="Seconds after Turn 1 at which the wearer speaks over the reply.")
    ] = None,
    pause: Annotated[float | None, Option(min=0.9, max=30, help="Seconds after each line. [default: 1.2]")] = None,
    voice: Annotated[str | None, Option(help="A Piper voice for every line. [default: the set's own speech]")] = None,
    seed: Annotated[int, Option(min=0, help="Changes the noise, and the microphones' small errors.")] = 0,
    subset: settings.SubsetSetting = None,
    limit: settings.LimitSetting = None,
    map: settings.MapSetting = None,  # noqa: A002
    encoding: settings.EncodingSetting = None,
    as_json: options.JsonOption = False,
    config: options.ConfigOption = None,
) -> None:
    """Make a stand-in recording from speech, and pictures or a video."""
    from wearbench.pipeline.running import simulation
    from wearbench.replay.recording.journal import Surroundings
    from wearbench.scenarios.loading import load_scenarios
    from wearbench.scenarios.readers.names import read_map

    surroundings = Surroundings(
        noise=noise,
        snr_db=snr,
        reverberation_s=reverb,
        bystander=bystander,
        bystander_db=bystander_db,
        voice=voice,
        seed=seed,
        hesitation_s=hesitation,
        interruption_s=interruption,
        pause_s=pause,
    )
    chosen = load_scenarios(scenarios, read_map(map)).select(subset, limit)
    failed = simulation.simulate(chosen, device, surroundings, out, progress, over)
    scenes = [one.views.values() for one in chosen.scenarios if one.views]
    if not over and (unfilmed := sum(not any(view.picture for view in views) for views in scenes)):
        fix = "Dub a video with --over, or replay" if any(one.own_media() for one in chosen.scenarios) else "Replay"
        scene = "text" if chosen.has_descriptions else "none"
        note(f"{unfilmed} of the scenarios have no pictures, so they are sound only. {fix} with --scene {scene}.")
    wanted = len(chosen.scripts) + len(chosen.invalid)
    made = wanted - failed
    if as_json:
        print_json({"recording": str(out), "takes": made, "failed": failed})
    else:
        kind = f"Simulated sound over {over.name}" if over else "Simulated recording"
        say(f"{kind}: {out} ({made} of {wanted} takes)", "bold")
        if made:
            given = [word for one in map or () for word in ("--map", one)]
            replay = ["replay", out, "--scenarios", scenarios, *given, "--model", "YOURS", "--out", f"{out}-run"]
            show_next("to play it to a model", *replay)
    if failed:
        raise typer.Exit(1 if made else 2)


def voice(
    scenarios: options.ScenariosArgument,
    voice: settings.VoiceSetting = settings.DEFAULT_VOICE,
    map: settings.MapSetting = None,  # noqa: A002
    encoding: settings.EncodingSetting = None,
) -> None:
    """Speak a set's lines with Piper, so that others can simulate it without.

    The files go in a folder named speech beside the scenarios. Lines that have a file are left as they are.
    """
    from wearbench.replay.simulator.speech import SPEECH_FOLDER, voice_lines
    from wearbench.scenarios.loading import load_scenarios
    from wearbench.scenarios.readers.names import read_map

    loaded = load_scenarios(scenarios, read_map(map))
    complain("\n".join(entry.problem for entry in loaded.invalid))
    folder = loaded.folder / SPEECH_FOLDER
    lines = [line for script in loaded.scripts for line in script.lines if line.say and not line.by_another]
    made = voice_lines({line.say: line.language for line in lines}, folder, voice)
    say(f"Speech: {folder} ({made} new)")
    if loaded.invalid:
        raise typer.Exit(1)
