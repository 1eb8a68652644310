"""Clips and takes, whether they come from a recording or from plain files."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from wearbench.base.hub import hash_file
from wearbench.capture.video.frame_index import FrameIndex
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.files.media_file import SilentFootage
from wearbench.device.files.opening import open_footage
from wearbench.device.profile import DeviceProfile, load_profile
from wearbench.device.redaction import RedactedSource, SoundOnly
from wearbench.device.source import Frame, SeekableSource
from wearbench.errors import InputError
from wearbench.replay.recording.journal import Origin, Surroundings
from wearbench.replay.recording.reader import RecordedTake, Recording
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.script import Scenario


@dataclass(frozen=True, eq=False)
class Clip:
    """An unbroken stretch of stored media, with the profile of the device that they are known to fit."""

    source: SeekableSource
    profile: DeviceProfile
    origin: Origin
    files: Sequence[Path]
    surroundings: Surroundings | None = None
    layout: str = ""
    """What the files' names add to their content."""
    degradation: Degradation | None = None
    degraded_from: "Clip | None" = None
    redacted_ms: tuple[tuple[int, int], ...] = ()
    """The private stretches, which its source leaves blank."""

    def __post_init__(self) -> None:
        self.profile.check_fits(self.source.audio_format.channels, self.source.name)

    @property
    def original(self) -> "Clip":
        """The clip before any degradation. Takes and stops are found in that one, so all degradations have the same."""
        return self.degraded_from or self

    @property
    def has_sound(self) -> bool:
        source = self.original.source
        return not isinstance(source.source if isinstance(source, RedactedSource) else source, SilentFootage)

    @cached_property
    def sound_only(self) -> "Clip":
        if not (self.source.has_video and self.has_sound):
            return self
        return replace(self, source=SoundOnly(self.source), layout=f"{self.layout} without video")

    @cached_property
    def reel(self) -> FrameIndex:
        return FrameIndex(self.source.frames_from, self.profile.rotation)

    @cached_property
    def digest(self) -> str:
        """A hash of the original media and their profile."""
        if self.degraded_from:
            return self.degraded_from.digest
        digest = hashlib.sha256(self.profile.model_dump_json(exclude={"name", "description"}).encode())
        digest.update(self.layout.encode() + b"".join(map(hash_file, self.files)))
        return digest.hexdigest()


@dataclass(frozen=True)
class Part:
    """A stretch of a clip that holds one cue, or with no cue, all of a scenario."""

    clip: Clip
    start_ms: int = 0
    stop_ms: int | None = None
    cue: Cue | None = None
    lines_ms: Mapping[Cue, tuple[int, int]] = field(default_factory=dict, compare=False)
    """When each line was spoken, where that is known without listening."""


@dataclass(frozen=True, eq=False)
class Take:
    scenario_id: str
    parts: tuple[Part, ...]
    questions: tuple[str, ...] | None = None
    """The script that it was recorded to, where that is known."""
    stills: Mapping[str, Path] = field(default_factory=dict)
    """In place of video: by their cues, or numbered from 0."""
    stops: tuple[str, ...] | None = None
    """For a walk, the stops that it set out to pass, where that is known."""
    shots: Mapping[Cue, Frame] = field(default_factory=dict)
    """Each scene's frame, where it has been chosen already: by the scene's `at`, or for all the lines at a stop."""
    is_by_the_clock: bool = False
    """Whether its `shots` or `stills` are all that is needed of it, so that it is not listened to."""
    at_ms: Mapping[Cue, int] = field(default_factory=dict)
    """For such a take, each scene's `at`."""
    cut_from: str | None = None
    """For a take that was cut out of a longer one, a hash of that one and of any times that it was cut at."""

    other_lines: Mapping[str, str] = field(default_factory=dict)
    """For a plain file, each line of the set with its scenario's id, by which a file of the wrong name shows."""

    def stills_for(self, scenario: Scenario) -> dict[Cue, Path]:
        """Return the stills by cue. Raises InputError unless there are none, or one for each scene."""
        cues = list(scenario.views)
        if not (self.stills and cues) or self.stills.keys() in (set(cues), scenario.own_stills.keys()):
            return dict(self.stills)
        if "0" in self.stills and len(self.stills) == len(cues):
            return dict(zip(cues, self.stills.values(), strict=True))
        raise InputError(
            f"{next(iter(self.stills.values()))}: '{scenario.id}' needs one still for each of {', '.join(cues)}, and "
            f"has {len(self.stills)}. Add or remove some, or name them for their times, as ID_7.5s.jpg."
        )

    def with_clips(self, changed: Callable[[Clip], Clip]) -> "Take":
        return replace(self, parts=tuple(replace(part, clip=changed(part.clip)) for part in self.parts))

    def is_all_of(self, script: Scenario) -> bool:
        """Whether it is one unbroken clip, which holds this conversation and nothing else."""
        return script.task.is_stepwise and len(self.parts) == 1 and self.parts[0].cue is None

    @property
    def is_plain(self) -> bool:
        """Whether it was made with no script to hand, so that the times in a script are about it."""
        return self.questions is None

    @property
    def clip(self) -> Clip:
        """The clip that the take starts in."""
        return self.parts[0].clip

    @property
    def stretches(self) -> dict[Clip, tuple[int, int | None]]:
        """The times at which the take starts and stops in each of its clips."""
        starts = {part.clip: part.start_ms for part in reversed(self.parts)}
        return {part.clip: (starts[part.clip], part.stop_ms) for part in self.parts}

    @property
    def digest(self) -> str:
        if self.cut_from:  # Where its lines were found depends on capture's settings, and the footage does not.
            return self.cut_from
        parts = [(part.clip.digest, part.start_ms, part.stop_ms, part.cue) for part in self.parts]
        stills = b"".join(name.encode() + hash_file(path) for name, path in self.stills.items())
        return hashlib.sha256(repr(parts).encode() + stills).hexdigest()


@dataclass(frozen=True)
class BadTake:
    scenario_id: str
    problem: str


def file_clip(path: Path, profile: DeviceProfile | None, later: Sequence[Path] = ()) -> Clip:
    """Open one file, with any `later` chapters of it."""
    source = open_footage(path, profile.channels if profile else None, later)
    if profile is None:
        named = source.profile_name
        profile = load_profile(named) if named else DeviceProfile.unknown(source.audio_format.channels)
    return Clip(source, profile, "recorded", [path, *later])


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
        parts = tuple(Part(self[one.clip], one.start_ms, one.stop_ms, one.cue, one.lines_ms) for one in recorded.parts)
        return Take(recorded.start.scenario_id, parts, recorded.start.questions, stops=recorded.start.stops)
