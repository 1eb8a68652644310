"""What an assistant said unasked through one playing of a conversation, and how much of that it was watched for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Remark, Watch

_STOPPED = "The run stopped before then. Give the same command again."


@dataclass(frozen=True)
class Watched:
    """The last try at each stretch, in the order of time."""

    slot: Slot
    watches: tuple[Watch, ...] = ()

    @classmethod
    def of(cls, slot: Slot, tries: Iterable[Watch]) -> "Watched":
        latest = {watch.place: watch for watch in tries if watch.slot.inputs == slot.inputs}
        return cls(slot, tuple(sorted(latest.values(), key=lambda watch: watch.place[1])))

    @cached_property
    def remarks(self) -> list[Remark]:
        return [remark for watch in self.watches for remark in watch.remarks]

    @property
    def polls(self) -> list[Watch]:
        return [watch for watch in self.watches if watch.polled_s is not None]

    @property
    def has_own_clock(self) -> bool:
        return bool(self.watches) and self.watches[0].has_own_clock

    @property
    def end_s(self) -> float:
        return self.watches[-1].end_s if self.watches else 0

    @property
    def is_whole(self) -> bool:
        return bool(self.watches) and self.watches[-1].is_last and not any(poll.fault for poll in self.polls)

    @property
    def fault(self) -> str | None:
        """Why it is not whole."""
        return self.fault_in(0, self.end_s) or (None if self.is_whole else self._why_it_ends)

    def fault_in(self, start_s: float, end_s: float) -> str | None:
        """Why the assistant did not have every chance to speak in a stretch, if it did not."""
        lost = (poll for poll in self.polls if poll.fault and start_s <= (poll.polled_s or 0) <= end_s)
        if poll := next(lost, None):
            return f"The poll at {poll.polled_s:g} s got no reply. {poll.fault}"
        return None if self.watches and (self.watches[-1].is_last or self.end_s > end_s) else self._why_it_ends

    def watched_s(self, hidden_s: Sequence[tuple[float, float]] = ()) -> float:
        """For how long it could speak, outside stretches in which it was given nothing."""
        spans = [(one.start_s, one.end_s) for one in self.watches if one.polled_s is None or not one.fault]
        hidden = (min(end, to) - max(start, since) for start, end in spans for since, to in hidden_s)
        return sum(end - start for start, end in spans) - sum(max(length, 0) for length in hidden)

    @property
    def _why_it_ends(self) -> str:
        return (self.watches[-1].fault if self.watches else None) or _STOPPED


def watched_in(slots: Iterable[Slot], tries: Iterable[Watch]) -> tuple[Watched, ...]:
    by_inputs = defaultdict(list)
    for watch in tries:
        by_inputs[watch.slot.inputs].append(watch)
    return tuple(Watched.of(slot, by_inputs[slot.inputs]) for slot in slots)
