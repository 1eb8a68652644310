"""Lining captured turns up with a script by their words, so that one slip does not shift the rest."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby, permutations

from rapidfuzz import fuzz

from wearbench.base.word_errors import spelling_of
from wearbench.capture.turn import Turn
from wearbench.replay.align.alignment import Segment
from wearbench.scenarios.schema import Line
from wearbench.scenarios.script import Scenario

# Unrelated short sentences share about 40% of their letters in order.
MIN_LIKENESS = 0.6
MIN_LIKENESS_TO_BE_SURE = 0.85
MAX_PIECES = 3
MAX_PAUSE_S = 3.0
# Faster than anyone speaks. A sound that is shorter than this cannot be the line.
MIN_S_PER_WORD = 0.12

_Placing = tuple[range | None, ...]


def likeness(said: str, heard: str) -> float:
    return fuzz.ratio(spelling_of(said) or said.lower(), spelling_of(heard) or heard.lower()) / 100


def can_hold(turn: Turn, line: Line) -> bool:
    return not turn.rejected or (line.from_anyone and turn.has_words)


def match_lines(scenario: Scenario, turns: Sequence[Turn]) -> dict[Line, Segment]:
    """Return the best match of turns to lines that keeps the script's order. Repair lines may come in either order."""
    return match_in_any_order([scenario.questions + repairs for repairs in permutations(scenario.repairs)], turns)


def match_line(line: Line, turns: Sequence[Turn]) -> Segment:
    """Match one line against the turns that were spoken while it was the cue."""
    return match_in_any_order([(line,)], turns)[line]


def match_in_any_order(orders: Sequence[Sequence[Line]], turns: Sequence[Turn]) -> dict[Line, Segment]:
    """Match lines in whichever of these orders fits best."""
    spoken = [turn for turn in turns if any(can_hold(turn, line) for line in orders[0])]
    lines, (_, placing) = max(((order, _align(order, spoken)) for order in orders), key=lambda found: found[1][0])
    places = zip(lines, placing, strict=True)
    heard = {line: Segment(tuple(spoken[index] for index in place or ())) for line, place in places}
    for is_missed, group in groupby(list(enumerate(lines)), key=lambda pair: not placing[pair[0]]):
        if is_missed:
            positions, missed = zip(*group, strict=True)
            before = [turn.stop for other in lines[: positions[0]] for turn in heard[other].turns]
            after = [turn.start for other in lines[positions[-1] :] for turn in heard[other].turns]
            later = (turn for turn in turns if turn.start >= max(before, default=0))
            between = [turn for turn in later if turn.stop <= min(after, default=turn.stop)]
            placed = _placed_by_order(missed, between)
            for line in missed:
                instead = max(between, key=lambda turn: likeness(line.say, turn.text), default=None)
                turn = placed.get(line)
                # With no line of several found, nothing shows that the speech is this script's at all.
                is_its_speech = turn and not turn.rejected and (len(lines) == 1 or any(placing))
                heard[line] = Segment(instead=instead, by_time=turn, garbled=(turn,) if turn and is_its_speech else ())
    return heard


def _placed_by_order(missed: Sequence[Line], turns: Sequence[Turn]) -> dict[Line, Turn]:
    """Pair missed lines in a row with the speech in their place, if there is only one way to pair them.

    A take may leave out its repairs, and they share the scene of the question before them.
    """
    shortest_s = MIN_S_PER_WORD * min(len(line.say.split()) for line in missed)
    spoken = [turn for turn in turns if turn.speaker != "bystander" and turn.end_s - turn.start_s >= shortest_s]
    has_one_scene = sum(not line.style for line in missed) == 1
    is_certain = len(spoken) == len(missed) or (has_one_scene and len(spoken) < len(missed))
    return dict(zip(missed, spoken, strict=False)) if is_certain else {}


def _align(lines: Sequence[Line], turns: Sequence[Turn]) -> tuple[float, _Placing]:
    """Return the placing of lines with the most likeness in all. Of two equal tries at a line, the later counts."""

    @cache
    def worth(line: int, start: int, stop: int) -> float:
        if not all(can_hold(turn, lines[line]) for turn in turns[start:stop]):
            return -1
        return likeness(lines[line].say, " ".join(turn.text for turn in turns[start:stop])) - MIN_LIKENESS

    # best[n] is the best placing of the lines so far within the first n turns.
    best: list[tuple[float, _Placing]] = [(0.0, ())] * (len(turns) + 1)
    for line in range(len(lines)):
        earlier, best = best, [(total, (*placing, None)) for total, placing in best]
        for stop in range(1, len(turns) + 1):
            options = [
                (earlier[start][0] + worth(line, start, stop), (*earlier[start][1], range(start, stop)))
                for start in _starts_of_pieces(turns, stop)
                if worth(line, start, stop) >= 0
            ]
            best[stop] = max([*options, best[stop], best[stop - 1]], key=lambda option: option[0])
    return best[-1]


def _starts_of_pieces(turns: Sequence[Turn], stop: int) -> list[int]:
    starts = [stop - 1]
    while len(starts) < MAX_PIECES and starts[-1] > 0:
        if turns[starts[-1]].start_s - turns[starts[-1] - 1].end_s > MAX_PAUSE_S:
            break
        starts.append(starts[-1] - 1)
    return starts
