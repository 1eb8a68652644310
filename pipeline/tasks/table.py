"""What every trial of a run is played with."""

from dataclasses import dataclass
from typing import Any

from wearbench.pipeline.conversation import Assistant
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.runs.records import Manifest
from wearbench.pipeline.runs.store import MediaShelf, RunWriter


@dataclass(frozen=True)
class Table:
    manifest: Manifest
    assistant: Assistant
    judge: Judge[Any]
    media: MediaShelf


@dataclass(frozen=True)
class RunTable(Table):
    """In the process that holds the run's folder."""

    writer: RunWriter
