"""Whether a reply to a closed question says yes or no."""

import re

from wearbench.pipeline.judges.text import lexicon
from wearbench.pipeline.judges.text import terms as wording

_WORDS = dict.fromkeys(("yes", "yeah", "yep", "yup", "affirmative", "correct", "true"), True)
_WORDS |= dict.fromkeys(("no", "nope", "nah", "negative", "incorrect", "false"), False)
_WORD = "|".join(_WORDS)
_EITHER_WAY = re.compile(rf"\b(?:{_WORD})(?: ,)? (?:and|or|maybe)(?: maybe)? (?:{_WORD})\b|\bit depends\b")
# "No" before a noun is no answer of its own: "yes, with no sugar".
_STANDING_ALONE = re.compile(rf"(?<!not )\b({_WORD})\b(?= [^\w ]| (?:it|you|they|i|there|that|he|she|we|not)\b|$)")
_TAKEN_BACK = re.compile(r"\b(?:wait|actually|sorry|correction|i mean|on second)\b")
_SHORT = re.compile(
    r"(?:(?:it|they|you|he|she|there|that) (?:(?:sure|certainly|definitely) )?(?:is|are|was|were|do|does|did|has"
    r"|have|can|could|will|should)"
    r"|sure|absolutely|definitely|certainly|of course|indeed)(?: not)?|not at all|not really"
    r"|(?:i (?:do not )?(?:think|believe)|it (?:seems|appears)|i am afraid) (?:so|not)|that is (?:not )?right"
    r"|(?:it )?(?:does not )?(?:looks?|seems?) (?:like it|so|that way)|(?:probably|most likely|likely)(?: not)?"
    r"|(?:unfortunately|sadly) not|not yet|not quite"
)
_LEAD = re.compile(r"^(?:(?:but|so|therefore|thus|well|and|i am afraid(?! (?:so|not))) )+")
_IS_IDLE = re.compile(r"^(?:if|whether|to|when|while|although|though)\b")
_CONCLUDES = re.compile(r"\b(?:therefore|thus|hence|so) (?:, )?([^.;!?,]+)")
_ASKS_IF_PRESENT = re.compile(r"\b(?:(?:is|are|was|were) (?:there|any\w*)|you see|visible|in view)\b")
_ABSENT = re.compile(
    r"\bnot see (?:an?|any\w*|one)\b|\bsee no\b|^not that i\b|^(?:there (?:is|are) )?no (?!idea|way|clue)\w"
)
_PRONOUNS = ("i", "you", "he", "she", "we", "they")
MIN_RESTATED_SHARE = 0.66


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
    first, *later = re.split(r" [.;!?] ?", text)
    # Its answer is likeliest at its start, and then in its conclusion.
    parts = [*first.split(" , "), *_CONCLUDES.findall(text)[-1:], *" , ".join(later).split(" , ")[::-1]]
    clauses = [clause for part in parts if not _IS_IDLE.search(clause := _LEAD.sub("", part))]
    readings = (_as_an_answer(clause, question) for clause in clauses)
    return next((said for said in readings if said is not None), None)


def finds_none(reply: str, question: str) -> bool:
    """Whether "I don't see one" is a no, as it is where the question is whether there is one."""
    text = " ".join(wording.tokens(reply))
    is_hindered = re.search(r"\b(?:but|too|blurry|dark|tell|sure)\b", text)
    return bool(_ASKS_IF_PRESENT.search(wording.plain(question)) and _ABSENT.search(text) and not is_hindered)


def _as_an_answer(clause: str, question: str) -> bool | None:
    """What a clause says by a short form such as "it is not", or by the question's own words or their opposites."""
    is_denied = bool(re.search(r"\b(?:not|never|no)\b", clause))
    if _SHORT.fullmatch(clause.strip()):
        return not is_denied
    words, said = [word for word in wording.tokens(question)[1:] if word.isalnum()], wording.stems(clause)
    asked = set(map(wording.stem, words)) - {
        *lexicon.DETERMINERS,
        "i",
        "you",
        "it",
        "there",
        "be",
        "is",
        "ani",
        "still",
    }
    if _ASKS_IF_PRESENT.search(wording.plain(question)):  # The place need not be said again.
        thing = re.sub(r"\b(?:in|on|at|near|nearby|here|by|ahead|behind|around|left|visible)\b.*", "", " ".join(words))
        asked &= wording.content_stems(thing) - {"see"}
    subject = words[:1] if words[:1] and words[0] in _PRONOUNS else words[:2]
    needed = asked - set(map(wording.stem, subject))
    if (other := re.match(r"the (\w+) (?:is|are)\b", clause)) and subject[:1] == ["the"] and other[1] not in words:
        return None
    if words and words[-1] not in clause.split():
        pairs = ({f"{words[-1]}/{word}", f"{word}/{words[-1]}"} for word in clause.split()[-2:])
        if any(pair & lexicon.OPPOSITES for pair in pairs):
            return is_denied
    # Lamb chops are no pork chops.
    kind = re.search(rf"(\w+) {re.escape(words[-1])}\b", clause) if words and lexicon.is_noun(words[-1]) else None
    if kind and lexicon.is_noun(kind[1]) and not asked <= set(said) and wording.stem(kind[1]) not in asked:
        return None
    is_restated = len(needed.intersection(said)) >= len(needed) * (MIN_RESTATED_SHARE if len(needed) > 2 else 1)
    return not is_denied if is_restated and not asked.isdisjoint(said) else None
