"""Whether a reply to a closed question says yes or no."""

import re

from wearbench.pipeline.judges import lexicon, wording

_WORDS = dict.fromkeys(("yes", "yeah", "yep", "yup", "correct", "true"), True)
_WORDS |= dict.fromkeys(("no", "nope", "nah", "incorrect", "false"), False)
_WORD = "|".join(_WORDS)
_EITHER_WAY = re.compile(rf"\b(?:{_WORD})(?: ,)? (?:and|or|maybe)(?: maybe)? (?:{_WORD})\b|\bit depends\b")
# "No" before a noun is no answer of its own: "yes, with no sugar".
_STANDING_ALONE = re.compile(rf"(?<!not )\b({_WORD})\b(?= [^\w ]| (?:it|you|they|i|there|that|he|she|we|not)\b|$)")
_TAKEN_BACK = re.compile(r"\b(?:wait|actually|sorry|correction|i mean|on second)\b")
_SHORT = re.compile(
    r"(?:(?:it|they|you|he|she|there|that) (?:is|are|was|were|do|does|did|has|have|can|could|will|should)"
    r"|sure|absolutely|definitely|certainly|of course|indeed)(?: not)?|not at all|not really"
)


def polarity_of_key(name: str) -> bool | None:
    found = re.match(r"(yes|no|true|false)(?:[,.!]|$)", name.strip().lower())
    return _WORDS[found[1]] if found else None


def polarity_of(reply: str, question: str) -> bool | None:
    """True for yes, False for no, and None for a reply that says neither, or both."""
    text = " ".join(wording.tokens(reply))
    if _EITHER_WAY.search(text):
        return None
    for part in reversed(_TAKEN_BACK.split(text)):
        if said := _STANDING_ALONE.search(part.strip()):
            return _WORDS[said[1]]
    if wording.says_it_cannot(reply) or wording.asks_for_more(reply) or not text:
        return None
    first = re.split(r" [.,;!?]", text)[0]
    asked = {wording.stem(word) for word in wording.tokens(question)[1:] if word.isalnum()}
    asked -= {*lexicon.DETERMINERS, "i", "you", "it", "there", "be", "is"}
    subject = {wording.stem(word) for word in wording.tokens(question)[1:3]}
    is_restated = asked - subject <= set(wording.stems(first)) and not asked.isdisjoint(wording.stems(first))
    is_denied = bool(re.search(r"\b(?:not|never|no)\b", first))
    return not is_denied if is_restated or _SHORT.fullmatch(first) else None
