"""Set a smart-glasses assistant's text-proxy score beside its real-video, real-audio score.

Only the names in `__all__` are public. They load on first use, so importing the package is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from wearbench.errors import InputError, WearbenchError

if TYPE_CHECKING:
    from wearbench.pipeline.models.base import Message
    from wearbench.pipeline.runs.store import open_run
    from wearbench.pipeline.stats.gap import compare
    from wearbench.pipeline.stats.score import score
    from wearbench.report.page import write_report

__version__ = "0.1.0"
__all__ = ["InputError", "Message", "WearbenchError", "compare", "open_run", "score", "write_report"]

_HOMES = {
    "Message": "wearbench.pipeline.models.base",
    "compare": "wearbench.pipeline.stats.gap",
    "open_run": "wearbench.pipeline.runs.store",
    "score": "wearbench.pipeline.stats.score",
    "write_report": "wearbench.report.page",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'wearbench' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
