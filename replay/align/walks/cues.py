"""Finding where each line of a walk lies in footage that was filmed with no cue cards."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from wearbench.capture.turn import Turn
from wearbench.capture.video.steady_views import is_same_view, steady_views
from wearbench.errors import InputError
from wearbench.replay.align.shots import frames_in
from wearbench.replay.align.walks.matching import HeardStop, match_walk
from wearbench.replay.takes.take import Clip, Part
from wearbench.scenarios.schema import section_of
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)

LEAD_MS = 400
# A shorter pause between two turns leaves no time for a stop at which nothing was heard.
MIN_SILENT_STOP_MS = 2000
# Lines recur, so even the wrong footage fits a script here and there. Past this share of the stops, no fit is trusted.
MAX_SHARE_IN_DOUBT = 0.2


@dataclass
class CuedWalk:
    parts: list[Part]
    faults: dict[str, str] = field(default_factory=dict)
    """For each stop that cannot be found in the footage, why not."""


def cue_by_speech(walk: Scenario, clip: Clip, turns: Sequence[Turn]) -> CuedWalk:
    """A part for each line, which is empty if the line was not heard. Raises InputError if the footage is another's."""
    footage = _Footage(clip)
    stops = match_walk(walk, turns, footage.count_new_views)
    doubts = {heard.stop.id: doubt for heard in stops if (doubt := _doubt(heard))}
    if not any(heard.turns for heard in stops) or len(doubts) > max(MAX_SHARE_IN_DOUBT * len(stops), 1):
        first = walk.questions[0]
        unheard = (
            f"At the stop '{section_of(first.cue)}', nobody says “{first.say}”, nor any later line. Check --scenarios."
        )
        reason = next(iter(doubts.values()), unheard)
        raise InputError(f"{clip.source.name}: does not match the walk '{walk.id}'. {reason}")

    misfits = {heard.stop.id: doubts[heard.stop.id] for heard in stops if _is_misfit(heard)}
    seen_ms, absent = _find_silent_stops(stops, footage)
    cued = CuedWalk([], {name: f"{clip.source.name}: {fault}" for name, fault in (absent | misfits).items()})
    for heard in stops:
        if heard.stop.id not in cued.faults:
            cued.parts += _parts(clip, heard, cued.parts[-1].stop_ms if cued.parts else 0, seen_ms.get(heard.stop.id))
            _log_slips(clip, heard)
    return cued


def _is_misfit(heard: HeardStop) -> bool:
    """Whether a stop cannot be used. Another stop's line beside all its own is only a slip, but not in place of one."""
    is_whole = all(line.turns for line in heard.lines.values())
    is_another = bool(heard.lines_of_others) and (not is_whole or len(heard.lines_of_others) >= len(heard.turns))
    return bool(heard.rival) or heard.is_mistimed or is_another


def _doubt(heard: HeardStop) -> str | None:
    at = f"At the stop '{heard.stop.id}',"
    if heard.rival:
        return (
            f"{at} the speech at {heard.turns[0].start_s:.1f} s fits the stop '{heard.rival.id}' just as well. "
            "Take any stop that was not filmed out of the walk, or give the stops their 'at' times."
        )
    if heard.is_mistimed:
        return f"{at} the lines come at {heard.turns[0].start_s:.1f} s, which the 'at' times rule out. Correct those."
    if others := heard.lines_of_others:
        return (
            f"{at} the speech at {others[0].start_s:.1f} s is “{others[0].text}”, which is another stop's line. "
            "List the stops as they were filmed."
        )
    return None


def _find_silent_stops(stops: Sequence[HeardStop], footage: "_Footage") -> tuple[dict[str, int], dict[str, str]]:
    """Tell the stops at which capture heard no line, which is its miss, from those that were never filmed.

    Returns a time at which each of the first was in view, where that is plain, and a message for each of the second.
    """
    seen_ms: dict[str, int] = {}
    absent: dict[str, str] = {}
    for is_silent, group in groupby(enumerate(stops), key=lambda pair: not pair[1].turns):
        numbers, silent = zip(*group, strict=True)
        if not is_silent:
            continue
        before = stops[numbers[0] - 1].turns[-1] if numbers[0] else None
        after = next((heard.turns[0] for heard in stops[numbers[-1] + 1 :]), None)
        names, views_ms = [heard.stop.id for heard in silent], footage.views_between(before, after)
        if len(views_ms) == len(names):
            seen_ms |= zip(names, views_ms, strict=True)
        elif len(views_ms) < len(names):
            where = f"after {before.end_s:.1f} s" if before else "at its start"
            fix = "Take it out of the walk, or film the walk again."
            absent |= {
                heard.stop.id: f"The stop '{heard.stop.id}' is neither heard nor seen {where}. {fix}"
                for heard in silent
                if not heard.asides
            }
    return seen_ms, absent


def _parts(clip: Clip, heard: HeardStop, since_ms: int | None, seen_ms: int | None) -> list[Part]:
    parts = []
    for cue, line in heard.lines.items():
        turns = line.turns or ((line.instead,) if line.instead else ())
        empty_ms = heard.turns[0].start_ms if heard.turns else seen_ms or since_ms or 0
        span_ms = (max(turns[0].start_ms - LEAD_MS, 0), turns[-1].end_ms) if turns else (empty_ms, empty_ms)
        parts.append(Part(clip, *span_ms, cue, {} if seen_ms is None else {cue: (seen_ms, seen_ms)}))
    return parts


def _log_slips(clip: Clip, heard: HeardStop) -> None:
    at = f"{clip.source.name}: at the stop '{heard.stop.id}',"
    if missed := [cue.rpartition(".")[2] for cue, line in heard.lines.items() if not line.turns]:
        log.warning("%s no '%s' line was heard. It was left out, or capture missed it.", at, "' or '".join(missed))
    for turn in heard.asides:
        log.info("%s the speech at %.1f s is none of its lines: %s", at, turn.start_s, turn.text)


class _Footage:
    """What a clip's picture says of how far the wearer has walked."""

    def __init__(self, clip: Clip) -> None:
        self._clip = clip

    def count_new_views(self, one: Turn | None, other: Turn | None) -> int | None:
        if any(turn.is_frame_stale or not turn.frames for turn in (one, other) if turn):
            return None
        if not (one and other):
            return len(self.views_between(one, other))
        return 0 if is_same_view(one.frames[-1], other.frames[-1]) else 1 + len(self.views_between(one, other))

    def views_between(self, one: Turn | None, other: Turn | None) -> list[int]:
        """A time within each further view that is held between two turns, or before the first or after the last."""
        since_ms = one.end_ms if one else 0
        if other and other.start_ms - since_ms < MIN_SILENT_STOP_MS:
            return []
        frames = takewhile(
            lambda frame: not other or frame.time_ms < other.start_ms, self._clip.source.frames_from(since_ms)
        )
        known = [frame for turn in (one, other) if turn for frame in turn.frames]
        times_ms = [view.frame.time_ms for view in steady_views(frames)]
        upright = {time_ms: frames_in(self._clip, time_ms, time_ms)[0] for time_ms in times_ms}
        return [time_ms for time_ms, frame in upright.items() if not any(is_same_view(frame, end) for end in known)]
