"""Counting word errors between what was said and what was heard."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import jiwer


@dataclass(frozen=True)
class WordErrors:
    errors: int
    words: int

    @property
    def percent(self) -> float | None:
        return 100 * self.errors / self.words if self.words else None


@cache
def _normaliser() -> Callable[[str], str]:
    from whisper_normalizer.english import EnglishTextNormalizer

    normaliser: Callable[[str], str] = EnglishTextNormalizer()
    return normaliser


@lru_cache(maxsize=4096)
def normalise(text: str) -> str:
    """Apply Whisper's own evening-out of case, punctuation, numbers, contractions and spelling."""
    return _normaliser()(text.replace("’", "'")).strip()


def word_errors(said_and_heard: Iterable[tuple[str, str]]) -> WordErrors:
    """Count the word errors, pooled over the pairs. A missed line is paired with an empty transcript."""
    errors = words = 0
    for said, heard in said_and_heard:
        counts = jiwer.process_words(normalise(said), normalise(heard))
        errors += counts.substitutions + counts.deletions + counts.insertions
        words += counts.substitutions + counts.deletions + counts.hits
    return WordErrors(errors, words)
