"""The settings of capture: every choice that can change which turns come out of given media."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, WrapValidator, field_validator

from wearbench.capture.choices import DEFAULT_TURN_MODEL, DEFAULT_WHISPER, Beamformer, Detector, EndOfTurn, Rules


class CaptureSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    beamformer: Beamformer = Beamformer.MVDR
    vad: Detector = Detector.SILERO
    whisper: str = DEFAULT_WHISPER
    short_window: bool = Field(True, description="Try a short line in a 10 s window before Whisper's own 30 s")
    language: str = Field("en", description="A Whisper language code, or 'auto'")
    vocabulary: tuple[str, ...] = Field((), description="Names that Whisper is told to expect")
    bystanders: bool = Field(False, description="Transcribe others than the wearer too, in whatever language")
    nearness: bool = Field(True, description="With no array, set aside a voice that is farther off than the wearer's")
    endpoint_s: float = Field(0.6, ge=0.3, le=5, description="The silence that ends a turn")
    end_of_turn: EndOfTurn = EndOfTurn.SILENCE
    turn_model: str = Field(DEFAULT_TURN_MODEL, description="The detector of the learned rule")
    capture_rules: Rules = Rules.SECOND

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Return a changed copy. Unlike pydantic's own, it is validated, so that equal settings compare as equal."""
        return self.model_validate({**dict(self), **(update or {})})

    @field_validator("vocabulary")
    @classmethod
    def _one_name_each(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        names = (" ".join(name.split()) for listed in given for name in listed.split(","))
        return tuple(dict.fromkeys(filter(None, names)))


def _as_it_was(given: object, validate: Callable[[object], CaptureSettings]) -> CaptureSettings:
    settings = validate(given)
    if not isinstance(given, dict):
        return settings
    lacking = {name: value for name, value in _BEFORE_THEY_WERE_SETTINGS.items() if name not in given}
    return CaptureSettings.model_construct(settings.model_fields_set, **dict(settings) | lacking)


_BEFORE_THEY_WERE_SETTINGS: dict[str, Any] = {"nearness": False, "capture_rules": Rules.FIRST}
StoredCaptureSettings = Annotated[CaptureSettings, WrapValidator(_as_it_was)]
"""Settings in a recording or a run. One that the file lacks is as it was then, and not today's default."""
