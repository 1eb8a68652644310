"""What a run said unasked, as pages, comments and exports tell it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.scores.unasked import false_alarms, hits
from wearbench.report.disclosure import Disclosure
from wearbench.report.words.steps import clock

HIT, FALSE_ALARM, UNSCORED = "hit", "false alarm", "unscored"


@dataclass(frozen=True)
class Said:
    """A remark with only the words that may leave its run. Its slot names the playing of its conversation."""

    slot: Slot
    time_s: float
    text: str
    counts_as: str

    @property
    def data(self) -> dict[str, object]:
        return {"time_s": self.time_s, "text": self.text, "counts_as": self.counts_as}


@dataclass(frozen=True)
class Streak:
    """A remark, and any that follow it with the same words."""

    said: list[Said]

    @property
    def when(self) -> str:
        first, last = self.said[0], self.said[-1]
        times = dict.fromkeys(clock(one.time_s) for one in (first, last))
        repeats = [f"{name} {n}" for name, n in (("take", first.slot.take), ("trial", first.slot.trial)) if n > 1]
        return ", ".join([" to ".join(times), *[f"{len(self.said):,} times"] * (len(self.said) > 1), *repeats])


def remarks_of(run: Run, disclosure: Disclosure) -> list[Said]:
    found = []
    for watched in run.watched:
        alarms, hit = set(map(id, false_alarms(run, watched))), hits(run, watched)
        for remark in watched.remarks:
            counts_as = FALSE_ALARM if id(remark) in alarms else HIT if remark in hit else UNSCORED
            found.append(Said(watched.slot, remark.time_s, disclosure.remark(remark, watched, run), counts_as))
    return found


def streaks(said: Iterable[Said]) -> Iterator[Streak]:
    return (Streak(list(same)) for _, same in groupby(said, lambda one: (one.slot.key, one.text, one.counts_as)))
