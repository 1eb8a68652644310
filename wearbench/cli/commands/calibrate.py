"""`calibrate`: a device profile from the wearer's speech."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wearbench.cli import options
from wearbench.errors import InputError
from wearbench.pipeline.config import settings
from wearbench.terminal.output import announce, note, print_json, print_table, say, warn


def calibrate(
    out: Annotated[Path, Option(help="The profile to write, as YAML.")],
    media: Annotated[Path | None, Argument(help="An audio or video file of the wearer talking.")] = None,
    source: settings.SourceSetting = None,
    audio: settings.AudioSetting = None,
    listen: settings.ListenSetting = False,
    microphones: Annotated[int, Option(min=2, help="How many channels to take from a sound card.")] = 2,
    device: Annotated[str | None, Option(help="A profile that says which channels are microphones.")] = None,
    seconds: Annotated[float, Option(min=3, max=60, help="How much to listen to.")] = 12,
    as_json: options.JsonOption = False,
    config: options.ConfigOption = None,
) -> None:
    """Make a profile for unknown glasses from the wearer's speech."""
    import numpy as np

    from wearbench.capture.array import calibration
    from wearbench.device.files.opening import open_file
    from wearbench.device.live.sources import BROWSER, Sources
    from wearbench.device.profile import DeviceProfile, load_profile
    from wearbench.device.source import Source, audio_blocks

    if bool(media) == bool(source or audio) or BROWSER in (source, audio):
        raise InputError("Pass a file of the wearer talking, or else --audio MICROPHONE or --source URL.")
    if out.exists():
        raise InputError(f"{out}: exists already. Pass a new name to --out.")
    given = load_profile(device) if device else None
    with ExitStack() as stack:
        opened: Source
        if media:
            opened = open_file(media)
        else:
            sources = Sources(source, None, audio, listen, given.channels if given else microphones)
            opened = stack.enter_context(sources.open(settings.RECONNECT_S, announce))
            note(f"Stay silent for two seconds, and then talk until {seconds:g} s are up.", "bold")
        rate, channels = opened.audio_format.rate, opened.audio_format.channels
        start_from = given or DeviceProfile.unknown(channels)
        start_from.check_fits(channels, opened.name)
        wanted = round(seconds * rate)
        samples = np.concatenate([np.zeros((0, channels), np.float32), *audio_blocks(opened.events(), wanted)])
    profile = calibration.calibrate(samples[:wanted], rate, start_from, out.stem, opened.name)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(profile.to_yaml(), encoding="utf-8")
    for channel in sorted(set(start_from.channel_map) - set(profile.channel_map)):
        warn(f"Channel {channel} is dead, duplicated or windy, so the profile leaves it out.")
    if as_json:
        print_json(profile.model_dump(mode="json"))
        return
    rows = [
        (str(channel), f"{voice.level_db:.1f} dB", f"{voice.delay_us:.0f} µs")
        for channel, voice in zip(profile.channel_map, profile.arrivals, strict=True)
    ]
    print_table(("channel", "the wearer's level", "delay"), rows)
    say(f"Profile: {out}. Pass it to --device.")
