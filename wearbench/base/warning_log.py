"""Collecting the warnings that a command logs, so that its runs can keep them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

NOT_FOR_THE_RUN = {"is_for_the_run": False}
"""The `extra` of a warning that does not bear on a score, or that the run holds in another form."""


class WarningLog(logging.Handler):
    """Each distinct warning of any thread, in order."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._loggers: dict[str, str] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.WARNING and getattr(record, "is_for_the_run", True):
            self._loggers.setdefault(record.getMessage(), record.name)

    @property
    def entries(self) -> list[tuple[str, str]]:
        """Each message, with the name of its logger."""
        return list(self._loggers.copy().items())


_current: ContextVar[WarningLog | None] = ContextVar("warning_log", default=None)


@contextmanager
def collecting_warnings() -> Iterator[WarningLog]:
    logger, collected = logging.getLogger("wearbench"), WarningLog()
    logger.addHandler(collected)
    token = _current.set(collected)
    try:
        yield collected
    finally:
        _current.reset(token)
        logger.removeHandler(collected)


def current_warnings() -> WarningLog:
    """Return the log of the command that is running, or an empty one outside any."""
    return _current.get() or WarningLog()


def log_again(entries: list[tuple[str, str]]) -> None:
    """Log warnings that another process or an earlier command collected."""
    for message, logger in entries:
        logging.getLogger(logger).warning("%s", message)
