"""The event loop for the user's async code.

There is one for the whole process, since a client that is made once is bound to the loop that first used it.
"""

import asyncio
import inspect
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import Any, ClassVar

from wearbench.base import hung_threads
from wearbench.pipeline.models.user.user_thread import HungError

# After a hang, a loop that takes longer than this to stir is blocked, and not just waiting.
_STIRS_WITHIN_S = 1.0


def is_async(code: Any) -> bool:
    """Whether a function, or the `__call__` of a class or an object, is `async def`."""
    functions = (code, inspect.getattr_static(code, "__call__", None))
    return any(inspect.iscoroutinefunction(one) or inspect.isasyncgenfunction(one) for one in functions)


def call_on_loop(work: Callable[[], Any], timeout_s: float | None) -> Any:
    """Call a function on the loop, and await what it returns if that can be. Raises HungError after `timeout_s`."""

    async def only_result() -> AsyncIterator[Any]:
        result = work()
        yield await result if isinstance(result, Awaitable) else result

    (result,) = iterate_on_loop(only_result(), timeout_s)
    return result


def iterate_on_loop(items: AsyncIterable[Any], timeout_s: float | None) -> Iterator[Any]:
    """Yield each item as it comes. One task takes them all, as the time-outs and streams inside a generator need."""
    arrived: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
    room = asyncio.Semaphore(0)

    async def take_all() -> None:
        try:
            async for item in items:
                arrived.put((item, None))
                await room.acquire()
            arrived.put((None, StopAsyncIteration()))
        except BaseException as error:
            arrived.put((None, error))
            if inspect.isasyncgen(items):
                await items.aclose()

    runner = _LoopThread.current()
    task = asyncio.run_coroutine_threadsafe(take_all(), runner.loop)
    try:
        item, ending = arrived.get(timeout=timeout_s)
        while ending is None:
            yield item
            runner.loop.call_soon_threadsafe(room.release)
            item, ending = arrived.get(timeout=timeout_s)
    except Empty:
        runner.give_up_if_blocked()
        raise HungError from None
    finally:
        task.cancel()
    if not isinstance(ending, StopAsyncIteration):
        raise ending


class _LoopThread:
    _lock: ClassVar[Lock] = Lock()
    _current: ClassVar["_LoopThread | None"] = None

    def __init__(self) -> None:
        self.loop, self._is_given_up = asyncio.new_event_loop(), False
        self._thread = Thread(target=self._run, name="user's loop", daemon=True)
        self._thread.start()

    @classmethod
    def current(cls) -> "_LoopThread":
        with cls._lock:
            if cls._current is None or cls._current._is_given_up or not cls._current._thread.is_alive():
                cls._current = cls()
            return cls._current

    def give_up_if_blocked(self) -> None:
        stirred = Event()
        self.loop.call_soon_threadsafe(stirred.set)
        if not stirred.wait(_STIRS_WITHIN_S):
            self._is_given_up = True
            self.loop.call_soon_threadsafe(self.loop.stop)
            hung_threads.abandon(self._thread)

    def _run(self) -> None:
        while not self._is_given_up:
            with suppress(SystemExit):  # A task of the user's own may call sys.exit.
                self.loop.run_forever()
