"""Turning what was filmed into one take for each scenario: a walk is split, and `at` times become frames."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from wearbench.errors import InputError
from wearbench.replay.align.by_time import check_scenes_differ, check_within, mistimed_stops, timed_shots
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.walks.cues import CuedWalk, cue_by_speech
from wearbench.replay.align.walks.legs import captured_leg
from wearbench.replay.takes.take import BadTake, Part, Take
from wearbench.scenarios.schema import Cue, section_of
from wearbench.scenarios.script import Scenario


def scenario_takes(
    take: Take | BadTake, script: Scenario, needs_speech: bool, capturer: Callable[[], TakeCapturer]
) -> list[Take | BadTake]:
    """The takes that one take of a script gives. Only a walk that has to be listened to needs the capturer."""
    try:
        if isinstance(take, Take):
            return list(_split(take, script, needs_speech, capturer))
        problem = take.problem
    except InputError as error:
        problem = str(error)
    return [BadTake(scenario.id, problem) for scenario in script.scenarios]


def _split(
    take: Take, script: Scenario, needs_speech: bool, capturer: Callable[[], TakeCapturer]
) -> Iterator[Take | BadTake]:
    if take.is_plain:
        check_within(take, script)
    if take.stills and not (take.clip.has_sound or take.clip.source.has_video):
        if needs_speech or script.shares_lines:
            raise InputError(_why_sound_is_needed(take, script))
        yield replace(take, is_by_the_clock=True)
        return
    # A recording has a clock of its own, so `at` is only about a plain file.
    is_plain = take.is_plain and take.clip.source.has_video
    shots = timed_shots(take.clip, script) if is_plain else {}
    is_all_typed = all(line.is_typed for line in script.lines)
    is_by_the_clock = is_plain and script.is_timed and (is_all_typed or not needs_speech)
    if not (take.clip.has_sound or is_by_the_clock):
        raise InputError(_why_sound_is_needed(take, script))
    at_ms = {cue: round(view.at * 1000) for cue, view in script.views.items() if is_plain and view.at is not None}
    times = [view.at for view in script.views.values()] if at_ms else []
    whole = replace(take, cut_from=hashlib.sha256(f"{take.digest} {times}".encode()).hexdigest())

    if not script.shares_lines:
        if is_by_the_clock:
            check_scenes_differ(take.clip, script)
            yield replace(whole if times else take, shots=shots, is_by_the_clock=True, at_ms=at_ms)
        else:
            yield whole if times else take
    elif is_by_the_clock:
        faults = mistimed_stops(take.clip, script)
        for scenario in script.scenarios:
            if fault := next(filter(None, map(faults.get, scenario.stop_ids)), None):
                yield BadTake(scenario.id, fault)
                continue
            own = {turn: shots[cue] for turn, cue in scenario.script_cues.items() if cue in shots}
            own_ms = {turn: at_ms[cue] for turn, cue in scenario.script_cues.items()}
            yield replace(whole, scenario_id=scenario.id, shots=own, is_by_the_clock=True, at_ms=own_ms)
    else:
        yield from _legs(whole, _as_filmed(take, script), capturer())


def _legs(take: Take, walk: Scenario, capturer: TakeCapturer) -> Iterator[Take | BadTake]:
    cued = _cued(take, walk, capturer)
    captured = capturer.capture_take(replace(take, parts=tuple(cued.parts)), walk)
    parts = {part.cue: part for part in cued.parts}
    for scenario in walk.scenarios:
        cues, name = scenario.script_cues, take.clip.source.name
        faults = [cued.faults[stop] for stop in scenario.stop_ids if stop in cued.faults]
        faults += [
            f"{name}: the line '{cue}' was not recorded. Go on recording." for cue in cues.values() if cue not in parts
        ]
        if faults:
            yield BadTake(scenario.id, faults[0])
        else:
            own = tuple(_as_turn(parts[cues[line.cue]], line.cue) for line in scenario.lines if not line.is_typed)
            yield Take(scenario.id, own, shots=captured_leg(captured, walk, scenario).shots, cut_from=take.cut_from)


def _as_turn(part: Part, turn: Cue) -> Part:
    known_ms = part.lines_ms.get(str(part.cue))
    return replace(part, cue=turn, lines_ms={turn: known_ms} if known_ms else {})


def _cued(take: Take, walk: Scenario, capturer: TakeCapturer) -> CuedWalk:
    """A part for each line: as it was cued live, as it was simulated, or else as it is heard."""
    first = take.parts[0]
    if first.cue:
        return CuedWalk(list(take.parts))
    if not first.lines_ms:
        cued = cue_by_speech(walk, first.clip.original, capturer.turns(first.clip.original))
        return replace(cued, parts=[replace(part, clip=first.clip) for part in cued.parts])
    spans = sorted(first.lines_ms.items(), key=lambda item: item[1])
    cuts_ms = [0, *((one[1] + other[0]) // 2 for (_, one), (_, other) in pairwise(spans)), first.stop_ms]
    edges = zip(spans, pairwise(cuts_ms), strict=True)
    return CuedWalk([Part(first.clip, start or 0, stop, cue, first.lines_ms) for (cue, _), (start, stop) in edges])


def _as_filmed(take: Take, walk: Scenario) -> Scenario:
    """The walk past the stops that a recording holds. Raises InputError if their lines have been changed since."""
    if take.stops is None or take.questions is None:
        return walk
    # A later sitting may add stops to a live take. `corrected` has chosen those, and checked each cue card's line.
    is_live = take.parts[0].cue is not None
    filmed = walk if is_live else walk.only(take.stops)
    order = [stop.id for stop in filmed.sections if stop.id in take.stops]
    moved = {name for name, other in zip(order, sorted(order, key=take.stops.index), strict=True) if name != other}
    changed = [
        line
        for line in filmed.questions
        if section_of(line.cue) in moved or not (is_live or line.say in take.questions)
    ]
    if changed:
        raise InputError(
            f"{take.clip.source.name}: the stop '{section_of(changed[0].cue)}' was recorded to other lines, "
            "or in another order. Record the walk again, or restore its script."
        )
    return filmed


def _why_sound_is_needed(take: Take, script: Scenario) -> str:
    name = take.clip.source.name
    if take.stills:
        fix = "" if script.shares_lines else ", or pass --speech script"
        return f"{name}: has no sound beside it. Add {script.id}.wav{fix}."
    if script.is_timed:
        return f"{name}: has no audio track. Add --speech script, or dub its lines on with `wearbench simulate --over`."
    seen_at = {cue: view.at for cue, view in script.views.items()} | {
        one.cue: one.span_s for one in script.lines if one.step
    }
    untimed = [script.title_of(cue) for cue, at in seen_at.items() if at is None and script.fills_a_take]
    return (
        f"{name}: has no audio track, so there is no speech. Export it with its sound, or put {script.id}.wav beside "
        f"it. Or give every scene an 'at' time{f', {untimed[0]} too' if untimed else ''}, and add --speech script."
    )
