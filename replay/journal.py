"""The recording format: a header, a journal of what happened, and a folder of media for each clip.

A clip is one unbroken stretch of a Source. A take is a stretch of a clip that performs one scenario.
"""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from wearbench.capture.settings import CaptureSettings
from wearbench.device.profile import DeviceProfile

FORMAT_VERSION = 1
HEADER = "recording.json"
JOURNAL = "journal.jsonl"

Origin = Literal["recorded", "simulated"]


class _Row(BaseModel):
    model_config = ConfigDict(frozen=True)


class Header(_Row):
    format_version: int
    origin: Origin
    device: DeviceProfile
    capture: CaptureSettings


class ClipStart(_Row):
    event: Literal["clip_start"] = "clip_start"
    clip: int
    rate: int
    channels: int


class ClipEnd(_Row):
    """Absent after a kill. Where present, its counts show whether the media files are whole."""

    event: Literal["clip_end"] = "clip_end"
    clip: int
    samples: int
    frames: int


class AudioGap(_Row):
    event: Literal["gap"] = "gap"
    clip: int
    start: int
    length: int


class TakeStart(_Row):
    event: Literal["take_start"] = "take_start"
    take: int
    scenario_id: str
    scenario_digest: str
    clip: int
    time_ms: int


class TakeEnd(_Row):
    """A scenario's last take to end supersedes its earlier ones, which stay on disk."""

    event: Literal["take_end"] = "take_end"
    take: int
    time_ms: int


Entry = ClipStart | ClipEnd | AudioGap | TakeStart | TakeEnd
ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="event")])


def clip_folder(recording: Path, clip: int) -> Path:
    return recording / "clips" / f"{clip:04}"


def audio_file(clip: Path, part: int) -> Path:
    return clip / f"audio-{part:03}.wav"


def video_file(clip: Path) -> Path:
    return clip / "video.mkv"
