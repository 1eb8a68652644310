"""A run's manifest: the settings that all its trials share."""

import hashlib
import json
from typing import Literal

from pydantic import BaseModel, ConfigDict, computed_field

from wearbench.base.tuning import Tuning
from wearbench.capture.settings import StoredCaptureSettings
from wearbench.device.degrade.degradation import Degradation
from wearbench.pipeline.config.frame_policy import ONE, FramePolicy
from wearbench.pipeline.config.media_setting import MediaSetting
from wearbench.pipeline.config.mode import Control, Mode, Scene, Speech, TurnTaking
from wearbench.pipeline.judges.base import JudgeInfo
from wearbench.pipeline.models.base import ModelInfo
from wearbench.pipeline.models.identity import Differences, differences
from wearbench.replay.takes.own_clips import Channels
from wearbench.scenarios.schema import RepairStyle

FORMAT_VERSION = 1
Timing = Literal["unpaced", "realtime"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Manifest(Record):
    """The settings that every trial of a run shares. A run resumes only under an equal manifest."""

    format_version: int = FORMAT_VERSION
    speech: Speech
    scene: Scene
    frames: str = ONE
    """The frame policy. A run that sends no frames has the default."""
    channels: Channels | None = None
    """Which of a set's own clips were heard."""
    model: ModelInfo
    label: str | None = None
    """The user's name for the build. Runs with different labels are of different candidates."""
    judge: JudgeInfo
    prompts: dict[str, str]
    """The system prompt of each condition."""
    history: int | None = None
    """How many earlier exchanges a chat model was sent, if not all."""
    control: Control | None = None
    native_tools: bool = False
    repair: RepairStyle
    capture: StoredCaptureSettings | None = None
    whisper_revision: str | None = None
    turn_model_revision: str | None = None
    degradation: Degradation | None = None
    """What was taken from the media. A slot's `media` are still those of the original."""
    timing: Timing = "unpaced"
    tuning: Tuning = Tuning()
    turn_taking: TurnTaking = TurnTaking.CAPTURE
    wait_for_reply_s: float | None = None
    poll_s: float | None = None
    """How often a chat model was shown the view between lines."""
    processor: str | None = None
    """The class of the processor, if Whisper or the model ran on it."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def prompts_sha256(self) -> str:
        return hashlib.sha256(json.dumps(self.prompts, sort_keys=True).encode()).hexdigest()

    @property
    def mode(self) -> Mode:
        return Mode(self.speech, self.scene)

    @property
    def frame_policy(self) -> FramePolicy:
        return FramePolicy.parse(self.frames)

    @property
    def setting(self) -> MediaSetting:
        return MediaSetting(self.degradation or Degradation(), self.frames)

    @property
    def variant(self) -> list[str]:
        """What sets this run's input apart from the usual one of its mode, in words."""
        frames = f"frames {self.frames}" if self.frames != ONE else None
        return list(filter(None, [frames, str(self.degradation or ""), self.control]))

    def differences(self, other: "Manifest") -> Differences:
        """Each setting that differs, by its dotted name, with this value and the other's."""
        apart = {"prompts_sha256", "model", "judge", "degradation"}
        return {
            **differences(self.model_dump(mode="json", exclude=apart), other.model_dump(mode="json", exclude=apart)),
            **differences(*({"degradation": str(one.degradation or "none")} for one in (self, other))),
            **{f"model.{name}": both for name, both in self.model.differences(other.model).items()},
            **{f"judge.{name}": both for name, both in self.judge.differences(other.judge).items()},
        }
