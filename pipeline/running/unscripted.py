"""Media that have no script, as conversations whose steps are found by listening."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from wearbench.device.profile import DeviceProfile
from wearbench.errors import InputError
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.heard_lines import HeardLine, heard_lines
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.replay.takes.finding import distinct_clips
from wearbench.replay.takes.take import Clip

log = logging.getLogger(__name__)


def unscripted_clips(paths: Sequence[Path], profile: DeviceProfile | None) -> list[Clip]:
    """Open videos, and recordings of open conversations. Raises InputError for what only a script can cut up."""
    for path in paths:
        if path.is_dir() and not (is_recording(path) and not Recording(path).take_numbers):
            raise InputError(f"{path}: is not a video, or the recording of an open conversation. Add --scenarios.")
    return distinct_clips(paths, profile)


def lines_in(clips: Sequence[Clip], capturer: TakeCapturer) -> Mapping[Clip, list[HeardLine]]:
    """The lines of each clip in which the wearer speaks. Raises InputError if there is no such clip."""
    if silent := [clip for clip in clips if not clip.has_sound]:
        raise InputError(
            f"{silent[0].source.name}: has no audio track, so there is no speech to make steps of. "
            "Export it with its sound, or write steps that give an instant as their 'at'."
        )
    found = {clip: heard_lines(capturer.turns(clip)) for clip in clips}
    spoken = {clip: lines for clip, lines in found.items() if not all(line.is_anothers for line in lines)}
    if not spoken:
        names = ", ".join(clip.source.name for clip in clips) or "The recording"
        raise InputError(
            f"{names}: holds no speech of the wearer's, so there is nothing to make steps of. "
            "`wearbench turns` shows what capture hears. Check --language and --device."
        )
    for clip in (one for one in clips if one not in spoken):
        log.warning("%s: holds no speech of the wearer's, and is left out.", clip.source.name)
    return spoken
