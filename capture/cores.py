"""Sharing the processor: capture goes first, then Whisper, and then the model."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_transcribing = threading.RLock()
_share = sys.maxsize


def keep_to(cores: int) -> None:
    """For a process that shares the machine with others of its kind."""
    global _share
    _share = cores


def usable_cores() -> int:
    """More threads than cores only get in each other's way, and a container may have fewer than its host."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if _QUOTA.is_file() and (limit := _QUOTA.read_text().split())[0].isdigit():
        cores = min(cores, int(limit[0]) // int(limit[1]))
    return max(min(cores, _share), 1)


def keep_capture_to_one_core() -> None:
    """Its sums are small, and a pool of threads would spin on cores that the models need."""
    import cv2
    import numpy  # noqa: F401  Only a library that is loaded can be limited.
    from threadpoolctl import ThreadpoolController

    cv2.setNumThreads(1)
    ThreadpoolController().select(internal_api="openblas").limit(limits=1)


def step_back() -> None:
    """Lower the priority of this thread and of those that it starts. Only Linux has one for each thread."""
    if sys.platform == "linux":
        os.nice(5)


@contextmanager
def whisper_first() -> Iterator[None]:
    """Two models that each use every core are far slower at once than in turn."""
    with _transcribing:
        yield


def wait_for_whisper() -> None:
    with _transcribing:
        pass
