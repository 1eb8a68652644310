"""The reply cache, which holds what an earlier try at a trial got, and what another trial has asked already."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Exchange, Trial

_Result = TypeVar("_Result")
_OF_A_REPLY = ("reply", "tool_rounds", "thinking", "sent_bytes")


class Memo:
    """Results by key, each made once. Any thread may use it, and it may outlast a run."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._locks: dict[Hashable, threading.Lock] = defaultdict(threading.Lock)
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], _Result]) -> tuple[_Result, bool]:
        """The result for a key, and whether it was there already. A failure is not kept."""
        with self._lock:
            own_lock = self._locks[key]
        with own_lock:
            if not (is_shared := key in self._results):
                self._results[key] = make()
            return self._results[key], is_shared


class ReplyCache:
    """One trial's replies, by their input and that of its steps before them. Resuming is no more than this."""

    def __init__(self, slot: Slot, memo: Memo, earlier: Iterable[Trial] = ()) -> None:
        """`earlier` are tries at this trial, or at others that begin with the same line of the same footage."""
        self._memo = memo
        self._exchanges: dict[Hashable, Exchange] = {}
        for trial in sorted(earlier, key=lambda trial: trial.slot.key == slot.key):
            is_own = trial.slot.key == slot.key
            # A verdict holds only while the scenario is unchanged.
            dropped = {} if trial.slot.scenario_digest == slot.scenario_digest else {"verdict": None}
            for count, exchange in enumerate(trial.exchanges if is_own else trial.exchanges[:1], start=1):
                if exchange.reply:
                    kept = exchange.model_copy(update=dropped) if is_own else _shared(exchange, exchange)
                    self._exchanges[_inputs(trial.exchanges[:count])] = kept

    def answer(
        self, exchanges: Sequence[Exchange], ask: Callable[[], Exchange], shared_as: Hashable | None = None
    ) -> Exchange:
        """The last of a trial's exchanges with its reply. Trials that give one `shared_as` get one reply."""
        if (key := _inputs(exchanges)) not in self._exchanges:
            answered, is_shared = (ask(), False) if shared_as is None else self._memo.once(shared_as, ask)
            self._exchanges[key] = _shared(exchanges[-1], answered) if is_shared else answered
        return self._exchanges[key].model_copy(update={"judges_frame": exchanges[-1].judges_frame})


def at_no_cost(usage: Usage | None) -> Usage | None:
    """A shared reply's usage. Its tokens were counted where it was first given."""
    return usage and usage.model_copy(update={name: None for name in Usage.model_fields if name.endswith("_tokens")})


def _shared(exchange: Exchange, answered: Exchange) -> Exchange:
    own = {"is_shared": True, "marks": None, "usage": at_no_cost(answered.usage)}
    return exchange.model_copy(update={name: getattr(answered, name) for name in _OF_A_REPLY} | own)


def _inputs(exchanges: Sequence[Exchange]) -> Hashable:
    return tuple((one.turn, one.prompt, one.frames, one.heard) for one in exchanges)
