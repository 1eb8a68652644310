"""`devices`: what is connected, and whether it works."""

from dataclasses import asdict
from typing import Annotated

import typer

from wearbench.cli import options
from wearbench.errors import InputError
from wearbench.pipeline.config import settings
from wearbench.terminal.output import announce, note, print_json, print_table, say, warn


def devices(
    source: settings.SourceSetting = None,
    video: settings.VideoSetting = None,
    audio: settings.AudioSetting = None,
    listen: settings.ListenSetting = False,
    device: Annotated[str, typer.Option(help="A device profile's name or YAML file.")] = "mono",
    seconds: Annotated[float, typer.Option(min=0.5, max=120, help="How long to test for.")] = 5,
    as_json: options.JsonOption = False,
    config: options.ConfigOption = None,
) -> None:
    """List cameras, microphones and profiles, or test a set-up."""
    if not (source or video or audio):
        _list(as_json)
        return
    from wearbench.device.live.checkup import check_up
    from wearbench.device.live.sources import Sources
    from wearbench.device.profile import load_profile

    profile = load_profile(device)
    sources = Sources(source, video, audio, listen, profile.channels)
    if sources.browser:
        raise InputError("The browser is tested by the preview and levels of `wearbench live --source browser`.")
    with sources.open(settings.RECONNECT_S, announce) as live:
        profile.check_fits(live.audio_format.channels, live.name)
        note(f"Testing {live.name} for {seconds:g} s. Talk as you would in a session.")
        result = check_up(live, profile, seconds)
    if as_json:
        print_json(result.to_json())
    else:
        rows = [
            (str(channel), f"{level:.1f} dBFS", "" if channel in profile.channel_map else "not used by the profile")
            for channel, level in enumerate(result.levels_dbfs)
        ]
        print_table(("channel", f"level at {result.rate} Hz", ""), rows)
        if result.frame_size:
            width, height = result.frame_size
            say(f"Video: {width}×{height}, {result.frame_rate} frames a second, frame age {result.frame_age_ms} ms.")
        say("No problem found." if not result.problems else "")
    for problem in result.problems:
        warn(problem)
    if result.problems:
        raise typer.Exit(1)


def _list(as_json: bool) -> None:
    from wearbench.device.live.camera import list_cameras
    from wearbench.device.profile import built_in_names, load_profile
    from wearbench.device.sound_cards import list_cards

    cameras, profiles = list_cameras(), list(map(load_profile, built_in_names()))
    try:
        microphones, loudspeakers = list_cards("input"), list_cards("output")
    except InputError as error:
        warn(str(error))
        microphones = loudspeakers = []
    if as_json:
        cards = {"microphones": list(map(asdict, microphones)), "loudspeakers": list(map(asdict, loudspeakers))}
        numbered = [{"index": index, "name": name} for index, name in cameras.items()]
        print_json({"cameras": numbered, **cards, "profiles": [profile.name for profile in profiles]})
        return
    nothing = [("", "none found")]
    print_table(("--video", "camera"), [(str(index), name) for index, name in cameras.items()] or nothing)
    for option, kind, found in (("--audio", "microphone", microphones), ("--speaker", "loudspeaker", loudspeakers)):
        rows = [(str(card.index), card.name, str(card.channels)) for card in found]
        print_table((option, kind, "channels"), rows or nothing)
    rows = [(profile.name, str(profile.channels), profile.description) for profile in profiles]
    print_table(("--device", "channels", "profile"), rows)
