"""Lays out a conversation for templates/timeline.html: its steps along an axis, with a lane for each run."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from wearbench.pipeline.compare.changes import Change, Kind, changes_between
from wearbench.report import steps
from wearbench.report.cards import Card, Column
from wearbench.report.modes import Result
from wearbench.report.summary import Summary

PITCH = 24
"""The least room that a step gets, in pixels, so that a finger can hit it."""
_DESK, _PHONE, _TICK_ROOM = 720, 280, 48
_SLACK = 1.1
"""A long axis has this much more room than its steps need, which lets the pauses show."""
_ROUND_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_ROUND_COUNTS = (1, 2, 5, 10)
_MARKED = (Kind.BROKE, Kind.FIXED, Kind.REWORDED)


@dataclass(frozen=True)
class Axis:
    """Where things go, in percent of the width. Time is stretched where lines follow each other too closely."""

    places: list[float]
    """Of each step."""
    times_s: dict[float, float]
    """The places of the times that are known. Empty if the steps are placed by their order."""

    @classmethod
    def through(cls, starts_s: Sequence[float | None]) -> "Axis":
        known = [start_s for start_s in starts_s if start_s is not None]
        # Times from several clips or takes do not follow each other, and place nothing.
        if len(known) < len(starts_s) / 2 or known != sorted(known) or known[0] == known[-1]:
            return cls([100 * index / max(len(starts_s) - 1, 1) for index in range(len(starts_s))], {})
        timed = [index for index, start_s in enumerate(starts_s) if start_s is not None]
        times_s = np.interp(range(len(starts_s)), timed, known).tolist()
        scale = max(_DESK, _SLACK * PITCH * len(times_s)) / known[-1]
        spaces = (max(PITCH, scale * (later - earlier)) for earlier, later in pairwise(times_s))
        lead_in = min(scale * times_s[0], _TICK_ROOM)  # A long one would fill a phone's first screen.
        pixels = list(accumulate(spaces, initial=lead_in))
        places = [100 * pixel / pixels[-1] for pixel in pixels]
        return cls(places, {0.0: 0.0} | {times_s[index]: places[index] for index in timed})

    def place_of(self, time_s: float) -> float:
        return float(np.interp(time_s, list(self.times_s), list(self.times_s.values())))

    @property
    def width(self) -> int:
        """The fewest pixels in which no two steps overlap."""
        closest = min((later - earlier for earlier, later in pairwise(self.places)), default=100)
        return max(math.ceil(round(100 * PITCH / closest, 6)), _PHONE)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """Round times, or else the steps' numbers, as many as there is room for."""
        most = self.width / (1.5 * _TICK_ROOM)
        if not self.times_s:
            every = _least_of(_ROUND_COUNTS, len(self.places) / most)
            return [(at, str(number)) for number, at in enumerate(self.places, start=1) if number % every == 0]
        end_s, ticks = max(self.times_s), [(self.place_of(0), steps.clock(0))]
        every = _least_of(_ROUND_S, end_s / most)
        for time_s in range(every, int(end_s) + 1, every):
            if (self.place_of(time_s) - ticks[-1][0]) * self.width / 100 >= _TICK_ROOM:
                ticks.append((self.place_of(time_s), steps.clock(time_s)))
        return ticks


def _least_of(round_numbers: Sequence[int], at_least: float) -> int:
    largest = round_numbers[-1]
    return next((one for one in round_numbers if one >= at_least), largest * math.ceil(at_least / largest))


@dataclass(frozen=True)
class Mark:
    """A step in one run."""

    card: Card
    place: float
    standing: str
    change: Kind | None
    columns: list[Column]
    """The trials that it opens."""

    @property
    def look(self) -> str:
        return self.change or (steps.NOT_CHECKED if self.standing == steps.KEPT_OUT else self.standing)

    @property
    def stands_out(self) -> bool:
        return self.look not in ("pass", steps.NOT_CHECKED)


@dataclass(frozen=True)
class Timeline:
    conversation: str
    cards: list[Card]
    axis: Axis
    lanes: dict[Result, list[Mark]]


def timelines(summary: Summary, cards: Sequence[Card]) -> list[Timeline]:
    conversations = defaultdict(list)
    for card in cards:
        if card.position:
            conversations[card.position[0]].append(card)
    lanes = [_Lane(summary, result) for result in summary.in_order] if conversations else []
    found = []
    for name, its_cards in conversations.items():
        axis = Axis.through([card.start_s for card in its_cards])
        marks = {lane.result: list(lane.marks(its_cards, axis)) for lane in lanes}
        found.append(Timeline(name, its_cards, axis, {result: its for result, its in marks.items() if its}))
    return found


class _Lane:
    def __init__(self, summary: Summary, result: Result) -> None:
        self.result = result
        self._arrival = summary.builds.arrivals.get(result) if summary.builds else None
        self._changes = _by_id(self._arrival.gap.changes.all if self._arrival else ())
        # Against itself, a run shows just which of its own steps are flaky.
        self._own = _by_id(changes_between(result.run, result.run).all)

    def marks(self, cards: Sequence[Card], axis: Axis) -> Iterator[Mark]:
        for card, place in zip(cards, axis.places, strict=True):
            if not (own := self._own.get(card.scenario_id)):
                continue
            shown = card.column_of(self.result, own.later.trial)
            assert shown
            standing = Kind.FLAKY if own.kind is Kind.FLAKY else shown.standing
            change = self._changes.get(card.scenario_id)
            if self._arrival and change and change.kind in _MARKED:
                yield Mark(card, place, standing, change.kind, card.columns_of(change, self._arrival))
            else:
                yield Mark(card, place, standing, None, [shown])


def _by_id(changes: Sequence[Change]) -> Mapping[str, Change]:
    return {change.id: change for change in changes}
