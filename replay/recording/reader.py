"""Reading a recording's journal."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from wearbench.base.durable import read_header, read_rows
from wearbench.errors import InputError
from wearbench.replay.recording import journal
from wearbench.replay.recording.player import ClipPlayer


@dataclass(frozen=True)
class RecordedTake:
    start: journal.TakeStart
    parts: tuple[journal.TakePart, ...]
    end: journal.TakeEnd | None

    @property
    def is_usable(self) -> bool:
        """Whether the take can be scored. One that stopped after its last question can, without its repairs."""
        if self.start.stops and not self.end:  # A walk can always be taken further, so live it has no end.
            roles = [str(part.cue).rpartition(".")[2] for part in self.parts]
            return "say" in roles and not {"current", "prior"}.isdisjoint(roles[roles.index("say") :])
        last_question = f"turn_{len(self.start.questions)}"
        return self.end.kept if self.end else any(part.cue == last_question for part in self.parts)


def is_recording(path: Path) -> bool:
    return (path / journal.HEADER).is_file()


class Recording:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.header = read_header(folder / journal.HEADER, journal.Header, journal.FORMAT_VERSION)
        self._entries = list(read_rows(folder / journal.JOURNAL, journal.ENTRY))

    @property
    def clip_numbers(self) -> list[int]:
        return [entry.clip for entry in self._entries if isinstance(entry, journal.ClipStart)]

    @property
    def take_numbers(self) -> list[int]:
        return [entry.take for entry in self._entries if isinstance(entry, journal.TakeStart | journal.Review)]

    @property
    def reviews(self) -> list[journal.Review]:
        return [entry for entry in self._entries if isinstance(entry, journal.Review)]

    def takes(self) -> dict[str, RecordedTake]:
        """Return each scenario's last usable take. It supersedes the earlier ones, which stay on disk."""
        return {take.start.scenario_id: take for take in self._all_takes() if take.is_usable}

    def unfinished_takes(self) -> dict[str, RecordedTake]:
        """Return the takes that were broken off, and that no later take of their scenario has followed."""
        latest = {take.start.scenario_id: take for take in self._all_takes()}
        return {name: take for name, take in latest.items() if take.end is None}

    def check_matches(self, header: journal.Header) -> None:
        if differing := [name for name, value in self.header if value != getattr(header, name)]:
            raise InputError(
                f"{self.folder}: holds a recording whose {' and '.join(differing)} settings differ from these. "
                "Use the same settings to add to it, or pass a new folder to --out."
            )

    def _all_takes(self) -> list[RecordedTake]:
        ends = {entry.take: entry for entry in self._entries if isinstance(entry, journal.TakeEnd)}
        parts: dict[int, list[journal.TakePart]] = defaultdict(list)
        for entry in self._entries:
            if isinstance(entry, journal.TakePart):
                parts[entry.take].append(entry)
            elif isinstance(entry, journal.StopSkipped):
                parts[entry.take] = [one for one in parts[entry.take] if str(one.cue).rpartition(".")[0] != entry.stop]
        starts = [entry for entry in self._entries if isinstance(entry, journal.TakeStart)]
        return [RecordedTake(start, tuple(parts[start.take]), ends.get(start.take)) for start in starts]

    def play(self, clip: int) -> ClipPlayer:
        entries = [entry for entry in self._entries if getattr(entry, "clip", None) == clip]
        return ClipPlayer(journal.clip_folder(self.folder, clip), entries)
