"""Making runs from Python. Each function does what its command does, and shows progress on standard error."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Literal, TypeVar

from wearbench.base import process_state
from wearbench.base.cores import shorten_spinning
from wearbench.base.documents import as_path
from wearbench.cli import options
from wearbench.errors import InputError
from wearbench.pipeline.live.session import LiveSession
from wearbench.pipeline.mode import Scene, Speech
from wearbench.pipeline.models.loading import DEFAULT_MODEL
from wearbench.pipeline.runner import Runner, Settings
from wearbench.pipeline.runs.run import Run
from wearbench.terminal.prompter import Prompter

Place = str | os.PathLike[str]
SpeechName = Literal["script", "whisper", "audio"]
SceneName = Literal["text", "frames", "none"]
_Choice = TypeVar("_Choice", bound=StrEnum)


@contextmanager
def _leaving_the_process_as_it_was() -> Iterator[None]:
    with process_state.restored():
        shorten_spinning()
        yield


@_leaving_the_process_as_it_was()
def run_scenarios(
    scenarios: Place,
    out: Place,
    *,
    model: str = DEFAULT_MODEL,
    judge: str | None = None,
    speech: SpeechName | None = None,
    scene: SceneName | None = None,
    channels: Literal["published", "raw"] | None = None,
    device: Place | None = None,
    base_url: str | None = None,
    max_tokens: int | None = None,
    limit: int | None = None,
) -> Run:
    """`wearbench run`: the text proxy, or a set's own clips. Check the run's `is_finished` before you trust it."""
    runner = Runner(as_path(scenarios), _settings(model, judge, device, base_url, max_tokens, limit))
    heard = _choice(options.Channels, channels).name_in_runs if channels else None
    return runner.run(Path(out), _choice(Speech, speech) if speech else None, _scene(scene), heard)


@_leaving_the_process_as_it_was()
def run_replay(
    recordings: Place | Sequence[Place],
    scenarios: Place,
    out: Place,
    *,
    model: str = DEFAULT_MODEL,
    judge: str | None = None,
    speech: SpeechName = "whisper",
    scene: SceneName | None = None,
    device: Place | None = None,
    realtime: bool = False,
    base_url: str | None = None,
    max_tokens: int | None = None,
    limit: int | None = None,
) -> Run:
    """`wearbench replay`: recordings or plain media files through capture and the bench."""
    paths = [Path(recordings)] if isinstance(recordings, str | os.PathLike) else [Path(one) for one in recordings]
    runner = Runner(as_path(scenarios), _settings(model, judge, device, base_url, max_tokens, limit, realtime), paths)
    return runner.replay(paths, Path(out), _choice(Speech, speech), _scene(scene))


@_leaving_the_process_as_it_was()
def run_live(
    scenarios: Place | None,
    out: Place,
    *,
    source: Place | None = None,
    video: str | None = None,
    audio: str | None = None,
    listen: bool = False,
    console: bool = False,
    model: str = DEFAULT_MODEL,
    judge: str | None = None,
    speech: SpeechName = "whisper",
    scene: SceneName | None = None,
    device: Place | None = None,
    base_url: str | None = None,
    max_tokens: int | None = None,
    limit: int | None = None,
) -> Run:
    """`wearbench live`, until the takes or the source end, or Ctrl-C. With no scenarios, an open conversation."""
    if model == "none":
        raise InputError(
            "run_live returns a run, so it needs a model. Use `wearbench live --model none` only to record."
        )
    staging = options.Staging(os.fspath(source) if source else None, video, audio, listen, console=console, start=True)
    settings = _settings(model, judge, device, base_url, max_tokens, limit, realtime=True)
    sitting = LiveSession(
        Path(out),
        as_path(scenarios) if scenarios else None,
        settings,
        staging,
        Prompter(as_json=False, reads_pipes=False),
    )
    if (run := sitting.hold(_choice(Speech, speech), _scene(scene))) is None:
        raise InputError(f"{scenarios}: leaves nothing to record. Check the set and the limit.")
    return run


def _settings(
    model: str,
    judge: str | None,
    device: Place | None,
    base_url: str | None,
    max_tokens: int | None,
    limit: int | None,
    realtime: bool = False,
) -> Settings:
    if any(count is not None and count < 1 for count in (max_tokens, limit)):
        raise InputError("max_tokens and limit must be at least 1.")
    return Settings(
        options.Models(model, judge, max_tokens=max_tokens, base_url=base_url),
        options.Protocol(limit=limit),
        options.Speed(),
        options.VoiceTasks(),
        options.Hearing(),
        as_path(device) if device else None,
        realtime,
    )


def _scene(name: str | None) -> Scene | None:
    return _choice(Scene, name) if name else None


def _choice(choices: type[_Choice], name: str) -> _Choice:
    if name not in list(choices):
        raise InputError(f"{choices.__name__.lower()} cannot be '{name}'. Choose from {', '.join(choices)}.")
    return choices(name)
