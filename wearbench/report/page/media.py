"""The frames and sound that a page holds, each once, up to a size that a browser still opens at once."""

import base64
import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from wearbench.device.images import decode_jpeg, encode_jpeg
from wearbench.errors import InputError
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.store import MEDIA
from wearbench.report.page.cards import Card, Column

log = logging.getLogger(__name__)

MAX_BYTES = 20_000_000
SMALL_SIDE, SMALL_QUALITY = 400, 70
_MEDIA_TYPES = {".jpg": "image/jpeg", ".flac": "audio/flac"}


class PageMedia:
    """Data URLs by file name, which is a hash of the content. The first cards come first, then frames, then sound."""

    def __init__(self, first: Sequence[Card], rest: Sequence[Card], may_shrink: bool = False) -> None:
        """Under `may_shrink`, frames that would not all fit are made small, so that more of the cards have theirs."""
        self.urls: dict[str, str] = {}
        self.left_out: set[str] = set()
        """Files that there was no room for."""
        self._room = MAX_BYTES
        at_once = {name: run for card in first for column in card.lead for name, run in _files(column)}
        later = {name: run for card in (*first, *rest) for column in card.columns for name, run in _files(column)}
        frames = [run.folder / name for name, run in later.items() if name.endswith(".jpg")]
        self.is_shrunk = may_shrink and sum(path.stat().st_size for path in frames if path.is_file()) > MAX_BYTES
        by_need = sorted(later.items(), key=lambda file: not file[0].endswith(".jpg"))
        for name, run in (at_once | dict(by_need)).items():
            self._add(name, run)
        self.on_demand = {name: url for name, url in self.urls.items() if name not in at_once}
        """Those that the first cards do not already hold."""

    def _add(self, name: str, run: Run) -> None:
        """A run may come from someone else, so only its own media folder is read."""
        path = (run.folder / name).resolve()
        if path.parent != run.folder.resolve() / MEDIA or path.suffix not in _MEDIA_TYPES or not path.is_file():
            log.warning("%s: is not among the run's media, so the report leaves it out.", run.folder / name)
            return
        content = self._content(path)
        if content is None or len(content) > self._room:
            self.left_out.add(name)
        else:
            self._room -= len(content)
            self.urls[name] = f"data:{_MEDIA_TYPES[path.suffix]};base64,{base64.b64encode(content).decode()}"

    def _content(self, path: Path) -> bytes | None:
        """A file as the page would hold it, or None where it is plain that there is no room."""
        if not (self.is_shrunk and path.suffix == ".jpg"):
            return path.read_bytes() if path.stat().st_size <= self._room else None
        if self.left_out:  # The page is full, and shrinking takes time.
            return None
        jpeg = path.read_bytes()
        with suppress(InputError):
            jpeg = min(jpeg, encode_jpeg(decode_jpeg(jpeg), SMALL_SIDE, SMALL_QUALITY), key=len)
        return jpeg


def _files(column: Column) -> Iterator[tuple[str, Run]]:
    trial = column.trial
    frames = [frame for shown in (trial.exchanges, trial.probes) for one in shown for frame in one.frames]
    sounds = [*(heard for exchange in trial.exchanges for heard in exchange.heard), *trial.unscripted]
    sounds_out = [reply.audio for reply in trial.spoken]
    pictures = [*(frame.file for frame in frames), *(exchange.judges_frame for exchange in trial.exchanges)]
    for name in filter(None, [*pictures, *(heard.audio for heard in sounds), *sounds_out]):
        yield name, column.result.run
