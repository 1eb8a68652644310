"""Clips and takes, whether they come from a recording or from plain files."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wearbench.device.files import open_file
from wearbench.device.profile import DeviceProfile, load_profile
from wearbench.device.source import Source
from wearbench.errors import InputError
from wearbench.replay.journal import Origin, Surroundings
from wearbench.replay.recording import RecordedTake, Recording, is_recording
from wearbench.scenarios.schema import Cue


@dataclass(frozen=True, eq=False)
class Clip:
    """Unbroken media, and the device that they are known to fit."""

    source: Source
    profile: DeviceProfile
    origin: Origin
    files: Sequence[Path]
    surroundings: Surroundings | None = None

    def __post_init__(self) -> None:
        self.profile.check_fits(self.source.audio_format.channels, self.source.name)

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(self.profile.model_dump_json(exclude={"name", "description"}).encode())
        for path in self.files:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()


@dataclass(frozen=True)
class Part:
    """A stretch of a clip that holds one cue, or with no cue, all of a scenario."""

    clip: Clip
    start_ms: int = 0
    stop_ms: int | None = None
    cue: Cue | None = None


@dataclass(frozen=True, eq=False)
class Take:
    scenario_id: str
    parts: tuple[Part, ...]
    questions: tuple[str, ...] | None = None
    """The script that it was recorded to, where that is known."""

    @property
    def clip(self) -> Clip:
        """The one that it starts in."""
        return self.parts[0].clip

    @property
    def stretches(self) -> dict[Clip, tuple[int, int | None]]:
        """Where it starts and stops in each of its clips."""
        starts = {part.clip: part.start_ms for part in reversed(self.parts)}
        return {part.clip: (starts[part.clip], part.stop_ms) for part in self.parts}

    @property
    def digest(self) -> str:
        parts = [(part.clip.digest, part.start_ms, part.stop_ms, part.cue) for part in self.parts]
        return hashlib.sha256(repr(parts).encode()).hexdigest()


@dataclass(frozen=True)
class BadTake:
    scenario_id: str
    problem: str


def file_clip(path: Path, profile: DeviceProfile | None) -> Clip:
    source = open_file(path)
    if profile is None:
        named = source.profile_name
        profile = load_profile(named) if named else DeviceProfile.unknown(source.audio_format.channels)
    return Clip(source, profile, "recorded", [path])


class RecordedClips:
    """Opens each of a recording's clips once, and only if it is needed."""

    def __init__(self, recording: Recording, profile: DeviceProfile | None = None) -> None:
        self._recording = recording
        self._profile = profile or recording.header.device
        self._opened: dict[int, Clip] = {}

    def __getitem__(self, number: int) -> Clip:
        if number not in self._opened:
            player = self._recording.play(number)
            header = self._recording.header
            self._opened[number] = Clip(player, self._profile, header.origin, player.files, header.surroundings)
        return self._opened[number]

    def take(self, recorded: RecordedTake) -> Take:
        parts = tuple(Part(self[part.clip], part.start_ms, part.stop_ms, part.cue) for part in recorded.parts)
        return Take(recorded.start.scenario_id, parts, recorded.start.questions)


def open_clips(path: Path, profile: DeviceProfile | None) -> dict[int, Clip]:
    """A recording's clips by number, or a media file as clip 1."""
    if is_recording(path):
        recording = Recording(path)
        clips = RecordedClips(recording, profile)
        return {number: clips[number] for number in recording.clip_numbers}
    if path.is_dir():
        raise InputError(f"{path}: is a folder, but not a recording. Pass a recording, or one media file.")
    return {1: file_clip(path, profile)}
