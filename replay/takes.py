"""Finding the takes in what the user names: recordings, folders of plain media, or single files."""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from wearbench.device.media_file import MEDIA_SUFFIXES, MediaFile
from wearbench.device.profile import DeviceProfile, load_profile
from wearbench.device.source import Source
from wearbench.errors import InputError, did_you_mean
from wearbench.replay.journal import Origin
from wearbench.replay.recording import Recording, is_recording

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Clip:
    """Unbroken media, and the device that they are known to fit."""

    source: Source
    profile: DeviceProfile
    origin: Origin
    files: Sequence[Path]

    def __post_init__(self) -> None:
        self.profile.check_fits(self.source.audio_format.channels, self.source.name)

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(self.profile.model_dump_json(exclude={"name", "description"}).encode())
        for path in self.files:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()


@dataclass(frozen=True, eq=False)
class Take:
    scenario_id: str
    clip: Clip
    start_ms: int = 0
    stop_ms: int | None = None

    @property
    def digest(self) -> str:
        return f"{self.clip.digest}@{self.start_ms}"


@dataclass(frozen=True)
class BadTake:
    scenario_id: str
    problem: str


def open_clips(path: Path, profile: DeviceProfile | None) -> dict[int, Clip]:
    """A recording's clips by number, or a media file as clip 1."""
    if is_recording(path):
        recording = Recording(path)
        return {number: _recorded_clip(recording, number, profile) for number in recording.clip_numbers}
    if path.is_dir():
        raise InputError(f"{path}: is a folder, but not a recording. Pass one of the media files in it.")
    return {1: _file_clip(path, profile)}


def _file_clip(path: Path, profile: DeviceProfile | None) -> Clip:
    return Clip(MediaFile(path), profile or load_profile("mono"), "recorded", [path])


def _recorded_clip(recording: Recording, number: int, profile: DeviceProfile | None) -> Clip:
    player = recording.play(number)
    return Clip(player, profile or recording.header.device, recording.header.origin, player.files)


def find_takes(
    paths: Sequence[Path], scenario_ids: Collection[str], profile: DeviceProfile | None
) -> list[Take | BadTake]:
    """All takes of these scenarios. A folder should hold the whole set, so what it lacks is a BadTake."""
    takes: list[Take | BadTake] = []
    for path in {path.resolve(): path for path in paths}.values():
        if is_recording(path):
            takes += _in_recording(Recording(path), scenario_ids, profile)
        elif path.is_dir():
            takes += _in_folder(path, scenario_ids, profile)
        elif path.stem in scenario_ids:
            takes.append(_in_file(path, profile))
        elif path.exists():
            raise InputError(_not_a_scenario(path, scenario_ids))
        else:
            raise InputError(f"{path}: no such file or folder. Check the path.")
    if folders := ", ".join(str(path) for path in paths if path.is_dir()):
        found = {take.scenario_id for take in takes}
        takes += [
            BadTake(
                name,
                f"{folders}: holds no take of '{name}'. Add one, such as {name}.mp4, "
                "or leave the scenario out of the set.",
            )
            for name in scenario_ids
            if name not in found
        ]
    return takes


def _in_recording(
    recording: Recording, scenario_ids: Collection[str], profile: DeviceProfile | None
) -> Iterator[Take | BadTake]:
    clip = cache(lambda number: _recorded_clip(recording, number, profile))
    for name, take in recording.takes().items():
        if name not in scenario_ids:
            log.warning("%s: its take of '%s' is left out, as the set has no such id.", recording.folder, name)
        elif take.end is None:
            yield BadTake(name, f"{recording.folder}: the take of '{name}' was never finished. Record it again.")
        else:
            try:
                yield Take(name, clip(take.start.clip), take.start.time_ms, take.end.time_ms)
            except InputError as error:
                yield BadTake(name, str(error))


def _in_folder(folder: Path, scenario_ids: Collection[str], profile: DeviceProfile | None) -> Iterator[Take | BadTake]:
    files_by_name = defaultdict(list)
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix.lower() in MEDIA_SUFFIXES:
            files_by_name[path.stem].append(path)
    for name, files in files_by_name.items():
        if name not in scenario_ids:
            log.warning("%s It is left out.", _not_a_scenario(files[0], scenario_ids))
        elif len(files) > 1:
            listed = " and ".join(map(str, files))
            yield BadTake(name, f"{listed}: are named for one scenario. Keep one, or put each in its own folder.")
        else:
            yield _in_file(files[0], profile)


def _in_file(path: Path, profile: DeviceProfile | None) -> Take | BadTake:
    try:
        return Take(path.stem, _file_clip(path, profile))
    except InputError as error:
        return BadTake(path.stem, str(error))


def _not_a_scenario(path: Path, scenario_ids: Collection[str]) -> str:
    hint = did_you_mean(path.stem, scenario_ids) or " Name the file after the scenario that it performs."
    return f"{path}: the set has no scenario '{path.stem}'.{hint}"
