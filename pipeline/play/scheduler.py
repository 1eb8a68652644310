"""The scheduler of real time, for live sessions and paced replays. It may fall behind the wearer, who never waits."""

from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import replace
from threading import Event

from wearbench.base.daemon_executor import DaemonExecutor
from wearbench.pipeline.models.base import ModelError
from wearbench.pipeline.play.context import TrialContext

POLL_S = 0.1
# How long a model or a judge that is given up on has to come to a stop.
GRACE_S = 2.0

Work = Callable[[], object]


class _AbandonedError(Exception):
    """Breaks off a reply. It is no ModelError, since no trial has failed."""


class Scheduler:
    """Takes work from any thread. One thread asks the model, and another judges and stores, each in order."""

    def __init__(self, context: TrialContext) -> None:
        self._asking, self._storing = DaemonExecutor("answers"), DaemonExecutor("grading")
        self.context = replace(context, grading=self._storing)
        self._given_up = Event()
        # Each answer has an event that abandons it. These are the latest one's, and that of the one in progress.
        self._abandon_latest = self._abandon_current = Event()
        self._unstored: set[object] = set()
        self.failure: Exception | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._unstored) and not self.has_given_up

    @property
    def has_given_up(self) -> bool:
        return self._given_up.is_set()

    @property
    def has_abandoned(self) -> bool:
        return self._abandon_latest.is_set()

    def hint(self, work: Work) -> None:
        """Let the model work ahead. Nobody waits for that."""
        self._asking.submit(self.guarded, work)

    def ask(self, work: Work) -> None:
        """Do work on the asking thread. It counts as busy until the storing thread has caught up with it."""
        self._unstored.add(ticket := object())
        self._asking.submit(self.guarded, work)
        self._asking.submit(self._storing.submit, self._unstored.discard, ticket)

    def ask_unless_abandoned(self, work: Work) -> None:
        abandoned = self._abandon_latest = Event()

        def answer() -> None:
            self._abandon_current = abandoned
            with suppress(_AbandonedError):
                if not abandoned.is_set():
                    work()
            self._abandon_current = Event()

        self.ask(answer)

    def abandon(self) -> None:
        """Break off the answer to the latest line, since the wearer has gone on with it."""
        self._abandon_latest.set()

    def check_is_wanted(self) -> None:
        """Call this as an answer grows. It raises if that answer is no longer wanted."""
        if self.has_given_up:
            raise ModelError("It was interrupted.")
        if self._abandon_current.is_set():
            raise _AbandonedError

    def store(self, work: Work) -> None:
        self._storing.submit(self.guarded, work)

    def store_now(self, work: Work) -> None:
        """Do work on the storing thread, and wait for it."""
        self._storing.submit(work).result()

    def guarded(self, work: Work) -> None:
        """Do work, unless some has failed. The first failure is kept, and `wait` raises it."""
        try:
            if self.failure is None:
                work()
        except Exception as error:
            if not self.has_given_up:
                self.failure = error

    def wait(self) -> None:
        for thread in (self._asking, self._storing):
            caught_up = thread.submit(lambda: None)
            while not (self.has_given_up or wait([caught_up], POLL_S).done):
                pass
        if self.failure:
            raise self.failure

    def give_up(self) -> None:
        """Stop waiting, and leave what lacks an answer for another time."""
        self._given_up.set()
        self.context.assistant.retrier.interrupted.set()

    def close(self) -> bool:
        """Stop both threads, and return whether any work was left undone."""
        if was_busy := bool(self._unstored):
            self.give_up()
        for thread in (self._asking, self._storing):
            wait([thread.submit(lambda: None)], GRACE_S)
            thread.shutdown(wait=False)
        return was_busy
