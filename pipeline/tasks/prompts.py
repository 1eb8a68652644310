"""The only place where a model's input is put together."""

from collections.abc import Sequence

from wearbench.device.source import Frame
from wearbench.pipeline.mode import Mode, Scene, Speech
from wearbench.pipeline.models.base import Message

SYSTEM_PROMPT = "You are the voice assistant in the user's smart glasses. Reply in one short sentence."


def user_message(
    mode: Mode, *, script: str, description: str | None, transcript: str, frames: Sequence[Frame]
) -> Message:
    """Take one of script and transcript, and at most one of description and frames."""
    speech = script if mode.speech is Speech.SCRIPT else transcript
    camera = f"[Camera: {description}]" if mode.scene is Scene.TEXT and description else ""
    images = tuple(frame.jpeg for frame in frames) if mode.scene is Scene.FRAMES else ()
    return Message("user", "\n".join(filter(None, [camera, speech])), images)
