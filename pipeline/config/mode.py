"""Input mode: where a model's speech and scenes come from."""

from enum import StrEnum
from typing import Literal, NamedTuple

BASELINE = "baseline"
OF_POLLS = (
    "A message with no question only shows what the user sees now. Reply [Mute] to it, "
    "unless it shows something that the user asked to be told of, or must be warned of."
)
"""What --poll adds to a system prompt."""

History = int | Literal["all"]


class Speech(StrEnum):
    SCRIPT = "script"
    WHISPER = "whisper"
    AUDIO = "audio"


class Words(StrEnum):
    """Which speech a report or an export may hold."""

    SCRIPTED = "scripted"
    SENT = "sent"
    ALL = "all"


class Scene(StrEnum):
    TEXT = "text"
    FRAMES = "frames"
    NONE = "none"


class TurnTaking(StrEnum):
    """Who decides that the wearer has finished."""

    CAPTURE = "capture"
    MODEL = "model"


class Control(StrEnum):
    """Runs that test the benchmark, and not the model."""

    SWAPPED_FRAMES = "swapped-frames"
    NEUTRAL_REPLY = "neutral-reply"


class Mode(NamedTuple):
    speech: Speech
    scene: Scene

    @property
    def needs_media(self) -> bool:
        return self.speech is not Speech.SCRIPT or self.scene is Scene.FRAMES

    def __str__(self) -> str:
        return f"{self.speech} + {self.scene}"


TEXT_PROXY = Mode(Speech.SCRIPT, Scene.TEXT)
EARS_ONLY = Mode(Speech.WHISPER, Scene.TEXT)
EYES_ONLY = Mode(Speech.SCRIPT, Scene.FRAMES)
FULL_MEDIA = Mode(Speech.WHISPER, Scene.FRAMES)
BLIND = Mode(Speech.SCRIPT, Scene.NONE)
VOICE_TEXT = Mode(Speech.SCRIPT, Scene.NONE)
VOICE_MEDIA = Mode(Speech.WHISPER, Scene.NONE)

NAMES = {
    TEXT_PROXY: "text proxy",
    EARS_ONLY: "ears test",
    EYES_ONLY: "eyes test",
    FULL_MEDIA: "full media",
    BLIND: "blind control",
}


def headline_modes(has_scenes: bool) -> tuple[Mode, Mode]:
    """The text proxy and the real media: the comparison that wearbench is for, declared before any run."""
    return (TEXT_PROXY, FULL_MEDIA) if has_scenes else (VOICE_TEXT, VOICE_MEDIA)


def mode_name(mode: Mode, has_scenes: bool, channels: str | None = None) -> str:
    if has_scenes:
        return NAMES.get(mode, str(mode))
    speech = {Speech.SCRIPT: "text proxy", Speech.WHISPER: "Whisper", Speech.AUDIO: "native audio"}[mode.speech]
    return f"{speech} on {'raw channels' if channels == 'raw' else 'published clips'}" if channels else speech
