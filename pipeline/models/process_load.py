"""What a model in another process on this machine uses of the processor and of memory, during each reply."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil

from wearbench.errors import InputError

log = logging.getLogger(__name__)

SAMPLED_EVERY_S = 0.1


@dataclass
class Load:
    """One reply's figures, which stay None if the process has gone."""

    cpu_s: float | None = None
    memory_mb: float | None = None

    @classmethod
    def of_rounds(cls, loads: Sequence["Load"]) -> "Load":
        if any(one.cpu_s is None for one in loads):
            return cls()
        return cls(sum(one.cpu_s or 0 for one in loads), max(one.memory_mb or 0 for one in loads))


class WatchedProcess:
    """A process with all its descendants, since servers run their models in workers. Ours is never among them."""

    def __init__(self, pid: int) -> None:
        if pid == os.getpid():
            raise InputError(f"--model-pid {pid}: is wearbench itself. Pass the id of the model's own process.")
        try:
            self._root = psutil.Process(pid)
            self._root.memory_info()
        except psutil.Error as error:
            cause = "may not be read by this user" if isinstance(error, psutil.AccessDenied) else "is not running"
            raise InputError(f"--model-pid {pid}: that process {cause}. Pass the id of the model's server.") from error
        self._family = self._find_family()

    @contextmanager
    def measuring(self) -> Iterator[Load]:
        """Fill in the load by the end of the block. The slow search for new workers does not hold the request up."""
        load, is_over, before_s, peak_mb = Load(), Event(), _cpu_s(self._family), 0.0

        def sample() -> None:
            nonlocal before_s, peak_mb
            known, self._family = self._family, self._find_family()
            before_s += _cpu_s([one for one in self._family if one not in known])
            while not is_over.wait(SAMPLED_EVERY_S):
                self._family = self._find_family()
                peak_mb = max(peak_mb, _memory_mb(self._family))

        (sampler := Thread(target=sample, name="model-load", daemon=True)).start()
        try:
            yield load
        finally:
            is_over.set()
            sampler.join()
        if family := self._find_family():
            load.cpu_s, load.memory_mb = max(_cpu_s(family) - before_s, 0), max(peak_mb, _memory_mb(family))
        else:
            log.warning("--model-pid %d: that process has ended, so its load is no longer measured.", self._root.pid)

    def _find_family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            if self._root.status() != psutil.STATUS_ZOMBIE:
                return [one for one in (self._root, *self._root.children(recursive=True)) if one.pid != os.getpid()]
        return []


def _cpu_s(family: list[psutil.Process]) -> float:
    """Return the time of these processes, and of those that they have started and seen end."""
    total = 0.0
    for process in family:
        with suppress(psutil.Error):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def _memory_mb(family: list[psutil.Process]) -> float:
    total = 0
    for process in family:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6
