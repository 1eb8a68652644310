"""The system prompts, and the message that carries a line and its scene in each input mode."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pydantic import BaseModel, RootModel

from wearbench.base.documents import read_document
from wearbench.base.schemas import validated
from wearbench.capture.turn import PartialTurn
from wearbench.device.source import Frame, Samples
from wearbench.errors import InputError, did_you_mean
from wearbench.pipeline.config.mode import BASELINE, Mode, Scene, Speech
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.wav import to_wav

ROLE = "You are the voice assistant in the user's smart glasses."
SYSTEM_PROMPTS = {
    BASELINE: f"{ROLE} Reply in one short sentence.",
    "condition_a": f"{ROLE} What they look at can change without warning, and a question may be about something that "
    "has left their view. Work out which scene each question means. Reply in one short sentence.",
    "condition_b": f"{ROLE} What they look at can change without warning. Begin each reply with 'Scene: current.' or "
    "'Scene: earlier.', to say which one the question means. Then answer in one short sentence.",
}


class _Condition(BaseModel):
    name: str
    system_prompt: str


_PromptsFile = RootModel[list[_Condition]]


def choose_prompts(conditions: Sequence[str] | None, path: Path | None, own: str | None = None) -> dict[str, str]:
    """The system prompt of each condition.

    `path` is a file in the published benchmark's form, in place of ours, and `own` takes the baseline's place.
    """
    prompts = SYSTEM_PROMPTS
    if path:
        listed = read_document(path)
        parsed = validated(_PromptsFile, [listed] if isinstance(listed, dict) else listed, path)
        prompts = {one.name: one.system_prompt for one in parsed.root}
    if own:
        prompts = {**prompts, BASELINE: own}
    usual = next(iter(prompts)) if len(prompts) == 1 else BASELINE
    typed = [name.strip() for given in conditions or [usual] for name in given.split(",")]
    names = [name if name in prompts else name.lower() for name in typed]
    if unknown := [name for name in names if name not in (*prompts, "all")]:
        hint = did_you_mean(unknown[0], prompts) or f" Choose from {', '.join(prompts)}, or all, with --condition."
        raise InputError(f"{f'{path}: has' if path else 'There is'} no condition '{unknown[0]}'.{hint}")
    if own and not {BASELINE, "all"} & {*names}:
        raise InputError(
            f"--system-prompt is the prompt of the condition {BASELINE}, which this run leaves out. "
            f"Leave out one of the two options, or run both prompts with --condition {BASELINE},{names[0]}."
        )
    return {name: prompt for name, prompt in prompts.items() if name in names or "all" in names}


def user_message(
    mode: Mode,
    *,
    script: str,
    description: str | None,
    transcript: str,
    audio: Sequence[Samples],
    frames: Sequence[Frame],
    is_filmstrip: bool = False,
) -> Message:
    """The message that holds one of script, transcript and audio, and at most one of description and frames."""
    words = {Speech.SCRIPT: script, Speech.WHISPER: transcript, Speech.AUDIO: ""}[mode.speech]
    camera = f"[Camera: {description}]" if mode.scene is Scene.TEXT and description else ""
    shown = frames if mode.scene is Scene.FRAMES else ()
    images, times_s = tuple(frame.jpeg for frame in shown), tuple(frame.taken_ms / 1000 for frame in shown)
    # The times follow the pictures, so that a local model can read those as they come.
    caption = f"[Seen at {', '.join(f'{time_s:.1f}' for time_s in times_s)} s]" if is_filmstrip and shown else ""
    wav = to_wav(np.concatenate(audio)) if mode.speech is Speech.AUDIO and audio else None
    return Message("user", "\n".join(filter(None, [camera, caption, words])), images, wav, image_times_s=times_s)


def draft_message(mode: Mode, draft: PartialTurn, script: str, description: str | None) -> Message:
    """The message that a turn in progress will make, if its draft holds."""
    audio = [] if draft.audio is None else [draft.audio]
    return user_message(
        mode, script=script, description=description, transcript=draft.text or "", audio=audio, frames=draft.frames
    )
