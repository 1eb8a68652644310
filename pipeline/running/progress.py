"""How the pipeline tells of its work. It prints nothing: notes and warnings go to the `wearbench` logger."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.wording import some_of

log = logging.getLogger(__name__)

Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]
"""An observer. Given a stage's name and size, it gives a context, whose value is called as each item is done."""


def no_progress(stage: str, size: int) -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


@contextmanager
def watching_trials(progress: Progress, stage: str, size: int) -> Iterator[Callable[[Trial], None]]:
    """A stage whose items are trials. An outage is logged as it first comes, and lost lines by kind at the end."""
    outages: set[str] = set()
    lost: dict[str, dict[str, str]] = defaultdict(dict)
    with progress(stage, size) as advance:

        def on_trial(trial: Trial) -> None:
            if trial.cause and trial.is_finished:
                kind = next((one.miss_cause for one in trial.exchanges if one.miss), None) or trial.cause
                lost[kind].setdefault(trial.slot.scenario_id, trial.cause)
            elif trial.cause and trial.cause not in outages:
                outages.add(trial.cause)
                log.error("%s: %s", trial.slot.scenario_id, trial.cause, extra=NOT_FOR_THE_RUN)
            advance()

        yield on_trial
    for first, *others in (list(causes.items()) for causes in lost.values()):
        likewise = f" Likewise {some_of([name for name, _ in others])}." if others else ""
        log.warning("%s: %s%s", *first, likewise, extra=NOT_FOR_THE_RUN)


def log_problems(problems: list[str]) -> None:
    for problem in dict.fromkeys(problems):
        log.error("%s", problem)
