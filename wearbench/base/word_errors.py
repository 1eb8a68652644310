"""Counting word errors between what was said and what was heard. In Chinese and Japanese, each character is a word."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import jiwer

# Han characters and kana, which are written without spaces.
CHARACTER = "[々〆〇ぁ-ゖゝゞァ-ヺー-ヾ\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323af]"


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


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    simplifier: Callable[[str], str] = OpenCC("t2s").convert
    return simplifier


@lru_cache(maxsize=4096)
def normalise(text: str) -> str:
    """Apply Whisper's own evening-out of case, punctuation, numbers, contractions and spelling.

    Characters are kept from it, since it takes the marks off kana. Whisper writes Chinese in either script at will,
    so traditional characters become simplified ones.
    """
    text = text.replace("’", "'")
    if not re.search(CHARACTER, usual_widths := unicodedata.normalize("NFKC", text)):
        return _normaliser()(text).strip()
    runs = enumerate(re.split(f"({CHARACTER}+)", usual_widths))
    return " ".join(" ".join(_simplifier()(run) if index % 2 else _normaliser()(run) for index, run in runs).split())


def simplified(text: str) -> str:
    """Return the text in the usual widths, with simplified characters in place of traditional ones."""
    return _simplifier()(unicodedata.normalize("NFKC", text))


def words_of(text: str) -> list[str]:
    return re.sub(f"({CHARACTER})", r" \1 ", normalise(text)).split()


def spelling_of(text: str) -> str:
    """Return the normalised text with no space beside a character, where it would stand for a chance comma."""
    return re.sub(f" ?({CHARACTER}) ?", r"\1", normalise(text))


def word_errors(said_and_heard: Iterable[tuple[str, str]]) -> WordErrors:
    """Count the word errors, pooled over the pairs. A missed line is paired with an empty transcript."""
    errors = words = 0
    for said, heard in said_and_heard:
        counts = jiwer.process_words(" ".join(words_of(said)), " ".join(words_of(heard)))
        errors += counts.substitutions + counts.deletions + counts.insertions
        words += counts.substitutions + counts.deletions + counts.hits
    return WordErrors(errors, words)
