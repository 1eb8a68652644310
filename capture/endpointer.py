"""Where utterances start and end, and whose they are. All times here count steps."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import Literal

from wearbench.capture.framing import steps_in

Speaker = Literal["wearer", "bystander", "unknown"]

LEAST_SPEECH = steps_in(0.15)
LEAST_MOUTH = 3
# Consonants and soft syllables drown in noise, so speech this near the mouth's is the wearer's too.
REACH = steps_in(0.3)
LONGEST = steps_in(120)


@dataclass(frozen=True)
class Span:
    start: int
    stop: int
    speaker: Speaker


class Endpointer:
    """Ends the wearer's utterance when the wearer falls silent, even if someone else talks on."""

    def __init__(self, silence: int, knows_speaker: bool) -> None:
        self._silence = silence
        self._other: Speaker = "bystander" if knows_speaker else "unknown"
        self._now = 0
        self._speech: list[int] = []
        self._mouth: list[int] = []

    @property
    def open_since(self) -> int:
        """No span that is still to come starts before this step."""
        return self._speech[0] if self._speech else self._now

    def push(self, speech: bool, from_mouth: bool) -> list[Span]:
        if speech:
            self._speech.append(self._now)
            if from_mouth:
                self._mouth.append(self._now)
        self._now += 1
        if not self._speech:
            return []
        if self._now - self._speech[0] >= LONGEST:
            return self.finish()
        if self._mouth and self._is_long_past(self._speech[self._after_wearer() - 1]):
            spans = self._close_wearer()
        else:
            spans = []
        if self._speech and self._is_long_past(self._speech[-1]):
            spans += self._close(len(self._speech), self._other)
        return spans

    def finish(self) -> list[Span]:
        return self._close_wearer() + self._close(len(self._speech), self._other)

    def _is_long_past(self, step: int) -> bool:
        return self._now - (step + 1) >= self._silence

    def _after_wearer(self) -> int:
        return bisect_right(self._speech, self._mouth[-1] + REACH)

    def _close_wearer(self) -> list[Span]:
        spans = []
        if len(self._mouth) >= LEAST_MOUTH:
            spans += self._close(bisect_left(self._speech, self._mouth[0] - REACH), self._other)
            spans += self._close(self._after_wearer(), "wearer")
        self._mouth.clear()
        return spans

    def _close(self, count: int, speaker: Speaker) -> list[Span]:
        steps, self._speech = self._speech[:count], self._speech[count:]
        return [Span(steps[0], steps[-1] + 1, speaker)] if len(steps) >= LEAST_SPEECH else []
