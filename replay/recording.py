"""Reading a recording's journal."""

from dataclasses import dataclass
from pathlib import Path

from wearbench.replay import journal
from wearbench.replay.durable import read_header, read_rows
from wearbench.replay.player import ClipPlayer


@dataclass(frozen=True)
class RecordedTake:
    start: journal.TakeStart
    end: journal.TakeEnd | None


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
        return [entry.take for entry in self._entries if isinstance(entry, journal.TakeStart)]

    def takes(self) -> dict[str, RecordedTake]:
        """Each scenario's last finished take, or its last unfinished one if it has no other."""
        ends = {entry.take: entry for entry in self._entries if isinstance(entry, journal.TakeEnd)}
        takes = [
            RecordedTake(entry, ends.get(entry.take)) for entry in self._entries if isinstance(entry, journal.TakeStart)
        ]
        return {take.start.scenario_id: take for take in sorted(takes, key=lambda take: take.end is not None)}

    def play(self, clip: int) -> ClipPlayer:
        entries = [entry for entry in self._entries if getattr(entry, "clip", None) == clip]
        return ClipPlayer(journal.clip_folder(self.folder, clip), entries)
