"""An executor whose work can be given up on. The standard one's threads keep the process alive while they hang."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from wearbench.base import hung_threads

_Result = TypeVar("_Result")


class DaemonExecutor(Executor):
    """Does its work in order, on one daemon thread."""

    def __init__(self, name: str) -> None:
        self._queue: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._is_shut_down = False
        self._thread = Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._queue.put((future, partial(work, *arguments, **keywords)))
        if self._is_shut_down:
            future.cancel()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Cancel all that has not begun."""
        self._is_shut_down = True
        self._queue.put(None)
        if wait:
            self._thread.join()

    def abandon(self) -> None:
        """Give up on the work that is under way too."""
        self.shutdown(wait=False)
        hung_threads.abandon(self._thread)

    def _work(self) -> None:
        for future, work in iter(self._queue.get, None):
            if self._is_shut_down:
                future.cancel()
            elif future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except BaseException as error:
                    future.set_exception(error)


def in_the_background(work: Callable[[], _Result]) -> Future[_Result]:
    """Do one piece of work on a daemon thread of its own."""
    executor = DaemonExecutor("background")
    future = executor.submit(work)
    future.add_done_callback(lambda _: executor.shutdown(wait=False))
    return future
