"""What stands of a take, as its parts are recorded, skipped and retaken. Guides and readers share this one rule."""

from collections.abc import Collection
from dataclasses import dataclass

from wearbench.replay.recording.journal import Retake, RetakeCancelled, StopSkipped, TakePart
from wearbench.scenarios.schema import Cue, section_of

LedgerRow = TakePart | StopSkipped | Retake | RetakeCancelled


def role_of(cue: Cue | None) -> str:
    return str(cue).rpartition(".")[2]


@dataclass(frozen=True)
class SectionRetake:
    """A section's retake that is under way, with what a cancel brings back. It ends when its last cue is recorded."""

    cues: tuple[Cue, ...]
    set_aside: dict[int, TakePart]
    earlier_tries: dict[Cue, int]


class TakeLedger:
    """A take's parts and open retakes, after the rows that it has been given."""

    def __init__(self) -> None:
        self._parts: dict[int, TakePart] = {}
        self._position = self._last_try = 1
        self.retakes: dict[str, SectionRetake] = {}
        self.tries: dict[Cue, int] = {}
        """For each line that was retaken, a number that no other try at it has had."""

    @property
    def parts(self) -> tuple[TakePart, ...]:
        """The parts that count, oldest first. A later one supersedes an earlier one with the same cue."""
        return tuple(part for _, part in sorted(self._parts.items()))

    @property
    def set_aside(self) -> tuple[TakePart, ...]:
        return tuple(part for retake in self.retakes.values() for part in retake.set_aside.values())

    @property
    def cues(self) -> set[Cue | None]:
        """The cues that are recorded, or were until a retake set them aside."""
        return {part.cue for part in (*self._parts.values(), *self.set_aside)}

    def note(self, row: LedgerRow) -> None:
        match row:
            case TakePart(cue=cue):
                self._add(row)
                if (retake := self.retakes.get(section_of(cue))) and cue == retake.cues[-1]:
                    del self.retakes[section_of(cue)]
            case StopSkipped(stop=stop):
                self._take_out([part.cue for part in self.parts if section_of(part.cue) == stop])
                self.retakes.pop(stop, None)
            case Retake(stop=str(stop), cues=cues) if cues:
                self._cancel(stop)  # One that starts over still has the first try to go back to.
                earlier_tries = {cue: self.tries.get(cue, 1) for cue in cues}
                self.retakes[stop] = SectionRetake(cues, self._take_out(cues), earlier_tries)
                self._last_try += 1
                self.tries |= dict.fromkeys(cues, self._last_try)
            case RetakeCancelled(stop=str(stop)):
                self._cancel(stop)

    def _cancel(self, stop: str) -> None:
        if (retake := self.retakes.pop(stop, None)) is None:
            return
        self._take_out(retake.cues)
        self.tries |= retake.earlier_tries
        for position, part in sorted(retake.set_aside.items()):
            # A question is asked again if the `say` before it is newer, so a `say` keeps its place and they move up.
            if role_of(part.cue) == "say":
                self._parts[position] = part
            else:
                self._add(part)

    def _add(self, part: TakePart) -> None:
        self._position += 1
        self._parts[self._position] = part

    def _take_out(self, cues: Collection[Cue | None]) -> dict[int, TakePart]:
        taken = {position: part for position, part in self._parts.items() if part.cue in cues}
        self._parts = {position: part for position, part in self._parts.items() if position not in taken}
        return taken
