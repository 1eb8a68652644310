"""From options to loaded parts."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.capture.whisper import Whisper
from wearbench.cli import options
from wearbench.cli.terminal import note
from wearbench.errors import InputError
from wearbench.pipeline.conversation import Assistant
from wearbench.pipeline.judges.loading import default_judge, load_judge
from wearbench.pipeline.models.loading import ModelOptions, load_model
from wearbench.pipeline.runs.bench import Bench
from wearbench.replay.recording import Recording, is_recording


def load_capture(media: Sequence[Path], hearing: options.Hearing) -> Capture:
    given = {name: value for name, value in asdict(hearing).items() if value is not None}
    recorded = [Recording(path).header.capture for path in media if is_recording(path)]
    settings, *others = {one.model_copy(update=given) for one in recorded or [CaptureSettings()]}
    if others:
        raise InputError(
            "The recordings were made with different capture settings. "
            "Choose one for all with --beamformer, --vad, --whisper, --language and --endpoint."
        )
    note(f"Loading {settings.whisper}")
    return Capture(settings, Whisper(settings))


def load_bench(models: options.Models, **parts: Any) -> Bench:
    """`parts` are Bench's own fields."""
    judge = models.judge or default_judge(models.model)
    note(f"Loading {models.model} and the {judge} judge")
    loaded_judge = load_judge(judge, judge_options(judge, models))
    return Bench(Assistant(load_model(models.model, models.settings)), loaded_judge, **parts)


def judge_options(judge: str, models: options.Models) -> ModelOptions:
    """One provider's key must never go to another's address."""
    provider, model_provider = (name.partition(":")[0].removesuffix("-live") for name in (judge, models.model))
    shares_server = model_provider in (provider, "hf", "py")
    return replace(models.settings, base_url=models.judge_base_url or (models.base_url if shares_server else None))
