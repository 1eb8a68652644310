"""Finding the takes in what the user names: recordings, folders of plain media, or single files."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wearbench.device.files import MEDIA_SUFFIXES
from wearbench.device.profile import DeviceProfile
from wearbench.errors import InputError, did_you_mean
from wearbench.replay.recording import Recording, is_recording
from wearbench.replay.takes import BadTake, Clip, Part, RecordedClips, Take, file_clip, open_clips

log = logging.getLogger(__name__)


@dataclass
class Found:
    takes: list[Take | BadTake] = field(default_factory=list)
    uncut: list[Clip] = field(default_factory=list)
    """Media that are tied to no scenario, so only their speech can say what they hold."""


def find_takes(paths: Sequence[Path], scenario_ids: Collection[str], profile: DeviceProfile | None) -> Found:
    """A plain folder should hold the whole set, so what it lacks is a BadTake."""
    found = Found()
    folders, recordings = [], []
    for path in {path.resolve(): path for path in paths}.values():
        if is_recording(path) and (recording := Recording(path)).take_numbers:
            found.takes += _in_recording(recording, scenario_ids, profile)
            recordings.append(path)
        elif path.is_dir() and not is_recording(path):
            found.takes += _in_folder(path, scenario_ids, profile)
            folders.append(path)
        elif path.stem in scenario_ids and not path.is_dir():
            found.takes.append(_in_file(path, profile))
        elif path.exists():
            found.uncut += open_clips(path, profile).values()
        else:
            raise InputError(f"{path}: no such file or folder. Check the path.")

    taken = {take.scenario_id for take in found.takes}
    absent = [] if found.uncut else [name for name in scenario_ids if name not in taken]
    if folders:
        place = ", ".join(map(str, folders))
        fix = "Add one, such as {}.mp4, or leave the scenario out of the set."
        found.takes += [BadTake(name, f"{place}: holds no take of '{name}'. {fix.format(name)}") for name in absent]
    elif recordings and absent:
        log.warning("Not recorded, so left out: %s.", ", ".join(absent))
    return found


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


def _in_folder(folder: Path, scenario_ids: Collection[str], profile: DeviceProfile | None) -> Iterator[Take | BadTake]:
    files_by_name = defaultdict(list)
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix.lower() in MEDIA_SUFFIXES:
            files_by_name[path.stem].append(path)
        elif is_recording(path):
            raise InputError(f"{folder}: is not itself a recording. Pass {path}.")
    for name, files in files_by_name.items():
        if name not in scenario_ids:
            hint = did_you_mean(name, scenario_ids) or " If it holds several takes, pass the file itself."
            log.warning("%s: is left out, as the set has no scenario '%s'.%s", files[0], name, hint)
        elif len(files) > 1:
            listed = " and ".join(map(str, files))
            yield BadTake(name, f"{listed}: are named for one scenario. Keep one, or put each in its own folder.")
        else:
            yield _in_file(files[0], profile)


def _in_file(path: Path, profile: DeviceProfile | None) -> Take | BadTake:
    try:
        return Take(path.stem, (Part(file_clip(path, profile)),))
    except InputError as error:
        return BadTake(path.stem, str(error))
