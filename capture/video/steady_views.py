"""Finding the stretches of footage in which the camera rests on one thing."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from wearbench.capture.video.similarity import MAX_UNEXPLAINED, Glimpse
from wearbench.device.source import Frame

# A turn from one thing to the next is over sooner.
MIN_HELD_MS = 1400
# A view that comes back within this time was only jolted, or hidden for a moment.
MAX_LAPSE_MS = 1000
# Hands at work change up to this share of a view. More is a cut or a turn.
MAX_RESTLESS = 0.25
_MAX_CANDIDATES = 24
_sharpness = attrgetter("sharpness")


@dataclass(frozen=True)
class SteadyView:
    """A stretch that shows one thing, from the time of its first frame to that of its last."""

    start_ms: int
    end_ms: int
    frame: Frame
    """The sharpest frame of its middle half."""


@lru_cache(64)  # Live, the same pairs are compared again while the wearer waits.
def is_same_view(one: Frame, other: Frame) -> bool:
    """Return whether two frames show the same things, though the camera swayed, zoomed or changed its exposure."""
    return Glimpse.of(one).is_like(Glimpse.of(other))


def steady_views(frames: Iterable[Frame]) -> Iterator[SteadyView]:
    """Yield the views that are held, in order. Each is known only once the next has been held, or the frames end."""
    held: _HeldView | None = None
    latest: _HeldView | None = None
    for glimpse, allowance in _with_allowances(map(Glimpse.of, frames)):
        may_be_back = held and held is not latest and glimpse.frame.time_ms - held.end_ms <= MAX_LAPSE_MS
        if held and may_be_back and held.take(glimpse, allowance):
            latest = held
        elif not (latest and latest.take(glimpse, allowance)):
            latest = _HeldView(glimpse)
        if latest is not held and latest.end_ms - latest.start_ms >= MIN_HELD_MS:
            if held and held.best.is_like(latest.best, allowance):
                held.join(latest)
                latest = held
            elif held:
                yield held.view
            held = latest
    if held:
        yield held.view


def _with_allowances(glimpses: Iterable[Glimpse]) -> Iterator[tuple[Glimpse, float]]:
    """Pair each frame with how far it may differ from its view, which is further where something keeps moving."""
    steps: deque[float] = deque(maxlen=12)
    previous = None
    for glimpse in glimpses:
        steps.append(previous.difference(glimpse) if previous else 1.0)
        if steps[-1] > MAX_RESTLESS:
            steps.clear()
        # The calmer steps count, so that swapping one thing for another does not pass for restlessness.
        usual = sorted(steps)[len(steps) // 3] if len(steps) > 3 else 0
        yield glimpse, min(max(6 * usual, MAX_UNEXPLAINED), MAX_RESTLESS)
        previous = glimpse


class _HeldView:
    """Frames that are all like the best one so far. Comparing only neighbours would miss a gradual swap."""

    def __init__(self, first: Glimpse) -> None:
        self.start_ms = self.end_ms = first.frame.time_ms
        self._candidates = [first]
        self._slot_ms = 1

    @property
    def best(self) -> Glimpse:
        margin_ms = (self.end_ms - self.start_ms) / 4
        inner = [one for one in self._candidates if margin_ms <= one.frame.time_ms - self.start_ms <= 3 * margin_ms]
        return max(inner or self._candidates, key=_sharpness)

    @property
    def view(self) -> SteadyView:
        return SteadyView(self.start_ms, self.end_ms, self.best.frame)

    def take(self, glimpse: Glimpse, allowance: float) -> bool:
        """Add a frame if it shows this view, and return whether it does."""
        if is_alike := self.best.is_like(glimpse, allowance):
            self._extend([glimpse], glimpse.frame.time_ms)
        return is_alike

    def join(self, later: "_HeldView") -> None:
        self._extend(later._candidates, later.end_ms)

    def _extend(self, glimpses: list[Glimpse], end_ms: int) -> None:
        """Keep the sharpest frame of each slot of time. Slots grow with the stretch, so memory does not."""
        self.end_ms = end_ms
        while (end_ms - self.start_ms) // self._slot_ms >= _MAX_CANDIDATES:
            self._slot_ms *= 2
        ranked = sorted([*self._candidates, *glimpses], key=_sharpness)
        self._candidates = list({(one.frame.time_ms - self.start_ms) // self._slot_ms: one for one in ranked}.values())
