"""Putting prompts together: the system prompt, and the message that carries a line and its scene in each mode."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

import numpy as np
from pydantic import BaseModel, RootModel

from wearbench.base.documents import read_document
from wearbench.base.schemas import validated
from wearbench.capture.turn import Turn
from wearbench.device.source import Frame, Samples
from wearbench.errors import InputError, did_you_mean
from wearbench.pipeline.config.mode import BASELINE, OF_POLLS, Mode, Scene, Speech
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.request.tools import result_as_text
from wearbench.pipeline.models.request.wav import to_wav
from wearbench.scenarios.calls import Call, read_calls
from wearbench.scenarios.forms.voice import PARTNER, WEARER
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.task import ROLE, Task

NO_REPLY = "[No reply.]"
_CHOOSE = "Answer with the letter of one option."
_DONE = {"status": "done"}
_SPEAKERS = {"wearer": WEARER, "bystander": PARTNER, "unknown": "someone"}


class _Condition(BaseModel):
    name: str
    system_prompt: str


_PromptsFile = RootModel[list[_Condition]]


def choose_prompts(
    task: Task, conditions: Sequence[str] | None, path: Path | None, own: str | None = None, polls: bool = False
) -> dict[str, str]:
    """The system prompt of each condition.

    `path` is a file in the published benchmark's form, in place of ours, and `own` takes the baseline's place.
    """
    prompts = task.prompts
    if len(prompts) == 1 and (path or set(conditions or ()) - {BASELINE}):
        raise InputError(
            f"These are {task.name} tasks, which have one prompt each. Leave out --condition and --prompts."
        )
    if path:
        listed = read_document(path)
        parsed = validated(_PromptsFile, [listed] if isinstance(listed, dict) else listed, path)
        prompts = {one.name: one.system_prompt for one in parsed.root}
    if polls:
        prompts = {name: f"{prompt} {OF_POLLS}" for name, prompt in prompts.items()}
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
    return {name: prompt + task.wording for name, prompt in prompts.items() if name in names or "all" in names}


def user_message(
    mode: Mode,
    *,
    script: str,
    description: str | None,
    transcript: str = "",
    audio: Sequence[Samples] = (),
    frames: Sequence[Frame],
    is_filmstrip: bool = False,
    options: Sequence[str] = (),
) -> Message:
    """The message that holds one of script, transcript and audio, and at most one of description and frames."""
    words = {Speech.SCRIPT: script, Speech.WHISPER: transcript, Speech.AUDIO: ""}[mode.speech]
    camera = f"[Camera: {description}]" if mode.scene is Scene.TEXT and description else ""
    shown = frames if mode.scene is Scene.FRAMES else ()
    images, times_s = tuple(frame.jpeg for frame in shown), tuple(frame.stamped_ms / 1000 for frame in shown)
    # The times follow the pictures, so that a local model can read those as they come.
    caption = f"[Seen at {', '.join(f'{time_s:.1f}' for time_s in times_s)} s]" if is_filmstrip and shown else ""
    wav = to_wav(np.concatenate(audio)) if mode.speech is Speech.AUDIO and audio else None
    lettered = [f"{letter}. {option}" for letter, option in zip(ascii_uppercase, options, strict=False)]
    text = "\n".join(filter(None, [camera, caption, words, *lettered, _CHOOSE if options else ""]))
    return Message("user", text, images, wav, image_times_s=times_s)


def transcript_of(turns: Sequence[Turn], names_speakers: bool) -> str:
    """What the model reads of a step's speech. In a dialogue, each turn comes with who capture took its speaker for."""
    if names_speakers:
        return "\n".join(f"{_SPEAKERS[turn.speaker]}: {turn.text}" for turn in turns)
    return " ".join(turn.text for turn in turns)


def briefed(unit: Scenario, prompt: str, messages: Sequence[Message], native_tools: bool) -> list[Message]:
    """A request: one system message, any history that the scenario brings, and then the conversation's messages."""
    briefing, role = unit.briefing, prompt.removesuffix(unit.task.wording)
    system = [one.content for one in briefing.prompt if one.role == "system"]
    if not briefing.prompt:
        system = [f"{role} {briefing.instruction}" if briefing.instruction else role]
    elif role != ROLE:
        system = [role, *system]
    tools = [tool.model_dump() for tool in briefing.tools]
    if tools and not native_tools:
        system += [briefing.tools_lead, *(json.dumps(tool, ensure_ascii=False) for tool in tools)]
    history = [Message(one.role, one.content) for one in briefing.prompt if one.role != "system"]
    # Many servers insist that roles alternate, so the user's last words share a message with the speech.
    before = [history.pop().text] if history and history[-1].role == "user" else []
    first = replace(messages[0], text="\n\n".join(filter(None, [*before, briefing.material, messages[0].text])))
    declared = tuple(tools) if native_tools else ()
    return [Message("system", "\n".join(system) or ROLE, tools=declared), *history, first, *messages[1:]]


def tool_round(reply: str, results: Mapping[str, object]) -> list[Message]:
    """A reply that calls a tool, and the message that gives its results. There are none if no call has a result."""
    calls = tuple(read_calls(reply)) if results else ()
    if not (returned := results_of(calls, results)):
        return []
    lines = [result_as_text(call.name, result) for call, result in zip(calls, returned, strict=True)]
    return [Message("assistant", reply, calls=calls), Message("user", "\n".join(lines), results=returned)]


def results_of(calls: Sequence[Call], results: Mapping[str, object]) -> tuple[object, ...]:
    """What each of a reply's calls returns, or nothing if the step has a result for none of them."""
    has_result = any(call.name in results for call in calls)
    return tuple(deepcopy(results.get(call.name, _DONE)) for call in calls) if has_result else ()
