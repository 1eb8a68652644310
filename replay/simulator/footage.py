"""Real footage to dub lines over. It plays from one scene to the next, and is held still while lines are spoken."""

from collections.abc import Iterator
from pathlib import Path

from wearbench.device.files import open_footage
from wearbench.device.images import Pixels, decode_jpeg
from wearbench.device.packets import FRAME_PERIOD_MS
from wearbench.device.source import Frame
from wearbench.errors import InputError
from wearbench.replay.simulator.camera import Camera
from wearbench.replay.simulator.timeline import Shot, named_views
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import Scenario, View

MAX_TRAVEL_MS = 4000
"""How much of the way to a scene is shown. The rest is cut."""
HOLD_S = 2.4
"""How long a scene is held before its line: further than capture looks back for a frame, so it finds no other."""


class FootageCamera(Camera):
    def __init__(self, video: Path, scenarios: ScenarioSet) -> None:
        """Open a video, and refuse it unless it reaches the `at` of every scene in the set."""
        self._video = open_footage(video)
        if not self._video.has_video:
            raise InputError(f"{video}: is only sound. Pass a video to --over.")
        views = {
            f"{scenarios.name} ({script.id}): {name}": view
            for script in scenarios.scripts
            for name, view in named_views(script).items()
        }
        if not views:
            raise InputError(f"{scenarios.name}: has no scenes to find in {video}. Leave out --over.")
        if untimed := [name for name, view in views.items() if view.at is None]:
            raise _refusal(untimed, f"has no 'at'. Add a second at which it is in view in {video}, such as: at: 12.5")
        end_ms = self._reach_ms(max(map(_at_ms, views.values())))
        if late := [name for name, view in views.items() if _at_ms(view) > end_ms]:
            raise _refusal(
                late,
                f"is at {views[late[0]].at:g} s, but {video} ends at {end_ms / 1000:.1f} s. "
                "Correct its 'at', or pass the whole video.",
            )

    def can_film(self, script: Scenario) -> bool:
        return True

    def approach_s(self, earlier: View | None, view: View) -> float:
        return _travel_ms(earlier, view) / 1000 + HOLD_S

    def shoot(self, earlier: View | None, shot: Shot, times_ms: range) -> Iterator[Pixels]:
        at_ms = _at_ms(shot.view)
        from_ms = at_ms - _travel_ms(earlier, shot.view)
        frames = self._frames_around(from_ms, at_ms)
        shown, pixels = None, None
        for time_ms in times_ms:
            frame = _showing_at(min(from_ms + time_ms - times_ms.start, at_ms), frames)
            if pixels is None or frame is not shown:
                shown, pixels = frame, decode_jpeg(frame.jpeg)
            yield pixels

    def _reach_ms(self, wanted_ms: int) -> int:
        """The time at which the video ends, or any time from `wanted_ms` on if it lasts that long."""
        *earlier, last = self._frames_around(wanted_ms, wanted_ms)
        if last.time_ms < wanted_ms and not earlier:
            earlier = [one for one in self._frames_around(last.time_ms - 1, last.time_ms - 1) if one != last]
        # The last frame stays up for as long as the one before it did.
        return last.time_ms + max(FRAME_PERIOD_MS, last.time_ms - earlier[-1].time_ms if earlier else 0)

    def _frames_around(self, from_ms: int, to_ms: int) -> list[Frame]:
        """The frames from the one that is up at `from_ms` to the first after `to_ms`, or to the end of the video."""
        back_ms = 2 * FRAME_PERIOD_MS
        while True:
            frames: list[Frame] = []
            for frame in self._video.frames_from(max(from_ms - back_ms, 0)):
                frames = [frame] if frame.time_ms <= from_ms else [*frames, frame]
                if frame.time_ms > to_ms:
                    break
            if frames and (frames[0].time_ms <= from_ms or back_ms >= from_ms):
                return frames
            if back_ms >= from_ms:
                raise InputError(f"{self._video.name}: has no frame that can be read. Export it again.")
            back_ms *= 2  # Frames may be far apart, or the video may be over.


def _at_ms(view: View) -> int:
    assert view.at is not None
    return round(view.at * 1000)


def _travel_ms(earlier: View | None, view: View) -> int:
    return min(max(_at_ms(view) - _at_ms(earlier), 0), MAX_TRAVEL_MS) if earlier else 0


def _showing_at(time_ms: int, frames: list[Frame]) -> Frame:
    """The frame that is nearest to a time, or where frames are far apart, the last one before it."""
    begun = [frame for frame in frames if frame.time_ms < time_ms + FRAME_PERIOD_MS / 2]
    return begun[-1] if begun else frames[0]


def _refusal(scenes: list[str], problem: str) -> InputError:
    more = f"\nThe same goes for {len(scenes) - 1} more after it." if len(scenes) > 1 else ""
    return InputError(f"{scenes[0]} {problem}{more}")
