"""Sharing the processor: capture goes first, then Whisper, and then the model."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path

from wearbench.base.process_state import undo_with

_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_SHORT_SPINS = {"GOMP_SPINCOUNT": "1000", "KMP_BLOCKTIME": "0"}
_transcribing = threading.RLock()
_share = sys.maxsize
_is_one_of_many = ContextVar("is_one_of_many", default=False)


def keep_to(cores: int) -> None:
    """Limit this process to so many cores, where it shares the machine with others of its kind."""
    global _share
    _share = cores


def usable_cores() -> int:
    """Return how many cores this process may use, which in a container can be fewer than the host has."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if _QUOTA.is_file() and (limit := _QUOTA.read_text().split())[0].isdigit():
        cores = min(cores, int(limit[0]) // int(limit[1]))
    return max(min(cores, _share), 1)


@contextmanager
def side_by_side() -> Iterator[None]:
    """Mark this thread's work as one of several at once. A core for each gets more done than all cores in turn."""
    token = _is_one_of_many.set(True)
    try:
        yield
    finally:
        _is_one_of_many.reset(token)


def is_side_by_side() -> bool:
    return _is_one_of_many.get()


def keep_capture_to_one_core() -> None:
    """Limit OpenCV and BLAS to one thread. Capture's sums are small, and a pool would spin on the models' cores."""
    import cv2
    import numpy  # noqa: F401  Only a library that is loaded can be limited.
    from threadpoolctl import ThreadpoolController

    undo_with(partial(cv2.setNumThreads, cv2.getNumThreads()))
    cv2.setNumThreads(1)
    undo_with(ThreadpoolController().select(internal_api="openblas").limit(limits=1).restore_original_limits)


def shorten_spinning() -> None:
    """Have OpenMP's idle threads soon sleep. It reads this as it loads, so call it before any model is loaded.

    They would spin for milliseconds at each step, and beside a busy process for whole time slices of the very
    thread that they wait for.
    """
    if "OMP_WAIT_POLICY" not in os.environ:
        for name in _SHORT_SPINS.keys() - os.environ.keys():
            os.environ[name] = _SHORT_SPINS[name]
            undo_with(partial(os.environ.pop, name, None))


def step_back() -> None:
    """Lower the priority of this thread and of those that it starts. Only Linux has one for each thread."""
    if sys.platform == "linux":
        os.nice(5)


def whisper_first() -> AbstractContextManager[object]:
    """Return the lock that Whisper holds, since two models that each use every core are slower at once than in turn."""
    return _transcribing


def wait_for_whisper() -> None:
    with _transcribing:
        pass
