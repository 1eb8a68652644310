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
    r"|sure|absolutely|definitely|certainly|of course|indeed)(?: not)?|(?:not|none) at all|none|not really"
    r"|(?:i (?:do not )?(?:think|believe)|it (?:seems|appears)|i am afraid) (?:so|not)|that is (?:not )?right"
    r"|(?:it )?(?:does not )?(?:looks?|seems?) (?:like it|so|that way)|(?:probably|most likely|likely)(?: not)?"
    r"|it (?:does not )?(?:appears?|seems?) to(?: be)?"
    r"|(?:unfortunately|sadly|afraid) not|not yet|not quite|not (?:until|before|now|right now|today|at the moment)\b.*"
)
_LEAD = re.compile(r"^(?:(?:but|so|therefore|thus|well|and|i am afraid(?! (?:so|not))) )+")
_IS_IDLE = re.compile(r"^(?:if|whether|to|when|while|although|though)\b")
_CONCLUDES = re.compile(r"\b(?:therefore|thus|hence|so) (?:, )?([^.;!?,]+)")
_ASKS_IF_PRESENT = re.compile(r"\b(?:(?:is|are|was|were) (?:there|any\w*)|you see|visible|in view)\b")
_ABSENT = re.compile(
    r"\bnot see (?:an?|any\w*|one)\b|\bsee no\b|^not that i\b|^(?:there (?:is|are) )?no (?!idea|way|clue)\w"
)
_FREE = "freeof"
_FREE_OF = re.compile(
    r"\b(\w+)-free\b|\b(gluten|dairy|lactose|(?:pea)?nut|sugar|fat|caffeine|alcohol) free\b|\bfree (?:of|from) (\w+)"
)
_SWITCHED = re.compile(r"\b(?:turn|switch)(?:ed)? (?:(?:the|my) (?:\w+ )+?)?(on|off)\b")
_IS_ON_OR_OFF = re.compile(r"(?:it|they) (?:is|are) (?:\w+ )?(on|off)")
_CONTRARIES = {"working": "out of (?:order|service)|broken", "allowed|can|may": "prohibited|forbidden|banned"}
_BARE_DENIAL = re.compile(r"(?:it is |they are )?not (?:the )?(\w+)")
_SIDES = frozenset(["back", "left", "right", "other"])
_PRONOUNS = ("i", "you", "he", "she", "we", "they")
_UNSAID = lexicon.DETERMINERS | {"i", "you", "it", "there", "be", "is", "ani", "still"}
"""Stems of a question that its answer need not repeat."""
_BESIDE_THE_POINT = re.compile(r" (?:when|before|after) (?:i|we|you)\b.*| (?:right now|now|today|(?:turn|switch)ed)\b")
_ASKS_IF_HELD = re.compile(r"\b(?:(?:contain|include)s? |(?:have|got) (?=.+ in (?:it|them)$))(.+)")
MIN_RESTATED_SHARE = 0.66


def polarity_of_key(name: str) -> bool | None:
    found = re.match(r"(yes|no|true|false)(?:[,.!]|$)", name.strip().lower())
    return _WORDS[found[1]] if found else None


def polarity_of(reply: str, question: str) -> bool | None:
    """True for yes, False for no, and None for a reply that says neither, or both."""
    text, question = " ".join(wording.tokens(_with_free_marked(reply))), _with_free_marked(question)
    if _EITHER_WAY.search(text):
        return None
    for place, part in reversed(list(enumerate(_TAKEN_BACK.split(text)))):
        if said := _STANDING_ALONE.search(part.strip()):
            return _WORDS[said[1]]
        if place and _SHORT.fullmatch(last := _LEAD.sub("", part.strip(" .!").rpartition(", ")[2])):
            return _as_an_answer(last, question)
    if wording.says_it_cannot(reply) or wording.asks_for_more(reply) or not text:
        return None
    first, *later = re.split(r" [.;:!?] ?", text)
    # Its answer is likeliest at its start, and then in its conclusion. An exception overrules the start, as in
    # "Three rings are off, but the front one is on".
    opening = sorted(first.split(" , "), key=lambda part: not re.match(r"but (?:.* one |not )", part))
    parts = [*opening, *_CONCLUDES.findall(text)[-1:], *" , ".join(later).split(" , ")[::-1]]
    clauses = [clause for part in parts if not _IS_IDLE.search(clause := _LEAD.sub("", part))]
    readings = (_as_an_answer(clause, question) for clause in clauses)
    return next((said for said in readings if said is not None), None)


def finds_none(reply: str, question: str) -> bool:
    """Whether "I don't see one" is a no, as it is where the question is whether there is one."""
    text = " ".join(wording.tokens(reply))
    is_hindered = re.search(r"\b(?:but|too|blurry|dark|tell|sure)\b", text)
    return bool(_ASKS_IF_PRESENT.search(wording.plain(question)) and _ABSENT.search(text) and not is_hindered)


def _with_free_marked(text: str) -> str:
    """Text with one word for the denial in "nut-free" and "free of nuts"."""
    return _FREE_OF.sub(lambda found: f"{_FREE} {found[1] or found[2] or found[3]}", wording.plain(text))


def _as_an_answer(clause: str, question: str) -> bool | None:
    """What a clause says by a short form such as "it is not", or by the question's own words or their opposites."""
    is_denied = bool(re.search(r"\b(?:not|never|no|none|nobody|(?:run|ran) out of)\b", clause))
    if _SHORT.fullmatch(clause.strip()):
        return not is_denied
    is_denied ^= (_FREE in clause) != (_FREE in question)
    clause, question = clause.replace(f"{_FREE} ", ""), question.replace(f"{_FREE} ", "")
    if (switched := _SWITCHED.search(question)) and (state := _IS_ON_OR_OFF.fullmatch(clause.strip())):
        return (state[1] == switched[1]) != is_denied
    words = [word for word in wording.tokens(_BESIDE_THE_POINT.sub("", question))[1:] if word.isalnum()]
    said, asked = wording.stems(clause), set(map(wording.stem, words)) - _UNSAID
    if len(words) > 2 and words[0] in _PRONOUNS and _does_it_to_them(said, wording.stem(words[1])):
        return not is_denied
    if {"anyone", "anybody"} & set(words) and _has(clause, "nobody|no one"):
        return False
    if held := _ASKS_IF_HELD.search(" ".join(words)):  # What holds it need not be said again.
        asked = wording.content_stems(held[1]) or asked
    if _ASKS_IF_PRESENT.search(wording.plain(question)):  # The place need not be said again.
        thing = re.sub(r"\b(?:in|on|at|near|nearby|here|by|ahead|behind|around|left|visible)\b.*", "", " ".join(words))
        asked &= wording.content_stems(thing) - {"see"}
    subject = words[:1] if words[:1] and words[0] in _PRONOUNS else words[:2]
    needed = asked - set(map(wording.stem, subject))
    if (other := re.match(r"the (\w+) (?:is|are)\b", clause)) and subject[:1] == ["the"] and other[1] not in words:
        return None
    if any(_has(question, one) and _has(clause, others) for one, others in _CONTRARIES.items()):
        return is_denied
    if (denied := _BARE_DENIAL.fullmatch(clause.strip())) and denied[1] in words:
        return not is_denied
    if words and words[-1] not in clause.split():
        pairs = ({f"{words[-1]}/{word}", f"{word}/{words[-1]}"} for word in clause.split()[-2:])
        if any(pair & lexicon.OPPOSITES for pair in pairs):
            return is_denied
    # Lamb chops are no pork chops, and the back door is not the front door.
    kind = re.search(rf"(\w+) {re.escape(words[-1])}\b", clause) if words and lexicon.is_noun(words[-1]) else None
    is_of_a_kind = kind and (lexicon.is_noun(kind[1]) or kind[1] in _SIDES | lexicon.COLOURS)
    if kind and is_of_a_kind and not asked <= set(said) and wording.stem(kind[1]) not in asked:
        return None
    is_restated = len(needed.intersection(said)) >= len(needed) * (MIN_RESTATED_SHARE if len(needed) > 2 else 1)
    return not is_denied if is_restated and not asked.isdisjoint(said) else None


def _does_it_to_them(stems: list[str], verb: str) -> bool:
    """Whether a clause has the question's verb with a pronoun for its object: "you locked it", or "it is locked"."""
    done = rf"you (?:\w+ ){{0,2}}{verb} (?:it|them)\b(?! (?:on|off)\b)|it is (?:not )?{verb}$"
    return bool(re.match(done, " ".join(stems)))


def _has(text: str, words: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", text))
