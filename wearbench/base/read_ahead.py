"""Working through several streams at once, while their results are taken in order."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from queue import SimpleQueue
from typing import Generic, TypeVar

from wearbench.base.daemon_executor import DaemonExecutor

_Item = TypeVar("_Item")


class _Running(Generic[_Item]):
    """A stream that runs on a thread of its own. Its error is raised where its next item would have come."""

    def __init__(self, stream: Iterator[_Item]) -> None:
        self._queue: SimpleQueue[tuple[_Item] | None] = SimpleQueue()
        self._thread = DaemonExecutor("read-ahead")
        self._done = self._thread.submit(self._fill, stream)
        self._done.add_done_callback(lambda _: self._queue.put(None))

    def __iter__(self) -> Iterator[_Item]:
        while entry := self._queue.get():
            yield entry[0]
        self._done.result()

    def stop(self) -> None:
        if not self._done.done():
            self._thread.abandon()
        self._thread.shutdown()

    def _fill(self, stream: Iterator[_Item]) -> None:
        for item in stream:
            self._queue.put((item,))


def read_ahead(streams: Iterable[Iterator[_Item]], at_once: int) -> Generator[Iterable[_Item], None, None]:
    """Yield each stream, with so many running at once. Close it, to stop those that are no longer wanted."""
    upcoming = map(_Running, streams)
    running = deque(islice(upcoming, at_once))
    try:
        while running:
            yield running[0]
            running.popleft().stop()
            running.extend(islice(upcoming, 1))
    finally:
        for one in running:
            one.stop()
