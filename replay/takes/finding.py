"""Finding the takes in what the user names: recordings, folders of plain media, or single files."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wearbench.device.files.opening import MEDIA_SUFFIXES, STILL_SUFFIXES
from wearbench.device.profile import DeviceProfile
from wearbench.errors import InputError, did_you_mean
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.replay.takes.chapters import chapters_from
from wearbench.replay.takes.loose_files import Labelled, assemble_around, completes, is_label
from wearbench.replay.takes.take import BadTake, Clip, RecordedClips, Take, file_clip

log = logging.getLogger(__name__)


@dataclass
class FoundTakes:
    takes: list[Take | BadTake] = field(default_factory=list)
    uncut: list[Clip] = field(default_factory=list)
    """Media that are tied to no scenario, so only their speech can say what they hold."""


class _IdMatcher:
    """Finds scenario ids in file names, in any letter case and with accents composed or not."""

    def __init__(self, scenario_ids: Collection[str]) -> None:
        self.ids = set(scenario_ids)
        self._by_plain = defaultdict(list)
        for name in scenario_ids:
            self._by_plain[_plain(name)].append(name)

    def of(self, stem: str) -> tuple[str, str] | None:
        """Return the longest id that starts the stem, and the label after it."""
        for end in (len(stem), *reversed([gap.start() for gap in re.finditer(r"[ _.-]", stem)])):
            label = _plain(stem[end:]).strip(" _.-")
            names = [stem[:end]] if stem[:end] in self.ids else self._by_plain.get(_plain(stem[:end]), [])
            if len(names) == 1 and is_label(label):
                return names[0], label
        return None


def find_takes(paths: Sequence[Path], scenario_ids: Collection[str], profile: DeviceProfile | None) -> FoundTakes:
    """Find the takes in these paths. A plain folder should hold the whole set, so what it lacks is a BadTake."""
    found, names = FoundTakes(), _IdMatcher(scenario_ids)
    folders, recordings = [], []
    loose: dict[tuple[Path, str], Labelled] = {}
    beside: dict[tuple[Path, str], set[tuple[str, Path]]] = defaultdict(set)
    unnamed = []
    for path in {path.resolve(): path for path in paths}.values():
        if is_recording(path) and (recording := Recording(path)).take_numbers:
            found.takes += _in_recording(recording, scenario_ids, profile)
            recordings.append(path)
        elif path.is_dir() and not is_recording(path):
            loose |= {(path.resolve(), name): files for name, files in _in_folder(path, names, is_whole=True).items()}
            folders.append(path)
        elif not path.is_dir() and (named := names.of(path.stem)):
            key = (path.parent.resolve(), named[0])
            loose[key] = sorted({*loose.get(key, ()), (named[1], path)})
            beside[key].update(_companions(path, *named, names))
        else:
            unnamed.append(path)
    found.uncut = distinct_clips(unnamed, profile)
    for key, files in loose.items():
        name, given = key[1], {path.resolve() for _, path in files}
        others = sorted(pair for pair in beside[key] if pair[1].resolve() not in given)
        try:
            found.takes.append(assemble_around(name, files, others, profile))
        except InputError as error:
            found.takes.append(BadTake(name, str(error)))

    taken = {take.scenario_id for take in found.takes}
    absent = [] if found.uncut else [name for name in scenario_ids if name not in taken]
    if folders:
        place = ", ".join(map(str, folders))
        fix = "Add one, such as {}.mp4, or leave the scenario out of the set."
        found.takes += [BadTake(name, f"{place}: holds no take of '{name}'. {fix.format(name)}") for name in absent]
    elif recordings and absent:
        log.warning("Not recorded, so left out: %s.", ", ".join(absent))
    return found


def open_clips(path: Path, profile: DeviceProfile | None, also_named: Collection[Path] = ()) -> dict[int, Clip]:
    """Open a recording's clips by number, or a media file with those that belong to it as clip 1."""
    if is_recording(path):
        recording = Recording(path)
        clips = RecordedClips(recording, profile)
        return {number: clips[number] for number in recording.clip_numbers}
    if path.is_dir():
        raise InputError(f"{path}: is a folder, but not a recording. Pass a recording, or one media file.")
    if path.suffix.lower() not in MEDIA_SUFFIXES:
        return {1: file_clip(path, profile)}
    beside = _companions(path, path.stem, "", _IdMatcher([path.stem]))
    named = [("", path), *(pair for pair in beside if pair[1] in also_named)]
    return {1: assemble_around(path.stem, named, [pair for pair in beside if pair not in named], profile).clip}


def distinct_clips(paths: Sequence[Path], profile: DeviceProfile | None) -> list[Clip]:
    return [clip for clips in clips_by_path(paths, profile).values() for clip in clips.values()]


def clips_by_path(paths: Sequence[Path], profile: DeviceProfile | None) -> dict[Path, dict[int, Clip]]:
    """Open each path's clips, unless it is only a part of another's, such as a later chapter."""
    opened = {path: open_clips(path, profile, paths) for path in paths}
    files = {path: {file for clip in clips.values() for file in clip.files} for path, clips in opened.items()}
    kept: list[Path] = []
    for path in sorted(paths, key=lambda path: -len(files[path])):
        kept += [] if any(path in files[other] for other in kept) else [path]
    return {path: opened[path] for path in paths if path in kept}


def _companions(path: Path, name: str, label: str, names: _IdMatcher) -> Labelled:
    """Return the files beside one that complete it with later chapters, sound, pictures or other microphones."""
    if not path.is_file() or path.suffix.lower() == ".vrs":
        return []
    own = _in_folder(path.parent, names, is_whole=False).get(name, [])
    found = {one: its_label for its_label, one in own if one != path and completes((its_label, one), label, path)}
    # A file that is named for another scenario is no chapter of this one.
    free = [one for one in path.parent.glob("[!.]*") if _is_media(one) and (names.of(one.stem) or [name])[0] == name]
    for first in [one for one in (path, *found) if one.suffix.lower() in MEDIA_SUFFIXES]:
        found |= {one: found.get(first, label) for one in chapters_from(first, free)[1:]}
    return [(its_label, one) for one, its_label in found.items()]


def _in_recording(
    recording: Recording, scenario_ids: Collection[str], profile: DeviceProfile | None
) -> Iterator[Take | BadTake]:
    clips = RecordedClips(recording, profile)
    for name, take in (recording.unfinished_takes() | recording.takes()).items():
        if name not in scenario_ids:
            log.warning("%s: its take of '%s' is left out, as the set has no such id.", recording.folder, name)
        elif not take.is_usable:
            yield BadTake(name, f"{recording.folder}: the take of '{name}' was never finished. Go on recording it.")
        else:
            try:
                yield clips.take(take)
            except InputError as error:
                yield BadTake(name, str(error))


def _in_folder(folder: Path, names: _IdMatcher, is_whole: bool) -> dict[str, Labelled]:
    """Return each scenario's files in a folder. If the whole folder was asked for, warn of files that fit none."""
    files: dict[str, list[tuple[str, Path]]] = defaultdict(list)
    for path in sorted(folder.glob("[!.]*")):
        if is_whole and is_recording(path):
            raise InputError(f"{folder}: is not itself a recording. Pass {path}.")
        if is_whole and path.is_dir() and (named := names.of(path.name)) and not named[1]:
            files[named[0]] += [(_plain(one.stem), one) for one in sorted(path.glob("[!.]*")) if _is_media(one)]
        elif _is_media(path) and (named := names.of(path.stem)):
            files[named[0]].append((named[1], path))
        elif is_whole and path.suffix.lower() in MEDIA_SUFFIXES:
            hint = did_you_mean(path.stem, names.ids) or " If it holds several takes, pass the file itself."
            log.warning("%s: is left out, as the set has no scenario '%s'.%s", path, path.stem, hint)
    return {name: listed for name, listed in files.items() if listed}


def _is_media(path: Path) -> bool:
    return path.suffix.lower() in MEDIA_SUFFIXES | STILL_SUFFIXES


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
