"""Leading one person along a walk, stop by stop, and marking each line in the recording."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.capture.turn import Turn
from wearbench.capture.video.steady_views import is_same_view
from wearbench.replay.align.alignment import Alignment, Segment
from wearbench.replay.align.by_words import match_line
from wearbench.replay.guide.guide import (
    AllDone,
    CueCard,
    GuideKey,
    GuideUpdate,
    NotTheLine,
    RetakeGivenUp,
    Stage,
    TakeGrew,
    as_key,
)
from wearbench.replay.guide.online_aligner import Interpretation, OnlineAligner
from wearbench.replay.guide.quality import line_warnings
from wearbench.replay.guide.route import Route
from wearbench.replay.recording import journal
from wearbench.replay.recording.corrections import StopScript
from wearbench.replay.recording.ledger import LedgerRow
from wearbench.scenarios.forms.walk import Stop, StopLine, Walk
from wearbench.scenarios.schema import Cue

log = logging.getLogger(__name__)


@dataclass
class OpenWalk:
    route: Route
    number: int | None = None
    """Its take, which is given when its first line is recorded."""
    captured: Alignment = field(default_factory=Alignment)
    set_aside: dict[str, dict[Cue, Segment]] = field(default_factory=dict)
    """For each stop whose retake can be cancelled, the lines that would count again."""
    earlier: int | None = None
    """The take that a retake of the whole walk has set aside. It can be brought back until the first line."""
    opening_rows: Sequence[journal.Retake] = ()
    """What `--retake` puts in the journal as the recording starts."""


@dataclass(frozen=True)
class StopCard(CueCard):
    """A cue card on a walk. Its `scenario` is the walk, and `takes_left` counts stops."""

    stop: Stop
    stop_number: int
    stop_count: int
    is_arrival: bool
    is_recorded: bool
    """Whether the lines that the stop is asked for have been recorded before, so that the skip key keeps those."""

    @property
    def title(self) -> str:
        return f"Stop {self.stop_number} of {self.stop_count}"

    @property
    def where(self) -> str:
        name, place = f"{self.scenario.id}.{self.stop.id}", self.stop.place or self.scenario.place
        return " · ".join(filter(None, [name, place, ", ".join(self.stop.props)]))

    @property
    def do(self) -> str:
        return super().do if self.is_arrival else "Keep it in view."


@dataclass(frozen=True)
class StopFilmed(TakeGrew):
    """The update that a stop is ready to be checked. It is checked like a take, under a number of its own."""


@dataclass(frozen=True)
class WalkGrew:
    """The update that a walk has new lines, or other stops."""

    number: int
    walk: Walk
    captured: Alignment
    due: tuple[StopLine, ...]
    """The lines that are still to come. What `captured` holds of them is from an earlier try."""
    tries: Mapping[Cue, int]
    """Which try each line is at, for those that were retaken."""
    changed: tuple[StopLine, ...] = ()
    """This sitting's lines at each stop where one is new."""
    on_cue: Cue | None = None
    """The line that has just been spoken, if it was the one on the card."""
    went_on: bool = False
    """The latest line was not over after all, and now has its rest."""


class WalkGuide:
    """Follows the wearer, who may go by the cards or read on without them."""

    def __init__(
        self, take: OpenWalk, stage: Stage, tell: Callable[[GuideUpdate | WalkGrew], None], since_ms: int = 0
    ) -> None:
        self._take, self._route, self._stage, self._tell = take, take.route, stage, tell
        self._follower = OnlineAligner(take.route)
        self._cued_at_ms = self._line_began_ms = since_ms
        self._unplaced: list[Turn] = []
        self._previous: str | None = None
        self._check_numbers: dict[str, int] = {}
        self.card: StopCard | None = None
        self._show_cue()

    @property
    def _stop_to_retake(self) -> str | None:
        line = next(iter(self._route.due), None)
        return line.stop if line and self._route.has_begun(line.stop) else self._previous

    def hear(self, turn: Turn) -> None:
        reading = None if turn.rejected else self._follower.place(turn, self._unplaced)
        if reading and not self._is_of_a_finished_stop(reading):
            self._accept(reading)
        elif key := as_key(turn):
            self.press(key, turn.start_ms, turn.end_ms)
        else:
            self._unplaced.append(turn)
            if self.card and not turn.rejected:
                self._tell(NotTheLine(turn.text))

    def press(self, key: GuideKey, time_ms: int, until_ms: int = 0) -> None:
        """Act on a key. A spoken key lasts `until_ms`, and is part of no cue."""
        self._stage.recorder.note(journal.KeyPress(clip=self._stage.clip, time_ms=time_ms, key=key))
        line, recorded = next(iter(self._route.due), None), []
        if key == "next" and line and not self._is_passing_in_silence(line):
            self._follower.move_to(line.stop)
            recorded = self._pass_over([line], time_ms)
        elif key != "retake" and line and self._can_cancel(line.stop):
            self._cancel_retake(line.stop)
        elif key in ("next", "skip") and line:
            recorded = self._skip(line.stop, time_ms)
        elif key == "retake" and (stop := self._stop_to_retake):
            self._begin_retake(stop)
        self._cued_at_ms, self._unplaced = max(time_ms, until_ms), []
        self._report(recorded)

    def _begin_retake(self, stop: str) -> None:
        take = self._take
        cues = self._route.cues_to_retake(stop) if take.number else ()
        lines = {cue: take.captured.lines.pop(cue) for cue in cues if cue in take.captured.lines}
        if any(heard.turns for heard in lines.values()) and stop not in self._route.ledger.retakes:
            take.set_aside[stop] = lines
        self._note(journal.Retake(take=take.number or 0, stop=stop, cues=cues))
        self._follower.move_to(None)
        self._previous = None

    def _can_cancel(self, stop: str) -> bool:
        return stop in self._take.set_aside or bool(self._take.earlier and not self._take.number)

    def _cancel_retake(self, stop: str) -> None:
        take, route = self._take, self._route
        if take.number:
            for cue in route.ledger.retakes[stop].cues:
                take.captured.lines.pop(cue, None)
            take.captured.lines |= take.set_aside[stop]
            self._note(journal.RetakeCancelled(take=take.number, stop=stop))
            self._follower.move_to(None)
            self._previous = stop
        elif take.earlier:
            self._stage.recorder.note(journal.RetakeCancelled(take=take.earlier))
            route.due = []
        self._tell(RetakeGivenUp(f"{route.walk.id}.{stop}" if take.number else route.walk.id))

    def _is_given_up_at(self, line: StopLine) -> bool:
        """Whether passing over this line would end a retake that has nothing but missed lines."""
        if line.stop not in self._take.set_aside:
            return False
        cues, lines = self._route.ledger.retakes[line.stop].cues, self._take.captured.lines
        return line.cue == cues[-1] and not any(lines[cue].turns for cue in cues if cue in lines)

    def _pass_over(self, lines: Sequence[StopLine], time_ms: int) -> list[StopLine]:
        """Go on without those of these lines that are due, and return them. A miss never replaces a recorded line."""
        passed: list[StopLine] = []
        while (line := next(iter(self._route.due), None)) and line in lines:
            if self._is_given_up_at(line):
                self._cancel_retake(line.stop)
                passed = [one for one in passed if one.stop != line.stop]
                continue
            if part := self._route.standing(line.cue):
                self._note(part)
                self._previous = line.stop
            else:
                self._record(line, (), time_ms)
            passed.append(line)
        return passed

    def _skip(self, stop: str, time_ms: int) -> list[StopLine]:
        """Leave a stop out, unless it is a finished one that is only being shown again."""
        route = self._route
        due = [line for line in route.due if line.stop == stop]
        if self._is_recorded(stop):
            return self._pass_over(due, time_ms)
        if all(line.role == "say" for line in due) and any(map(route.standing, route.cues_at(stop))):
            refusal = "'%s' is finished, so it is not left out. The next stop needs this line: say it, or stop."
            log.warning(refusal, stop, extra=NOT_FOR_THE_RUN)
        else:
            self._leave_out(stop)
        return []

    def _is_recorded(self, stop: str) -> bool:
        return all(self._route.standing(line.cue) for line in self._route.due if line.stop == stop)

    def _note(self, row: LedgerRow) -> None:
        if self._take.number:  # Until its first line, a walk has no take to hold a skip.
            self._stage.recorder.note(row)
        self._route.note(row)
        retakes = self._route.ledger.retakes
        self._take.set_aside = {stop: lines for stop, lines in self._take.set_aside.items() if stop in retakes}

    def _accept(self, reading: Interpretation) -> None:
        line, turns, route = reading.line, reading.heard.turns, self._route
        is_the_rest = turns[0] not in (*self._unplaced, turns[-1])
        on_cue = line.cue if line in route.due[:1] else None
        if (standing := self._follower.take_back(reading)) and standing.line.cue in route.fresh:
            self._restore(standing, turns[0].start_ms)
        was_due = route.due
        recorded = self._pass_over(list(takewhile(line.__ne__, route.walk.questions)), turns[0].start_ms)
        self._follower.note(reading)
        if line in route.due or line.cue in route.fresh:  # Any other is in no scenario that is being filmed.
            if is_the_rest:
                self._cued_at_ms, self._unplaced = self._line_began_ms, [*turns[:-1]]
            self._unplaced.append(turns[-1])
            self._record(line, turns, turns[-1].end_ms)
            recorded.append(line)
        self._cued_at_ms, self._unplaced = turns[-1].end_ms, []
        if recorded or route.due != was_due:
            self._report(recorded, on_cue, went_on=is_the_rest and turns[-1].continues)

    def _restore(self, standing: Interpretation, until_ms: int) -> None:
        """Mark a line as it stood before the start of another was taken for it."""
        own = standing.heard.turns
        span_ms = (own[0].start_ms, own[-1].end_ms) if own else (until_ms, until_ms)
        self._mark(standing.line, own, own, *span_ms)
        self._cued_at_ms, self._unplaced = self._line_began_ms, []

    def _record(self, line: StopLine, own: tuple[Turn, ...], stop_ms: int) -> None:
        """Give a line the stretch from its cue up to `stop_ms`."""
        turns = [turn for turn in self._unplaced if turn.start_ms < stop_ms]
        self._line_began_ms = self._mark(line, own, turns, min(self._cued_at_ms, stop_ms), stop_ms)
        self._cued_at_ms, self._unplaced = stop_ms, self._unplaced[len(turns) :]

    def _mark(self, line: StopLine, own: tuple[Turn, ...], turns: Sequence[Turn], start_ms: int, stop_ms: int) -> int:
        """Mark a stretch as a line's, and return its start. It leaves out whatever a replay could take for the line."""
        take = self._take
        while (heard := match_line(line, turns)).turns != own and turns[0] not in own:
            start_ms, turns = turns[0].end_ms, turns[1:]
        take.captured.add({line.cue: heard}, turns)
        take.number = take.number or self._stage.recorder.start_take(self._route.walk)
        self._note(
            journal.TakePart(
                take=take.number, clip=self._stage.clip, start_ms=start_ms, stop_ms=stop_ms, cue=line.cue, say=line.say
            )
        )
        self._previous = line.stop
        return start_ms

    def _leave_out(self, stop: str) -> None:
        self._note(journal.StopSkipped(take=self._take.number or 0, stop=stop))
        for cue in self._route.cues_at(stop):
            self._take.captured.lines.pop(cue, None)
        self._follower.move_to(None)
        self._previous = stop

    def _is_passing_in_silence(self, line: StopLine) -> bool:
        """Whether this ends a stop at which nothing was said. The wearer has then left it out, which is no miss."""
        lines = [self._take.captured.lines.get(cue, Segment()) for cue in self._route.cues_at(line.stop)]
        is_last = all(other.stop != line.stop for other in self._route.due[1:])
        return is_last and not (self._unplaced or any(heard.turns or heard.instead for heard in lines))

    def _is_of_a_finished_stop(self, reading: Interpretation) -> bool:
        """Whether a sitting opens on the picture of another stop, as when a video is played from its start again."""
        frames, captured = reading.heard.turns[-1].frames, self._take.captured
        if self._route.fresh or not frames:
            return False
        seen = ((line.stop, frame) for line in self._route.walk.questions for frame in captured.frames(line.cue))
        latest = dict(seen)
        stops = {stop for stop, frame in latest.items() if is_same_view(frame, frames[-1])}
        return bool(stops) and reading.line.stop not in stops

    def _report(self, recorded: Sequence[StopLine], on_cue: Cue | None = None, went_on: bool = False) -> None:
        take, route, stops = self._take, self._route, list(dict.fromkeys(line.stop for line in recorded))
        changed = tuple(line for line in route.walk.questions if line.stop in stops and line.cue in route.fresh)
        if take.number:
            captured, due, tries = take.captured.copy(), tuple(route.due), dict(route.ledger.tries)
            self._tell(WalkGrew(take.number, route.walk, captured, due, tries, changed, on_cue, went_on))
        for stop in stops:
            if all(line.stop != stop for line in route.due):
                self._offer_check(stop, [line for line in changed if line.stop == stop])
        self._show_cue()

    def _offer_check(self, stop: str, lines: Sequence[StopLine]) -> None:
        stage, heard = self._stage, self._take.captured.lines
        warnings = [
            f"“{line.say}”: {warning}"
            for line in lines
            for warning in line_warnings(line, heard[line.cue], stage.clipping, stage.has_video)
        ]
        script = StopScript.of(self._route.walk, stop)
        shown = next((heard[line.cue] for line in lines if heard[line.cue].turns), Segment())
        number = self._check_numbers[stop] = self._check_numbers.get(stop) or stage.recorder.next_take_number()
        self._tell(StopFilmed(number, script, Alignment(dict.fromkeys(script.views, shown)), tuple(warnings), True))

    def _show_cue(self) -> None:
        route, retake, self.card = self._route, self._stop_to_retake, None
        if route.due:
            line, stops = route.due[0], route.walk.stops
            index = [stop.id for stop in stops].index(line.stop)
            left, is_arrival = len({one.stop for one in route.due}), not route.has_begun(line.stop)
            place = stops[index], index + 1, len(stops), is_arrival, self._is_recorded(line.stop)
            is_retake = self._can_cancel(line.stop)
            self.card = StopCard(route.walk, line.cue, left, *place, retake=retake, is_retake=is_retake)
        self._tell(self.card or AllDone(retake))
