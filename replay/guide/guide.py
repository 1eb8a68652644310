"""Leading one person through scripts, cue by cue, and marking each part in the recording.

It goes by media time and by the words heard. It never waits for a model, so the takes are the same with any.
The keys act on a section. Where that is a whole take, a retake is a new take; otherwise the take goes on.
"""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.capture.turn import Turn
from wearbench.device.source import FRAME_LATENESS_MS, Frame
from wearbench.replay.align.by_words import can_hold, likeness, match_line
from wearbench.replay.align.capturer import LOOK_AHEAD_MS
from wearbench.replay.align.shots import LOOK_MS
from wearbench.replay.guide.online_aligner import MIN_LIKENESS_TO_JUMP, Interpretation, aligner_for
from wearbench.replay.guide.open_take import OpenTake
from wearbench.replay.guide.quality import ClippingLog, correction_in_words, cue_name, frames_to_check, section_warnings
from wearbench.replay.guide.updates import (
    AllDone,
    CueCard,
    GuideUpdate,
    LeftOut,
    NotTheLine,
    RetakeGivenUp,
    SectionFilmed,
    TakeGrew,
)
from wearbench.replay.recording import journal
from wearbench.replay.recording.corrections import apply_reviews
from wearbench.replay.recording.ledger import LedgerRow
from wearbench.replay.recording.recorder import Recorder
from wearbench.scenarios.schema import Cue, section_of

log = logging.getLogger(__name__)

GuideKey = Literal["next", "retake", "skip", "cancel"]
"""During a retake `skip` cancels it too. At any other time `cancel` does nothing."""

SPOKEN_KEYS: dict[str, GuideKey] = {
    "next": "next",
    "ready": "next",
    "retake": "retake",
    "skip": "skip",
    **dict.fromkeys(["cancel", "cancelretake", "canceltheretake"], "cancel"),
}


@dataclass(frozen=True)
class Stage:
    """The parts of the clip being recorded that the guide needs."""

    recorder: Recorder
    clip: int
    has_video: bool
    look: Callable[[int, int], tuple[Frame, ...]]
    clipping: ClippingLog
    reviews: Sequence[journal.Review] = ()
    """The recording's reviews, which grow as it goes on."""


class Guide:
    """Follows the wearer, who may go by the cards or read on without them."""

    def __init__(self, takes: Sequence[OpenTake], stage: Stage, tell: Callable[[GuideUpdate], None]) -> None:
        self._takes, self._stage, self._tell = deque(takes), stage, tell
        self._aligner_of = cache(aligner_for)
        self._check_number_of = cache(lambda take, section: stage.recorder.next_take_number())
        self._cued_at_ms = self._line_began_ms = 0
        self._unplaced: list[Turn] = []
        self._latest: OpenTake | None = None
        """The take that got the latest line."""
        self._previous: tuple[OpenTake, str] | None = None
        """What the retake key would open, while the section on the card has not begun."""
        self._skipped: set[tuple[str, str]] = set()
        self.card: CueCard | None = None
        for row in (row for take in takes for row in take.opening_rows):
            stage.recorder.note(row)
        self._show_cue()

    def hear(self, turn: Turn) -> None:
        take = self._takes[0] if self._takes else None
        reading = self._aligner_of(take).place(turn, self._unplaced) if take else None
        if take and self._opens_next_take(turn, reading):
            self._leave(take, turn.start_ms)
            self.hear(turn)
        elif take and reading:
            self._accept(take, reading)
        elif self._latest and self._latest is not take and (rest := self._more_of(self._latest, turn)):
            self._accept(self._latest, rest)
        elif key := as_key(turn):
            self.press(key, turn.start_ms, turn.end_ms)
        else:
            self._unplaced.append(turn)
            if take and (can_hold(turn, line) if (line := take.lines.get(take.due[0])) else not turn.rejected):
                self._tell(NotTheLine(turn.text))

    def press(self, key: GuideKey, time_ms: int, until_ms: int = 0) -> None:
        """Act on a key. A spoken key lasts `until_ms`, and is part of no cue."""
        self._stage.recorder.note(journal.KeyPress(clip=self._stage.clip, time_ms=time_ms, key=key))
        self._latest = None
        if key == "retake":
            self._retake()
        elif self._takes:
            take = self._takes[0]
            section = section_of(cue := take.due[0])
            is_leaving = take.due_in(section) == [cue] and self._is_silent(take, section)
            if key == "next" and not is_leaving and take.given_up_by([cue]) is None:
                self._aligner_of(take).move_to(section)
                self._report(take, self._pass_over(take, [cue], time_ms, looked_ms=time_ms))
            elif take.can_cancel(section):
                self._cancel_retake(take, section)
            elif key != "cancel":
                self._skip(take, section, time_ms)
        self._cued_at_ms, self._unplaced = max(time_ms, until_ms), []
        self._show_cue()

    def follow_corrections(self) -> None:
        """Show the card again if a correction has changed it."""
        if self.card and self._card(self._takes[0], self.card.retake).correction != self.card.correction:
            self._show_cue()

    # Following the wearer.

    def _more_of(self, finished: OpenTake, turn: Turn) -> Interpretation | None:
        """The turn as more of a take that is over, which it can be if its line went on or no other take has come."""
        return self._aligner_of(finished).place(turn, self._unplaced) if turn.continues or not self._takes else None

    def _opens_next_take(self, turn: Turn, reading: Interpretation | None) -> bool:
        """Whether the wearer has left a take's last section for the first line of the next take."""
        if len(self._takes) < 2 or section_of(self._takes[0].due[0]) != section_of(self._takes[0].due[-1]):
            return False
        following = self._takes[1]
        line = next((following.lines[cue] for cue in following.due if cue in following.lines), None)
        ahead = likeness(line.say, turn.text) if line and can_hold(turn, line) else 0
        return ahead >= MIN_LIKENESS_TO_JUMP and ahead > (reading.likeness if reading else 0)

    def _leave(self, take: OpenTake, time_ms: int) -> None:
        if (section := take.given_up_by(take.due)) is not None:
            self._cancel_retake(take, section)
        elif not section_of(take.due[0]) and self._is_silent(take, ""):
            self._skip(take, "", time_ms)
        else:
            self._report(take, self._pass_over(take, take.due, time_ms))
        self._show_cue()

    def _accept(self, take: OpenTake, reading: Interpretation) -> None:
        cue, turns, aligner = reading.line.cue, reading.turns, self._aligner_of(take)
        before = take.cues[: take.cues.index(cue)]
        if (section := take.given_up_by(before)) is not None:
            self._cancel_retake(take, section)
            self._show_cue()
            self.hear(turns[-1])
            return
        is_the_rest = turns[0] not in (*self._unplaced, turns[-1])
        if (standing := aligner.take_back(reading)) and standing.line.cue in take.fresh:
            self._restore(take, standing, turns[0].start_ms)
        was_due = take.due
        recorded = self._pass_over(take, before, turns[0].start_ms)
        aligner.note(reading)
        if cue in take.due or cue in take.fresh:  # Any other is in no scenario that is being filmed.
            if is_the_rest:
                self._cued_at_ms, self._unplaced = self._line_began_ms, [*turns[:-1]]
                take.captured.unscripted = [turn for turn in take.captured.unscripted if turn not in turns]
            self._unplaced.append(turns[-1])
            self._record(take, cue, reading.heard.turns, turns[-1].end_ms)
            recorded.append(cue)
        self._cued_at_ms, self._unplaced = turns[-1].end_ms, []
        if recorded or take.due != was_due:
            self._report(take, recorded, cue, went_on=is_the_rest and turns[-1].continues)
            self._show_cue()

    def _pass_over(self, take: OpenTake, cues: Sequence[Cue], time_ms: int, looked_ms: int | None = None) -> list[Cue]:
        """Go on without those of these cues that are due, and return them. A miss never replaces a recorded line."""
        passed: list[Cue] = []
        while take.due and (cue := take.due[0]) in cues:
            if part := take.standing(cue):
                self._note(take, part)
                self._previous = take, section_of(cue)
            elif cue in take.lines:
                self._record(take, cue, (), time_ms)
            else:
                usual_ms = min(max(time_ms - LOOK_AHEAD_MS, self._cued_at_ms) + LOOK_MS, time_ms)
                self._look(take, cue, looked_ms or usual_ms)
            passed.append(cue)
        return passed

    def _is_silent(self, take: OpenTake, section: str) -> bool:
        """Whether nothing was said in a section. To pass it is then to leave it out, which is no miss.

        Someone else's line may have been said all the same, too far away for capture to notice.
        """
        if section and any(take.lines[cue].by_another for cue in take.due_in(section)):
            return False
        lines = [heard for cue, heard in take.captured.lines.items() if section_of(cue) == section]
        return not (self._unplaced or any(heard.turns or heard.instead for heard in lines))

    # Retakes and skips.

    @property
    def _to_retake(self) -> tuple[OpenTake, str] | None:
        if self._takes and (take := self._takes[0]).has_begun(section := section_of(take.due[0])):
            return take, section
        return self._previous

    def _retake(self) -> None:
        if not (target := self._to_retake):
            return
        take, section = target
        if (take.script.id, section) in self._skipped:
            self._note_skip(take, section, is_undone=True)
        if section or target is self._previous:
            self._previous = None
        elif take.earlier or take.has_a_line(take.cues) or take.captured.opening is not None:
            take = self._takes.popleft().retake()
        else:
            take = self._drop().again()
        if take not in self._takes:
            self._takes.appendleft(take)
        if section:
            self._change(take, journal.Retake(take=take.number or 0, stop=section, cues=take.cues_to_retake(section)))
        elif take.earlier:
            self._stage.recorder.note(journal.Retake(take=take.earlier.number))

    def _cancel_retake(self, take: OpenTake, section: str) -> None:
        if earlier := take.earlier:
            self._stage.recorder.note(journal.RetakeCancelled(take=earlier.number))
            self._takes.popleft()
            if earlier.unfinished and earlier.unfinished.due:
                self._takes.appendleft(earlier.unfinished)
            else:
                self._previous = take.again(earlier), ""
        else:
            self._previous = take, section
            self._change(take, journal.RetakeCancelled(take=take.number or 0, stop=section))
        self._latest = None
        self._tell(RetakeGivenUp(take.script.id if earlier else take.sections[section].name))

    def _skip(self, take: OpenTake, section: str, time_ms: int) -> None:
        """Leave a section out, unless it is a finished one that is only being shown again."""
        due, name = take.due_in(section), take.sections[section].name
        if take.is_recorded(section):
            self._report(take, self._pass_over(take, due, time_ms))
        elif take.openings.keys() >= set(due) and any(map(take.standing, take.cues_in(section))):
            refusal = "'%s' is finished, so it is not left out. The next stop needs this line: say it, or stop."
            log.warning(refusal, section, extra=NOT_FOR_THE_RUN)
        else:
            self._previous = (take, section) if section else (self._drop().again(), "")
            if section:
                self._change(take, journal.StopSkipped(take=take.number or 0, stop=section))
            self._note_skip(take, section)
            self._tell(LeftOut(name))

    def _note_skip(self, take: OpenTake, section: str, is_undone: bool = False) -> None:
        self._skipped ^= {(take.script.id, section)}
        self._stage.recorder.note(journal.Skip(scenario_id=take.script.id, stop=section, is_undone=is_undone))

    def _drop(self) -> OpenTake:
        take = self._takes.popleft()
        if take.number:
            self._stage.recorder.note(journal.TakeEnd(take=take.number, kept=False))
        return take

    def _change(self, take: OpenTake, row: LedgerRow) -> None:
        self._note(take, row)
        self._aligner_of(take).move_to(None)
        self._report(take, [])

    # Marking parts.

    def _record(self, take: OpenTake, cue: Cue, own: tuple[Turn, ...], stop_ms: int) -> None:
        """Give a line the stretch from its cue up to `stop_ms`."""
        turns = self._turns_until(stop_ms)
        self._line_began_ms = self._mark_line(take, cue, own, turns, min(self._cued_at_ms, stop_ms), stop_ms)
        self._cued_at_ms = stop_ms

    def _restore(self, take: OpenTake, standing: Interpretation, until_ms: int) -> None:
        """Mark a line as it stood before the start of another was taken for it."""
        own = standing.heard.turns
        span_ms = (own[0].start_ms, own[-1].end_ms) if own else (until_ms, until_ms)
        self._mark_line(take, standing.line.cue, own, own, *span_ms)
        self._cued_at_ms, self._unplaced = self._line_began_ms, []

    def _look(self, take: OpenTake, cue: Cue, time_ms: int) -> None:
        """Record a scene that has no line, from the moment before `time_ms`."""
        span_ms = max(time_ms - LOOK_MS, 0), max(time_ms - FRAME_LATENESS_MS, 0)
        take.captured.opening = self._stage.look(*span_ms)
        self._mark(take, cue, *span_ms)
        self._turns_until(time_ms)
        self._cued_at_ms = time_ms

    def _turns_until(self, time_ms: int) -> list[Turn]:
        """Take the turns that began before this time from among the unplaced ones."""
        turns = [turn for turn in self._unplaced if turn.start_ms < time_ms]
        self._unplaced = self._unplaced[len(turns) :]
        return turns

    def _mark_line(
        self, take: OpenTake, cue: Cue, own: tuple[Turn, ...], turns: Sequence[Turn], start_ms: int, stop_ms: int
    ) -> int:
        """Mark a stretch as a line's, and return its start. It leaves out whatever a replay could take for the line."""
        while (heard := match_line(take.lines[cue], turns)).turns != own and turns[0] not in own:
            start_ms, turns = turns[0].end_ms, turns[1:]
        take.captured.add({cue: heard}, turns)
        self._mark(take, cue, start_ms, stop_ms)
        return start_ms

    def _mark(self, take: OpenTake, cue: Cue, start_ms: int, stop_ms: int) -> None:
        stage, section, self._latest = self._stage, section_of(cue), take
        take.number = number = take.number or stage.recorder.start_take(take.script)
        say = take.lines[cue].say if section else None
        self._note(
            take, journal.TakePart(take=number, clip=stage.clip, start_ms=start_ms, stop_ms=stop_ms, cue=cue, say=say)
        )
        self._previous = (take, section) if section else self._previous

    def _note(self, take: OpenTake, row: LedgerRow) -> None:
        if take.number:  # Until its first part, there is no take to hold a skip.
            self._stage.recorder.note(row)
        take.note(row)

    # Telling what has changed.

    def _report(self, take: OpenTake, recorded: list[Cue], spoken: Cue | None = None, went_on: bool = False) -> None:
        if not take.due and take in self._takes:
            self._close(take)
        if not take.number:
            return
        stage, sections = self._stage, dict.fromkeys(map(section_of, recorded))
        changed = tuple(cue for cue in take.cues if section_of(cue) in sections and cue in take.fresh)
        captured, due, tries = take.captured.copy(), tuple(take.due), dict(take.ledger.tries)
        self._tell(TakeGrew(take.number, take.script, captured, due, tries, changed, spoken, went_on))
        for section in (take.sections[one] for one in sections if not take.due_in(one)):
            cues = [cue for cue in changed if section_of(cue) == section.id]
            warnings = tuple(section_warnings(take.script, cues, captured, stage.clipping, stage.has_video))
            number = self._check_number_of(take, section.id) if section.id else take.number
            self._tell(SectionFilmed(number, take.script, section, frames_to_check(section, cues, captured), warnings))

    def _close(self, take: OpenTake) -> None:
        """Go on to the next take. One that is in sections can always be taken further, so it gets no end."""
        self._takes.remove(take)
        if take.number and "" in take.sections:
            self._stage.recorder.note(journal.TakeEnd(take=take.number, kept=True))
            take.earlier = None
            self._previous = take.retake(), ""

    def _show_cue(self) -> None:
        again = self._to_retake
        retake = (again[1] or again[0].script.id) if again else None
        self.card = self._card(self._takes[0], retake) if self._takes else None
        self._tell(self.card or AllDone(retake))

    def _card(self, take: OpenTake, retake: str | None) -> CueCard:
        section = take.sections[section_of(cue := take.due[0])]
        reviews = [review for review in self._stage.reviews if review.is_of(take.script, section)]
        corrected = apply_reviews(take.script, reviews)
        correction = correction_in_words(corrected.section(section.id) or section, cue, reviews)
        title, do = cue_name(cue), corrected.direction(cue)
        if section.id:
            title = f"{section.noun.capitalize()} {list(take.sections).index(section.id) + 1} of {len(take.sections)}"
            do = "Keep it in view." if take.has_begun(section.id) else do
        left = len(set(map(section_of, take.due))) + len(self._takes) - 1
        states = not take.ledger.parts, take.can_cancel(section.id), take.is_recorded(section.id)
        return CueCard(take.script, section, cue, title, do, left, retake, *states, correction)


def as_key(turn: Turn) -> GuideKey | None:
    return None if turn.rejected else SPOKEN_KEYS.get("".join(filter(str.isalpha, turn.text.lower())))
