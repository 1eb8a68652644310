"""From options to loaded parts."""

from collections.abc import Sequence
from pathlib import Path

from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.capture.whisper import Whisper
from wearbench.cli.options import RepairStyle
from wearbench.cli.terminal import note
from wearbench.errors import InputError
from wearbench.pipeline.conversation import Assistant
from wearbench.pipeline.judges.loading import load_judge
from wearbench.pipeline.models.loading import Compute, load_model
from wearbench.pipeline.runs.bench import Bench
from wearbench.replay.performance import Listener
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
    model: str,
    compute: Compute,
    max_tokens: int,
    judge: str,
    repair: RepairStyle = RepairStyle.NAMED,
    listener: Listener | None = None,
) -> Bench:
    note(f"Loading {model} and the {judge} judge")
    loaded_judge = load_judge(judge)
    return Bench(Assistant(load_model(model, compute, max_tokens)), loaded_judge, listener, repair.value)
