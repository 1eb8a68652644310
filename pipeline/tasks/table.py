"""What every trial of a run is played with."""

from dataclasses import dataclass
from typing import Any

from wearbench.pipeline.conversation import Assistant
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.runs.records import Manifest
from wearbench.pipeline.runs.store import RunWriter


@dataclass(frozen=True)
class Table:
    manifest: Manifest
    assistant: Assistant
    judge: Judge[Any]
    writer: RunWriter
