"""Endpointing: finding where utterances start and end, and whose they are. All times here count steps."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from wearbench.capture.audio.framing import steps_in

Speaker = Literal["wearer", "bystander", "unknown"]

MIN_SPEECH = steps_in(0.15)
# A likeness to the mouth carries the wearer's turn on, but only sure steps make it the wearer's.
MIN_SURE = 3
MIN_SURE_SHARE = 0.05
# Consonants and soft syllables drown in noise, so speech this near the mouth's is the wearer's too.
REACH = steps_in(0.25)
MAX_LENGTH = steps_in(120)


class FromMouth(Enum):
    SURELY = auto()
    LIKELY = auto()
    NO = auto()
    UNKNOWN = auto()
    """The microphones cannot tell."""

    @property
    def is_likely(self) -> bool:
        return self in (FromMouth.SURELY, FromMouth.LIKELY)


@dataclass(frozen=True)
class Span:
    start: int
    stop: int
    speaker: Speaker


class Endpointer:
    """Ends the wearer's utterance when the wearer falls silent, even if someone else talks on.

    With `is_over`, that decides in place of `silence` for each span that would go to a model.
    """

    def __init__(self, silence: int, now: int = 0, is_over: Callable[[int], bool] | None = None) -> None:
        self._silence, self._is_over = silence, is_over
        self._now = now
        self._last_unknown = -1
        self._speech: list[int] = []
        self._mouth: list[int] = []
        self._sure: list[int] = []
        self._asides: set[int] = set()
        self._others: Span | None = None
        """Speech that was set aside, and that its talker may go on with."""

    @property
    def open_since(self) -> int:
        """The earliest step at which a span that is still to come can start."""
        return self._others.start if self._others else self._speech[0] if self._speech else self._now

    def push(self, speech: bool, from_mouth: FromMouth, aside: bool = False) -> list[Span]:
        """Take one step's verdicts, and return the spans that it ends. An `aside` is speech that the beam shut out."""
        if from_mouth is FromMouth.UNKNOWN:
            self._last_unknown = self._now
        if speech:
            self._speech.append(self._now)
            if from_mouth is FromMouth.SURELY:
                self._sure.append(self._now)
            if from_mouth.is_likely:
                self._mouth.append(self._now)
        elif aside and not self._mouth:
            self._speech.append(self._now)
            self._asides.add(self._now)
        self._now += 1
        if not self._speech:
            return self._close_others() if self._others and self._is_long_past(self._others.stop - 1) else []
        if self._now - self._speech[0] >= MAX_LENGTH:
            return self.finish()
        if self._is_over and (span := self.so_far()):
            if not self._is_over(self._now - span.stop):
                return []
            return self._close_wearer() if span.speaker == "wearer" else self.finish()
        has_wearer_stopped = self._mouth and self._is_long_past(self._speech[self._after_wearer() - 1])
        spans = self._close_wearer() if has_wearer_stopped else []
        if self._speech and self._is_long_past(self._speech[-1]):
            spans += self._close(len(self._speech), "bystander")
        return spans

    def set_aside(self, steps_ago: int) -> list[Span]:
        """Give the latest speech to a bystander, and return the spans of what came before it, which that ends."""
        since = self._now - steps_ago
        if not (theirs := self._speech[bisect_left(self._speech, since) :]):
            return []
        for steps in (self._speech, self._mouth, self._sure):
            del steps[bisect_left(steps, since) :]
        spans = self._close_wearer() + self._close(len(self._speech), "bystander")
        if self._others and self._now - self._others.start >= MAX_LENGTH:
            spans += self._close_others()
        self._others = Span(self._others.start if self._others else theirs[0], theirs[-1] + 1, "bystander")
        return spans

    def so_far(self) -> Span | None:
        """Return the span that would go to a model if all speech stopped now."""
        if steps := self._wearers_steps():
            return Span(self._speech[steps[0]], self._speech[steps[-1]] + 1, "wearer")
        if len(self._speech) >= MIN_SPEECH and self._last_unknown >= self._speech[0]:
            return Span(self._speech[0], self._speech[-1] + 1, "unknown")
        return None

    def finish(self) -> list[Span]:
        return self._close_wearer() + self._close(len(self._speech), "bystander") + self._close_others()

    def _is_long_past(self, step: int) -> bool:
        return self._now - (step + 1) >= self._silence

    def _after_wearer(self) -> int:
        return bisect_right(self._speech, self._mouth[-1] + REACH)

    def _wearers_steps(self) -> range | None:
        """Return the indices of the open steps of speech that are the wearer's."""
        if (sure := len(self._sure)) < MIN_SURE or sure < MIN_SURE_SHARE * (self._mouth[-1] - self._mouth[0]):
            return None
        first = bisect_left(self._speech, self._mouth[0] - REACH)
        while self._speech[first] in self._asides:
            first += 1
        return range(first, self._after_wearer())

    def _close_wearer(self) -> list[Span]:
        spans = []
        if steps := self._wearers_steps():
            spans = self._close(steps.start, "bystander") + self._close(len(steps), "wearer")
        self._mouth.clear()
        self._sure.clear()
        return spans

    def _close_others(self) -> list[Span]:
        others, self._others = self._others, None
        return [others] if others else []

    def _close(self, count: int, speaker: Speaker) -> list[Span]:
        steps, self._speech = self._speech[:count], self._speech[count:]
        self._asides.difference_update(steps)
        if len(steps) < MIN_SPEECH:
            return []
        is_unsure = speaker == "bystander" and self._last_unknown >= steps[0]
        return [*self._close_others(), Span(steps[0], steps[-1] + 1, "unknown" if is_unsure else speaker)]
