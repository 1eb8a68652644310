"""The stops that a sitting is to pass, and the lines that they still need."""

import math
from collections.abc import Iterable
from itertools import count, pairwise

from wearbench.scenarios.schema import Cue
from wearbench.scenarios.walk import StopLine, Walk, cue_at


class Route:
    """A walk in progress. A stop's questions stand only if they were asked just after the stop before was shown."""

    def __init__(self, walk: Walk, standing: Iterable[Cue] = ()) -> None:
        """`standing` are the cues that earlier sittings recorded, in the order in which they did."""
        self.walk = self._planned = walk
        self.fresh: set[Cue] = set()
        """The cues that this sitting has recorded."""
        self._clock = count()
        self._recorded_at = dict(zip(standing, self._clock, strict=False))
        self.due = self._find_due()

    def note(self, cue: Cue) -> None:
        self._recorded_at[cue] = next(self._clock)
        self.fresh.add(cue)
        self.due = self._find_due()

    def has_begun(self, stop: str) -> bool:
        return not self.fresh.isdisjoint(self.cues_at(stop))

    def cues_at(self, stop: str) -> list[Cue]:
        return [line.cue for line in self._planned.questions if line.stop == stop]

    def leave_out(self, stop: str) -> None:
        self._forget(self.cues_at(stop), {one.id for one in self.walk.stops} - {stop})

    def do_again(self, stop: str) -> None:
        """Ask again for what this sitting recorded at a stop, or bring back one that it left out."""
        self._forget(self.fresh.intersection(self.cues_at(stop)), {one.id for one in self.walk.stops} | {stop})

    def _forget(self, cues: Iterable[Cue], stops: set[str]) -> None:
        for cue in cues:
            self._recorded_at.pop(cue, None)
            self.fresh.discard(cue)
        self.walk = self._planned.only(stops)
        self.due = self._find_due()

    def _find_due(self) -> list[StopLine]:
        due: set[Cue] = set()
        for earlier, stop in pairwise(self.walk.stops):
            opening = cue_at(earlier.id, "say")
            questions = [cue_at(stop.id, role) for role in ("current", "prior") if getattr(stop, role)]
            opened_at = self._recorded_at.get(opening, math.inf)
            if unasked := [cue for cue in questions if self._recorded_at.get(cue, -1) < opened_at]:
                due.update(unasked if opening in self.fresh else [opening, *questions])
        return [line for line in self.walk.questions if line.cue in due]
