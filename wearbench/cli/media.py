"""`turns`: capture alone, with no model under test."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wearbench.cli import options
from wearbench.pipeline.models.options import Compute
from wearbench.terminal.output import note, print_json, say

if TYPE_CHECKING:
    from wearbench.capture.turn import Turn


def turns(
    media: Annotated[Path, typer.Argument(help="A recording, or an audio or video file.")],
    hearing: options.Hearing,
    device: options.Device = None,
    compute: options.Compute = Compute.CPU,
    tuning: options.AllTuning = True,
    short_window: options.ShortWindow = None,
    save_audio: Annotated[Path | None, typer.Option(help="A folder for each turn's beam, as WAV.")] = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Print the turns that capture finds."""
    from wearbench.device.profile import load_profile
    from wearbench.pipeline.loading import load_capture
    from wearbench.replay.takes.finding import open_clips

    clips = open_clips(media, load_profile(device) if device else None)
    capture = load_capture([media], hearing, options.Speed(tuning=tuning, short_window=short_window), compute)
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

    from wearbench.capture.framing import RATE

    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        soundfile.write(file, turn.audio, RATE, subtype="FLOAT", format="WAV")


def show_turn(turn: "Turn", as_json: bool, **extra_keys: object) -> None:
    span = f"{turn.start_s:7.2f} –{turn.end_s:7.2f} s  {turn.speaker:<9}"
    if turn.rejected and turn.speaker != "bystander":
        # Not a turn, but worth knowing when a line has gone missing.
        note(f"{span}  dropped, as {turn.rejected}: {turn.text}")
    elif as_json:
        print_json({**turn.to_json(), **extra_keys})
    else:
        remarks = [f"frame at {frame.time_ms / 1000:.2f} s" for frame in turn.frames]
        remarks += [f"from {turn.azimuth_deg:.0f}°"] if turn.azimuth_deg is not None else []
        remarks += ["the frame is stale"] if turn.is_frame_stale else []
        remarks += ["audio was lost"] if turn.lost else []
        remarks += ["video was lost"] if turn.video_lost else []
        say(f"{span}  {turn.text or '(not transcribed)'}" + "".join(f"  [{remark}]" for remark in remarks))
