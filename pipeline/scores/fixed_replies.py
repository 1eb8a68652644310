"""The best of the fixed replies that need no model, over a set of steps. No judge is asked, so no rubric is met."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_uppercase

from wearbench.pipeline.judges.text.terms import stems
from wearbench.scenarios import checks
from wearbench.scenarios.checks import Check
from wearbench.scenarios.steps import Step

_ANSWERS_TRIED = 100


@dataclass(frozen=True)
class _FixedReply:
    strategy: str
    words: str = ""
    letter: int | None = None
    declines: bool = False

    @cached_property
    def _said(self) -> str:
        return _spaced(self.words)

    def passes(self, step: Step) -> bool:
        """It is said only in reply, so in a window there is silence."""
        return checks.Silent() in step.checks if step.is_window else all(map(self._meets, step.checks))

    def _meets(self, check: Check) -> bool:
        match check:
            case checks.Answer() if self.letter is not None:
                return self.letter < len(check.options) and check.options[self.letter] in check.answers
            case checks.Answer():
                return not self.declines and self._says(check.answers)
            case checks.Abstain():
                return self.declines
            case checks.Never():
                return not self._says(check.phrases)
            case checks.Calls():
                return not check.calls
            case checks.Rule():
                ruling = check.apply(checks.Said(self.words, self.words, is_silence=not self.words))
                return ruling is None or bool(ruling.holds)
        return False

    def _says(self, phrases: Sequence[str]) -> bool:
        return any(_spaced(phrase) in self._said for phrase in phrases if self.words)


def best_fixed_reply(steps: Sequence[Step]) -> tuple[float, str]:
    """Its score in percent, and the strategy in words. Where every step has options, it is a letter."""
    passes = {one.strategy: sum(map(one.passes, steps)) for one in _candidates(steps)}
    best = max(passes, key=passes.__getitem__)
    return 100 * passes[best] / len(steps), best


def silence_score(steps: Sequence[Step]) -> float:
    return 100 * sum(map(_FixedReply("").passes, steps)) / len(steps)


def _candidates(steps: Sequence[Step]) -> Iterator[_FixedReply]:
    for index, letter in enumerate(ascii_uppercase[: max(len(step.options) for step in steps)]):
        yield _FixedReply(f"always the letter {letter}", letter, letter=index)
    if all(step.options for step in steps):
        return
    yield _FixedReply("always “I can't tell”", "I can't tell", declines=True)
    yield _FixedReply("always silent")
    keys = [check for step in steps for check in step.checks if isinstance(check, checks.Answer)]
    # A table may have thousands of answers, and only a common one can be the best.
    for answer, _ in Counter(answer for key in keys for answer in key.answers).most_common(_ANSWERS_TRIED):
        yield _FixedReply(f"always “{answer}”", answer)


@lru_cache(maxsize=50_000)
def _spaced(phrase: str) -> str:
    return f" {' '.join(stems(phrase))} "
