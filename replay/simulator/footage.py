"""Real footage to dub lines over."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from wearbench.device.files.opening import open_footage
from wearbench.device.files.tracks import read_tracks
from wearbench.device.files.vrs import VrsFile
from wearbench.device.images import Pixels, decode_jpeg
from wearbench.device.packets import FRAME_PERIOD_MS, VideoPacket
from wearbench.errors import InputError
from wearbench.replay.simulator.camera import Viewpoint
from wearbench.replay.simulator.schedule import MAX_LATE_S, Shot, named_views
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import Cue, View
from wearbench.scenarios.script import Scenario

MAX_TRAVEL_MS = 4000
"""How much of the way to a scene is shown. The rest is cut."""
HOLD_S = 2.4
"""How long a scene is held before its line: further than capture looks back for a frame, so it finds no other."""
PAST_ANY_END_MS = 10**9


class RunningFootage(Viewpoint):
    """Plays a video from its start, under lines that each say when they are spoken."""

    def __init__(self, video: Path) -> None:
        self._path, self._video = video, _Video(video)

    def can_film(self, script: Scenario) -> bool:
        return True

    def spans_s(self, script: Scenario) -> dict[Cue, tuple[float, float]]:
        if untimed := [line.title for line in script.lines if not line.span_s]:
            raise _refusal(untimed, f"has no 'at'. Add when it is spoken in {self._path}, such as: at: [12.5, 14]")
        lines = [*script.lines, *(window.questions[0] for window in script.windows)]
        spans_s = {line: line.span_s for line in lines if line.span_s}
        last_s = max(stop_s for _, stop_s in spans_s.values())
        end_s = self._video.reach_ms(round(min(1000 * last_s, PAST_ANY_END_MS))) / 1000
        if late := [line.title for line, (_, stop_s) in spans_s.items() if end_s + MAX_LATE_S < stop_s < math.inf]:
            raise _refusal(late, f"is past the end of {self._path}, at {end_s:.1f} s. Correct its 'at'.")
        return {line.cue: (min(start_s, end_s), min(stop_s, end_s)) for line, (start_s, stop_s) in spans_s.items()}

    def approach_s(self, earlier: View | None, view: View) -> float:
        return 0

    def shoot(self, earlier: View | None, shot: Shot, times_ms: range) -> Iterator[Pixels]:
        return self._video.seen_at(list(times_ms))


class FootageCamera(Viewpoint):
    """Plays a video from one scene's `at` to the next, and holds it still while lines are spoken."""

    def __init__(self, video: Path, scenarios: ScenarioSet) -> None:
        """Open a video, and refuse it unless it reaches the `at` of every scene in the set."""
        self._video = _Video(video)
        views = {
            f"{scenarios.name} ({script.id}): {name}": view
            for script in scenarios.scripts
            for name, view in named_views(script).items()
        }
        if not views:
            raise InputError(f"{scenarios.name}: has no scenes to find in {video}. Leave out --over.")
        if untimed := [name for name, view in views.items() if view.at is None]:
            raise _refusal(untimed, f"has no 'at'. Add a second at which it is in view in {video}, such as: at: 12.5")
        end_ms = self._video.reach_ms(max(map(_at_ms, views.values())))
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
        return self._video.seen_at([min(from_ms + time_ms - times_ms.start, at_ms) for time_ms in times_ms])


class _Video:
    """Every frame of a video, by time. A Source keeps one in several, and the one nearest to `at` may be over a cut."""

    def __init__(self, path: Path) -> None:
        self._source = open_footage(path)
        if not self._source.has_video:
            raise InputError(f"{path}: is only sound. Pass a video to --over.")
        self._tracks = None if isinstance(self._source, VrsFile) else read_tracks(path)

    def seen_at(self, times_ms: list[int]) -> Iterator[Pixels]:
        """Yield the frame that is up at each of these times, which must not go back."""
        pictures = self._pictures_from(times_ms[0])
        (_, shown), upcoming, pixels = next(pictures), next(pictures, None), None
        for time_ms in times_ms:
            while upcoming and upcoming[0] <= time_ms:
                (_, shown), upcoming, pixels = upcoming, next(pictures, None), None
            pixels = decode_jpeg(shown.to_jpeg()) if pixels is None else pixels
            yield pixels

    def reach_ms(self, wanted_ms: int) -> int:
        """The time at which the video ends, or any time after `wanted_ms` if it goes on."""
        last_ms, interval_ms = None, 0
        for time_ms, _ in self._pictures_from(wanted_ms):
            if time_ms > wanted_ms:
                return time_ms
            last_ms, interval_ms = time_ms, 0 if last_ms is None else time_ms - last_ms
        if last_ms is None:
            raise InputError(f"{self._source.name}: has no frame that can be read. Export it again.")
        # The last frame stays up for as long as the one before it did.
        return last_ms + max(interval_ms, FRAME_PERIOD_MS)

    def _pictures_from(self, start_ms: int) -> Iterator[tuple[int, VideoPacket]]:
        """Yield frames and their times on the Source's clock, from the one that is up at `start_ms` or earlier."""
        if self._tracks is None:
            frames = self._source.frames_from(start_ms - 2 * FRAME_PERIOD_MS)
            frames = chain([first], frames) if (first := next(frames, None)) else self._source.frames_from(0)
            return ((one.time_ms, VideoPacket(one.time_ms / 1000, partial(bytes, one.jpeg))) for one in frames)
        origin_s = self._tracks.audio[0].starts_at_s if self._tracks.audio else self._tracks.video_starts_at_s or 0
        pictures = self._tracks.pictures_from(origin_s + start_ms / 1000)
        return ((round((one.time_s - origin_s) * 1000), one) for one in pictures)


def _at_ms(view: View) -> int:
    assert view.at is not None
    return round(view.at * 1000)


def _travel_ms(earlier: View | None, view: View) -> int:
    return min(max(_at_ms(view) - _at_ms(earlier), 0), MAX_TRAVEL_MS) if earlier else 0


def _refusal(scenes: list[str], problem: str) -> InputError:
    more = f"\nThe same goes for {len(scenes) - 1} more after it." if len(scenes) > 1 else ""
    return InputError(f"{scenes[0]} {problem}{more}")
