"""Telling whether a session is still at work between its calls, which an unpaced take must not race ahead of."""

import asyncio
import threading
from collections.abc import Callable
from typing import Any

_WAITS_FOR_INPUT = {"Queue.get", "Event.wait"}
_HANDOVERS = 5
"""How often its tasks may pass work on to each other before they are looked at."""


class Activity:
    """The tasks, timers and threads that a session has started. Make it on the session's loop, before the session."""

    def __init__(self) -> None:
        self.is_busy = False
        self.others_threads = set(threading.enumerate()) - {threading.current_thread()}
        self._others_tasks = asyncio.all_tasks()
        self._loop = asyncio.get_running_loop()
        self._timers: list[asyncio.TimerHandle] = []
        call_at = self._loop.call_at

        def noting(
            when: float, callback: Callable[..., object], *arguments: Any, **keywords: Any
        ) -> asyncio.TimerHandle:
            self._timers.append(timer := call_at(when, callback, *arguments, **keywords))
            return timer

        self._loop.call_at = noting  # type: ignore[method-assign, assignment]

    async def look(self) -> None:
        if had_work := self.is_busy or self._timers or self._tasks():
            for _ in range(_HANDOVERS):
                await asyncio.sleep(0)
        self._timers = [one for one in self._timers if not one.cancelled() and one.when() > self._loop.time()]
        has_tasks = had_work and not all(map(_waits_for_input, self._tasks()))
        self.is_busy = bool(has_tasks or self._timers) or any(map(self._is_its_own, threading.enumerate()))

    def _tasks(self) -> set[asyncio.Task[Any]]:
        return asyncio.all_tasks() - self._others_tasks

    def _is_its_own(self, thread: threading.Thread) -> bool:
        # asyncio's pool works only while a task waits for it, and a progress bar's monitor says nothing.
        is_harmless = thread.name.startswith("asyncio_") or type(thread).__module__.startswith("tqdm")
        return not (thread in self.others_threads or thread is threading.current_thread() or is_harmless)


def _waits_for_input(task: asyncio.Task[Any]) -> bool:
    innermost: Any = task.get_coro()
    while hasattr(getattr(innermost, "cr_await", None), "cr_code"):
        innermost = innermost.cr_await
    return getattr(innermost, "__qualname__", None) in _WAITS_FOR_INPUT
