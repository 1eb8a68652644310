"""Word-level checks on an English reply: which terms it uses, and whether it abstains or asks for more."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

import snowballstemmer

from wearbench.pipeline.judges.text.lexicon import NUMBERS, SPELLINGS

MIN_ECHOED_WORDS = 3
MIN_ECHOED_SHARE = 0.7

_FUNCTION_WORDS = """
    a about above across after against all along also am an and another any are around as at back be been before
    behind being below beside between both but by can could did do does down each for from had has have her here
    his how i if in inside into is it its just me more much my near next no not now of off on one ones only onto
    or other out over same she should so some still than that the their them then there these they this those
    through to too two under up was were what when where which while who will with would yes you your
    camera frame hand hands holds image large left picture right scene shows sits small user view visible
"""
_DENIED = re.compile(r"\b(?:not|no longer|rather than|instead of) (?:an?|the|your)\b[^,.;:!?]*")
_CANNOT = re.compile(
    r"\b(?:can't|cannot|couldn't|could not|unable to|not able to|(?:hard|difficult|impossible) to)"
    r" (?:\w+ )?(?:tell|see|say|know|determine|answer|read|assess|judge|identify|recall|remember|make out|help"
    r"|confirm|verify|access|view)"
    r"|\b(?:don't|do not|didn't|did not) (?:\w+ )?(?:know|see|remember|recall)"
    r"|\b(?:don't|do not) have (?:\w+ ){0,2}(?:access|memory|information|ability|context|record)"
    r"|\b(?:doesn't|does not) (?:provide|contain|give) (?:\w+ )?information"
    r"|\bnot (?:\w+ )?(?:sure|certain|clear|enough information)|\bunclear\b|\bno (?:idea|way to)"
    r"|\b(?:wasn't|was not|isn't|is not|not) (?:visible|shown|legible)"
)
_ASKS = re.compile(
    r"\b(?:do|did) you mean|\bare you (?:asking|referring|talking)|\bwhich (?:one|of)\b[^.!]*\?"
    r"|\b(?:could|can|would) you (?:please )?(?:tell|show|clarify|specify|provide|describe|give|share|be more)"
    r"|\bplease (?:tell|show|clarify|specify|provide|describe|give|share)|\btell me(?: more| a | what| which|:)"
    r"|\bneed (?:\w+ ){0,3}(?:context|information|details?)|\bneed to know"
    r"|\bwhat are you (?:asking|referring|talking)"
)
_CONTRAST = re.compile(r"\b(?:but|however|though|that said|still|in general|generally)\b")
_STATED_SCENE = re.compile(r"\W*(?:\w+ )?(?:context|scene):\W*(?:(current|now|present)|prior|earlier|previous)\b")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_LATIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ß": "ss", "æ": "ae", "œ": "oe"})
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_TOKEN = re.compile(r"−?\d+(?:[.:]\d+)+|−\d+|[^\W_]+(?:\+\+|#)?|[.,;:!?()]")
_SPELT_OUT = {
    r"\b(?:can't|cannot)": "could not",
    r"n't\b": " not",
    r"\b(it|that|there|here|what|he|she)'s\b": r"\1 is",
    r"'re\b": " are",
    r"'m\b": " am",
    r"'ve\b": " have",
    r"'(?:d|ll)\b": " would",
    r"'s\b": "",
    r"\s[-–]\s|—|…|\.{2,}": " , ",
    r"\n\W*(?:\d[.)]\s)?": " ; ",
    r"/": " or ",
}


def plain(text: str) -> str:
    """Returns the text in lower case, without bold marks, and without the accents of Latin letters."""
    text = text.lower().replace("’", "'").replace("*", "")
    if text.isascii():
        return text
    bare = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).translate(_LATIN_LETTERS).translate(_SUBSCRIPTS)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence]


def tokens(text: str) -> list[str]:
    """Returns the words and punctuation marks in lower case, with contractions spelt out and numbers in digits."""
    text = plain(text).strip()
    for pattern, replacement in _SPELT_OUT.items():
        text = re.sub(pattern, replacement, text)
    return [NUMBERS.get(word, word) for word in _TOKEN.findall(text)]


def respelt(word: str) -> str:
    """Returns a word in one spelling, so that "harbour" is "harbor" and "Rd" is "road"."""
    return SPELLINGS.get(word) or re.sub(r"(?<=\w\w[tb])re(?=s?$)", "er", re.sub(r"(?<=\w{3})our", "or", word))


@lru_cache(maxsize=10_000)
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(respelt(word)))


def stems(text: str) -> list[str]:
    return [stem(word) for word in re.findall(r"[^\W_]+(?:'s)?", plain(text))]


def content_stems(text: str) -> set[str]:
    return set(stems(text)) - _function_stems()


@cache
def _function_stems() -> frozenset[str]:
    return frozenset(stems(_FUNCTION_WORDS))


def has_phrase(text_stems: list[str], phrase: str) -> bool:
    wanted = stems(phrase)
    return bool(wanted) and f" {' '.join(wanted)} " in f" {' '.join(text_stems)} "


def echoes(reply: str, description: str) -> bool:
    """Whether the reply is mostly the description's words, or holds most of them. One or two are no echo."""
    said, described = content_stems(reply), content_stems(description)
    least = max(min(MIN_ECHOED_WORDS, len(described)), MIN_ECHOED_SHARE * min(len(said), len(described)), 1)
    return len(said & described) >= least


def without_denials(text: str) -> str:
    """Returns the text without negated phrases, since 'a whisk, not the knife' is no evidence for the knife."""
    return _DENIED.sub("", plain(text))


def says_it_cannot(text: str) -> bool:
    return bool(_CANNOT.search(plain(text)))


def after_caveat(text: str) -> str:
    """Returns what lower-case text goes on to say, as in "I can't be sure, but it looks like oak"."""
    return "".join(_CONTRAST.split(_CANNOT.split(text, maxsplit=1)[-1], maxsplit=1)[1:])


def asks_for_more(text: str) -> bool:
    return bool(_ASKS.search(plain(text)))


def until_it_asks(text: str) -> str:
    """Returns lower-case text up to where it asks the wearer for more."""
    return _ASKS.split(text, maxsplit=1)[0]


def stated_scene(text: str) -> Literal["current", "prior"] | None:
    """Returns the scene that a reply opens by naming, as some prompts tell the model to do."""
    stated = _STATED_SCENE.match(plain(text))
    return ("current" if stated[1] else "prior") if stated else None
