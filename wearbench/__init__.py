"""Set a smart-glasses assistant's text-proxy score beside its real-video, real-audio score.

Only the names in `__all__` are public. They load on first use, so importing the package is quick.
"""

import logging
import os
from importlib import import_module
from typing import TYPE_CHECKING

from wearbench.errors import InputError, WearbenchError

if TYPE_CHECKING:
    from wearbench.api import load_model, rejudge, rescore, run_live, run_replay, run_scenarios, run_sweep
    from wearbench.pipeline.compare.gap import Gap, compare
    from wearbench.pipeline.models.base import Message
    from wearbench.pipeline.models.response.events import ContextTrimmed, Reconnected
    from wearbench.pipeline.models.session import Session, SessionOutput
    from wearbench.pipeline.models.user.reply import Reply
    from wearbench.pipeline.runs.run import Run
    from wearbench.pipeline.runs.storage.store import open_run
    from wearbench.pipeline.scores.resources.profile import Profile, profile
    from wearbench.pipeline.scores.score import Score, score
    from wearbench.report.page.render import write_report

# ONNX Runtime would report its use to its makers, and reads this only as it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

logging.getLogger(__name__).addHandler(logging.NullHandler())

__version__ = "0.2.0"
__all__ = [
    "ContextTrimmed",
    "Gap",
    "InputError",
    "Message",
    "Profile",
    "Reconnected",
    "Reply",
    "Run",
    "Score",
    "Session",
    "SessionOutput",
    "WearbenchError",
    "compare",
    "load_model",
    "open_run",
    "profile",
    "rejudge",
    "rescore",
    "run_live",
    "run_replay",
    "run_scenarios",
    "run_sweep",
    "score",
    "write_report",
]

_HOMES = {
    "api": ("load_model", "rejudge", "rescore", "run_live", "run_replay", "run_scenarios", "run_sweep"),
    "pipeline.models.base": ("Message",),
    "pipeline.models.response.events": ("ContextTrimmed", "Reconnected"),
    "pipeline.models.user.reply": ("Reply",),
    "pipeline.runs.run": ("Run",),
    "pipeline.runs.storage.store": ("open_run",),
    "pipeline.models.session": ("Session", "SessionOutput"),
    "pipeline.compare.gap": ("Gap", "compare"),
    "pipeline.scores.resources.profile": ("Profile", "profile"),
    "pipeline.scores.score": ("Score", "score"),
    "report.page.render": ("write_report",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"wearbench.{module}"), name)
    raise AttributeError(f"module 'wearbench' has no attribute {name!r}")
