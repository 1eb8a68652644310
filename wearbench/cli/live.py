"""`live`: its options."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wearbench.cli import options
from wearbench.errors import InputError
from wearbench.pipeline.mode import Scene, Speech


def live(
    out: Annotated[Path, Option(help="Gets the recording and the run. The same command goes on with them.")],
    models: options.Models,
    hearing: options.Hearing,
    speed: options.Speed,
    scenarios: Annotated[
        str | None, Argument(help="The scenarios to record. Without them, an open conversation.")
    ] = None,
    source: options.Source = None,
    video: options.Video = None,
    audio: options.Audio = None,
    listen: options.Listen = False,
    reconnect: Annotated[float, Option(min=0, help="Seconds to wait for a source that drops.")] = options.RECONNECT_S,
    device: options.Device = None,
    console: Annotated[bool, Option(help="Run the session from a web page as well as the terminal.")] = True,
    host: Annotated[str, Option(help="Where the console listens.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="The console's port; 0 takes any free one.")] = 0,
    without: Annotated[list[str] | None, Option(help="A prop or place that you lack. May be repeated.")] = None,
    start: Annotated[bool, Option("--start", help="Do not wait at the list of props and places.")] = False,
    retake: Annotated[list[str] | None, Option(help="A scenario to record again. May be repeated.")] = None,
    speak: Annotated[bool, Option("--speak", help="Read cues and answers aloud.")] = False,
    speaker: Annotated[str, Option(help="The loudspeaker's name or number.")] = "default",
    voice: options.Voice = options.DEFAULT_VOICE,
    echo: Annotated[
        float | None, Option(min=0, help="Seconds for that sound to come back in. [default: by source]")
    ] = None,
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
    from wearbench.cli import choosing
    from wearbench.cli.loading import load_bench, load_capture
    from wearbench.cli.sitting import Sitting
    from wearbench.cli.sources import Sources
    from wearbench.device.speaker import Speaker
    from wearbench.device.voice import Voice
    from wearbench.scenarios.loading import load_scenarios

    if scenarios is None and (speech is Speech.SCRIPT or scene is Scene.TEXT or without or retake):
        raise InputError("An open conversation has no script, descriptions, props or takes. Name the scenarios.")
    loaded = load_scenarios(scenarios) if scenarios else None
    is_voice = bool(loaded and loaded.is_voice)
    if loaded and is_voice:
        scene = choosing.scene_for(loaded, scene, Scene.NONE)
    if len(chosen_prompts := choosing.prompts_for(loaded, [condition] if condition else None, prompts)) > 1:
        raise InputError("A live session has one condition. Replay its recording for the others.")
    sitting = Sitting(out, loaded, device, as_json)
    sitting.choose(subset, limit, without or [], retake or [])
    sources = Sources(source, video, audio, listen, sitting.profile.channels)
    if sources.browser and not console:
        raise InputError("--source browser sends from the console's page, so leave out --no-console.")
    loudspeaker = Speaker(Voice(voice), speaker, sources.echo_s if echo is None else echo) if speak else None
    sitting.prepare(load_capture([sitting.recording], hearing.for_voice(is_voice), speed, realtime=True))
    if models.model != "none":
        bench = load_bench(
            models,
            speed.switches,
            is_voice,
            timing="realtime",
            listener=sitting.listener,
            repair=repair.value,
            prompts=chosen_prompts,
        )
        sitting.answer_with(bench, speech, scene)
    sitting.hold(sources, reconnect, loudspeaker, (host, port) if console else None, wait_for_props=not start)
