"""Assembling one take from plain files: a video, microphones' tracks and stills.

A file's label is what its name has after the scenario's id, or all of its name in the take's own folder.
"""

import logging
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from wearbench.device.files.opening import SOUND_SUFFIXES, STILL_SUFFIXES, VIDEO_SUFFIXES, open_stills, open_together
from wearbench.device.files.tracks import read_tracks
from wearbench.device.images import read_still
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import SeekableSource
from wearbench.errors import InputError
from wearbench.replay.takes.chapters import CHAPTER_SUFFIX, recordings_among
from wearbench.replay.takes.take import Clip, Part, Take, file_clip

log = logging.getLogger(__name__)

Labelled = Sequence[tuple[str, Path]]

_MICROPHONE = re.compile(r"(?:.*?[\W_])??(mic|microphone|ch|chan|channel|track|tr)?[\W_]*(\d{1,3})")
_TIME = re.compile(r"(?:.*?[ _-])??t?(\d{1,9}(?:\.\d+)?) ?(ms|s)")
_CUE = re.compile(r"before|turn[\W_]*(\d)")
_KNOWN_LABEL = re.compile(r"|audio|video|sound|(?:[a-z]+[\W_]*)?\d[\d.]* ?(?:ms|s)?|before")


def is_label(text: str) -> bool:
    return bool(_KNOWN_LABEL.fullmatch(text) or _KNOWN_LABEL.fullmatch(_without_chapter(text)))


def _without_chapter(label: str) -> str:
    return re.sub(f"{CHAPTER_SUFFIX}$", "", f"_{label}").removeprefix("_")


def completes(other: tuple[str, Path], label: str, path: Path) -> bool:
    """Return whether a file beside the one that the user named is part of that take, and not a copy or another try."""
    other_label, suffix = other[0], other[1].suffix.lower()
    is_microphone = bool((match := _MICROPHONE.fullmatch(other_label)) and match[1])
    if path.suffix.lower() in VIDEO_SUFFIXES:
        return suffix in SOUND_SUFFIXES and (is_microphone or other_label in (label, "audio", "sound"))
    if suffix in SOUND_SUFFIXES and path.suffix.lower() in STILL_SUFFIXES:
        return is_microphone or other_label in ("", "audio", "sound")
    if suffix in SOUND_SUFFIXES:
        return is_microphone and bool(label)
    return bool(other_label) if suffix in STILL_SUFFIXES else other_label in ("", label, "video")


def assemble_around(scenario_id: str, named: Labelled, beside: Labelled, profile: DeviceProfile | None) -> Take:
    """Make a take of the files that the user named. Those `beside` them join it if they fit, and never stop it."""
    if beside := [pair for pair in beside if _is_readable(pair[1])]:
        unnamed = [path for _, path in beside]
        try:
            return assemble(scenario_id, sorted([*named, *beside]), profile, unnamed)
        except InputError as error:
            take = assemble(scenario_id, named, profile)
            log.warning("%s: is read without %s. %s", named[0][1], ", ".join(path.name for path in unnamed), error)
            return take
    return assemble(scenario_id, named, profile)


def _is_readable(path: Path) -> bool:
    try:
        if path.suffix.lower() in STILL_SUFFIXES:
            read_still(path)
        elif read_tracks(path).video_starts_at_s is None and path.suffix.lower() in VIDEO_SUFFIXES:
            raise InputError(f"{path}: has no video.")
    except InputError as error:
        log.warning("%s It was not named, so it is left out.", error)
        return False
    return True


def assemble(scenario_id: str, files: Labelled, profile: DeviceProfile | None, unnamed: Collection[Path] = ()) -> Take:
    """Make a take of these files. Raises InputError where their names leave it open how they fit together."""
    labels = {path: label for label, path in files}
    videos, sounds = (
        recordings_among([one for one in labels if one.suffix.lower() in suffixes])
        for suffixes in (VIDEO_SUFFIXES, SOUND_SUFFIXES)
    )
    if len(videos) > 1:
        raise _too_many([chapters[0] for chapters in videos])
    stills = [(label, path) for label, path in files if path.suffix.lower() in STILL_SUFFIXES]
    timed, by_scene = _sort_stills([] if videos else stills)  # Beside a video, a still is only its thumbnail.
    recordings, channels = [*videos, *sounds], profile.channels if profile else None
    if len(recordings) == 1 and not timed:
        first, *later = recordings[0]
        return Take(scenario_id, (Part(file_clip(first, profile, later)),), stills=by_scene)
    source: SeekableSource
    if sounds:
        video, sounds = videos[0] if videos else [], _in_channel_order(sounds, labels, profile)
        is_doubtful = bool(video) and (video[0] in unnamed or all(one[0] in unnamed for one in sounds))
        source = open_together(sounds, video, timed, channels, must_share_sound=is_doubtful)
    else:
        source = open_stills(stills[0][1], timed, channels)
    profile = profile or DeviceProfile.unknown(source.audio_format.channels)
    paths = [path for chapters in recordings for path in chapters]
    clip = Clip(source, profile, "recorded", [*paths, *timed.values()], layout=" ".join(map(str, timed)))
    return Take(scenario_id, (Part(clip),), stills=by_scene)


def _in_channel_order(
    sounds: list[list[Path]], labels: Mapping[Path, str], profile: DeviceProfile | None
) -> list[list[Path]]:
    if len(sounds) == 1:
        return sounds
    names = [_without_chapter(labels[one[0]]) if one[1:] else labels[one[0]] for one in sounds]
    found = [(_MICROPHONE.fullmatch(name), chapters) for name, chapters in zip(names, sounds, strict=True)]
    numbered = {int(match[2]): chapters for match, chapters in found if match}
    if len(numbered) < len(sounds):
        raise _too_many([chapters[0] for chapters in sounds])
    first = sounds[0][0]
    if not (all(match and match[1] for match, _ in found) or (profile and profile.channels == len(sounds))):
        raise InputError(
            f"{first} and {len(sounds) - 1} more: could be microphones or several takes. Name microphones like "
            "ID_mic1.wav or pass their --device, or put each take in its own folder. "
            "Name the parts of one recording like ID_part1.wav."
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


def _too_many(paths: Sequence[Path]) -> InputError:
    return InputError(
        f"{' and '.join(map(str, paths))}: are named for one scenario. If they are parts of one recording, name them "
        f"like ID_part1{paths[0].suffix}. If they are several takes, keep one, or put each in its own folder."
    )
