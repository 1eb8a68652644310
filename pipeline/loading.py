"""From options to loaded parts."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from wearbench.base.cores import keep_capture_to_one_core
from wearbench.base.tuning import Tuning
from wearbench.base.word_errors import normalise
from wearbench.capture.framing import RATE
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.capture.whisper import Whisper
from wearbench.cli import options
from wearbench.errors import InputError
from wearbench.pipeline.judges.loading import default_judge, load_judge
from wearbench.pipeline.models.assistant import Assistant
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.models.options import LOCAL_MAX_TOKENS_FOR_VOICE, Compute, ModelOptions
from wearbench.pipeline.runs.bench import Bench
from wearbench.replay.align.captured_take import TakeCapturer
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.terminal.output import note


def load_capture(
    media: Sequence[Path], hearing: options.Hearing, speed: options.Speed, compute: Compute, realtime: bool = False
) -> Capture:
    chosen = {**asdict(hearing), "short_window": speed.short_window if speed.tuning else False}
    given = {name: value for name, value in chosen.items() if value is not None}
    recorded = [Recording(path).header.capture for path in media if is_recording(path)]
    settings, *others = {one.model_copy(update=given) for one in recorded or [CaptureSettings()]}
    if others:
        raise InputError(
            "The recordings were made with different capture settings. "
            "Choose one for all with --beamformer, --vad, --whisper, --language, --endpoint and --short-window."
        )
    note(f"Loading {settings.whisper}")
    capture = Capture(settings, Whisper(settings, on_cuda=compute is Compute.CUDA), tuning=speed.switches)
    if capture.tuning.core_sharing:
        keep_capture_to_one_core()
    if capture.tuning.warm_up and realtime:
        normalise(capture.transcribe(np.zeros(RATE, np.float32)).text)
    return capture


def load_capturer(
    media: Sequence[Path], hearing: options.Hearing, speed: options.Speed, compute: Compute, realtime: bool = False
) -> TakeCapturer:
    capture = load_capture(media, hearing, speed, compute, realtime)
    return TakeCapturer(capture, TurnCache(capture) if capture.tuning.capture_cache else None)


def load_bench(models: options.Models, tuning: Tuning, is_voice: bool = False, **parts: Any) -> Bench:
    """`parts` are Bench's own fields."""
    judge = models.judge or default_judge(models.model)
    note(f"Loading {models.model} and the {judge} judge")
    # A model steps back only for capture in real time. Otherwise it would give way to every other program too.
    settings = models.settings(replace(tuning, core_sharing=tuning.core_sharing and parts.get("timing") == "realtime"))
    if is_voice and models.model.startswith("hf:") and not settings.asks_for_thinking:
        settings = replace(settings, max_tokens=models.max_tokens or LOCAL_MAX_TOKENS_FOR_VOICE)
    with ExitStack() as on_failure:
        loaded_judge = on_failure.enter_context(
            closing(load_judge(judge, judge_options(judge, models, tuning), is_voice))
        )
        assistant = Assistant(load_model(models.model, settings))
        on_failure.pop_all()
    return Bench(assistant, loaded_judge, native_tools=models.native_tools, tuning=tuning, **parts)


def judge_options(judge: str, models: options.Models, tuning: Tuning) -> ModelOptions:
    """One provider's key must never go to another's address."""
    provider, model_provider = (name.partition(":")[0].removesuffix("-live") for name in (judge, models.model))
    shares_server = model_provider in (provider, "hf", "py")
    return replace(
        models.settings(tuning), base_url=models.judge_base_url or (models.base_url if shares_server else None)
    )
