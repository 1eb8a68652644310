"""`turns`: capture alone, with no model under test."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wearbench.cli import options
from wearbench.pipeline.config import settings
from wearbench.pipeline.config.model_options import Compute
from wearbench.terminal.output import note

if TYPE_CHECKING:
    from wearbench.capture.turn import Turn


def turns(
    media: Annotated[Path, typer.Argument(help="A recording, or an audio or video file.")],
    capture_config: settings.CaptureConfig,
    device: settings.DeviceSetting = None,
    degrade: settings.DegradeSetting = None,
    as_device: settings.AsDeviceSetting = None,
    compute: settings.ComputeSetting = Compute.CPU,
    tuning: settings.TuningSetting = True,
    short_window: settings.ShortWindowSetting = None,
    save_audio: Annotated[Path | None, typer.Option(help="A folder for each turn's beam, as WAV.")] = None,
    as_json: options.JsonOption = False,
    config: options.ConfigOption = None,
) -> None:
    """Print the turns that capture finds."""
    from wearbench.device.degrade.limits import asked_degradation
    from wearbench.device.profile import load_profile
    from wearbench.pipeline.running.loading import load_capture
    from wearbench.replay.takes.degraded import degraded_clip
    from wearbench.replay.takes.finding import open_clips
    from wearbench.terminal.prompter import show_turn

    degradation = asked_degradation(degrade, as_device)
    opened = open_clips(media, load_profile(device) if device else None)
    clips = {number: degraded_clip(clip, degradation) for number, clip in opened.items()}
    models, tuned = settings.ModelConfig(compute=compute), settings.TuningConfig(tuning, short_window=short_window)
    capture = load_capture([media], settings.RunConfig(models, capture=capture_config, tuning=tuned))
    for number, clip in clips.items():
        if len(clips) > 1:
            note(clip.source.name)
        count = 0
        for turn in capture.open(clip.source, clip.profile).turns():
            count += 1
            show_turn(turn, as_json, clip=number)
            if save_audio:
                _save(turn, save_audio / f"{media.stem}-{number}-{turn.start_ms:07}ms.wav")
        if not count:
            note(f"{clip.source.name}: no speech was found.")


def _save(turn: "Turn", path: Path) -> None:
    import soundfile

    from wearbench.capture.audio.framing import RATE

    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        soundfile.write(file, turn.audio, RATE, subtype="FLOAT", format="WAV")
