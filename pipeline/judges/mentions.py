"""Where a reply names a scene's thing: by the key, or by another name for the same thing."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from wearbench.pipeline.judges import lexicon, wording
from wearbench.pipeline.judges.base import Case

Side = Literal["current", "prior"]
SIDES: tuple[Side, Side] = ("current", "prior")
IsNameFor = Callable[[str, Sequence[str]], bool]
"""Whether a phrase is another name for the thing that these key words name."""

MAX_NAME_WORDS = 6
MIN_RECITED_WORDS = 7
_CONTRACTIONS = {
    r"\b(?:can't|cannot)": "could not",
    r"n't\b": " not",
    r"\b(it|that|there|here|what|he|she)'s\b": r"\1 is",
    r"'re\b": " are",
    r"'m\b": " am",
    r"'ve\b": " have",
    r"'(?:d|ll)\b": " would",
    r"'s\b": "",
    r"\s[-–]\s|—|…|\.{2,}": " , ",
    r"\s*\n\W*(?:\d[.)]\s)?": " ; ",
    r"/": " or ",
}
# These end in an s that is no plural's.
_OWN_SENSE = frozenset(["glasses", "shades", "specs", "sweets", "shorts"])


@dataclass(frozen=True)
class Marked:
    """A reply in lower-case tokens, with CURRENT or PRIOR in the place of each name for that scene's thing."""

    text: str
    names: dict[Side, str]
    """The first name that the reply uses for each."""


def mark(case: Case, is_name_for: IsNameFor | None = None) -> Marked:
    words, sides = _without_recitals(case), _sides_by_name(case)
    marked: list[str] = []
    names: dict[Side, str] = {}
    start = 0
    while start < len(words):
        end, side = _name_at(words, start, case, sides, is_name_for)
        if side and _is_meant(words, start, end, side, case, sides):
            names.setdefault(side, " ".join(words[start:end]))
            marked.append(side.upper())
        else:
            marked.append("_".join(words[start:end]))
        start = end
    return Marked(" ".join(marked), names)


def tokens(text: str) -> list[str]:
    text = wording.plain(text).strip()
    for pattern, replacement in _CONTRACTIONS.items():
        text = re.sub(pattern, replacement, text)
    return [lexicon.NUMBERS.get(word, word) for word in re.findall(r"\d+(?:[.:]\d+)+|[^\W_]+|[.,;:!?()]", text)]


def is_noun(word: str) -> bool:
    """Whether a token may be a noun, as far as can be told from the word alone."""
    is_listed = word in lexicon.GRAMMAR or word in lexicon.VERBS or word in lexicon.QUALITIES
    return word[0].isalpha() and not is_listed and not re.fullmatch(r"[a-z]{3,}(?:ing|ed|ly|ful|ish|ous)|using", word)


def is_among(word: str, nouns: frozenset[str]) -> bool:
    return word in nouns or word.removesuffix("s") in nouns or word.removesuffix("es") in nouns


def _form(words: Sequence[str]) -> str:
    """A name without its spacing and its ending, so that "tooth brushes" is "toothbrush"."""
    joined = "".join(words)
    return joined if joined in _OWN_SENSE else wording.stem(re.sub(r"(?<=kni)ves$", "fe", joined))


@lru_cache(maxsize=4096)
def _key_form(name: str) -> str:
    words = [word for word in tokens(name) if word[0].isalnum()]
    return _form(words[1:] if len(words) > 1 and words[0] in ("a", "an", "the") else words)


@cache
def _synonyms() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for group in lexicon.THINGS:
        for name in group:
            found.setdefault(_key_form(name), set()).update(map(_key_form, group))
    return found


def _sides_by_name(case: Case) -> dict[str, Side | None]:
    """The side of each name's form. It is None where both keys have the name, or the question gives it away."""
    keys = {side: {_key_form(name) for name in getattr(case.key, side)} for side in SIDES}
    described = set(_forms_in(" . ".join([*case.earlier_scenes, case.current_scene])))
    others = {side: set(_other_names(getattr(case.key, side))) - described for side in SIDES}
    sides: dict[str, Side | None] = {}
    for names in (others, keys):
        sides |= {name: side for side in SIDES for name in names[side]}
        sides |= dict.fromkeys(names["current"] & names["prior"])
    asked = {name: sides[name] for name in _forms_in(case.question) if sides.get(name)}
    offers_a_choice = len(set(asked.values())) == len(SIDES)
    return sides if offers_a_choice else sides | {name: None for name in asked if name not in lexicon.HOMONYMS}


def _other_names(key: Sequence[str]) -> Iterator[str]:
    for name in key:
        yield from _synonyms().get(_key_form(name), ())
        first, *rest = tokens(name) or [""]
        if first in lexicon.QUALITIES and len(rest) == 1 and is_noun(rest[0]) and _key_form(name) not in _synonyms():
            yield from _synonyms().get(_form(rest), [_form(rest)])  # A red onion is an onion.


def _forms_in(text: str) -> Iterator[str]:
    words = tokens(text)
    for start in range(len(words)):
        yield from (_form(words[start:end]) for end in _ends(words, start))


def _ends(words: Sequence[str], start: int) -> range:
    """Where a name that starts here may end, with the longest first."""
    return range(min(start + MAX_NAME_WORDS, len(words)), start, -1)


def _name_at(
    words: Sequence[str], start: int, case: Case, sides: dict[str, Side | None], is_name_for: IsNameFor | None
) -> tuple[int, Side | None]:
    """The end and the side of the longest name that starts here, or else of the one word."""
    for end in _ends(words, start):
        form = _form(words[start:end])
        is_run_together = end > start + 1 and words[start] in lexicon.DETERMINERS and form in _synonyms()
        if not is_run_together and (form in sides or (form in _synonyms() and end > start + 1)):
            return end, sides.get(form) or _side_of_head(words[start:end], sides)
    return start + 1, None


def _side_of_head(name: Sequence[str], sides: dict[str, Side | None]) -> Side | None:
    """The side of a compound whose last word is in a key, if the lexicon has the two as one thing."""
    head = _form(name[-1:])
    return sides.get(head) if head in _synonyms().get(_form(name), ()) else None


def _is_meant(
    words: Sequence[str], start: int, end: int, side: Side, case: Case, sides: dict[str, Side | None]
) -> bool:
    """Whether a name has the key's sense here. It does not in "I can see", or in "apple juice"."""
    name, before, after = words[end - 1], words[start - 1] if start else ".", words[end] if end < len(words) else "."
    if end == start + 1 and name in lexicon.HOMONYMS:
        is_led = before in lexicon.DETERMINERS - {"this", "that"} or before in lexicon.QUALITIES or is_noun(before)
        is_followed = after in lexicon.VERBS or after in ("be", "you", "i", "not", "now", "a", "an", "out")
        return not after[0].isalpha() or after == "of" or (is_led and not is_followed)
    if not is_noun(after) or is_among(after, lexicon.PARTS) or sides.get(_form([after])) == side:
        return True
    scenes = [case.current_scene] if side == "current" else case.earlier_scenes
    is_written = _form(words[start:end]) in _forms_in(" . ".join(scenes))
    is_asked_about = _form([after]) in _forms_in(case.question) or bool(re.search("colou?r", case.question.lower()))
    return is_written or is_asked_about or not is_noun(name)


def _without_recitals(case: Case) -> list[str]:
    """The reply's tokens, less any description that it recites whole, since that is no answer of its own."""
    reply = " ".join(["", *tokens(case.reply), ""])
    for scene in (*case.earlier_scenes, case.current_scene):
        words = [word for word in tokens(scene) if word[0].isalnum()]
        lead = "(?:camera : )?" if len(words) >= MIN_RECITED_WORDS else "camera : "
        if words:
            reply = re.sub(f" {lead}{'[ .,;:!?()]+'.join(map(re.escape, words))} ", " . ", reply)
    return reply.split()
