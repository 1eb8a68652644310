"""Runs a sweep's workers as processes on this machine."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, closing
from functools import partial
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any

from wearbench.base.cores import usable_cores
from wearbench.pipeline.sweep.pool import WorkerPool
from wearbench.pipeline.sweep.worker import Worker, WorkerSpec

# The default is low because each worker holds its own copy of the models.
MAX_BY_DEFAULT = 2

_worker: Worker


def local_pool(spec: WorkerSpec, size: int | None) -> AbstractContextManager[WorkerPool]:
    size = size or min(max(usable_cores() // 2, 1), MAX_BY_DEFAULT)
    return closing(WorkerPool(partial(_Process, spec, max(usable_cores() // size, 1)), size, BrokenProcessPool))


class _Process:
    def __init__(self, spec: WorkerSpec, core_count: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._child_end, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(1, context, _init_worker, (spec, core_count, self._child_end))

    def submit(self, method: Callable[..., Any], *arguments: object) -> Future[Any]:
        return self._pool.submit(_call, method, *arguments)

    def stop(self) -> None:
        self._lifeline.close()
        self._pool.shutdown(cancel_futures=True)
        self._child_end.close()


def _init_worker(spec: WorkerSpec, core_count: int, lifeline: Connection) -> None:
    def exit_with_parent() -> None:
        lifeline.poll(None)  # The pipe closes on a kill too, so no model is left loaded.
        os._exit(0)

    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()
    _worker = Worker(spec, core_count)


def _call(method: Callable[..., Any], *arguments: object) -> Any:
    return _worker.call(method, *arguments)
