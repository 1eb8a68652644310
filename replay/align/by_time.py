"""Taking each scene's frame from the time that its `at` gives, with no need of any speech."""

from itertools import pairwise, takewhile

from wearbench.capture.video.steady_views import is_same_view
from wearbench.device.source import Frame
from wearbench.errors import InputError
from wearbench.replay.align.alignment import frames_in
from wearbench.replay.takes.take import Clip
from wearbench.scenarios.forms.walk import Stop, Walk
from wearbench.scenarios.schema import Cue, Scenario, View

MAX_DISTANCE_MS = 500
MIN_APART_MS = 1000


def timed_shots(clip: Clip, scenario: Scenario) -> dict[Cue, Frame]:
    """The frame of each scene that has an `at`. Raises InputError if the video has none at such a time."""
    frames: dict[View, tuple[Frame, ...]] = {}
    for cue, view in scenario.views.items():
        if view.at is not None and view not in frames:
            name = f"the stop '{view.id}'" if isinstance(view, Stop) else f"'{cue}' of '{scenario.id}'"
            frames[view] = frames_in(clip, time_ms := _nearest_ms(clip.original, round(view.at * 1000), name), time_ms)
    return {cue: frame for cue, view in scenario.views.items() for frame in frames.get(view, ())}


def mistimed_stops(clip: Clip, walk: Walk) -> dict[str, str]:
    """Why each stop cannot be used whose `at` shows the view of its neighbour. Raises InputError if many do."""
    shots = timed_shots(clip.original, walk)
    frames = {line.stop: shots[line.cue] for line in walk.questions}
    faults: dict[str, str] = {}
    for earlier, stop in pairwise(walk.stops):
        if is_same_view(frames[earlier.id], frames[stop.id]):
            fault = (
                f"{clip.source.name}: the stops '{earlier.id}' at {earlier.at:g} s and '{stop.id}' at {stop.at:g} s "
                "show the same view. Correct their 'at', which is in seconds, or in minutes and seconds as 1:03."
            )
            faults = dict.fromkeys((earlier.id, stop.id), fault) | faults
    if len(faults) > max(len(walk.stops) / 2, 2):  # The few others are then no more likely to be right.
        raise InputError(faults[next(stop.id for stop in walk.stops if stop.id in faults)])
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
