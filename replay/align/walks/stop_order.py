"""Finding which stop of a walk each turn was spoken at.

The same lines recur all along a walk, so words alone cannot say. This is a Viterbi search through the script, in
which the words, their order and the changes of view all count.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wearbench.device.source import Reals

# All are against the worth of a line that is heard exactly and in its place, which is 1.
WORTH_OF_A_REPEAT = 0.3
COST_OF_A_SKIPPED_LINE = 0.3
COST_OF_A_STOP_WITH_NO_NEW_VIEW = 1.0
# A hand or a head may move within a stop, so a view that changes there says less than one that stays.
COST_OF_A_NEW_VIEW_AT_A_STOP = 0.5
COST_OF_A_VIEW_WITH_NO_STOP = 0.25
MIN_LEAD = 0.2
# One stop that was never filmed must not pass for an early end, so it costs less than a lead. A run of them may.
COST_OF_A_STOP_NEVER_SEEN = 0.15
MAX_COST_OF_A_MISCOUNT = 0.6


class Placing(NamedTuple):
    stop: int
    rival: int | None
    """Another stop that fits nearly as well, if there is one."""


def place_at_stops(stops: Sequence[int], worth: Reals, new_views: Sequence[int | None], doubt: Reals) -> list[Placing]:
    """Place each turn.

    `stops` gives each line's stop, counted from 0. `worth` (turns, lines) is what a turn earns as a line, or 0 if it
    cannot be that line. `new_views` says how many new views come before each turn and after the last, where the
    picture tells. `doubt` (turns, stops) is any further cost of a turn at a stop.
    """
    if not len(worth):
        return []
    script = _Script(stops)
    ahead = np.zeros((len(worth), len(script.stop)))
    behind = np.zeros_like(ahead)

    def step(turn: int) -> Reals:
        return np.asarray(script.step(worth[turn], new_views[turn]) - doubt[turn][script.stop])

    ahead[0] = step(0)[0]
    for turn in range(1, len(worth)):
        ahead[turn] = (ahead[turn - 1][:, None] + step(turn)).max(axis=0)
    behind[-1] = -COST_OF_A_SKIPPED_LINE * (len(stops) - script.lines_passed)
    if new_views[-1]:  # With none, the footage may simply end early.
        behind[-1] -= script.picture_cost(new_views[-1])[:, -1]
    for turn in range(len(worth) - 1, 0, -1):
        behind[turn - 1] = (step(turn) + behind[turn]).max(axis=1)

    # The best total of all the paths that put this turn at this stop.
    totals = np.maximum.reduceat(ahead + behind, np.flatnonzero(script.line < 0), axis=1)
    placings = []
    for row in totals:
        best, second = np.argsort(-row, kind="stable")[:2].tolist()
        placings.append(Placing(best, second if row[best] - row[second] < MIN_LEAD else None))
    return placings


class _Script:
    """The places in a script: at each stop, one for having arrived there, and one after each of its lines."""

    def __init__(self, stops: Sequence[int]) -> None:
        places = sorted([*((stop, -1) for stop in range(max(stops) + 1)), *((s, line) for line, s in enumerate(stops))])
        self.stop, self.line = np.array(places).T
        self.lines_passed = np.cumsum(self.line >= 0)
        order = np.arange(len(places))
        is_later, is_line = order > order[:, None], self.line >= 0
        self._stops_on = self.stop - self.stop[:, None]
        self._skipping = COST_OF_A_SKIPPED_LINE * np.maximum(
            self.lines_passed - is_line - self.lines_passed[:, None], 0
        )
        self._share = is_line * np.where(is_later, 1, WORTH_OF_A_REPEAT * (self._stops_on == 0))
        self._as_aside = np.where((order == order[:, None]) | (is_later & ~is_line), 0, -np.inf)

    def step(self, worth: Reals, new_views: int | None) -> Reals:
        """What one turn earns for each move, shaped (from, to)."""
        earned = self._share * worth[self.line]
        costs = self._skipping + self.picture_cost(new_views)
        return np.asarray(np.where(earned > 0, earned, self._as_aside) - costs)

    def picture_cost(self, new_views: int | None) -> Reals:
        if new_views is None:
            return np.zeros(self._stops_on.shape)
        if new_views == 0:
            return np.where(self._stops_on > 0, COST_OF_A_STOP_WITH_NO_NEW_VIEW, 0.0)
        spare = new_views - self._stops_on
        costs = np.maximum(COST_OF_A_VIEW_WITH_NO_STOP * spare, -COST_OF_A_STOP_NEVER_SEEN * spare)
        miscounted = np.minimum(costs, MAX_COST_OF_A_MISCOUNT)
        return np.where(self._stops_on == 0, COST_OF_A_NEW_VIEW_AT_A_STOP, miscounted)
