"""Riding out a server's outages. They are counted in time, and only a refused key is final."""

import logging
import threading
import time
from collections.abc import Callable
from typing import TypeVar, cast

import tenacity

from wearbench.pipeline.models.base import ModelError, RefusedError, TryAgainError

log = logging.getLogger(__name__)

FIRST_WAIT_S, MAX_BACKOFF_S = 1.0, 8.0
PATIENCE_S = 40.0
MAX_RETRY_AFTER_S = 120.0
# One request that always fails is no outage, so it takes several before the server is left alone for a while.
FAILURES_BEFORE_REST, REST_S = 3, 5.0
# A server that hangs costs a whole time-out at each try, so it is left alone for longer.
RESTS_PER_TRY = 2

_Result = TypeVar("_Result")


class Retrier:
    """The retries of all requests to one model, from any thread."""

    def __init__(self) -> None:
        self.interrupted = threading.Event()
        self._down_since: float | None = None
        self._failures = 0
        self._latest_try_s = 0.0
        self._rest: tuple[float, ModelError] | None = None
        """Until when requests fail at once, and with what."""

    def call(self, request: Callable[[], _Result]) -> _Result:
        outage_starts: list[float] = []

        def has_lasted(state: tenacity.RetryCallState) -> bool:
            self._down_since = time.monotonic() if self._down_since is None else self._down_since
            outage_starts.append(self._down_since)  # Another request's success does not renew this one's patience.
            return time.monotonic() - outage_starts[0] >= PATIENCE_S or state.upcoming_sleep > MAX_RETRY_AFTER_S

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TryAgainError),
            wait=_wait_s,
            stop=has_lasted,
            before_sleep=lambda state: log.info("%s Trying again in %g s.", _error(state), state.upcoming_sleep),
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return cast("_Result", retrying(self._try, request))
        except TryAgainError as error:
            self._failures += 1
            usual_s = max(REST_S, RESTS_PER_TRY * self._latest_try_s) * (self._failures >= FAILURES_BEFORE_REST)
            if rest_s := max(usual_s, error.after_s or 0):
                self._rest = time.monotonic() + rest_s, error
            raise

    def _try(self, request: Callable[[], _Result]) -> _Result:
        if self.interrupted.is_set():
            raise ModelError("It was interrupted.")
        if (rest := self._rest) and time.monotonic() < rest[0]:
            raise ModelError(str(rest[1]))
        is_up, started_at = True, time.monotonic()
        try:
            return request()
        except TryAgainError:
            is_up, self._latest_try_s = False, time.monotonic() - started_at
            raise
        except RefusedError as error:
            self._rest = float("inf"), error
            raise
        finally:
            if is_up:
                self._down_since, self._failures = None, 0

    def _sleep(self, seconds: float) -> None:
        self.interrupted.wait(seconds)


def _wait_s(state: tenacity.RetryCallState) -> float:
    """The delay that the server names, but after the first retry no less than our own."""
    asked_s, backoff_s = _error(state).after_s, tenacity.wait_exponential(FIRST_WAIT_S, MAX_BACKOFF_S)(state)
    return asked_s if asked_s is not None and state.attempt_number == 1 else max(backoff_s, asked_s or 0)


def _error(state: tenacity.RetryCallState) -> TryAgainError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, TryAgainError)
    return error
