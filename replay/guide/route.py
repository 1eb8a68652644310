"""The stops that a sitting is to pass, and the lines that they still need."""

import math
from itertools import pairwise

from wearbench.replay.recording.journal import Retake, RetakeCancelled, StopSkipped, TakePart
from wearbench.replay.recording.ledger import LedgerRow, TakeLedger
from wearbench.scenarios.forms.context import cue_at
from wearbench.scenarios.forms.walk import StopLine, Walk
from wearbench.scenarios.schema import Cue


class Route:
    """A walk in progress. A stop's questions stand only if they were asked just after the stop before was shown."""

    def __init__(self, walk: Walk, ledger: TakeLedger | None = None) -> None:
        """`ledger` holds what earlier sittings recorded."""
        self.walk = self._planned = walk
        self.ledger = ledger or TakeLedger()
        self.fresh: set[Cue] = set()
        """The cues that this sitting has recorded."""
        self._fresh_before_retake: dict[str, set[Cue]] = {}
        self.due = self._find_due()

    def note(self, row: LedgerRow) -> None:
        """Follow a row of the journal."""
        stops = {stop.id for stop in self.walk.stops}
        match row:
            case TakePart(cue=str(cue)):
                self.fresh.add(cue)
            case StopSkipped(stop=stop):
                self.fresh.difference_update(self.cues_at(stop))
                self.walk = self._planned.only(stops - {stop})
            case Retake(stop=str(stop), cues=cues):
                if stop not in self.ledger.retakes:
                    self._fresh_before_retake[stop] = self.fresh.intersection(cues)
                self.fresh.difference_update(cues)
                self.walk = self._planned.only(stops | {stop})
            case RetakeCancelled(stop=str(stop)):
                self.fresh.difference_update(self.ledger.retakes[stop].cues)
                self.fresh.update(self._fresh_before_retake.pop(stop, ()))
        self.ledger.note(row)
        self.due = self._find_due()

    def standing(self, cue: Cue) -> TakePart | None:
        """The part that counts for a cue. A line that is due has one if it is only being asked for again."""
        return next((part for part in reversed(self.ledger.parts) if part.cue == cue), None)

    def has_begun(self, stop: str) -> bool:
        return not self.fresh.isdisjoint(self.cues_at(stop))

    def cues_at(self, stop: str) -> list[Cue]:
        return [line.cue for line in self._planned.questions if line.stop == stop]

    def cues_to_retake(self, stop: str) -> tuple[Cue, ...]:
        """What this sitting has recorded at a stop, or all the lines of one that it left out."""
        if retake := self.ledger.retakes.get(stop):
            return retake.cues
        cues = self.cues_at(stop)
        return tuple([cue for cue in cues if cue in self.fresh] or cues)

    def _find_due(self) -> list[StopLine]:
        recorded_at = {part.cue: position for position, part in enumerate(self.ledger.parts)}
        due: set[Cue] = set()
        for earlier, stop in pairwise(self.walk.stops):
            opening = cue_at(earlier.id, "say")
            questions = [cue_at(stop.id, role) for role in ("current", "prior") if getattr(stop, role)]
            opened_at = recorded_at.get(opening, math.inf)
            if unasked := [cue for cue in questions if recorded_at.get(cue, -1) < opened_at]:
                due.update(unasked if opening in self.fresh else [opening, *questions])
        return [line for line in self.walk.questions if line.cue in due]
