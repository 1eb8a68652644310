"""How the pipeline tells of its work. It prints nothing: notes and warnings go to the `wearbench` logger."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.pipeline.runs.records import Trial

log = logging.getLogger(__name__)

Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]
"""An observer. Given a stage's name and size, it gives a context, whose value is called as each item is done."""


def no_progress(stage: str, size: int) -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


@contextmanager
def watching_trials(progress: Progress, stage: str, size: int) -> Iterator[Callable[[Trial], None]]:
    """A stage whose items are trials. What went wrong in each is logged, and an outage only once."""
    outages: set[str] = set()
    with progress(stage, size) as advance:

        def on_trial(trial: Trial) -> None:
            if trial.cause and (trial.is_finished or trial.cause not in outages):
                outages.add(trial.cause)
                level = logging.WARNING if trial.is_finished else logging.ERROR
                log.log(level, "%s: %s", trial.slot.scenario_id, trial.cause, extra=NOT_FOR_THE_RUN)
            advance()

        yield on_trial


def log_problems(problems: list[str]) -> None:
    for problem in dict.fromkeys(problems):
        log.error("%s", problem)
