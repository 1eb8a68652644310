"""Keeping the paths of the user's machine out of a file, wherever they turn up: in names, errors or replies."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path, PurePath

from pydantic import BaseModel

from wearbench.pipeline.runs.run import Run

_PART = r"[^\s/\\:;,'\"“”<>()|]+"
# A path starts at the root, a home folder, a drive or a dot. That of a URL does not, as a host comes before it.
_START = rf"(?<![\w./\\<])(?:~|file://|[A-Za-z]:(?!//)|\.\.?|(?=/(?P<top>{_PART})/))"
_FOLDER = rf"[/\\]{{1,2}}{_PART}(?: (?![~.]){_PART}){{0,4}}(?=[/\\])"
_PATH = rf"{_START}(?:{_FOLDER})*[/\\]{{1,2}}(?P<last>{_PART})"


class PathHider:
    """Cuts each path in a text down to its last part. Runs and models keep as many parts as tell them apart."""

    def __init__(self, runs: Sequence[Run]) -> None:
        known = {path for run in runs for path in _paths_of(run) if len(PurePath(path).parts) > 1}
        namesakes = defaultdict(set)
        for path in known:
            namesakes[PurePath(path).name].add(path)
        self._short = {path: _shortest(path, namesakes[PurePath(path).name]) for path in known}
        # A folder's name may hold anything, so those around the known paths are matched as they are spelled.
        near = [*(Path(path) for path in known), *(run.folder.absolute() for run in runs), Path.home() / "_"]
        folders = {str(folder) for path in near if path.is_absolute() for folder in path.parents[:-1]}
        self._pattern = re.compile(
            rf"(?<![\w./\\])(?:(?P<known>{_any_of(known)})(?![\w/\\-])"
            rf"|(?:{_any_of(folders)})(?:{_FOLDER})*[/\\]{{1,2}}(?P<inner>{_PART}))|{_PATH}"
        )

    def __call__(self, text: str) -> str:
        return self._pattern.sub(self._shortened, text) if "/" in text or "\\" in text else text

    def _shortened(self, found: re.Match[str]) -> str:
        if found["known"]:
            return self._short[found["known"]]
        if found["inner"]:
            return found["inner"]
        return found["last"] if not found["top"] or _is_top_folder(found["top"]) else found[0]


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


def _paths_of(run: Run) -> Iterator[str]:
    yield str(run.folder)
    named_files = [run.scenario_set, run.scenario_file, *_strings_in(run.manifest.model_dump(exclude={"prompts"}))]
    named_files += {name for trial in run.trials if (media := trial.slot.media) for name in _strings_in(media)}
    yield from (name for name in named_files if name and PurePath(name).is_absolute())
    for name in (run.manifest.model.name, run.manifest.judge.name):
        if named := re.fullmatch(r"py:(.+\.py):.+|hf:((?:[/~.]|\w:).+)", name):
            yield named[1] or named[2]


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, dict | BaseModel):
        for key, one in dict(value).items():
            yield from (*_strings_in(key), *_strings_in(one))
    elif isinstance(value, str):
        yield value


def _shortest(path: str, among: set[str]) -> str:
    parts, others = PurePath(path).parts, [PurePath(other).parts for other in among - {path}]
    sizes = (size for size in range(1, len(parts)) if all(other[-size:] != parts[-size:] for other in others))
    return "/".join(parts[-next(sizes, len(parts) - bool(PurePath(path).anchor)) :])


@cache
def _is_top_folder(name: str) -> bool:
    """Whether a path that starts so is one of a machine's, and not a fraction or a route in someone's words."""
    return name in ("home", "Users", "Volumes", "mnt", "media") or name in {one.name for one in Path("/").iterdir()}
