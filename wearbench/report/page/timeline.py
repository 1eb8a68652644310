"""Lays out a conversation for templates/timeline.html: its steps along an axis, with a lane for each run."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from wearbench.pipeline.compare.changes import Change, Kind, changes_between
from wearbench.pipeline.runs.watching import Watched
from wearbench.report.modes import Result
from wearbench.report.page.cards import Card, Column
from wearbench.report.summary import Summary
from wearbench.report.words import steps
from wearbench.report.words.remarks import FALSE_ALARM, Said, Streak, streaks

PITCH = 24
"""The least room that a step gets, in pixels, so that a finger can hit it."""
_DESK, _PHONE, _TICK_ROOM = 720, 280, 48
_REMARK_ROOM = 8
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
    def through(cls, starts_s: Sequence[float | None], watched_s: float | None = None) -> "Axis":
        """Where remarks can come at any time up to `watched_s`, there is room before the steps and after them."""
        count, known = len(starts_s), [start_s for start_s in starts_s if start_s is not None]
        is_timed = len(known) >= count / 2 and known == sorted(known)
        if watched_s and known:
            starts_s, known = [*starts_s, max(watched_s, known[-1])], [*known, max(watched_s, known[-1])]
        # Times from several clips or takes do not follow each other, and place nothing.
        if not is_timed or known[0] == known[-1]:
            return cls([100 * index / max(len(starts_s) - 1, 1) for index in range(count)], {})
        timed = [index for index, start_s in enumerate(starts_s) if start_s is not None]
        times_s = np.interp(range(len(starts_s)), timed, known).tolist()
        scale = max(_DESK, _SLACK * PITCH * len(times_s)) / known[-1]
        spaces = (max(PITCH, scale * (later - earlier)) for earlier, later in pairwise(times_s))
        # A long lead-in would fill a phone's first screen.
        lead_in = min(scale * times_s[0], math.inf if watched_s else _TICK_ROOM)
        pixels = list(accumulate(spaces, initial=lead_in))
        places = [100 * pixel / pixels[-1] for pixel in pixels]
        return cls(places[:count], {0.0: 0.0} | {times_s[index]: places[index] for index in timed})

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
class StepMarker:
    """A step in one run."""

    card: Card
    place: float
    standing: str
    change: Kind | None
    columns: list[Column]
    """The trials that it opens."""
    until: float | None
    """The place at which a window closes."""

    @property
    def look(self) -> str:
        return self.change or (steps.NOT_CHECKED if self.standing == steps.KEPT_OUT else self.standing)

    @property
    def stands_out(self) -> bool:
        return self.look not in ("pass", steps.NOT_CHECKED)


@dataclass(frozen=True)
class Tick:
    """A remark, or false alarms that lie too close together to be told apart."""

    place: float
    said: list[Said]

    @property
    def streaks(self) -> list[Streak]:
        return list(streaks(self.said))


@dataclass(frozen=True)
class TimelineLayout:
    conversation: str
    cards: list[Card]
    axis: Axis
    lanes: dict[Result, list[StepMarker]]
    ticks: dict[Result, list[Tick]]
    """Of each run that could speak unasked."""


def timelines(summary: Summary, cards: Sequence[Card], said: Mapping[Result, Sequence[Said]]) -> list[TimelineLayout]:
    conversations, watched_s = defaultdict(list), defaultdict[str, float](float)
    for one in (one for result in summary.results for one in result.run.watched):
        watched_s[one.slot.scenario_id] = max(watched_s[one.slot.scenario_id], one.end_s)
    for card in cards:
        if card.scenario and (card.position or card.scenario.script_id in watched_s):
            conversations[card.scenario.script_id].append(card)
    lanes = [_Lane(summary, result, said[result]) for result in summary.in_order] if conversations else []
    found = []
    for name, its_cards in conversations.items():
        axis = Axis.through([card.start_s for card in its_cards], watched_s.get(name))
        marks = {lane.result: its for lane in lanes if (its := list(lane.marks(its_cards, axis)))}
        ticks = {lane.result: lane.ticks(name, its_cards, axis) for lane in lanes if lane.watched(name)}
        found.append(TimelineLayout(name, its_cards, axis, marks, ticks))
    return found


class _Lane:
    def __init__(self, summary: Summary, result: Result, said: Sequence[Said]) -> None:
        self.result, self._said = result, said
        self._arrival = summary.builds.arrivals.get(result) if summary.builds else None
        self._changes = _by_id(self._arrival.gap.changes.all if self._arrival else ())
        # Against itself, a run shows just which of its own steps are flaky.
        self._own = _by_id(changes_between(result.run, result.run).all)

    def marks(self, cards: Sequence[Card], axis: Axis) -> Iterator[StepMarker]:
        for card, place, next_place in zip(cards, axis.places, [*axis.places[1:], 100], strict=True):
            if not (own := self._own.get(card.scenario_id)):
                continue
            shown = card.column_of(self.result, own.later.trial)
            assert shown
            standing = Kind.FLAKY if own.kind is Kind.FLAKY else shown.standing
            change = self._changes.get(card.scenario_id)
            window_s = card.scenario and card.scenario.window_s
            until = None if not window_s else axis.place_of(window_s[1]) if axis.times_s else next_place
            if self._arrival and change and change.kind in _MARKED:
                yield StepMarker(card, place, standing, change.kind, card.columns_of(change, self._arrival), until)
            else:
                yield StepMarker(card, place, standing, None, [shown], until)

    def watched(self, conversation: str) -> list[Watched]:
        return [one for one in self.result.run.watched if one.slot.scenario_id == conversation]

    def ticks(self, conversation: str, cards: Sequence[Card], axis: Axis) -> list[Tick]:
        room, found = 100 * _REMARK_ROOM / max(axis.width, _DESK), dict[tuple[str, float], Tick]()
        for watched in self.watched(conversation):
            known = self._clock(watched, cards, axis)
            said = [one for one in self._said if one.slot.key == watched.slot.key]
            places = np.interp([one.time_s for one in said], list(known), list(known.values())).tolist()
            for one, place in zip(said, places, strict=True):
                spot = place // room if one.counts_as == FALSE_ALARM else place
                found.setdefault((one.counts_as, spot), Tick(place, [])).said.append(one)
        return sorted(found.values(), key=lambda tick: tick.place)

    def _clock(self, watched: Watched, cards: Sequence[Card], axis: Axis) -> dict[float, float]:
        """The places of some of a playing's own times, between which its remarks go."""
        if axis.times_s and not watched.has_own_clock:
            return axis.times_s
        run, places = self.result.run, {card.scenario_id: at for card, at in zip(cards, axis.places, strict=True)}
        known = {0.0: 0.0, watched.end_s: 100.0}
        for trial in run.trials_of(watched):
            if (time_s := steps.played_s(run.scenarios[name := trial.slot.scenario_id], trial)) is not None:
                known[time_s] = places[name]
        return dict(sorted(known.items()))


def _by_id(changes: Sequence[Change]) -> Mapping[str, Change]:
    return {change.id: change for change in changes}
