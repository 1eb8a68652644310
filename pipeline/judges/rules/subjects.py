"""Telling a count, price, colour or shape of the thing that was asked about from one of some other thing."""

import re

from wearbench.pipeline.judges.text import lexicon
from wearbench.pipeline.judges.text import terms as wording

_NO_THING = (
    (lexicon.BACKDROP - {"background"}) | lexicon.COLOURS | {"total", "shade", "tone", "hue", "shape", "price", "cost"}
)
_LABEL = re.compile(r"\b((?:at|in|on) (\w+)) CURRENT\b(?= [^\w ]|$)")


def about_what_was_asked(marked: str, question: str) -> str:
    """A marked reply, less the key's mentions if they are all of other things, as in "3 stools and 2 chairs"."""
    asked = wording.plain(question)
    if not re.search(r"\b(?:how many|how much|price|cost|colou?r|shape)\b", asked):
        return marked
    if "how many" in asked:  # The 7 of "at dock 7" counts nothing.
        marked = _LABEL.sub(lambda found: f"{found[1]} some" if _is_a_thing(found[2]) else found[0], marked)
    words, subject = marked.split(), set(wording.stems(asked))
    qualities = lexicon.SHAPES if "shape" in asked else lexicon.COLOURS if "colo" in asked else ()
    values = [place for place, word in enumerate(words) if word in {"CURRENT", "RIVAL", *qualities}]
    owners = {place: _owner(words, place) for place in values}
    own = [place for place, owner in owners.items() if owner is None or wording.stem(owner) in subject]
    if not own and re.search(r"\b(?:this|that|it|these)\W*$", asked):  # The thing that it speaks of first.
        own = values[:1]
    if not own or any(words[place] == "CURRENT" for place in own):
        return " ".join("some" if word == "RIVAL" and own and at not in own else word for at, word in enumerate(words))
    return marked.replace("CURRENT", "some")


def _owner(words: list[str], place: int) -> str | None:
    """The noun that a value stands before, or is said of."""
    nouns = []
    for word in words[place + 1 : place + 4]:
        if _is_a_thing(word):
            nouns.append(word)
        elif nouns or word not in lexicon.QUALITIES | {"of"}:
            break
    said_of = re.search(
        r"(?:^|[.,;] |and |but |while )(?:the |an? )?(\w+) (?:is|are)(?: \w+)?$", " ".join(words[:place])
    )
    return nouns[-1] if nouns else said_of[1] if said_of and _is_a_thing(said_of[1]) else None


def _is_a_thing(word: str) -> bool:
    return word.islower() and lexicon.is_noun(word) and not lexicon.is_among(word, _NO_THING)
