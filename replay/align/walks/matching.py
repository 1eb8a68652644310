"""Lining the speech of one unbroken clip up with a walk's script."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

import numpy as np

from wearbench.capture.turn import Turn
from wearbench.device.source import Reals
from wearbench.replay.align.alignment import Segment
from wearbench.replay.align.by_words import MIN_LIKENESS, MIN_LIKENESS_TO_BE_SURE, likeness, match_in_any_order
from wearbench.replay.align.walks.stop_order import place_at_stops
from wearbench.scenarios.schema import Cue, Line, section_of
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Section

RIVAL_MARGIN = 0.05
COST_OF_A_WRONG_TIME = 0.3

ViewCounter = Callable[[Turn | None, Turn | None], int | None]
"""A function that says how many new views come between two turns, where the picture tells. None is either end."""


@dataclass(frozen=True)
class HeardStop:
    stop: Section
    lines: dict[Cue, Segment]
    asides: list[Turn]
    """The wearer's speech here that is no try at one of its lines."""
    lines_of_others: list[Turn]
    """Those of the asides that are surely lines of other stops."""
    rival: Section | None
    """Another stop that its lines would fit as well."""
    is_mistimed: bool
    """Whether its lines come before an earlier stop's `at`, or after a later one's."""

    @property
    def turns(self) -> list[Turn]:
        return sorted((turn for heard in self.lines.values() for turn in heard.turns), key=lambda turn: turn.start)


class _Wordings:
    """A walk's distinct lines. Some are much alike, so speech counts only as the one that it is most like."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._wordings = {line.say for line in lines}

    def fitting(self, text: str) -> dict[str, float]:
        alike = {wording: likeness(wording, text) for wording in self._wordings}
        least = max(MIN_LIKENESS, max(alike.values()) - RIVAL_MARGIN)
        return {wording: value for wording, value in alike.items() if value >= least}

    def is_surely_another(self, text: str, lines: Sequence[Line]) -> bool:
        fitting = self.fitting(text)
        is_sure = max(fitting.values(), default=0) >= MIN_LIKENESS_TO_BE_SURE
        return is_sure and not any(line.say in fitting for line in lines)


def match_walk(walk: Scenario, turns: Sequence[Turn], count_views: ViewCounter) -> list[HeardStop]:
    """Place each turn at a stop, and then match each stop's lines among its own turns."""
    lines, spoken = walk.questions, [turn for turn in turns if not turn.rejected]
    stops, wordings = walk.sections, _Wordings(lines)
    numbers = {stop.id: number for number, stop in enumerate(stops)}
    fitting = {turn: wordings.fitting(turn.text) for turn in spoken}
    is_mistimed = _is_mistimed(walk, spoken)
    placings = place_at_stops(
        stops=[numbers[section_of(line.cue)] for line in lines],
        worth=np.array([[fitting[turn].get(line.say, 0) for line in lines] for turn in spoken]),
        new_views=[count_views(one, other) for one, other in pairwise([None, *spoken, None])],
        doubt=COST_OF_A_WRONG_TIME * is_mistimed,
    )
    placed = dict(zip(spoken, placings, strict=True))

    def hear(number: int, stop: Section) -> HeardStop:
        own_lines = [line for line in lines if section_of(line.cue) == stop.id]
        own = [turn for turn in spoken if placed[turn].stop == number]
        since = max((turn.stop for turn in spoken if placed[turn].stop < number), default=0)
        until = min((turn.start for turn in spoken if placed[turn].stop > number), default=math.inf)
        near = [turn for turn in turns if turn in own or (turn.rejected and since <= turn.start < until)]
        heard = _match_at_stop(own_lines, near, wordings)
        used = [turn for one in heard.values() for turn in one.turns]
        asides = [turn for turn in own if turn not in used and not any(one.say in fitting[turn] for one in own_lines)]
        rivals = [stops[rival] for turn in used if (rival := placed[turn].rival) is not None]
        return HeardStop(
            stop,
            heard,
            asides,
            lines_of_others=[turn for turn in asides if wordings.is_surely_another(turn.text, own_lines)],
            rival=rivals[0] if rivals else None,
            is_mistimed=bool(used) and all(is_mistimed[spoken.index(turn), number] for turn in used),
        )

    return [hear(number, stop) for number, stop in enumerate(stops)]


def _match_at_stop(lines: Sequence[Line], turns: Sequence[Turn], wordings: _Wordings) -> dict[Cue, Segment]:
    matched = {}
    for line, heard in match_in_any_order(list(permutations(lines)), turns).items():
        words = heard.text or (heard.instead.text if heard.instead else "")
        matched[line.cue] = Segment() if wordings.is_surely_another(words, [line]) else heard
    return matched


def _is_mistimed(walk: Scenario, turns: Sequence[Turn]) -> Reals:
    """1 where a turn at a stop would come before an earlier stop's `at` or after a later one's, as (turns, stops)."""
    times = np.array([np.nan if stop.at is None else stop.at for stop in walk.sections])
    earliest = np.fmax.accumulate([0, *times[:-1]])
    latest = np.fmin.accumulate([np.inf, *times[:0:-1]])[::-1]
    middles = np.array([(turn.start_s + turn.end_s) / 2 for turn in turns]).reshape(-1, 1)
    return np.asarray((middles < earliest) | (middles > latest), float)
