"""Aligning by the times that a script gives: a scene's `at`, or the span in which a line is spoken."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from operator import itemgetter

from wearbench.capture.turn import Turn
from wearbench.capture.video.steady_views import is_same_view
from wearbench.device.source import Frame
from wearbench.errors import InputError
from wearbench.replay.align.alignment import Segment
from wearbench.replay.align.by_words import (
    MIN_LIKENESS,
    MIN_LIKENESS_TO_BE_SURE,
    can_hold,
    likeness,
    match_in_any_order,
)
from wearbench.replay.align.shots import frames_in, last_frame_ms, turn_at
from wearbench.replay.align.turn_cache import TurnCache, stored_turns
from wearbench.replay.takes.take import Clip, Take
from wearbench.scenarios.schema import Cue, Line, View, section_of
from wearbench.scenarios.script import Scenario

MAX_DISTANCE_MS = 500
MIN_APART_MS = 1000
MIN_OVERLAP = 0.5
"""A turn holds a line if they share this much of the shorter one's time."""
MIN_LINES_TO_TELL = 3
"""If this many lines have other words at their times, and none has its own, the script is of another video."""

Spans = Mapping[Line, tuple[int, int]]


def spans_ms(take: Take, script: Scenario) -> Spans:
    """When each of a conversation's lines is spoken, where that is known. A recording has a clock of its own."""
    part = take.parts[0]
    if not take.is_plain:
        return {line: part.lines_ms[line.cue] for line in script.lines if line.step and line.cue in part.lines_ms}

    def in_ms(time_s: float) -> int:
        return last_frame_ms(part.clip.original) if time_s == math.inf else round(1000 * time_s)

    return {line: (in_ms(line.span_s[0]), in_ms(line.span_s[1])) for line in script.lines if line.span_s}


def check_within(take: Take, script: Scenario) -> None:
    """Raise InputError if a line or a window is past the end of its clip."""
    lines = [*script.lines, *(window.questions[0] for window in script.windows)]
    clip, timed = take.clip.original, sorted(((one, one.span_s[1]) for one in lines if one.span_s), key=itemgetter(1))

    def is_past(time_s: float) -> bool:
        time_ms, source = max(round(1000 * time_s) - MAX_DISTANCE_MS, 0), clip.source
        if source.has_video and next(source.frames_from(time_ms), None):
            return False
        return not (clip.has_sound and next(source.audio_from(time_ms * source.audio_format.rate // 1000), None))

    ends = [(line, end_s) for line, end_s in reversed(timed) if end_s < math.inf and line.cue not in take.stills]
    if past := list(takewhile(lambda pair: is_past(pair[1]), ends)):
        (line, end_s), others = past[-1], f", and so are {len(past) - 1} later ones" * (len(past) > 1)
        verb, key = ("is at", "at") if line in script.lines else ("ends at", "during")
        raise InputError(
            f"{clip.source.name}: {line.title} of '{script.id}' {verb} {end_s:g} s, which is past the video's end"
            f"{others}. Correct its '{key}', which is in seconds, or in minutes and seconds as 1:03."
        )


def place_by_time(
    lines: Sequence[Line], spans: Spans, turns: Sequence[Turn], may_be_typed: bool
) -> dict[Line, Segment]:
    """Give each timed line the turns of its span. Any other is found by its words, between its neighbours."""
    spoken = {line: span for line, span in spans.items() if not (may_be_typed and line.is_typed)}
    timed = sorted(spoken.items(), key=lambda pair: pair[1])
    starts_ms, ends_ms = [start for _, (start, _) in timed], [end for _, (_, end) in timed]
    within: dict[Line, list[Turn]] = {line: [] for line in spoken}
    free: list[Turn] = []
    for turn in turns:
        touched = timed[bisect_right(ends_ms, turn.start_ms) : bisect_left(starts_ms, turn.end_ms)]
        line, span = max(touched, key=lambda pair: _overlap_ms(turn, pair[1]), default=(None, (0, 0)))
        shorter_ms = min(turn.end_ms - turn.start_ms, span[1] - span[0])
        (within[line] if line and _overlap_ms(turn, span) >= MIN_OVERLAP * shorter_ms else free).append(turn)

    placed = {line: _segment(line, within[line]) if line in spoken else Segment(is_typed=True) for line in spans}
    for is_timed, group in groupby(enumerate(lines), key=lambda pair: pair[1] in spans):
        if not is_timed:
            places, untimed = zip(*group, strict=True)
            since_ms = spans[lines[places[0] - 1]][1] if places[0] else 0
            until_ms = spans[lines[places[-1] + 1]][0] if places[-1] + 1 < len(lines) else math.inf
            between = [turn for turn in free if since_ms <= (turn.start_ms + turn.end_ms) / 2 <= until_ms]
            placed |= match_in_any_order([untimed], between)
    return {line: placed[line] for line in lines}


def unheard_segments(
    clip: Clip, spans: Spans, lines: Mapping[Cue, Segment], cache: TurnCache | None
) -> dict[Cue, Segment]:
    """Give each timed line that has no turn the frames of its span, so that the eyes do not need the ears."""
    unheard = {line.cue: span for line, span in spans.items() if not lines[line.cue].turns}

    def seen() -> Iterator[Turn]:
        first = next(clip.source.frames_from(0), None) if clip.source.has_video else None
        for start_ms, end_ms in unheard.values():
            if first and first.time_ms <= MAX_DISTANCE_MS:
                end_ms = max(end_ms, first.time_ms)
            yield replace(
                turn_at(clip, start_ms, end_ms, frames_in(clip, start_ms, end_ms) if first else ()), reel=None
            )

    # Each is a seek, and an hour of footage has hundreds.
    turns = stored_turns(cache, clip, f"frames of {list(unheard.values())}", seen) if len(unheard) > 1 else seen()
    found = zip(unheard, turns, strict=True) if unheard else ()
    return {cue: replace(lines[cue], by_time=replace(turn, reel=clip.reel)) for cue, turn in found}


def check_fits_times(
    clip: Clip, spans: Spans, lines: Mapping[Cue, Segment], turns: Sequence[Turn]
) -> dict[Cue, Segment]:
    """Mark each line that was spoken at another time. Raises InputError if the script is another video's."""
    spoken = [line for line in spans if line.say and not lines[line.cue].is_typed]
    unlike = [line for line in spoken if likeness(line.say, lines[line.cue].text) < MIN_LIKENESS]
    odd_cues = {line.cue for line in unlike}
    taken = {turn for cue, segment in lines.items() if cue not in odd_cues for turn in segment.turns}
    free = [turn for turn in turns if turn.has_words and turn not in taken]
    marked = {}
    for line in unlike:
        elsewhere = (turn for turn in free if _overlap_ms(turn, spans[line]) <= 0)
        if found := next((one for one in elsewhere if likeness(line.say, one.text) >= MIN_LIKENESS_TO_BE_SURE), None):
            fault = (
                f"{clip.source.name}: {line.title} is spoken at {found.start_s:.1f} s, and not at "
                f"{spans[line][0] / 1000:g} s. Correct its 'at'."
            )
            marked[line.cue] = replace(lines[line.cue], fault=fault)
    is_degraded = clip.degradation and clip.degradation != clip.degradation.without_sound()
    if len(unlike) == len(spoken) >= MIN_LINES_TO_TELL <= len(free) and not (marked or is_degraded):
        raise InputError(
            f"{clip.source.name}: holds speech, and none of the script's lines at their times. "
            "Check that it is the right video, and --language."
        )
    return marked


def _segment(line: Line, turns: Sequence[Turn]) -> Segment:
    held = tuple(turn for turn in turns if can_hold(turn, line))
    return Segment(held, instead=None if held else next(iter(turns), None))


def _overlap_ms(turn: Turn, span_ms: tuple[int, int]) -> int:
    return min(turn.end_ms, span_ms[1]) - max(turn.start_ms, span_ms[0])


def timed_shots(clip: Clip, scenario: Scenario) -> dict[Cue, Frame]:
    """The frame of each scene that has an `at`. Raises InputError if the video has none at such a time."""
    frames: dict[View, tuple[Frame, ...]] = {}
    for cue, view in scenario.views.items():
        if view.at is not None and view not in frames:
            name = scenario.title_of(cue) + f" of '{scenario.id}'" * (not scenario.shares_lines)
            frames[view] = frames_in(clip, time_ms := _nearest_ms(clip.original, round(view.at * 1000), name), time_ms)
    return {cue: frame for cue, view in scenario.views.items() for frame in frames.get(view, ())}


def mistimed_stops(clip: Clip, walk: Scenario) -> dict[str, str]:
    """Why each stop cannot be used whose `at` shows the view of its neighbour. Raises InputError if many do."""
    shots = timed_shots(clip.original, walk)
    frames, stops = {section_of(line.cue): shots[line.cue] for line in walk.questions}, walk.sections
    faults: dict[str, str] = {}
    for earlier, stop in pairwise(stops):
        if is_same_view(frames[earlier.id], frames[stop.id]):
            fault = (
                f"{clip.source.name}: the stops '{earlier.id}' at {earlier.at:g} s and '{stop.id}' at {stop.at:g} s "
                "show the same view. Correct their 'at', which is in seconds, or in minutes and seconds as 1:03."
            )
            faults = dict.fromkeys((earlier.id, stop.id), fault) | faults
    if len(faults) > max(len(stops) / 2, 2):  # The few others are then no more likely to be right.
        raise InputError(faults[next(stop.id for stop in stops if stop.id in faults)])
    return faults


def check_scenes_differ(clip: Clip, scenario: Scenario) -> None:
    """Raise InputError if two scenes are too close in time for the view to have changed."""
    timed = [(cue, view.at) for cue, view in scenario.views.items() if view.at is not None]
    shots = timed_shots(clip.original, scenario)
    for (earlier, since_s), (cue, at_s) in pairwise(timed):
        if at_s < since_s or (1000 * (at_s - since_s) < MIN_APART_MS and is_same_view(shots[earlier], shots[cue])):
            raise InputError(
                f"{clip.source.name}: in '{scenario.id}', '{cue}' at {at_s:g} s shows no later view than '{earlier}' "
                f"at {since_s:g} s. Correct their 'at', which is in seconds, or in minutes and seconds as 1:03."
            )


def _nearest_ms(clip: Clip, at_ms: int, name: str) -> int:
    frames = clip.source.frames_from(max(at_ms - MAX_DISTANCE_MS, 0))
    near_ms = [frame.time_ms for frame in takewhile(lambda frame: frame.time_ms <= at_ms + MAX_DISTANCE_MS, frames)]
    if not near_ms:
        is_later = next(clip.source.frames_from(at_ms), None)
        fault = "where the video has no frame" if is_later else "which is past the video's end"
        raise InputError(f"{clip.source.name}: {name} is at {at_ms / 1000:g} s, {fault}. Correct its 'at'.")
    return min(near_ms, key=lambda time_ms: abs(time_ms - at_ms - 1))
