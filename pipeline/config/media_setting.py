"""A setting of the media: how a recording is degraded, and which of its frames the model is shown."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import truediv

from wearbench.device.degrade.codecs import read_codecs
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.stalls import Freeze
from wearbench.pipeline.config.frame_policy import ONE

FRAMES = "frames"
KEYS = (*Degradation.model_fields, FRAMES)


@dataclass(frozen=True)
class MediaSetting:
    """One point of a sweep's axes. The default is the clean recording with one frame a turn."""

    degradation: Degradation = field(default_factory=Degradation)
    frames: str = ONE

    def against(self, clean: "MediaSetting") -> dict[str, str]:
        """The keys in which it differs from a setting that is not degraded, with their values as they are typed."""
        return self.degradation.settings | ({FRAMES: self.frames} if self.frames != clean.frames else {})

    def __str__(self) -> str:
        return as_typed(self.against(MediaSetting()))


def as_typed(keys: Mapping[str, str]) -> str:
    return ",".join(f"{key}={value}" for key, value in keys.items())


def in_order(keys: Mapping[str, str]) -> tuple[int, list[tuple[int, float, str]]]:
    """A sort key that puts single keys first, each from its mildest value to its harshest."""
    return len(keys), [(KEYS.index(key), *_harshness(key, value)) for key, value in keys.items()]


def _harshness(key: str, value: str) -> tuple[float, str]:
    if key == "mics":
        return -value.count("+"), value
    if key == FRAMES:
        kind, _, amount = value.partition(":")
        return float(amount or 0) + 100 * (kind == "fps"), value
    if key == "codec":
        return -sum(codec.kbps for codec in read_codecs(value)), value
    if key == "freeze":
        return truediv(*Freeze.parse(value)), value
    return float(value) * (1 if key in ("delay_ms", "lag_ms", "loss") else -1), value
