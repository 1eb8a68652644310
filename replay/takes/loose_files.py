"""Assembling one take from plain files: a video, microphones' tracks and stills.

A file's label is what its name has after the scenario's id, or all of its name in the take's own folder.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from wearbench.device.files import SOUND_SUFFIXES, STILL_SUFFIXES, VIDEO_SUFFIXES, open_together
from wearbench.device.images import read_still
from wearbench.device.profile import DeviceProfile
from wearbench.errors import InputError
from wearbench.replay.takes.take import Clip, Part, Take, file_clip

Labelled = Sequence[tuple[str, Path]]

_MICROPHONE = re.compile(r"(?:.*?[\W_])??(mic|microphone|ch|chan|channel|track|tr)?[\W_]*(\d{1,3})")
_TIME = re.compile(r"(?:.*?[ _-])??t?(\d{1,9}(?:\.\d+)?) ?(ms|s)")
_CUE = re.compile(r"before|turn[\W_]*(\d)")
_KNOWN_LABEL = re.compile(r"|audio|video|sound|(?:[a-z]+[\W_]*)?\d[\d.]* ?(?:ms|s)?|before")


def is_label(text: str) -> bool:
    return bool(_KNOWN_LABEL.fullmatch(text))


def completes(other: tuple[str, Path], label: str, path: Path) -> bool:
    """Return whether a file beside the one that the user named is part of that take, and not a copy or another try."""
    other_label, suffix = other[0], other[1].suffix.lower()
    is_microphone = bool((match := _MICROPHONE.fullmatch(other_label)) and match[1])
    if path.suffix.lower() in VIDEO_SUFFIXES:
        return suffix in SOUND_SUFFIXES and (is_microphone or other_label in (label, "audio", "sound"))
    if suffix in SOUND_SUFFIXES:
        return is_microphone and bool(label)
    return bool(other_label) if suffix in STILL_SUFFIXES else other_label in ("", label, "video")


def assemble(scenario_id: str, files: Labelled, profile: DeviceProfile | None) -> Take:
    """Make a take of these files. Raises InputError where their names leave it open how they fit together."""
    videos, sounds, stills = (
        [(label, path) for label, path in files if path.suffix.lower() in suffixes]
        for suffixes in (VIDEO_SUFFIXES, SOUND_SUFFIXES, STILL_SUFFIXES)
    )
    if len(videos) > 1:
        raise _too_many(videos)
    if not (videos or sounds):
        raise InputError(f"{files[0][1]}: has no sound beside it. Add {scenario_id}.wav.")
    timed, by_scene = _sort_stills([] if videos else stills)  # Beside a video, a still is only its thumbnail.
    paths = [path for _, path in (*videos, *sounds)]
    if len(paths) == 1 and not timed:
        return Take(scenario_id, (Part(file_clip(paths[0], profile)),), stills=by_scene)
    video = videos[0][1] if videos else None
    source = open_together(_in_channel_order(sounds, profile), video, timed, profile.channels if profile else None)
    profile = profile or DeviceProfile.unknown(source.audio_format.channels)
    clip = Clip(source, profile, "recorded", [*paths, *timed.values()], layout=" ".join(map(str, timed)))
    return Take(scenario_id, (Part(clip),), stills=by_scene)


def _in_channel_order(sounds: Labelled, profile: DeviceProfile | None) -> list[Path]:
    if len(sounds) == 1:
        return [sounds[0][1]]
    found = [(_MICROPHONE.fullmatch(label), path) for label, path in sounds]
    numbered = {int(match[2]): path for match, path in found if match}
    if len(numbered) < len(sounds):
        raise _too_many(sounds)
    first = sounds[0][1]
    if not (all(match and match[1] for match, _ in found) or (profile and profile.channels == len(sounds))):
        raise InputError(
            f"{first} and {len(sounds) - 1} more: could be microphones or several takes. Name microphones like "
            "ID_mic1.wav or pass their --device, or put each take in its own folder."
        )
    if absent := set(range(min(*numbered, 1), max(numbered))) - numbered.keys():
        raise InputError(f"{first} and {len(sounds) - 1} more: microphone {min(absent)} is missing. Add its file.")
    return [numbered[number] for number in sorted(numbered)]


def _sort_stills(stills: Labelled) -> tuple[Mapping[float, Path], Mapping[str, Path]]:
    """Sort stills into those named by their time, and those named by their cue or numbered in order."""
    if not stills:
        return {}, {}
    for _, path in stills:
        read_still(path)
    times = [(_TIME.fullmatch(label), path) for label, path in stills]
    timed = {float(match[1]) / (1000 if match[2] == "ms" else 1): path for match, path in times if match}
    cues = [(_CUE.search(label), path) for label, path in stills]
    cued = {f"turn_{match[1]}" if match[1] else "before": path for match, path in cues if match}
    numbers = [(re.search(r"(\d{1,9})$", label), path) for label, path in stills]
    numbered = {int(match[1]): path for match, path in numbers if match}
    if len(timed) == len(stills):
        return timed, {}
    if len(cued) == len(stills):
        return {}, cued
    if len(numbered) == len(stills):
        return {}, {str(place): numbered[number] for place, number in enumerate(sorted(numbered))}
    raise InputError(
        f"{stills[0][1]}: nothing says when the stills were taken. "
        "Name them for their lines, as ID_turn1.jpg, or for their times, as ID_7.5s.jpg."
    )


def _too_many(files: Labelled) -> InputError:
    listed = " and ".join(str(path) for _, path in files)
    return InputError(f"{listed}: are named for one scenario. Keep one, or put each in its own folder.")
