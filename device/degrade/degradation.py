"""A degradation: the ways in which glasses are to be worse than the ones that made a recording."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from wearbench.base.schemas import InputSchema, validated
from wearbench.device.degrade.codecs import Codec, read_codecs
from wearbench.device.degrade.stalls import Freeze, LatePictures
from wearbench.errors import InputError, did_you_mean

OFF = "off"


class Degradation(InputSchema):
    """What is taken from the media before capture. A key that is None takes nothing, so the default is false."""

    model_config = ConfigDict(allow_inf_nan=False)

    fps: float | None = Field(None, ge=0.001, le=1000)
    side: int | None = Field(None, ge=16, le=16_384)
    """The longest side of a frame, in pixels."""
    jpeg: int | None = Field(None, ge=1, le=100)
    fov: float | None = None
    """The share of the width and of the height that is kept."""
    aspect: float | None = Field(None, ge=1, le=10)
    """The most that a frame's longer side may be, in lengths of its shorter one."""
    light: float | None = None
    """The share of the light that is left."""
    rate: int | None = None
    codec: str | None = None
    mics: tuple[int, ...] | None = None
    """The channels that are kept."""
    uplink_kbps: float | None = Field(None, ge=1, le=10_000_000)
    delay_ms: int | None = Field(None, ge=0, le=60_000)
    freeze: str | None = None
    """`S/P`: the picture stands still for the last S seconds of every P."""
    lag_ms: int | None = Field(None, ge=0, le=60_000)
    """How far the picture runs behind the sound."""
    loss: float | None = None
    """The share of the sound's packets that is lost."""

    @classmethod
    def parse(cls, text: str | Iterable[str], base: "Degradation | None" = None) -> Self:
        """Read `KEY=VALUE,…`, or several such texts, over the keys of `base`. Raises InputError."""
        given: dict[str, Any] = {}
        for pair in filter(None, map(str.strip, (text if isinstance(text, str) else ",".join(text)).split(","))):
            key, _, value = (part.strip(" \"'") for part in pair.lower().partition("="))
            if key.isdigit() and "mics" in given:
                raise InputError("--degrade: a comma ends a key's value. Join channels with +, as in mics=0+3.")
            if (key := key.replace("-", "_")) not in cls.model_fields:
                hint = did_you_mean(key, cls.model_fields)
                raise InputError(f"--degrade: '{key}' is not a key.{hint} The keys are {', '.join(cls.model_fields)}.")
            if not value:
                raise InputError(f"--degrade: '{key}' has no value. Write KEY=VALUE, as in side=320,fps=1.")
            if key in given:
                raise InputError(f"--degrade: '{key}' is given twice. Keep one.")
            given[key] = None if value == OFF else value
        return validated(cls, (base.model_dump() if base else {}) | given, "--degrade")

    def __bool__(self) -> bool:
        return bool(self.settings)

    def __str__(self) -> str:
        """Return the text that `parse` reads, which is the same for equal degradations."""
        return ",".join(f"{key}={value}" for key, value in self.settings.items())

    @property
    def settings(self) -> dict[str, str]:
        """The keys that are set, with their values as they are typed."""
        return {key: _as_typed(value) for key, value in self if value is not None}

    @property
    def sound_codec(self) -> Codec | None:
        return next((codec for codec in read_codecs(self.codec) if codec.rate), None) if self.codec else None

    @property
    def video_codec(self) -> Codec | None:
        return next((codec for codec in read_codecs(self.codec) if not codec.rate), None) if self.codec else None

    @property
    def stall(self) -> Freeze | None:
        return Freeze.parse(self.freeze) if self.freeze else None

    @property
    def changes_pixels(self) -> bool:
        return any((self.side, self.jpeg, self.fov, self.aspect, self.light, self.video_codec))

    @property
    def thins_frames(self) -> bool:
        """Whether seconds may pass with no new frame."""
        return bool(self.fps or self.uplink_kbps)

    @property
    def changes_frames(self) -> bool:
        return any((self.changes_pixels, self.fps, self.uplink_kbps, self.freeze, self.lag_ms))

    @property
    def changes_sound(self) -> bool:
        return any((self.rate, self.mics, self.sound_codec, self.loss))

    def shown_at(self, time_s: float) -> float:
        """Return the moment that the picture shows at this time of a clip."""
        return LatePictures(self.stall, self.lag_ms or 0).moment_of(round(1000 * time_s)) / 1000

    def without_frames(self) -> Self:
        keys = "fps", "side", "jpeg", "fov", "aspect", "light", "uplink_kbps", "freeze", "lag_ms"
        return self._without(keys, self.sound_codec)

    def without_sound(self) -> Self:
        return self._without(("rate", "mics", "loss"), self.video_codec)

    def _without(self, keys: Iterable[str], kept: Codec | None) -> Self:
        changes: Mapping[str, str | None] = dict.fromkeys(keys) | {"codec": str(kept) if kept else None}
        return self.model_copy(update=changes)

    @field_validator("fov", "light")
    @classmethod
    def _is_a_share(cls, share: float | None) -> float | None:
        if share is not None and not 0.001 <= share <= 1:
            raise ValueError(f"cannot be {share:g}. It is the share that is left, from 0.001 to 1, so 0.5 is half")
        return None if share == 1 else share

    @field_validator("rate")
    @classmethod
    def _is_in_hertz(cls, rate: int | None) -> int | None:
        if rate is not None and not 4000 <= rate <= 384_000:
            raise ValueError(f"cannot be {rate}. It is a sample rate in hertz, from 4000 to 384000, such as 8000")
        return rate

    @field_validator("codec")
    @classmethod
    def _names_codecs(cls, text: str | None) -> str | None:
        return None if text is None else "+".join(map(str, read_codecs(text)))

    @field_validator("mics", mode="before")
    @classmethod
    def _names_channels(cls, given: object) -> list[int] | None:
        if given is None:
            return None
        text = _as_typed(given).replace(" ", "")
        if not re.fullmatch(r"[0-9]{1,3}(\+[0-9]{1,3})*", text):
            raise ValueError(f"cannot be '{text}'. Name channels from 0, and join them with +, as in mics=0+3")
        if len(set(channels := sorted(map(int, text.split("+"))))) < len(channels):
            raise ValueError(f"cannot be '{text}', which names a channel twice")
        return channels

    @field_validator("delay_ms", "lag_ms")
    @classmethod
    def _none_for_zero(cls, time_ms: int | None) -> int | None:
        return time_ms or None

    @field_validator("freeze", mode="before")
    @classmethod
    def _names_a_stall(cls, given: object) -> str | None:
        freeze = None if given in (None, 0, "0") else Freeze.parse(str(given))
        return str(freeze) if freeze and freeze.length_ms else None

    @field_validator("loss")
    @classmethod
    def _is_a_lost_share(cls, share: float | None) -> float | None:
        if share is not None and not 0 <= share <= 1:
            raise ValueError(f"cannot be {share:g}. It is the share of packets that is lost, so 0.05 is 5%")
        return share or None

    @model_validator(mode="after")
    def _fits_the_uplink(self) -> Self:
        if self.uplink_kbps and (codec := self.video_codec) and codec.kbps >= self.uplink_kbps:
            raise ValueError(f"{codec} would fill an uplink of {self.uplink_kbps:g} kbit/s. Lower its bit rate")
        return self


def _as_typed(value: object) -> str:
    if isinstance(value, tuple | list):
        return "+".join(map(str, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
