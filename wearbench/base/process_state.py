"""Changes to settings of the whole process, noted so that the Python API can take them back."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

_undoing: ContextVar[ExitStack | None] = ContextVar("undoing", default=None)


@contextmanager
def restored() -> Iterator[None]:
    """Take back, at the end of this block, each change that was noted within it."""
    with ExitStack() as stack:
        stack.callback(_undoing.reset, _undoing.set(stack))
        yield


def undo_with(undo: Callable[[], object]) -> None:
    """Note how to take a change back. Outside `restored` the process is ours, and the change stays."""
    if stack := _undoing.get():
        stack.callback(undo)
