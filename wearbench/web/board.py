"""The cards that the console's page shows, kept so that a page which opens late or reloads gets them all."""

import threading
from collections.abc import Callable

BoardEntry = dict[str, object]


class Board:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._version = 0
        self._cards: dict[tuple[str, int], tuple[int, BoardEntry]] = {}
        self.pictures: dict[int, Callable[[], bytes]] = {}

    def put(self, kind: str, number: int = 0, **fields: object) -> None:
        """Put up a card in place of any of that kind and number."""
        card = {"kind": kind, "number": number, **fields}
        with self._lock:
            if self._cards.get((kind, number), (0, None))[1] != card:
                self._version += 1
                self._cards[kind, number] = self._version, card

    def since(self, version: int) -> tuple[int, list[BoardEntry]]:
        with self._lock:
            newer = sorted(entry for entry in self._cards.values() if entry[0] > version)
            return self._version, [card for _, card in newer]

    def add_picture(self, to_jpeg: Callable[[], bytes]) -> int:
        """Return the number by which a page can fetch a picture. It is made only then."""
        with self._lock:
            self.pictures[number := len(self.pictures) + 1] = to_jpeg
        return number
