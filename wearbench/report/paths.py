"""Keeping the paths of the user's machine out of a page, wherever they turn up: in names, errors or replies."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path, PurePath

from wearbench.pipeline.runs.run import Run

_PART = r"[^\s/\\:;,'\"“”<>()|]+"
# A path starts at the root, a home folder, a drive or a dot. That of a URL does not, as a host comes before it.
_START = rf"(?<![\w./\\<])(?:~|file://|[A-Za-z]:(?!//)|\.\.?|(?=/(?P<top>{_PART})/))"
_FOLDER = rf"[/\\]{{1,2}}{_PART}(?: (?![~.]){_PART}){{0,2}}(?=[/\\])"
_PATH = rf"{_START}(?:{_FOLDER})*[/\\]{{1,2}}(?P<last>{_PART})"


class PathHider:
    """Cuts each path in a text down to its last part. Runs and models keep as many parts as tell them apart."""

    def __init__(self, runs: Sequence[Run]) -> None:
        known = {path for run in runs for path in _paths_of(run) if len(PurePath(path).parts) > 1}
        self._short = {path: _shortest(path, known) for path in known}
        exact = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"(?<![\w./\\])(?P<known>{exact})(?![\w/\\-])|{_PATH}")

    def __call__(self, text: str) -> str:
        return self._pattern.sub(self._shortened, text) if "/" in text or "\\" in text else text

    def _shortened(self, found: re.Match[str]) -> str:
        if found["known"]:
            return self._short[found["known"]]
        return found["last"] if not found["top"] or _is_top_folder(found["top"]) else found[0]


def _paths_of(run: Run) -> Iterator[str]:
    yield str(run.folder)
    for name in (run.manifest.model.name, run.manifest.judge.name):
        if named := re.fullmatch(r"py:(.+\.py):.+|hf:((?:[/~.]|\w:).+)", name):
            yield named[1] or named[2]


def _shortest(path: str, among: set[str]) -> str:
    parts, others = PurePath(path).parts, [PurePath(other).parts for other in among - {path}]
    sizes = (size for size in range(1, len(parts)) if all(other[-size:] != parts[-size:] for other in others))
    return "/".join(parts[-next(sizes, len(parts) - bool(PurePath(path).anchor)) :])


@cache
def _is_top_folder(name: str) -> bool:
    """Whether a path that starts so is one of a machine's, and not a fraction or a route in someone's words."""
    return name in ("home", "Users", "Volumes", "mnt", "media") or name in {one.name for one in Path("/").iterdir()}
