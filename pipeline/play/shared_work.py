"""Work that several trials need, which is done for the first and handed to the others."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from wearbench.pipeline.models.base import Usage

_Result = TypeVar("_Result")


class SharedWork:
    """Results by key, and the frames that a model has been shown. Any thread may use it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._locks: dict[Hashable, threading.Lock] = defaultdict(threading.Lock)
        self._results: dict[Hashable, Any] = {}
        self._shown: set[Hashable] = set()
        self._round: Hashable = None

    def once(self, key: Hashable, make: Callable[[], _Result]) -> tuple[_Result, bool]:
        """The result for a key, and whether it was there already. A failure is not kept."""
        with self._lock:
            own_lock = self._locks[key]
        with own_lock:
            if not (is_shared := key in self._results):
                self._results[key] = make()
            return self._results[key], is_shared

    def show(self, round_: Hashable, jpegs: Iterable[bytes]) -> bool:
        """Note that the model is shown these frames, and return whether it has had any of them in this round."""
        keys = {(round_, hash(jpeg)) for jpeg in jpegs}
        with self._lock:
            is_known = not keys.isdisjoint(self._shown)
            self._shown |= keys
        return is_known

    def enter(self, round_: Hashable) -> bool:
        """Note that a trial of this round starts, and return whether the one before was of the same."""
        with self._lock:
            earlier, self._round = self._round, round_
        return earlier == round_


def at_no_cost(usage: Usage | None) -> Usage | None:
    """A shared reply's usage. Its tokens were counted where it was first given."""
    return usage and usage.model_copy(update={name: None for name in Usage.model_fields if name.endswith("_tokens")})
