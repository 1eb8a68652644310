"""Telling which line of a take a turn is, as soon as it is heard."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from wearbench.capture.turn import Turn
from wearbench.capture.video.steady_views import is_same_view
from wearbench.replay.align.alignment import Segment
from wearbench.replay.align.by_words import (
    MAX_PIECES,
    MIN_LIKENESS_TO_BE_SURE,
    MIN_S_PER_WORD,
    can_hold,
    likeness,
    match_line,
)
from wearbench.replay.guide.open_take import OpenTake
from wearbench.scenarios.schema import Line, section_of

# Passing over a cue marks it as missed, so that takes a closer match than the cue itself needs.
MIN_LIKENESS_TO_JUMP = 0.75
# Beyond this many cues, a jump takes a sure match.
CUES_NEAR = 4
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

    line: Line
    heard: Segment
    likeness: float

    @classmethod
    def of(cls, line: Line, heard: Segment) -> "Interpretation":
        return cls(line, heard, likeness(line.say, heard.text))

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Its speech, which for someone else's line may be speech that capture has kept out."""
        return self.heard.turns or tuple(filter(None, [self.heard.instead]))

    @property
    def stop(self) -> str:
        return section_of(self.line.cue)


class InOrderAligner:
    """Takes a turn for the line on the card, for a later one that it is more like, or for the rest of the latest."""

    def __init__(self, take: OpenTake) -> None:
        self._take = take
        self._latest: Interpretation | None = None

    def place(self, turn: Turn, unplaced: Sequence[Turn]) -> Interpretation | None:
        """Return what the turn most likely is, or None for an aside. `unplaced` came since the last line."""
        due = [self._take.lines.get(cue) for cue in self._take.due]
        cued = due[0] if due else None
        if turn.continues and (last := self._latest) and not (cued and match_line(cued, [turn]).turns):
            whole = match_line(last.line, [*last.turns, *unplaced, turn])
            if len(whole.turns) > 1 and turn in whole.turns:
                return Interpretation.of(last.line, whole)
        if cued and _is_kept_out(turn, cued):
            return Interpretation(cued, Segment(instead=turn), 0)
        readings = []
        if cued and turn in (heard := match_line(cued, [*unplaced, turn])).turns:
            readings.append(Interpretation.of(cued, heard))
        for ahead, line in enumerate(due[1:], start=1):
            least = MIN_LIKENESS_TO_JUMP if ahead <= CUES_NEAR else MIN_LIKENESS_TO_BE_SURE
            if line and can_hold(turn, line) and (match := likeness(line.say, turn.text)) >= least:
                readings.append(Interpretation(line, Segment((turn,)), match))
        best = max(readings, key=lambda one: one.likeness, default=None)
        return None if best and self._is_said_again(turn, best) else best

    def take_back(self, reading: Interpretation) -> Interpretation | None:
        return None

    def note(self, reading: Interpretation) -> None:
        self._latest = reading

    def move_to(self, section: str | None) -> None:
        self._latest = None

    def _is_said_again(self, turn: Turn, reading: Interpretation) -> bool:
        """Whether the turn is more surely a line of a section that is over. It must not then use up a later one."""
        lines = self._take.script.lines
        over = (line for line in lines[: lines.index(reading.line)] if section_of(line.cue) != reading.stop)
        best = max((likeness(line.say, turn.text) for line in over if line.cue not in self._take.due), default=0)
        return best >= MIN_LIKENESS_TO_BE_SURE and best > reading.likeness


class OnlineAligner:
    """Keeps the wearer's place in a walk.

    The same words recur along it, so each reading of a turn is costed by its words, by the slips that it supposes
    and by the picture. Costs are negative log probabilities, and the cheapest reading wins.
    """

    def __init__(self, take: OpenTake) -> None:
        self._take = take
        self.stop: str | None = None
        """The stop that the wearer was last heard at."""
        self._heard_here: list[Interpretation] = []
        self._displaced = Segment()
        """What the latest line had been heard as before."""
        self._steps = self._jolts = 0

    def place(self, turn: Turn, unplaced: Sequence[Turn]) -> Interpretation | None:
        """Return what the turn most likely is, or None for an aside. `unplaced` came since the last line."""
        if turn.rejected:
            return None
        due, readings = self._take.due, []
        ahead = [stop for stop in dict.fromkeys(map(section_of, due)) if stop != self.stop]
        pieces = [one for one in unplaced if not one.rejected][1 - MAX_PIECES :]
        for stop in filter(None, [self.stop, *ahead[:STOPS_AHEAD]]):
            lines = (line for cue, line in self._take.lines.items() if section_of(cue) == stop)
            own = [reading for line in lines if (reading := self._read(line, pieces, turn))]
            best = max((reading.likeness for reading in own), default=0)
            readings += [reading for reading in own if reading.likeness >= best - TWIN_MARGIN]
        readings = [one for one in readings if one.likeness >= MIN_LIKENESS_TO_JUMP or one.line.cue in due[:1]]
        if len(readings) > 1:
            is_held = self._is_view_held(turn)
            readings.sort(key=lambda one: self._cost_of_words(one) + self._cost_of_view(one, is_held))
        return readings[0] if readings and not self._is_of_a_finished_stop(readings[0]) else None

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
        self.move_to(reading.stop)
        earlier = standing.heard if (standing := self._reading_of(reading.line)) else Segment()
        if set(earlier.turns).isdisjoint(reading.heard.turns):
            self._displaced = earlier
        if (is_held := self._is_view_held(reading.heard.turns[-1])) is not None:
            self._steps, self._jolts = self._steps + 1, self._jolts + (not is_held)
        self._heard_here = [*(one for one in self._heard_here if one.line != reading.line), reading]

    def move_to(self, stop: str | None) -> None:
        if stop != self.stop:
            self.stop, self._heard_here = stop, []

    def _reading_of(self, line: Line) -> Interpretation | None:
        """How a line has been heard at this stop, if it has."""
        return next((one for one in self._heard_here if one.line == line), None)

    def _read(self, line: Line, pieces: Sequence[Turn], turn: Turn) -> Interpretation | None:
        """The turn as this line. It may be the rest of one that a pause broke off, even if that part was taken."""
        last = next(reversed(self._heard_here), None)
        if last and section_of(line.cue) == self.stop:
            whole = Interpretation.of(line, match_line(line, [*last.heard.turns, *pieces, turn]))
            # The start of a line can be more like its twin, and then only the rest shows which was meant.
            is_better = {*last.heard.turns} < {*whole.heard.turns} and whole.likeness > last.likeness + TWIN_MARGIN
            if turn in whole.heard.turns and (line == last.line or is_better):
                return whole
        tries = (match_line(line, [*before, turn]) for before in (pieces, []))
        return next((Interpretation.of(line, heard) for heard in tries if turn in heard.turns), None)

    def _cost_of_words(self, reading: Interpretation) -> float:
        """The cost of the words that differ, and of the slips that lead to this line."""
        cues, line = self._take.cues, reading.line
        left_out = set(cues[: cues.index(line.cue)]).intersection(self._take.due)
        cost = COST_OF_OTHER_WORDS * (1 - reading.likeness) + COST_OF_A_LINE_LEFT_OUT * len(left_out)
        if reading.stop != self.stop or line.cue in self._take.due:
            return cost
        if earlier := self._reading_of(line):
            # A poor match may have been an aside, or only the start of the line.
            cost -= COST_OF_OTHER_WORDS * max(reading.likeness - earlier.likeness, 0)
        return cost + (COST_OF_A_REPEAT if earlier in self._heard_here[-1:] else COST_OF_GOING_BACK)

    def _cost_of_view(self, reading: Interpretation, is_held: bool | None) -> float:
        if is_held is None:
            return 0
        if reading.stop != self.stop:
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

    def _is_of_a_finished_stop(self, reading: Interpretation) -> bool:
        """Whether a sitting opens on the picture of another stop, as when a video is played from its start again."""
        frames, take = reading.turns[-1].frames, self._take
        if take.fresh or not frames:
            return False
        latest = {section_of(cue): frame for cue in take.lines for frame in take.captured.frames(cue)}
        stops = {stop for stop, frame in latest.items() if is_same_view(frame, frames[-1])}
        return bool(stops) and reading.stop not in stops


def aligner_for(take: OpenTake) -> InOrderAligner | OnlineAligner:
    return OnlineAligner(take) if take.script.shares_lines else InOrderAligner(take)


def _is_kept_out(turn: Turn, line: Line) -> bool:
    """Whether the turn is long enough to be this line of someone else's, and capture has kept its words out."""
    return line.by_another and turn.is_private and turn.end_s - turn.start_s >= MIN_S_PER_WORD * len(line.say.split())
