"""A pool that shares tasks among workers, and gives a lost worker's task to another."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from wearbench.base.warning_log import NOT_FOR_THE_RUN, log_again
from wearbench.errors import WearbenchError
from wearbench.pipeline.sweep.worker import Worker

log = logging.getLogger(__name__)

TRIES = 3
MAX_WAIT_FOR_A_WORKER_S = 300

_Label = TypeVar("_Label")


class WorkerHandle(Protocol):
    """A handle on one Worker, in a local process or on a cluster."""

    def submit(self, method: Callable[..., Any], *arguments: object) -> Future[Any]:
        """Start `Worker.call` with these arguments."""

    def stop(self) -> None: ...


class LostError(WearbenchError):
    """The result of a task that took down every worker that tried it."""


@dataclass
class _WorkItem:
    label: Any
    call: tuple[Any, ...]
    tries: int = 0


class WorkerPool:
    """A pool of workers that gives each task's result exactly once, by stopping a lost worker before a retry."""

    def __init__(self, start_worker: Callable[[], WorkerHandle], size: int, loss: type[BaseException]) -> None:
        """Starts `size` workers. `loss` is the exception that a task raises when its worker has died."""
        self._start_worker, self._loss = start_worker, loss
        self._idle: deque[WorkerHandle] = deque()
        self._busy: dict[Future[Any], tuple[WorkerHandle, _WorkItem | None]] = {}
        self._failed_starts = 0
        self._size = size
        for _ in range(size):
            self._add_worker()

    def do(self, tasks: Iterable[tuple[_Label, tuple[Any, ...]]]) -> Iterator[tuple[_Label, Any]]:
        """Runs each (label, (Worker method, *arguments)), and yields (label, its result or a LostError)."""
        fresh = (_WorkItem(label, call) for label, call in tasks)
        waiting: deque[_WorkItem] = deque()
        while True:
            if not waiting and (task := next(fresh, None)):
                waiting.append(task)
            if waiting and self._idle:
                self._dispatch(self._idle.popleft(), waiting.popleft())
                continue
            is_working = any(task for _, task in self._busy.values())
            if not (waiting or is_working):
                return
            done, _ = wait(self._busy, None if is_working else MAX_WAIT_FOR_A_WORKER_S, FIRST_COMPLETED)
            if not done or self._failed_starts >= TRIES * self._size:
                raise WearbenchError("No worker could be started. Finished work is kept, and the same command resumes.")
            for future in done:
                handle, task = self._busy.pop(future)
                if not isinstance(future.exception(), self._loss):
                    self._idle.append(handle)
                    self._failed_starts = 0
                    result, warnings = future.result()
                    log_again(warnings)
                    if task:
                        yield task.label, result
                    continue
                self._replace(handle, was_starting=task is None)
                if task:
                    task.tries += 1
                    if task.tries < TRIES:
                        waiting.append(task)
                    else:
                        yield task.label, LostError(f"{TRIES} workers died on it. They may have run out of memory.")

    def close(self) -> None:
        for handle in (*self._idle, *(handle for handle, _ in self._busy.values())):
            handle.stop()

    def _add_worker(self) -> None:
        """Starts a worker, which gets no task until it answers, since a cluster may never have room for it."""
        handle = self._start_worker()
        self._busy[handle.submit(Worker.ready)] = handle, None

    def _dispatch(self, handle: WorkerHandle, task: _WorkItem) -> None:
        future: Future[Any]
        try:
            future = handle.submit(*task.call)
        except self._loss as error:  # It died while it was idle.
            future = Future()
            future.set_exception(error)
        self._busy[future] = handle, task

    def _replace(self, handle: WorkerHandle, was_starting: bool) -> None:
        log.warning("A worker was lost. Its share is done again.", extra=NOT_FOR_THE_RUN)
        self._failed_starts += was_starting
        handle.stop()
        self._add_worker()
