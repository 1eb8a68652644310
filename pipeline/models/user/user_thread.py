"""Threads for the user's code, which is given up on if it hangs."""

import contextvars
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any

from wearbench.base.daemon_executor import DaemonExecutor

Call = Callable[[Callable[[], Any], float | None], Any]
"""A function that does some work on the thread, and raises HungError if that takes over so many seconds."""


class HungError(Exception):
    """The error for a call that did not return in time."""


class UserThreads:
    """Callers that come one at a time get the same thread, since an object may be bound to the one that made it."""

    def __init__(self) -> None:
        self._idle: list[DaemonExecutor] = []

    @contextmanager
    def held(self) -> Iterator[Call]:
        try:
            thread = self._idle.pop()
        except IndexError:
            thread = DaemonExecutor("user's code")
        context = contextvars.copy_context()
        latest: Future[Any] | None = None

        def call(work: Callable[[], Any], timeout_s: float | None) -> Any:
            nonlocal latest
            latest = thread.submit(context.run, work)
            if not wait([latest], timeout_s).done:
                raise HungError
            return latest.result()

        try:
            yield call
        finally:
            if latest and not latest.done():
                thread.abandon()
            else:
                self._idle.append(thread)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().shutdown(wait=False)
