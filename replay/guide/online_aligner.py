"""Telling which line of a walk a turn is, as soon as it is heard.

The same words recur along a walk, so each reading of a turn is costed by its words, by the slips that it supposes
and by the picture. Costs are negative log probabilities, and the cheapest reading wins.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from wearbench.capture.turn import Turn
from wearbench.capture.video.steady_views import is_same_view
from wearbench.replay.align.alignment import Segment
from wearbench.replay.align.by_words import MAX_PIECES, likeness, match_line
from wearbench.replay.guide.guide import MIN_LIKENESS_TO_JUMP
from wearbench.replay.guide.route import Route
from wearbench.scenarios.forms.walk import StopLine

STOPS_AHEAD = 3
COST_OF_OTHER_WORDS = 40
COST_OF_A_REPEAT = 2.8
COST_OF_A_LINE_LEFT_OUT = 3
COST_OF_GOING_BACK = 5
COST_OF_A_STOP_WITH_NO_NEW_VIEW = 6
# Twins may differ by one word. So within a stop the words decide, and the order only where they are this close.
TWIN_MARGIN = 0.015


@dataclass(frozen=True)
class Interpretation:
    """A line that a turn may be, with any earlier pieces of it."""

    line: StopLine
    heard: Segment
    likeness: float

    @classmethod
    def of(cls, line: StopLine, heard: Segment) -> "Interpretation":
        return cls(line, heard, likeness(line.say, heard.text))


class OnlineAligner:
    """Keeps the wearer's place in a walk."""

    def __init__(self, route: Route) -> None:
        self._route = route
        self.stop: str | None = None
        """The stop that the wearer was last heard at."""
        self._heard_here: list[Interpretation] = []
        self._displaced = Segment()
        """What the latest line had been heard as before."""
        self._steps = self._jolts = 0

    def place(self, turn: Turn, unplaced: Sequence[Turn]) -> Interpretation | None:
        """Return what the turn most likely is, or None for an aside. `unplaced` came since the last line."""
        due, lines = self._route.due, self._route.walk.questions
        ahead = [stop for stop in dict.fromkeys(line.stop for line in due) if stop != self.stop]
        pieces = [one for one in unplaced if not one.rejected][1 - MAX_PIECES :]
        readings = []
        for stop in filter(None, [self.stop, *ahead[:STOPS_AHEAD]]):
            own = [reading for line in lines if line.stop == stop and (reading := self._read(line, pieces, turn))]
            best = max((reading.likeness for reading in own), default=0)
            readings += [reading for reading in own if reading.likeness >= best - TWIN_MARGIN]
        readings = [one for one in readings if one.likeness >= MIN_LIKENESS_TO_JUMP or one.line in due[:1]]
        if len(readings) < 2:
            return next(iter(readings), None)
        is_held = self._is_view_held(turn)
        return min(readings, key=lambda one: self._cost_of_words(one) + self._cost_of_view(one, is_held))

    def take_back(self, reading: Interpretation) -> Interpretation | None:
        """If the latest line was only the start of this other one, forget it, and return what stands of that line."""
        last = next(reversed(self._heard_here), None)
        if not (last and last.line != reading.line and last.heard.turns[0] in reading.heard.turns):
            return None
        standing = Interpretation.of(last.line, self._displaced)
        self._heard_here[-1:] = [standing] if standing.heard.turns else []
        return standing

    def note(self, reading: Interpretation) -> None:
        """Move to a line that was heard."""
        self.move_to(reading.line.stop)
        earlier = standing.heard if (standing := self._reading_of(reading.line)) else Segment()
        if set(earlier.turns).isdisjoint(reading.heard.turns):
            self._displaced = earlier
        if (is_held := self._is_view_held(reading.heard.turns[-1])) is not None:
            self._steps, self._jolts = self._steps + 1, self._jolts + (not is_held)
        self._heard_here = [*(one for one in self._heard_here if one.line != reading.line), reading]

    def move_to(self, stop: str | None) -> None:
        if stop != self.stop:
            self.stop, self._heard_here = stop, []

    def _reading_of(self, line: StopLine) -> Interpretation | None:
        """How a line has been heard at this stop, if it has."""
        return next((one for one in self._heard_here if one.line == line), None)

    def _read(self, line: StopLine, pieces: Sequence[Turn], turn: Turn) -> Interpretation | None:
        """The turn as this line. It may be the rest of one that a pause broke off, even if that part was taken."""
        last = next(reversed(self._heard_here), None)
        if last and line.stop == self.stop:
            whole = Interpretation.of(line, match_line(line, [*last.heard.turns, *pieces, turn]))
            # The start of a line can be more like its twin, and then only the rest shows which was meant.
            is_better = {*last.heard.turns} < {*whole.heard.turns} and whole.likeness > last.likeness + TWIN_MARGIN
            if turn in whole.heard.turns and (line == last.line or is_better):
                return whole
        tries = (match_line(line, [*before, turn]) for before in (pieces, []))
        return next((Interpretation.of(line, heard) for heard in tries if turn in heard.turns), None)

    def _cost_of_words(self, reading: Interpretation) -> float:
        """The cost of the words that differ, and of the slips that lead to this line."""
        lines, line = self._route.walk.questions, reading.line
        left_out = set(lines[: lines.index(line)]).intersection(self._route.due)
        cost = COST_OF_OTHER_WORDS * (1 - reading.likeness) + COST_OF_A_LINE_LEFT_OUT * len(left_out)
        if line.stop != self.stop or line in self._route.due:
            return cost
        if earlier := self._reading_of(line):
            # A poor match may have been an aside, or only the start of the line.
            cost -= COST_OF_OTHER_WORDS * max(reading.likeness - earlier.likeness, 0)
        return cost + (COST_OF_A_REPEAT if earlier in self._heard_here[-1:] else COST_OF_GOING_BACK)

    def _cost_of_view(self, reading: Interpretation, is_held: bool | None) -> float:
        if is_held is None:
            return 0
        if reading.line.stop != self.stop:
            return COST_OF_A_STOP_WITH_NO_NEW_VIEW * is_held
        # How much a change of view says depends on how steady this wearer has been.
        chance_of_a_jolt = max((self._jolts + 0.2) / (self._steps + 3), 0.01)
        return -math.log(1 - chance_of_a_jolt if is_held else chance_of_a_jolt)

    def _is_view_held(self, turn: Turn) -> bool | None:
        """Whether the turn shows what an earlier line at this stop did, or None if the camera cannot tell."""
        earlier = [one.heard.turns[-1] for one in self._heard_here]
        frames = [one.frames[-1] for one in earlier if one.frames and not one.is_frame_stale]
        if not (frames and turn.frames) or turn.is_frame_stale:
            return None
        return any(is_same_view(frame, turn.frames[-1]) for frame in frames)
