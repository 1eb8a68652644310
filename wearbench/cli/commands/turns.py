"""`turns`: capture alone, with no model under test."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wearbench.base.shell import command_line
from wearbench.cli import options
from wearbench.errors import InputError
from wearbench.pipeline.config import settings
from wearbench.pipeline.config.model_options import Compute
from wearbench.terminal.output import note

if TYPE_CHECKING:
    from wearbench.capture.turn import Turn
    from wearbench.replay.takes.take import Clip


def turns(
    media: Annotated[list[Path], typer.Argument(help="Recordings, or audio or video files.")],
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
    from wearbench.base.read_ahead import read_ahead
    from wearbench.device.degrade.limits import asked_degradation
    from wearbench.device.profile import load_profile
    from wearbench.pipeline.running.loading import load_capture
    from wearbench.pipeline.runs.wording import counted
    from wearbench.replay.takes.degraded import degraded_clip
    from wearbench.replay.takes.finding import clips_by_path
    from wearbench.terminal.turn_lines import show_turn

    degradation = asked_degradation(degrade, as_device)
    opened = clips_by_path(media, load_profile(device) if device else None)
    if save_audio and len({path.stem for path in opened}) < len(opened):
        raise InputError("--save-audio: names each WAV for its file, and two files share a name. Pass them apart.")
    places = [(path, number) for path, numbered in opened.items() for number in numbered]
    clips = [degraded_clip(opened[path][number], degradation) for path, number in places]
    models, tuned = settings.ModelConfig(compute=compute), settings.TuningConfig(tuning, short_window=short_window)
    capture = load_capture(list(opened), settings.RunConfig(models, capture=capture_config, tuning=tuned))

    def listen(clip: "Clip", path: Path, number: int) -> Iterator["Turn"]:
        for turn in capture.open(clip.source, clip.profile).turns():
            if save_audio:
                _save(turn, save_audio / f"{path.stem}-{number}-{turn.start_ms:07}ms.wav")
            yield replace(turn, audio=turn.audio[:0].copy())  # It may have to wait for an earlier clip's turns.

    streams = (listen(clip, *place) for clip, place in zip(clips, places, strict=True))
    total = 0
    with closing(read_ahead(streams, capture.workers)) as running:
        for found, clip, (path, number) in zip(running, clips, places, strict=True):
            if len(clips) > 1:
                note(clip.source.name)
            count = 0
            for turn in found:
                count += 1
                show_turn(turn, as_json, clip=number, **{"file": str(path)} if len(media) > 1 else {})
            if not count:
                note(f"{clip.source.name}: no speech was found.")
            total += count
    if total and not as_json:
        draft = command_line("draft", *media, "--conversation", *["--device", device] * bool(device), "--out", "FILE")
        note(f"Found {counted(total, 'turn')}. Next, to make a test of them: {draft}", "bold")


def _save(turn: "Turn", path: Path) -> None:
    import soundfile

    from wearbench.capture.audio.framing import RATE

    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        soundfile.write(file, turn.audio, RATE, subtype="FLOAT", format="WAV")
