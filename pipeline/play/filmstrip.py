"""Cutting the filmstrip that goes with a line, under a frame policy that asks for more than the chosen frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from wearbench.capture.turn import Turn
from wearbench.capture.video.frame_index import FrameIndex
from wearbench.capture.video.frames import EARLY_MS
from wearbench.capture.video.steady_views import is_same_view
from wearbench.device.source import FRAME_LATENESS_MS, Frame
from wearbench.pipeline.config.frame_policy import MAX_REACH_MS, FramePolicy
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.schema import Cue

_Filter = Callable[[Frame], bool]


@dataclass(frozen=True)
class LineSpan:
    """Where a line lies in its clip."""

    reel: FrameIndex
    start_ms: int
    end_ms: int

    @classmethod
    def of(cls, turns: Sequence[Turn]) -> "LineSpan | None":
        if not (turns and (reel := turns[-1].reel)):
            return None
        # Live, the frames of the last moment may still be on their way, so a replay must not use them either.
        return cls(reel, turns[0].start_ms, turns[-1].end_ms - FRAME_LATENESS_MS)

    def follows(self, other: "LineSpan") -> bool:
        return other.reel is self.reel and other.end_ms < self.end_ms


def filmstrip_of(policy: FramePolicy, captured: Alignment, cue: Cue) -> tuple[Frame, ...]:
    """The frames for one of a take's scenes. A scene that has no line or no video keeps its one frame."""
    chosen, span = captured.frames(cue), _span(captured, cue)
    if span is None or cue in captured.stills:
        return chosen
    earlier = [other for one in captured.lines if (other := _span(captured, one)) and span.follows(other)]
    before = max(earlier, key=lambda other: other.end_ms, default=None)
    if before is None and policy.fps and captured.is_all_its_own:
        before = LineSpan(span.reel, -1, -1)
    return filmstrip(policy, span, before, chosen, captured.shots.get(cue))


@lru_cache(4)  # A trial looks at its earlier lines again after every turn.
def filmstrip(
    policy: FramePolicy, line: LineSpan, before: LineSpan | None, chosen: tuple[Frame, ...], shot: Frame | None = None
) -> tuple[Frame, ...]:
    """A line's frames, oldest first. With a `shot`, only those of its view, so that no other stop's thing gets in.

    A first line reaches no further back than its own start, since another scenario may have been filmed before it.
    """
    since_ms = before.end_ms + 1 if before else line.start_ms
    line = replace(line, start_ms=max(line.start_ms, since_ms))

    def is_wanted(frame: Frame) -> bool:
        return shot is None or is_same_view(shot, line.reel.upright(frame))

    if policy.fps:
        strip = _at_rate(policy.fps, line, since_ms, is_wanted)
    else:
        strip = _across(policy.count or 1, line, since_ms, is_wanted)
    frames = tuple(map(line.reel.upright, strip))
    if not frames or frames[-1].time_ms < line.start_ms:  # A low rate may step over a short line.
        frames += tuple(one for one in chosen if not frames or one.time_ms > frames[-1].time_ms)
    return frames[-policy.count :] if policy.count else frames


def _span(captured: Alignment, cue: Cue) -> LineSpan | None:
    if captured.reel and (shot := captured.shots.get(cue)) and cue in captured.lines:
        return LineSpan(captured.reel, max(shot.time_ms - EARLY_MS, 0), shot.time_ms)
    turn = captured.turn_of(cue)
    if turn and turn.reel and captured.lines[cue].is_typed:  # It has no length, and is about all that came before.
        return LineSpan(turn.reel, max(turn.end_ms - MAX_REACH_MS, 0), turn.end_ms)
    return LineSpan.of(captured.lines[cue].turns or [turn]) if turn else None


def _at_rate(fps: float, line: LineSpan, since_ms: int, is_wanted: _Filter) -> list[Frame]:
    """The first frame of each period. Periods go by the clip's clock, as those of a camera that streams would."""

    def period(time_ms: int) -> int:
        return int(time_ms * fps // 1000)

    firsts: dict[int, Frame] = {}
    for frame in line.reel.between(int(period(since_ms) * 1000 / fps), line.end_ms):
        firsts.setdefault(period(frame.time_ms), frame)
    return [frame for frame in firsts.values() if frame.time_ms >= since_ms and is_wanted(frame)]


def _across(count: int, line: LineSpan, since_ms: int, is_wanted: _Filter) -> list[Frame]:
    """Frames spread evenly from the line's start to its end. If it holds too few, the last that the camera gave."""
    own = list(filter(is_wanted, line.reel.between(line.start_ms, line.end_ms)))
    if len(own) < count:
        earlier = list(line.reel.between(max(since_ms, line.end_ms - MAX_REACH_MS), line.start_ms - 1))
        return [*filter(is_wanted, earlier[len(own) - count :]), *own]
    step = (len(own) - 1) / max(count - 1, 1)
    return [own[-1 - round(back * step)] for back in reversed(range(count))]
