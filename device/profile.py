"""Device profiles: which channels are microphones, where they sit, and which way up the camera is."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

import yaml
from pydantic import Field, model_validator

from wearbench.base.documents import built_in_or_path, read_document, typed
from wearbench.base.schemas import InputSchema, validated
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.source import MAX_CHANNELS
from wearbench.errors import InputError, did_you_mean

BUILT_IN = Path(__file__).parent / "profiles"

# The bounds catch positions written in centimetres or millimetres.
Metres = Annotated[float, Field(ge=-1, le=1)]
Position = tuple[Metres, Metres, Metres]
# The talker at a table-top array sits further off.
Reach = Annotated[float, Field(ge=-3, le=3)]


class VoiceArrival(InputSchema):
    """The level and delay of the wearer's voice at one microphone, against the loudest and with gains evened out."""

    level_db: float = Field(ge=-40, le=0)
    delay_us: float = Field(ge=-2000, le=2000)


class Microphone(InputSchema):
    channel: int = Field(ge=0)
    position: Position | None = None
    voice: VoiceArrival | None = None

    def relative_to(self, level_db: float) -> Self:
        voice = self.voice and self.voice.model_copy(update={"level_db": self.voice.level_db - level_db})
        return self.model_copy(update={"voice": voice})


class DeviceProfile(InputSchema):
    """The layout of a pair of glasses. Positions are in metres: x to the wearer's left, y up, z forward."""

    name: str
    description: str = ""
    channels: int = Field(ge=1, le=MAX_CHANNELS)
    microphones: tuple[Microphone, ...] = Field(min_length=1)
    mouth: tuple[Reach, Reach, Reach] | None = None
    rotation: Literal[0, 90, 180, 270] = 0

    @classmethod
    @cache  # A table of questions asks for thousands.
    def unknown(cls, channels: int) -> "DeviceProfile":
        """Return a profile that takes every channel for a microphone, for media that come with none."""
        if channels == 1:
            return load_profile("mono")
        microphones = tuple(Microphone(channel=channel) for channel in range(channels))
        return cls(name=f"unknown-{channels}ch", channels=channels, microphones=microphones)

    @property
    def is_array(self) -> bool:
        return len(self.microphones) > 1

    @property
    def channel_map(self) -> list[int]:
        return [microphone.channel for microphone in self.microphones]

    @property
    def positions(self) -> list[Position]:
        return [microphone.position for microphone in self.microphones if microphone.position]

    @property
    def mouth_distances(self) -> list[float]:
        return [math.dist(self.mouth, position) for position in self.positions] if self.mouth else []

    @property
    def arrivals(self) -> list[VoiceArrival]:
        return [microphone.voice for microphone in self.microphones if microphone.voice]

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if max(self.channel_map) >= self.channels:
            raise ValueError(
                f"A microphone is on channel {max(self.channel_map)}, but channels are numbered "
                f"0 to {self.channels - 1}. Correct 'channel' or 'channels'"
            )
        if len(set(self.channel_map)) < len(self.microphones):
            raise ValueError("Two microphones share a channel. Give each its own")
        if 0 < len(self.arrivals) < len(self.microphones):
            raise ValueError("Only some microphones have a 'voice'. Make the profile again with `wearbench calibrate`")
        if not (self.is_array and self.positions):
            return self
        if self.mouth is None or len(self.positions) < len(self.microphones):
            raise ValueError("Beamforming needs 'mouth' and a 'position' for every microphone. Add them, or give none")
        if min(self.mouth_distances) < 0.005:
            raise ValueError("A microphone sits at the mouth itself. Correct its 'position' or 'mouth'")
        return self

    def with_channels(self, channels: Sequence[int]) -> Self:
        """Return the profile of these channels alone, which are then numbered from 0."""
        by_channel = {microphone.channel: microphone for microphone in self.microphones}
        kept = [by_channel[channel].model_copy(update={"channel": index}) for index, channel in enumerate(channels)]
        loudest_db = max((one.voice.level_db for one in kept if one.voice), default=0)
        microphones = tuple(one.relative_to(loudest_db) for one in kept)
        return self.model_copy(update={"channels": len(channels), "microphones": microphones})

    def to_yaml(self) -> str:
        fields = self.model_dump(mode="json", exclude_defaults=True)
        return yaml.safe_dump(fields, sort_keys=False, default_flow_style=None, allow_unicode=True)

    def check_fits(self, channels: int, source_name: str) -> None:
        if channels == self.channels:
            return
        fitting = [name for name in built_in_names() if load_profile(name).channels == channels]
        options = [f"--device {name}" for name in fitting]
        options.append(f"--device FILE.yaml, a profile of your own with 'channels: {channels}'")
        options.append("no --device at all")
        raise InputError(
            f"{source_name}: has {channels} audio channel{'s' * (channels != 1)}, but the device profile "
            f"'{self.name}' expects {self.channels}. Use {' or '.join(options)}."
        )


class ProfileFile(DeviceProfile):
    """A profile as it is written. What its glasses deliver is for `--as-device`, and is no part of their layout."""

    delivers: Degradation = Degradation()


def built_in_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.yaml"))


def load_profile(name_or_path: str) -> DeviceProfile:
    """Read a built-in profile by its name, or a YAML file."""
    return DeviceProfile(**read_profile_file(name_or_path).model_dump(exclude={"delivers"}))


def read_profile_file(name_or_path: str) -> ProfileFile:
    names = built_in_names()
    path = built_in_or_path(name_or_path, BUILT_IN)
    if not path.is_file():
        raise InputError(
            f"{name_or_path}: is neither a built-in device profile ({', '.join(names)}) nor a file."
            + (did_you_mean(name_or_path, names) or " Pass one of those names, or the path of a YAML profile.")
        )
    return validated(ProfileFile, typed(read_document(path)), path)
