"""What every trial of a run is played with."""

from dataclasses import dataclass
from typing import Any

from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.models.assistant import Assistant
from wearbench.pipeline.runs.records import Manifest
from wearbench.pipeline.runs.store import MediaStore, RunWriter


@dataclass(frozen=True)
class TrialContext:
    manifest: Manifest
    assistant: Assistant
    judge: Judge[Any]
    media: MediaStore


@dataclass(frozen=True)
class RunTable(TrialContext):
    """In the process that holds the run's folder."""

    writer: RunWriter
