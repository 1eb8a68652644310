"""A take that is being recorded: what it holds so far, and the cues that it still needs."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wearbench.replay.align.alignment import Alignment, Segment
from wearbench.replay.recording.journal import Retake, RetakeCancelled, Skip, StopSkipped, TakePart
from wearbench.replay.recording.ledger import LedgerRow, TakeLedger
from wearbench.scenarios.schema import Cue, section_of
from wearbench.scenarios.script import Scenario


@dataclass(frozen=True)
class EarlierTake:
    """The take that a retake of all of it has set aside. A cancel brings it back."""

    number: int
    last_cue: Cue | None
    """The cue whose new part ends the way back. In a take that is in sections, any part does."""
    unfinished: "OpenTake | None" = None
    """The take itself, where it may have cues left to go on with."""


class OpenTake:
    """It follows the journal's rows, so that it stands as a reader of the recording would find it."""

    def __init__(
        self, script: Scenario, ledger: TakeLedger | None = None, sections: Collection[str] | None = None
    ) -> None:
        """`ledger` holds what earlier sittings recorded, and `sections` are those to film, if not all."""
        self.ledger, self.captured = ledger or TakeLedger(), Alignment()
        self.number: int | None = None
        """It is given when the first part is recorded."""
        self.earlier: EarlierTake | None = None
        self.set_aside: dict[str, dict[Cue, Segment]] = {}
        """For each section whose retake can be cancelled, the lines that would count again."""
        self.opening_rows: Sequence[Retake | Skip] = ()
        """What `--retake` puts in the journal as the recording starts."""
        self.fresh: set[Cue] = set()
        """The cues that this sitting has recorded."""
        self._fresh_before_retake: dict[str, set[Cue]] = {}
        self._planned = script if sections is None else script.only(sections)
        self._planned_cues = self._planned.cues
        self._choose([section.id for section in script.sections] if sections is None else sections)
        self.due = self._find_due()

    def again(self, earlier: EarlierTake | None = None) -> "OpenTake":
        """A new take of the same script."""
        take = OpenTake(self.script)
        take.earlier = earlier
        return take

    def retake(self) -> "OpenTake":
        """A new take that can go back to this one. One that starts over still has the first take to go back to."""
        assert self.number
        return self.again(self.earlier or EarlierTake(self.number, self.ledger.parts[-1].cue, self))

    def note(self, row: LedgerRow) -> None:
        """Follow a row of the journal."""
        match row:
            case TakePart(cue=str(cue)):
                self.fresh.add(cue)
                if self.earlier and (section_of(cue) or self.earlier.last_cue == cue):
                    self.earlier = None
            case StopSkipped(stop=section):
                self._forget(self.cues_in(section))
                self._choose(self.sections.keys() - {section})
            case Retake(stop=str(section), cues=cues):
                fresh, lines = self.fresh.intersection(cues), self._forget(cues)
                if section not in self.ledger.retakes:
                    self._fresh_before_retake[section] = fresh
                    self.set_aside |= {section: lines} if any(heard.turns for heard in lines.values()) else {}
                self._choose(self.sections.keys() | {section})
            case RetakeCancelled(stop=str(section)):
                self._forget(self.ledger.retakes[section].cues)
                self.fresh.update(self._fresh_before_retake.pop(section, ()))
                self.captured.lines |= self.set_aside[section]
        self.ledger.note(row)
        self.set_aside = {section: lines for section, lines in self.set_aside.items() if section in self.ledger.retakes}
        self.due = self._find_due()

    def standing(self, cue: Cue) -> TakePart | None:
        """The part that counts for a cue. A cue that is due has one if it is only being asked for again."""
        return next((part for part in reversed(self.ledger.parts) if part.cue == cue), None)

    def cues_in(self, section: str) -> list[Cue]:
        return [cue for cue in self._planned_cues if section_of(cue) == section]

    def due_in(self, section: str) -> list[Cue]:
        return [cue for cue in self.due if section_of(cue) == section]

    def has_begun(self, section: str) -> bool:
        return not self.fresh.isdisjoint(self.cues_in(section)) if section else bool(self.number)

    def has_a_line(self, cues: Collection[Cue]) -> bool:
        return any(heard.turns for cue, heard in self.captured.lines.items() if cue in cues)

    def is_recorded(self, section: str) -> bool:
        """Whether a section is only being shown again."""
        return all(map(self.standing, self.due_in(section)))

    def can_cancel(self, section: str) -> bool:
        return bool(self.earlier) or section in self.set_aside

    def given_up_by(self, passed_over: Collection[Cue]) -> str | None:
        """The section whose retake would put nothing but missed lines in place of the earlier try's, if any."""
        retakes = {section: self.ledger.retakes[section].cues for section in self.set_aside}
        if self.earlier and (last_cue := self.earlier.last_cue) in self.lines and not section_of(last_cue):
            retakes[""] = (*self.cues, last_cue)
        given_up = (one for one, cues in retakes.items() if cues[-1] in passed_over and not self.has_a_line(cues))
        return next(given_up, None)

    def cues_to_retake(self, section: str) -> tuple[Cue, ...]:
        """What this sitting has recorded in a section, or all the cues of one that it left out."""
        if retake := self.ledger.retakes.get(section):
            return retake.cues
        cues = self.cues_in(section) if self.number else []
        return tuple([cue for cue in cues if cue in self.fresh] or cues)

    def _forget(self, cues: Collection[Cue]) -> dict[Cue, Segment]:
        self.fresh.difference_update(cues)
        return {cue: self.captured.lines.pop(cue) for cue in cues if cue in self.captured.lines}

    def _choose(self, section_ids: Collection[str]) -> None:
        self.script = script = self._planned.only(section_ids)
        self.sections = {section.id: section for section in script.sections if section.id in section_ids}
        self.cues = [cue for cue in script.cues if section_of(cue) in self.sections]
        self.lines = {line.cue: line for line in script.lines if section_of(line.cue) in self.sections}
        self.openings: dict[Cue, list[Cue]] = defaultdict(list)
        """Each line that conversations share, with their questions. Those stand only if they were asked after it."""
        for opening, *questions in (one.script_cues.values() for one in script.scenarios if one.script_cues):
            self.openings[opening] += questions

    def _find_due(self) -> list[Cue]:
        recorded_at = {part.cue: position for position, part in enumerate(self.ledger.parts)}
        if not self.script.shares_lines:
            return [cue for cue in self.cues if cue not in recorded_at]
        due: set[Cue] = set()
        for opening, questions in self.openings.items():
            opened_at = recorded_at.get(opening, math.inf)
            if unasked := [cue for cue in questions if recorded_at.get(cue, -1) < opened_at]:
                due.update(unasked if opening in self.fresh else [opening, *questions])
        return [cue for cue in self.cues if cue in due]
