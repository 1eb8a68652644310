"""Leading one person through scenarios, cue by cue, and marking each take in the recording.

It goes by media time and by the words heard. It never waits for a model, so the takes are the same with any.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from wearbench.capture.turn import Turn
from wearbench.device.source import FRAME_LATENESS_MS, Frame
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.by_words import MIN_LIKENESS, can_hold, likeness, match_line
from wearbench.replay.align.capturer import LOOK_AHEAD_MS
from wearbench.replay.align.shots import LOOK_MS
from wearbench.replay.guide.quality import ClippingLog, cue_name, frame_warnings, line_warnings
from wearbench.replay.recording import journal
from wearbench.replay.recording.recorder import Recorder
from wearbench.scenarios.schema import Cue, Line
from wearbench.scenarios.script import Scenario

GuideKey = Literal["next", "retake", "skip", "cancel"]
"""During a retake `skip` cancels it too. At any other time `cancel` does nothing."""

SPOKEN_KEYS: dict[str, GuideKey] = {
    "next": "next",
    "ready": "next",
    "retake": "retake",
    "skip": "skip",
    **dict.fromkeys(["cancel", "cancelretake", "canceltheretake"], "cancel"),
}
# Passing over a cue marks it as missed, so that takes a closer match than the cue itself needs.
MIN_LIKENESS_TO_JUMP = 0.75


@dataclass(frozen=True)
class EarlierTake:
    """The take that a retake has set aside. A cancel brings it back, until the retake has recorded its `last_cue`."""

    number: int
    last_cue: Cue | None
    unfinished: "OpenTake | None" = None
    """The take itself, where it may have cues left to go on with."""


@dataclass
class OpenTake:
    scenario: Scenario
    number: int | None = None
    """Given when its first part is recorded."""
    captured: Alignment = field(default_factory=Alignment)
    warnings: list[str] = field(default_factory=list)
    earlier: EarlierTake | None = None
    opening_rows: Sequence[journal.Retake] = ()
    """What `--retake` puts in the journal as the recording starts."""

    def again(self) -> "OpenTake":
        """A retake of this one. One that starts over still has the first take to go back to."""
        assert self.number
        last_cue = next(reversed(self.captured.lines), "before")
        return OpenTake(self.scenario, earlier=self.earlier or EarlierTake(self.number, last_cue, self))

    def is_given_up_by(self, passed_over: Sequence[Cue]) -> bool:
        """Whether it is a retake that would put nothing but missed lines in place of the earlier take's."""
        return bool(self.earlier and self.earlier.last_cue in {*passed_over} - {"before"}) and not self.has_a_line

    @property
    def has_a_line(self) -> bool:
        return any(heard.turns for heard in self.captured.lines.values())

    @property
    def cues_left(self) -> list[Cue]:
        looking: list[Cue] = ["before"] if "before" in self.scenario.views and self.captured.opening is None else []
        return looking + [line.cue for line in self.scenario.lines if line.cue not in self.captured.lines]


@dataclass(frozen=True)
class CueCard:
    scenario: Scenario
    cue: Cue
    takes_left: int
    retake: str | None = field(default=None, kw_only=True)
    """The scenario or stop that the retake key would record again."""
    is_retake: bool = field(default=False, kw_only=True)
    """Whether an earlier try is set aside, which the skip key would bring back."""

    @property
    def title(self) -> str:
        return cue_name(self.cue)

    @property
    def where(self) -> str:
        return " · ".join(filter(None, [self.scenario.id, self.scenario.place, ", ".join(self.scenario.props)]))

    @property
    def do(self) -> str:
        return self.scenario.direction(self.cue)

    @property
    def say(self) -> str:
        line = self.scenario.line(self.cue)
        return line.say if line else "Ready."


@dataclass(frozen=True)
class NotTheLine:
    text: str


@dataclass(frozen=True)
class TakeGrew:
    """The update that a take has a new part. `warnings` are those of all its parts so far."""

    number: int
    scenario: Scenario
    captured: Alignment
    warnings: tuple[str, ...]
    is_over: bool
    is_kept: bool = True
    went_on: bool = field(default=False, kw_only=True)
    """The part takes the place of the latest, whose line was not over after all."""


@dataclass(frozen=True)
class RetakeGivenUp:
    """The update that the earlier try at a scenario or a stop counts again."""

    name: str


@dataclass(frozen=True)
class AllDone:
    retake: str | None = field(default=None, compare=False)


GuideUpdate = CueCard | NotTheLine | TakeGrew | RetakeGivenUp | AllDone


@dataclass(frozen=True)
class Stage:
    """The parts of the clip being recorded that the guide needs."""

    recorder: Recorder
    clip: int
    has_video: bool
    look: Callable[[int, int], tuple[Frame, ...]]
    clipping: ClippingLog


@dataclass(frozen=True)
class _ClosedLine:
    take: OpenTake
    line: Line
    start_ms: int
    turns: list[Turn]
    earlier_warnings: list[str]


class Guide:
    def __init__(
        self, takes: Sequence[OpenTake], stage: Stage, tell: Callable[[GuideUpdate], None], since_ms: int = 0
    ) -> None:
        self._takes = deque(takes)
        self._stage = stage
        self._tell = tell
        self._previous: OpenTake | None = None
        """What the retake key would open, while the take on the card has not begun."""
        self._cued_at_ms = since_ms
        self._turns: list[Turn] = []
        self._just_closed: _ClosedLine | None = None
        self.take: OpenTake | None = None
        self.card: CueCard | None = None
        self._show_cue()

    def hear(self, turn: Turn) -> None:
        if turn.continues and self._add_to_last_line(turn):
            return
        if self.card is None and as_key(turn) is None:
            return
        line = self.card.scenario.line(self.card.cue) if self.card else None
        if turn.rejected and not (line and can_hold(turn, line)):
            self._turns.append(turn)
            return
        heard = match_line(line, [*self._turns, turn]) if line else None
        cued = likeness(line.say, heard.text) if line and heard and turn in heard.turns else 0
        passed_over, ahead = max(self._lines_ahead(turn), key=lambda found: found[1], default=(0, 0))
        if ahead >= MIN_LIKENESS_TO_JUMP and ahead > cued:
            if self._takes[0].is_given_up_by(self._takes[0].cues_left[:passed_over]):
                self._cancel_retake()
                self._show_cue()
                self.hear(turn)
                return
            for _ in range(passed_over):
                self._pass_over(turn)
        elif cued < MIN_LIKENESS:
            if key := as_key(turn):
                self.press(key, turn.start_ms, turn.end_ms)
            else:
                self._turns.append(turn)
                self._tell(NotTheLine(turn.text))
            return
        self._turns.append(turn)
        self._close_cue(turn.end_ms)
        self._show_cue()

    def press(self, key: GuideKey, time_ms: int, until_ms: int = 0) -> None:
        """Act on a key. A spoken key lasts `until_ms`, and is part of no cue."""
        self._stage.recorder.note(journal.KeyPress(clip=self._stage.clip, time_ms=time_ms, key=key))
        take = self.take
        if key == "next" and take and not take.is_given_up_by(take.cues_left[:1]):
            self._close_cue(time_ms)
        elif key != "retake" and take and take.earlier:
            self._cancel_retake()
        elif key == "skip" and take:
            self._previous = OpenTake(self._drop())
        elif key == "retake" and take and take.number:
            has_a_way_back = take.earlier or take.has_a_line or take.captured.opening is not None
            self._begin_retake(self._takes.popleft().again() if has_a_way_back else OpenTake(self._drop()))
        elif key == "retake" and self._previous:
            self._begin_retake(self._previous)
            self._previous = None
        self._cued_at_ms, self._turns, self._just_closed = max(time_ms, until_ms), [], None
        self._show_cue()

    def _begin_retake(self, take: OpenTake) -> None:
        if take.earlier:
            self._stage.recorder.note(journal.Retake(take=take.earlier.number))
        self._takes.appendleft(take)

    def _cancel_retake(self) -> None:
        take = self._takes.popleft()
        assert take.earlier
        self._stage.recorder.note(journal.RetakeCancelled(take=take.earlier.number))
        if take.earlier.unfinished and take.earlier.unfinished.cues_left:
            self._takes.appendleft(take.earlier.unfinished)
        else:
            self._previous = OpenTake(take.scenario, earlier=take.earlier)
        self._just_closed = None
        self._tell(RetakeGivenUp(take.scenario.id))

    def _add_to_last_line(self, turn: Turn) -> bool:
        """Record the last line again if the turn is the rest of it, and return whether it is."""
        if (last := self._just_closed) is None:
            return False
        turns = [*last.turns, *self._turns, turn]
        heard = match_line(last.line, turns)
        next_line = self.card.scenario.line(self.card.cue) if self.card else None
        if len(heard.turns) < 2 or turn not in heard.turns or (next_line and match_line(next_line, [turn]).turns):
            return False
        take, self._cued_at_ms, self._turns = last.take, last.start_ms, turns
        take.warnings = last.earlier_warnings
        take.captured.unscripted = [one for one in take.captured.unscripted if one not in turns]
        self._record(take, last.line.cue, turn.end_ms)
        assert take.number
        warnings, is_over = tuple(take.warnings), not take.cues_left
        self._tell(TakeGrew(take.number, take.scenario, take.captured.copy(), warnings, is_over, went_on=True))
        return True

    def _lines_ahead(self, turn: Turn) -> list[tuple[int, float]]:
        """Return, for this take's later lines and the next take's first, how many cues lie before and the likeness."""
        if not self._takes:
            return []
        cues = [(self._takes[0].scenario, cue) for cue in self._takes[0].cues_left]
        if len(self._takes) > 1:
            following = self._takes[1]
            cues += [(following.scenario, cue) for cue in following.cues_left[: 1 + ("before" in following.cues_left)]]
        later = [(index, scenario.line(cue)) for index, (scenario, cue) in enumerate(cues) if index]
        return [(index, likeness(line.say, turn.text)) for index, line in later if line and can_hold(turn, line)]

    def _pass_over(self, later_turn: Turn) -> None:
        if self._takes[0].cues_left[0] == "before":
            look_ends_ms = later_turn.start_ms - LOOK_AHEAD_MS + LOOK_MS
            self._close_cue(min(max(look_ends_ms, self._cued_at_ms + LOOK_MS), later_turn.start_ms))
        else:
            self._close_cue(later_turn.start_ms)

    def _close_cue(self, time_ms: int) -> None:
        take = self._takes[0]
        self._record(take, take.cues_left[0], time_ms)
        assert take.number
        # Someone who only pressed `next` has left the scenario out; capture has not missed it.
        was_spoken = any(heard.turns or heard.instead for heard in take.captured.lines.values())
        if is_over := not take.cues_left:
            self._stage.recorder.note(journal.TakeEnd(take=take.number, kept=was_spoken))
            self._takes.popleft()
            take.earlier = None
            self._previous = take.again() if was_spoken else OpenTake(take.scenario)
        self._tell(
            TakeGrew(take.number, take.scenario, take.captured.copy(), tuple(take.warnings), is_over, was_spoken)
        )

    def _record(self, take: OpenTake, cue: Cue, time_ms: int) -> None:
        """Mark the stretch up to `time_ms` as a cue's part."""
        stage, self._just_closed = self._stage, None
        if line := take.scenario.line(cue):
            start_ms, stop_ms = self._cued_at_ms, time_ms
            self._just_closed = _ClosedLine(take, line, start_ms, self._turns, list(take.warnings))
            take.captured.add({cue: (heard := match_line(line, self._turns))}, self._turns)
            warnings = list(line_warnings(line, heard, stage.clipping, stage.has_video))
        else:
            start_ms, stop_ms = max(time_ms - LOOK_MS, 0), max(time_ms - FRAME_LATENESS_MS, 0)
            take.captured.opening = stage.look(start_ms, stop_ms)
            warnings = list(frame_warnings(take.captured.opening))
        take.warnings += [f"{cue_name(cue)}: {warning}" for warning in warnings]
        self._cued_at_ms, self._turns = time_ms, []

        take.number = take.number or stage.recorder.start_take(take.scenario)
        part = journal.TakePart(take=take.number, clip=stage.clip, start_ms=start_ms, stop_ms=stop_ms, cue=cue)
        stage.recorder.note(part)
        if take.earlier and take.earlier.last_cue == cue:
            take.earlier = None

    def _drop(self) -> Scenario:
        take = self._takes.popleft()
        if take.number:
            self._stage.recorder.note(journal.TakeEnd(take=take.number, kept=False))
        return take.scenario

    def _show_cue(self) -> None:
        take = self.take = self._takes[0] if self._takes else None
        again = take if take and take.number else self._previous
        self.card, retake = None, again.scenario.id if again else None
        if take:
            place = take.scenario, take.cues_left[0], len(self._takes)
            self.card = CueCard(*place, retake=retake, is_retake=take.earlier is not None)
        self._tell(self.card or AllDone(retake))


def as_key(turn: Turn) -> GuideKey | None:
    return None if turn.rejected else SPOKEN_KEYS.get("".join(filter(str.isalpha, turn.text.lower())))
