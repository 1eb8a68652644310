"""Why a review could not store something."""

from wearbench.errors import WearbenchError


class ChangedMeanwhileError(WearbenchError):
    """The error for a change to something that is no longer as the reviewer saw it. `current` is how it is now."""

    def __init__(self, message: str, current: object) -> None:
        super().__init__(message)
        self.current = current


class UnwritableRunError(WearbenchError):
    """The error for a run that is locked, gone or read-only. Its message names the run, so the page cannot show it."""
