"""Workers as processes on this machine."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from functools import partial
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any

from wearbench.capture.cores import usable_cores
from wearbench.pipeline.sweep.crew import Crew
from wearbench.pipeline.sweep.worker import Recipe, Worker

# Each holds its own copy of the models, so more must be asked for.
MOST_BY_DEFAULT = 2

_worker: Worker


@contextmanager
def local_crew(recipe: Recipe, size: int | None) -> Iterator[Crew]:
    size = size or min(max(usable_cores() // 2, 1), MOST_BY_DEFAULT)
    with closing(Crew(partial(_Process, recipe, max(usable_cores() // size, 1)), size, BrokenProcessPool)) as crew:
        yield crew


class _Process:
    def __init__(self, recipe: Recipe, core_count: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._held_end, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(1, context, _start, (recipe, core_count, self._held_end))

    def submit(self, method: Callable[..., Any], *arguments: object) -> Future[Any]:
        return self._pool.submit(_call, method, *arguments)

    def dismiss(self) -> None:
        self._lifeline.close()
        self._pool.shutdown(cancel_futures=True)
        self._held_end.close()


def _start(recipe: Recipe, core_count: int, lifeline: Connection) -> None:
    def leave_with_the_sweep() -> None:
        lifeline.poll(None)  # It closes on a kill too, so no model is left loaded.
        os._exit(0)

    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=leave_with_the_sweep, daemon=True).start()
    _worker = Worker(recipe, core_count)


def _call(method: Callable[..., Any], *arguments: object) -> Any:
    return method(_worker, *arguments)
