"""From options to loaded parts."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.capture.whisper import Whisper
from wearbench.cli.terminal import note
from wearbench.errors import InputError
from wearbench.pipeline.conversation import Assistant
from wearbench.pipeline.judges.loading import default_judge, load_judge
from wearbench.pipeline.models.loading import ModelOptions, load_model
from wearbench.pipeline.runs.bench import Bench
from wearbench.replay.recording import Recording, is_recording


def load_capture(
    media: Sequence[Path], whisper: str | None = None, language: str | None = None, endpoint_s: float | None = None
) -> Capture:
    """A recording is captured with the settings that it was made with, unless an option says otherwise."""
    options = {"whisper": whisper, "language": language, "endpoint_s": endpoint_s}
    given = {name: value for name, value in options.items() if value is not None}
    recorded = [Recording(path).header.capture for path in media if is_recording(path)]
    settings, *others = {one.model_copy(update=given) for one in recorded or [CaptureSettings()]}
    if others:
        raise InputError(
            "The recordings were made with different capture settings. "
            "Choose one for all with --whisper, --language and --endpoint."
        )
    note(f"Loading {settings.whisper}")
    return Capture(settings, Whisper(settings))


def load_bench(
    model: str, judge: str | None, options: ModelOptions, judge_base_url: str | None = None, **parts: Any
) -> Bench:
    """`parts` are Bench's own fields."""
    judge = judge or default_judge(model)
    note(f"Loading {model} and the {judge} judge")
    loaded_judge = load_judge(judge, judge_options(judge, model, options, judge_base_url))
    return Bench(Assistant(load_model(model, options)), loaded_judge, **parts)


def judge_options(judge: str, model: str, options: ModelOptions, base_url: str | None) -> ModelOptions:
    """One provider's key must never go to another's address."""
    provider, model_provider = (name.partition(":")[0].removesuffix("-live") for name in (judge, model))
    shares_server = model_provider in (provider, "hf", "py")
    return replace(options, base_url=base_url or (options.base_url if shares_server else None))
