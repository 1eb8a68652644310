"""All that one sitting is to film. Each walk has a guide of its own, and the takes between walks share one."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from wearbench.capture.turn import Turn
from wearbench.replay.guide.guide import AllDone, CueCard, Guide, GuideKey, GuideUpdate, OpenTake, Stage
from wearbench.replay.guide.walk_guide import OpenWalk, WalkGrew, WalkGuide


class Itinerary:
    """Passes turns and keys to the guide whose turn it is."""

    def __init__(
        self, takes: Sequence[OpenTake | OpenWalk], stage: Stage, tell: Callable[[GuideUpdate | WalkGrew], None]
    ) -> None:
        self._coming, self._stage, self._tell = deque(takes), stage, tell
        self.card: CueCard | None = None
        for take in takes:
            for row in take.opening_rows:
                stage.recorder.note(row)
        self._guide = self._next_guide(0)

    @property
    def take(self) -> OpenTake | None:
        """The take that is being recorded, unless it is a walk."""
        return self._guide.take if isinstance(self._guide, Guide) else None

    def hear(self, turn: Turn) -> None:
        self._guide.hear(turn)
        self._go_on(turn.end_ms)

    def press(self, key: GuideKey, time_ms: int) -> None:
        self._guide.press(key, time_ms)
        self._go_on(time_ms)

    def _go_on(self, time_ms: int) -> None:
        if self._guide.card is None and self._coming:
            self._guide = self._next_guide(time_ms)

    def _next_guide(self, since_ms: int) -> Guide | WalkGuide:
        takes = []
        while self._coming and isinstance(take := self._coming[0], OpenTake):
            takes.append(take)
            self._coming.popleft()
        if self._coming and not takes and isinstance(walk := self._coming.popleft(), OpenWalk):
            return WalkGuide(walk, self._stage, self._relay, since_ms)
        return Guide(takes, self._stage, self._relay, since_ms)

    def _relay(self, update: GuideUpdate | WalkGrew) -> None:
        if isinstance(update, CueCard):
            self.card = update = replace(update, takes_left=update.takes_left + len(self._coming))
        elif isinstance(update, AllDone):
            if self._coming:
                return
            self.card = None
        self._tell(update)
