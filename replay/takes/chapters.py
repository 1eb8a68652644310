"""Telling the chapters of a recording that a camera cut into files from several takes or microphones."""

import logging
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from wearbench.capture.video.steady_views import is_same_view
from wearbench.device.files.opening import VIDEO_SUFFIXES
from wearbench.device.files.tracks import Tracks, read_times, read_tracks
from wearbench.device.source import Frame
from wearbench.errors import InputError

log = logging.getLogger(__name__)

CHAPTER_SUFFIX = r"(?:[\W_]+(?:part|pt|chapter|segment|seg|ps)[\W_]*\d{1,4}|[\W_]\d{3})"
# Tags hold whole seconds.
MAX_PAUSE_S = 2
_CUT_SUFFIXES = VIDEO_SUFFIXES - {".vrs"}

# Names that only chapters have. The first file of a recording may have no number.
_CHAPTER_NAMES = [
    re.compile(r"(?P<name>(?:.*[\W_])?g[hx])(?P<number>\d\d)(?P<rest>\d{4})"),
    re.compile(r"(?P<name>(?:.*[\W_])?g)(?:opr|p(?P<number>\d\d))(?P<rest>\d{4})"),
    re.compile(r"(?P<name>(?:.*[\W_])?dji_\d{4})_(?P<number>\d{3})(?P<rest>)"),
    re.compile(r"(?P<name>.*?)(?:^|[\W_]+)(?:part|pt|chapter|segment|seg|ps)[\W_]*(?P<number>\d{1,4})(?P<rest>)"),
]
_THREE_DIGITS = re.compile(r"(?P<name>.+)[\W_](?P<number>\d{3})")
_DJI_TIME = re.compile(r"(?<=dji_)\d{14}_")
_NUMBERED = re.compile(r"(?P<name>.*?)(?P<number>\d{1,9})(?P<rest>\D*)")


class _Place(NamedTuple):
    series: tuple[str, ...]
    number: int


def recordings_among(paths: Collection[Path]) -> list[list[Path]]:
    """Group the files of one take into recordings, each with its chapters in order.

    Raises InputError if a chapter is missing.
    """
    recordings: list[list[Path]] = []
    left = sorted(paths, key=lambda path: (_place_by_name(path, paths).number, _place_by_number(path)))
    while left:
        recordings.append(_chapters(left[0], left, is_one_take=True))
        left = [path for path in left if path not in recordings[-1]]
    return sorted(recordings)


def chapters_from(path: Path, beside: Iterable[Path] | None = None) -> list[Path]:
    """Return a file and its later chapters among those beside it, or only the file if it is not a first chapter."""
    try:
        return _chapters(path, {path, *(path.parent.glob("[!.]*") if beside is None else beside)}, is_one_take=False)
    except InputError as error:
        log.warning("%s Until then, %s is read alone.", error, path.name)
        return [path]


def _chapters(first: Path, paths: Collection[Path], is_one_take: bool) -> list[Path]:
    paths = {path for path in paths if path.suffix == first.suffix}
    places = {path: _place_by_name(path, paths) for path in paths}
    named = sorted((place.number, path) for path, place in places.items() if place.series == places[first].series)
    if named[0][1] != first:
        return [first]
    for (number, path), (next_number, following) in pairwise(named):
        if next_number > (number + 1 if number >= 0 else 2) or next_number == number:
            raise InputError(f"{path} and {following}: are named as chapters, but not in a row. Add the missing one.")
    if len(named) > 1:
        # Some programs name a second take as Pupil names a second chapter.
        is_retake = named[0][0] < 0 and _THREE_DIGITS.fullmatch(named[1][1].stem) and _is_retake(first, named[1][1])
        return [first] if is_retake else [path for _, path in named]
    numbered, chapters = {_place_by_number(path): path for path in paths}, [first]
    series, number = _place_by_number(first)
    while after := numbered.get(_Place(series, number + len(chapters))):
        if not _goes_on(chapters[-1], after, is_one_take):
            break
        chapters.append(after)
    return chapters


def _place_by_name(path: Path, paths: Collection[Path]) -> _Place:
    """Return the recording that a name makes a file a chapter of. A first chapter that has no number gets -1."""
    stem = path.stem.casefold()
    if match := next(filter(None, (pattern.fullmatch(stem) for pattern in _CHAPTER_NAMES)), None):
        return _Place((match["name"], match["rest"]), int(match["number"] or -1))
    if (match := _THREE_DIGITS.fullmatch(path.stem)) and path.with_name(match["name"] + path.suffix) in paths:
        return _Place((match["name"].casefold(), ""), int(match["number"]))
    return _Place((stem, ""), -1)


def _place_by_number(path: Path) -> _Place:
    match = _NUMBERED.fullmatch(stem := _DJI_TIME.sub("", path.stem.casefold()))
    return _Place((match["name"], match["rest"]), int(match["number"])) if match else _Place((stem,), -1)


def _goes_on(path: Path, following: Path, is_one_take: bool) -> bool:
    """Return whether a video takes up where the one numbered before it ends. Only tags can bring in a neighbour."""
    if re.search(r"(?<![a-z])(?:retake|take|try)[\W_]*\d+$", path.stem.casefold()):
        return False
    if (is_seamless := _is_seamless(path, following)) is not None or not is_one_take:
        return bool(is_seamless)
    views, is_named_so = _views(path, following), re.search(r"(?<!\d)\d{3}$|dji_", path.stem.casefold())
    return views is not None and not views.open_alike and (views.meet_alike or bool(is_named_so))


def _is_retake(path: Path, following: Path) -> bool:
    if (is_seamless := _is_seamless(path, following)) is not None:
        return not is_seamless
    return (views := _views(path, following)) is not None and views.open_alike and not views.meet_alike


def _is_seamless(path: Path, following: Path) -> bool | None:
    """Return whether one video began as the other ended, or None if their tags do not tell."""
    if path.suffix.lower() not in _CUT_SUFFIXES:
        return None
    with suppress(InputError):  # Whoever opens the file says what is wrong with it.
        (made_at, length_s), (next_made_at, next_length_s) = read_times(path), read_times(following)
        if made_at and next_made_at and made_at != next_made_at:
            # Some cameras note when a file began, and others when it ended.
            apart_s = (next_made_at - made_at).total_seconds()
            return min(abs(apart_s - length_s), abs(apart_s - next_length_s)) <= MAX_PAUSE_S
    return None


class _SharedViews(NamedTuple):
    open_alike: bool
    """Whether two videos open on the same view, as two takes of one scenario do."""
    meet_alike: bool


def _views(path: Path, following: Path) -> _SharedViews | None:
    """Compare two videos' ends, or return None if they could not be one recording's."""
    if path.suffix.lower() not in _CUT_SUFFIXES:
        return None
    with suppress(InputError):
        one, other = read_tracks(path), read_tracks(following)
        if one.frame_size and one.is_like(other) and (opening := _frame_at(other, 0)):
            ends = _frame_at(one, 0), _frame_at(one, (one.duration_s or 0) - 0.5)
            return _SharedViews(*(frame is not None and is_same_view(frame, opening) for frame in ends))
    return None


def _frame_at(video: Tracks, time_s: float) -> Frame | None:
    return next(video.frames_from(video.video_starts_at_s or 0, max(round(1000 * time_s), 0)), None)
