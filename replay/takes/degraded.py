"""Clips and takes as worse glasses would have recorded them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path

from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.limits import FRAMES_CHECKED, check_frames, check_sound, check_still
from wearbench.device.degrade.pictures import degraded_still
from wearbench.device.degrade.source import DegradedSource, degraded_profile
from wearbench.device.images import read_still, still_sides
from wearbench.device.source import Frame
from wearbench.errors import InputError
from wearbench.replay.takes.take import BadTake, Clip, Take


def degraded_takes(takes: Sequence[Take | BadTake], degradation: Degradation) -> list[Take | BadTake]:
    """Return the takes with their clips degraded. Raises InputError if one has less than the degradation asks for."""
    clip_of = cache(partial(degraded_clip, degradation=degradation))  # Takes that shared a clip still do.

    def degraded(take: Take) -> Take:
        if degradation.changes_frames:
            for path in take.stills.values():
                check_still(degradation, str(path), still_sides(path))
        return take.with_clips(clip_of)

    return [degraded(take) if degradation and isinstance(take, Take) else take for take in takes]


def degraded_clip(clip: Clip, degradation: Degradation | None) -> Clip:
    """Return the clip degraded. Raises InputError if it has less than the degradation asks for."""
    if not degradation:
        return clip
    check_can_give(clip, degradation)
    source = DegradedSource(clip.source, degradation, clip.profile.rotation)
    profile = degraded_profile(clip.profile, degradation)
    return replace(clip, source=source, profile=profile, degradation=degradation, degraded_from=clip)


def check_can_give(clip: Clip, degradation: Degradation) -> None:
    if clip.has_sound:
        check_sound(degradation, clip.source.name, clip.source.audio_format.rate, clip.profile)
    first: list[Frame] = []
    with suppress(InputError):  # A damaged take is reported when it is captured, and must not stop the others.
        first = list(islice(clip.source.frames_from(0), FRAMES_CHECKED if degradation.fps else bool(degradation.side)))
    check_frames(degradation, clip.source.name, first)


def still_of(clip: Clip, path: Path) -> bytes:
    """Return a still that goes with a clip: upright, and degraded as the clip is."""
    return degraded_still(read_still(path, clip.original.profile.rotation), clip.degradation or Degradation())
