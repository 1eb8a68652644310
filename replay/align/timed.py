"""Taking each scene's frame from the time that its `at` gives, with no need of any speech."""

from itertools import takewhile

from wearbench.device.source import Frame
from wearbench.errors import InputError
from wearbench.replay.align.captured_take import frames_in
from wearbench.replay.takes.take import Clip
from wearbench.scenarios.schema import Cue, Scenario, View
from wearbench.scenarios.walk import Stop

MAX_DISTANCE_MS = 500


def timed_shots(clip: Clip, scenario: Scenario) -> dict[Cue, Frame]:
    """The frame of each scene that has an `at`. Raises InputError if the video has none at such a time."""
    frames: dict[View, tuple[Frame, ...]] = {}
    for cue, view in scenario.views.items():
        if view.at is not None and view not in frames:
            name = f"the stop '{view.id}'" if isinstance(view, Stop) else f"'{cue}' of '{scenario.id}'"
            frames[view] = frames_in(clip, time_ms := _nearest_ms(clip.original, round(view.at * 1000), name), time_ms)
    return {cue: frame for cue, view in scenario.views.items() for frame in frames.get(view, ())}


def _nearest_ms(clip: Clip, at_ms: int, name: str) -> int:
    frames = clip.source.frames_from(max(at_ms - MAX_DISTANCE_MS, 0))
    near_ms = [frame.time_ms for frame in takewhile(lambda frame: frame.time_ms <= at_ms + MAX_DISTANCE_MS, frames)]
    if not near_ms:
        is_later = next(clip.source.frames_from(at_ms), None)
        fault = "where the video has no frame" if is_later else "which is past the video's end"
        raise InputError(f"{clip.source.name}: {name} is at {at_ms / 1000:g} s, {fault}. Correct its 'at'.")
    return min(near_ms, key=lambda time_ms: abs(time_ms - at_ms - 1))
