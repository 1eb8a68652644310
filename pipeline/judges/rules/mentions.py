"""Where a reply gives a key's answer: by its name or a synonym, its amount, its letter, or the words of its phrase."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal

from wearbench.pipeline.judges.base import Case
from wearbench.pipeline.judges.rules.subjects import about_what_was_asked
from wearbench.pipeline.judges.text import choices, lexicon, things
from wearbench.pipeline.judges.text import terms as wording
from wearbench.pipeline.judges.text.lexicon import is_among, is_noun
from wearbench.pipeline.judges.text.normalising import NormalCase, normalised
from wearbench.pipeline.judges.text.quantities import as_quantity, quantity_at, unit_symbol

Side = Literal["current", "prior"]
SIDES: tuple[Side, Side] = ("current", "prior")

RIVAL = "RIVAL"
MAX_NAME_WORDS = 6
LONG_ANSWER_WORDS, MIN_SHARE_OF_A_LONG_ANSWER = 5, 0.75
MAX_WORDS_BETWEEN = 4
MIN_RECITED_WORDS = 7


_FILLERS = lexicon.ARTICLES | {"is", "are", "was", "were", "it", "its", "of", "in", "on", "at", "to", "by", "and"}
_ASKS_FOR_WORDS = re.compile(r"\b(?:says?|read|written|words?|title)\b")
_TURNS = frozenset(["go", "went", "turn", "turned", "head", "headed", "bear", "keep"])
_NEGATIONS = frozenset(["not", "no", "never"])


@dataclass(frozen=True)
class Marked:
    """A reply in lower-case tokens, with CURRENT or PRIOR in the place of each name for that scene's thing.

    RIVAL stands for what is plainly another answer: another amount of the same kind, or another choice.
    """

    text: str
    names: dict[Side, str]
    """The first name that the reply uses for each."""


def mark(case: Case, in_order: bool = False) -> Marked:
    """With `in_order`, a phrase's words do not count where they stand apart."""
    normal = normalised(case)
    marked = _KeyNames(normal).mark(_without_recitals(normal))
    if not (marked.names or case.current_scene or in_order):
        marked = _marked_by_its_words(normal, marked)
    text = marked.text if case.current_scene else about_what_was_asked(marked.text, case.question)
    return Marked(text, {side: choices.as_typed(name) for side, name in marked.names.items()})


def _marked_by_its_words(case: Case, marked: Marked) -> Marked:
    """Mark an answer that the reply gives in another order, by the last of the words that the question lacks."""
    words, asked = marked.text.split(), set(map(wording.stem, wording.tokens(case.question)))
    said = [wording.stem(word) for word in words]
    for name in case.key.current:
        own = [wording.stem(word) for word in wording.tokens(name) if word not in _FILLERS and word[-1].isalnum()]
        new = [word for word in own if word not in asked] or own
        found = [word for word in new if word in said]
        share = MIN_SHARE_OF_A_LONG_ANSWER if len(new) >= LONG_ANSWER_WORDS else 1
        needed = {word for word in new if word[-1].isdigit() or word in _NEGATIONS}
        is_a_phrase = len(own) > 1 and not as_quantity(wording.tokens(name))
        # The words of a short name must stand near each other: "a red car by the white door" has no red door.
        if len(own) == len(found) == 2 and not _are_together(words, said, found):
            continue
        if found and own[-1] not in (*said, *new) and _has_another_head(words, said.index(found[-1]), asked):
            continue
        if is_a_phrase and len(found) >= share * len(new) and needed <= set(found):
            kept = ["CURRENT" if stem == found[-1] else word for word, stem in zip(words, said, strict=True)]
            text = " ".join(word for word in kept if word not in _NEGATIONS & needed)
            return Marked(text, {"current": name})
    return marked


def _has_another_head(words: Sequence[str], place: int, asked: Set[str]) -> bool:
    """Whether a name goes on with a noun of its own: "Baker" may be Baker Street, and "Baker Road" is not."""
    after = " ".join(words[place + 1 : place + 2])
    return bool(wording.content_stems(after) - asked) and not re.search(r"^ones?$|(?:s|ed|ing|ly)$", after)


def _are_together(words: Sequence[str], stems: Sequence[str], pair: Sequence[str]) -> bool:
    first, last = sorted(map(stems.index, pair))
    between = words[first + 1 : last]
    if any(word.isdigit() for word in pair):  # "Row 3 on level 5" has no level 3.
        return set(between) <= {"number", "no", "is", "was", ":", "."}
    is_of_another = words[first] in lexicon.COLOURS and not lexicon.COLOURS.isdisjoint(between)
    return len(between) <= MAX_WORDS_BETWEEN and not is_of_another


class _KeyNames:
    """What counts as a name for each scene's thing."""

    def __init__(self, case: NormalCase) -> None:
        keys: dict[Side, tuple[str, ...]] = {"current": case.key.current, "prior": case.key.prior}
        self._is_proper, self._rivals = case.is_proper, set(map(_form, case.rivals))
        names = [(side, wording.tokens(name)) for side in SIDES for name in keys[side]]
        self._amounts = [(side, amount) for side, words in names if (amount := as_quantity(words))]
        phrases = [*(words for _, words in names), *map(wording.tokens, case.rivals)]
        self._longest = max([MAX_NAME_WORDS, *map(len, phrases)])
        self._asked_words = set(wording.tokens(case.question))
        self._described = _forms_in(" . ".join([*case.earlier_scenes, case.current_scene]))
        self._asked = _forms_in(case.question)
        self._key_words = {word for key in keys.values() for name in key for word in wording.tokens(name)}
        self._colours: dict[Side | None, Set[str]] = {
            side: lexicon.COLOURS & set(wording.tokens(" ".join(key))) for side, key in keys.items()
        }
        self._asks_for_a_quality = bool(
            re.search(r"colou?r|shape|flavou?r|material|made (?:of|from)", case.question.lower())
        )
        self._has_a_scene = bool(case.current_scene)
        self._asks_for_words = not case.current_scene and bool(_ASKS_FOR_WORDS.search(case.question))
        self._sides: dict[str, Side | None] = {}
        self._add({side: set(map(_form, key)) for side, key in keys.items()})
        # A name in the question shows nothing, unless the question offers both things.
        given = {form: side for form in self._asked - lexicon.HOMONYMS if (side := self._sides.get(form))}
        if case.current_scene and len(set(given.values())) == 1 and not case.rivals:
            self._sides |= dict.fromkeys(given)
        self._add({side: _listed_synonyms(key) - self._described for side, key in keys.items()})
        heads = {side: _heads(key) - self._described - self._asked - self._rivals for side, key in keys.items()}
        if self._asks_for_words:  # Half of what a sign says is not what it says.
            heads = {side: set() for side in SIDES}
        self._bare_heads = (heads["current"] | heads["prior"]) - self._sides.keys()
        self._add(heads)

    def _add(self, forms: dict[Side, set[str]]) -> None:
        """Adds the names that are new. One that fits both scenes names neither."""
        new: dict[str, Side | None] = {form: side for side in SIDES for form in forms[side]}
        self._sides = new | dict.fromkeys(forms["current"] & forms["prior"]) | self._sides

    def mark(self, words: Sequence[str]) -> Marked:
        marked: list[str] = []
        names: dict[Side, str] = {}
        start, padded = 1, [".", *words, ".", "."]
        while start <= len(words):
            name = self._longest_name(words[start - 1 : start - 1 + self._longest])
            side: Side | None = self._sides.get(_form(name))
            is_rival = _form(name) in self._rivals
            if amount := self._amount_at(padded[start : start + 2], name):
                name, side, is_rival = amount
            end = start + len(name.split())
            if side and (amount or self._is_meant(padded[start - 1], name, *padded[end : end + 2])):
                names.setdefault(side, name)
                marked.append(side.upper())
            else:
                marked.append(RIVAL if is_rival and not side else name.replace(" ", "_"))
            start = end
        return Marked(" ".join(marked), names)

    def _amount_at(self, words: Sequence[str], name: str) -> tuple[str, Side | None, bool] | None:
        """An amount that starts here, the side whose key it meets, and whether it is a rival answer."""
        if not (self._amounts and (found := quantity_at(words))) or len(name.split()) > found[1]:
            return None
        said, text = found[0], " ".join(words[: found[1]])
        # The 300 of "300 floors" is no length.
        counts_things = not said.unit and _is_counted(words[1])
        fitting = [(side, amount) for side, amount in self._amounts if not (counts_things and amount.unit)]
        sides = {side for side, amount in fitting if amount.is_met_by(said)}
        is_comparable = any(
            amount.is_comparable(said) and bool(amount.unit) >= bool(said.unit) for _, amount in self._amounts
        )
        is_new = words[0] not in self._asked_words or _form(text) in self._rivals
        return text, sides.pop() if len(sides) == 1 else None, is_comparable and is_new

    def _longest_name(self, words: Sequence[str]) -> str:
        phrases = (" ".join(words[:count]) for count in range(len(words), 1, -1) if words[count - 1][0].isalnum())
        known = (one for one in phrases if any(_form(one) in forms for forms in (self._sides, self._rivals, _idioms())))
        return words[0] if words[0] in lexicon.ARTICLES or not words[0][0].isalnum() else next(known, words[0])

    def _is_meant(self, before: str, name: str, after: str, then: str) -> bool:
        """Whether a name has the key's sense here. It does not in "I can see", "apple juice" or "lemon-shaped"."""
        if after in lexicon.LIKENESSES and not self._asks_for_a_quality:
            return False
        if name == "key" and "to" in (after, then):
            return False
        is_a_way = name in ("left", "right") and before in _TURNS
        if name in lexicon.HOMONYMS and not (is_a_way or _is_used_as_a_noun(before, after)):
            return False
        if _form(name) in self._bare_heads and (is_noun(before) or re.fullmatch(r"(?!hold|us)\w+ing", before)):
            return False  # An oven glove is a glove, but no boxing glove.
        if _form(name) in self._bare_heads and after == "of" and then not in self._key_words | lexicon.DETERMINERS:
            return False  # A bottle of wine is no water bottle.
        colours = self._colours[self._sides[_form(name)]]
        if _form(name) in self._bare_heads and colours and before in lexicon.COLOURS - colours:
            return False  # White wine is no red wine.
        if not self._has_a_scene and (
            self._asks_for_words or name in self._asked_words or " " in name or is_among(after, lexicon.SETTINGS)
        ):
            return True
        if self._is_proper or name.startswith(choices.as_word("")) or not name.isascii():
            return True
        if not is_noun(after) or self._asks_for_a_quality or not self._may_modify(before, name.split()[-1]):
            return True
        is_a_verb = bool(re.search(r"[^su]s$", after)) and then in lexicon.GRAMMAR and not name.endswith("s")
        is_its_own = name in lexicon.OWNERS and after.startswith(("toy", "bottle"))
        is_its_part = is_among(after, lexicon.PARTS) and not is_its_own
        is_the_same_thing = is_its_part or self._sides.get(_form(after)) == self._sides[_form(name)]
        return is_a_verb or is_the_same_thing or _form(name) in self._described or _form(after) in self._asked

    def _may_modify(self, before: str, word: str) -> bool:
        """Whether a noun after this word would make another thing of it, as in "a bowling ball" for a bowl."""
        is_derived = word.endswith(("ing", "ed")) and word not in self._key_words and before in lexicon.DETERMINERS
        return is_noun(word) or word in lexicon.MATERIALS or word == "can" or is_derived


def _is_counted(word: str) -> bool:
    return is_noun(word) and word.endswith("s") and word != "degrees"


def _is_used_as_a_noun(before: str, after: str) -> bool:
    if before in ("i", "you", "it", "we", "they", "this", "that", "which", "to"):
        return False
    is_led = before in lexicon.DETERMINERS or before in lexicon.QUALITIES or is_noun(before)
    leads_a_verb = after in lexicon.VERBS or after in ("be", "not", "also", "you", "i")
    return not after[0].isalpha() or after == "of" or (is_led and not leads_a_verb) or before in lexicon.ARTICLES


@lru_cache(maxsize=20_000)
def _form(name: str) -> str:
    """A name without its article, its spacing and its ending, so that "the tooth brushes" is "toothbrush"."""
    words = [wording.respelt(lexicon.SINGULARS.get(word, word)) for word in wording.tokens(name)]
    words[1:] = [unit_symbol(word) if before.isdigit() else word for before, word in pairwise(words)]
    joined = "".join(words[1:] if len(words) > 1 and words[0] in lexicon.ARTICLES else words).rstrip(".!?")
    return joined if joined in lexicon.PLURALS_OF_THEIR_OWN else wording.stem(joined)


@lru_cache(maxsize=1000)
def _forms_in(text: str) -> frozenset[str]:
    """The form of every run of words that could be a name."""
    words = wording.tokens(text)
    runs = (words[start : start + count] for start in range(len(words)) for count in range(1, 4))
    return frozenset(_form(" ".join(run)) for run in runs)


@cache
def _synonym_table() -> dict[str, set[str]]:
    table: dict[str, set[str]] = {}
    for group in things.SYNONYMS:
        for name in group:
            table.setdefault(_form(name), set()).update(map(_form, group))
    for name, *kinds in things.KINDS:
        table.setdefault(_form(name), set()).update(map(_form, kinds))
    return table


@cache
def _idioms() -> frozenset[str]:
    return frozenset(map(_form, things.IDIOMS))


def _listed_synonyms(key: Sequence[str]) -> set[str]:
    return {form for name in key for form in _synonym_table().get(_form(name), ())}


def _heads(key: Sequence[str]) -> set[str]:
    """The last words of two-word names: a red onion is an onion."""
    pairs = [words for name in key if len(words := wording.tokens(name)) == 2 and _form(name) not in _idioms()]
    pairs = [pair for pair in pairs if pair[0] not in lexicon.NAME_PARTS and len(pair[1]) > 2]
    nouns = [head for first, head in pairs if is_noun(head) and (is_noun(first) or first in lexicon.QUALITIES)]
    return {_form(head) for head in nouns if not is_among(head, lexicon.BACKDROP)}


def _without_recitals(case: Case) -> list[str]:
    """The reply's tokens, less any description that it recites whole, since that is no answer of its own."""
    reply = " ".join(["", *wording.tokens(case.reply), ""])
    for scene in (*case.earlier_scenes, case.current_scene):
        if words := [re.escape(word) for word in wording.tokens(scene) if word[0].isalnum()]:
            lead = "(?:camera : )?" if len(words) >= MIN_RECITED_WORDS else "camera : "
            reply = re.sub(f" {lead}{'[ .,;:!?()]+'.join(words)}(?= )", " .", reply)
    return reply.replace("camera :", "").split()
