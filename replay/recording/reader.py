"""Reading a recording's journal."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from wearbench.base.durable import read_header, read_rows
from wearbench.errors import InputError
from wearbench.replay.recording import journal
from wearbench.replay.recording.ledger import TakeLedger, role_of
from wearbench.replay.recording.player import ClipPlayer
from wearbench.scenarios.schema import Cue, section_of


@dataclass
class RecordedTake:
    start: journal.TakeStart
    ledger: TakeLedger = field(default_factory=TakeLedger)
    end: journal.TakeEnd | None = None
    is_set_aside: bool = False
    """Whether a retake of all of it is under way."""

    @property
    def parts(self) -> tuple[journal.TakePart, ...]:
        return self.ledger.parts

    @property
    def is_usable(self) -> bool:
        return self.holds_a_scenario and bool(self.parts) and not self.is_set_aside

    @property
    def holds_a_scenario(self) -> bool:
        """Whether it could be scored, but for retakes. One that stopped after its last question can, with no repair."""
        if self.end:
            return self.end.kept
        cues = self.ledger.cues  # A take in sections can always be taken further, so live it has no end.
        if self.start.stops:
            return "say" in (roles := set(map(role_of, cues))) and len(roles) > 1
        return f"turn_{len(self.start.questions)}" in cues or any(map(section_of, cues))

    def is_replaced_by(self, row: journal.TakePart | journal.TakeEnd) -> bool:
        """Whether this row of its retake puts an end to going back. The retake has then come as far as it did."""
        if isinstance(row, journal.TakeEnd):
            return row.kept
        return bool(self.start.stops or section_of(row.cue)) or not self.parts or row.cue == self.parts[-1].cue


def is_recording(path: Path) -> bool:
    return (path / journal.HEADER).is_file()


class Recording:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.header = read_header(folder / journal.HEADER, journal.Header, journal.FORMAT_VERSION)
        self._entries = list(read_rows(folder / journal.JOURNAL, journal.ENTRY))
        self._takes = _takes_in(self._entries)

    @property
    def clip_numbers(self) -> list[int]:
        return [entry.clip for entry in self._entries if isinstance(entry, journal.ClipStart)]

    @property
    def whole_clips(self) -> list[int]:
        """The numbers of the clips that no kill has cut short."""
        return [entry.clip for entry in self._entries if isinstance(entry, journal.ClipEnd)]

    @property
    def take_numbers(self) -> list[int]:
        return [entry.take for entry in self._entries if isinstance(entry, journal.TakeStart | journal.Review)]

    @property
    def reviews(self) -> list[journal.Review]:
        return [entry for entry in self._entries if isinstance(entry, journal.Review)]

    @property
    def marks(self) -> list[journal.Mark]:
        """The marks that stand, with the newest last."""
        standing: dict[object, journal.Mark] = {}
        for mark in (entry for entry in self._entries if isinstance(entry, journal.Mark)):
            standing.pop(mark.subject, None)
            standing[mark.subject] = mark
        return [mark for mark in standing.values() if mark.verdict]

    @property
    def skips(self) -> list[journal.Skip]:
        latest = {(entry.scenario_id, entry.stop): entry for entry in self._entries if isinstance(entry, journal.Skip)}
        return [skip for skip in latest.values() if not skip.is_undone]

    @property
    def lacking(self) -> tuple[str, ...]:
        return next((entry.names for entry in reversed(self._entries) if isinstance(entry, journal.Lacking)), ())

    def cues_ever_recorded(self, script_id: str) -> set[Cue | None]:
        """The cues that any take of a script has a part for, whether or not that still counts."""
        starts = (entry for entry in self._entries if isinstance(entry, journal.TakeStart))
        numbers = {start.take for start in starts if start.scenario_id == script_id}
        return {entry.cue for entry in self._entries if isinstance(entry, journal.TakePart) and entry.take in numbers}

    def takes(self) -> dict[str, RecordedTake]:
        """Return each scenario's last usable take. It supersedes the earlier ones, which stay on disk."""
        usable = (take for take in self._takes if take.is_usable or take.is_set_aside)
        return {name: take for name, take in _latest(usable).items() if take.is_usable}

    def unfinished_takes(self) -> dict[str, RecordedTake]:
        """Return the takes that were broken off or set aside, and that no later take of their scenario has followed."""
        unfinished = {name: take for name, take in _latest(self._takes).items() if take.end is None}
        return self.takes_set_aside() | unfinished

    def takes_set_aside(self) -> dict[str, RecordedTake]:
        """Return the takes that would count again if their retakes were cancelled."""
        return _latest(take for take in self._takes if take.is_set_aside)

    def check_matches(self, header: journal.Header) -> None:
        if differing := [name for name, value in self.header if value != getattr(header, name)]:
            raise InputError(
                f"{self.folder}: holds a recording whose {' and '.join(differing)} settings differ from these. "
                "Use the same settings to add to it, or pass a new folder to --out."
            )

    def play(self, clip: int) -> ClipPlayer:
        entries = [entry for entry in self._entries if getattr(entry, "clip", None) == clip]
        return ClipPlayer(journal.clip_folder(self.folder, clip), entries)


def _latest(takes: Iterable[RecordedTake]) -> dict[str, RecordedTake]:
    return {take.start.scenario_id: take for take in takes}


def _takes_in(entries: Iterable[journal.JournalEntry]) -> list[RecordedTake]:
    """The takes in order, less those that a retake has replaced and those of retakes that were given up."""
    takes: dict[int, RecordedTake] = {}
    numbers_of: dict[str, list[int]] = defaultdict(list)

    def drop(numbers: list[int], which: slice) -> None:
        for number in numbers[which]:
            del takes[number]
        del numbers[which]

    for entry in entries:
        if isinstance(entry, journal.TakeStart) and entry.take not in takes:
            takes[entry.take] = RecordedTake(entry)
            numbers_of[entry.scenario_id].append(entry.take)
        if (take := takes.get(getattr(entry, "take", 0))) is None:
            continue
        numbers = numbers_of[take.start.scenario_id]
        index = numbers.index(take.start.take)
        match entry:
            case journal.Retake(stop=None) | journal.RetakeCancelled(stop=None):
                take.is_set_aside = isinstance(entry, journal.Retake)
                drop(numbers, slice(index + 1, None))
            case journal.TakeEnd():
                take.end = entry
            case journal.TakePart() | journal.StopSkipped() | journal.Retake() | journal.RetakeCancelled():
                take.ledger.note(entry)
        if isinstance(entry, journal.TakePart | journal.TakeEnd):
            earlier = [takes[number] for number in numbers[:index]]
            if any(one.is_set_aside and one.is_replaced_by(entry) for one in earlier):
                drop(numbers, slice(index))
    return list(takes.values())
