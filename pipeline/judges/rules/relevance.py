"""Which of two clauses answers a question, where one has the key's words and the other has something else."""

import re
from functools import lru_cache

from wearbench.pipeline.judges.rules.clauses import NAME, Clause
from wearbench.pipeline.judges.rules.mentions import RIVAL
from wearbench.pipeline.judges.text import lexicon
from wearbench.pipeline.judges.text import terms as wording

RESULT = re.compile(r"^so\b|\b(?:therefore|thus|total|altogether|in all|makes|gives|leaves|equals|comes to)\b")
_OF_ANOTHER = re.compile(
    r"^(?:al)?though\b|\b(?:usual|normal|typical|original)"
    r"|\b(?:max|maximum|minimum|limit|full|regular|recommended|other|another|if|than)\b"
)
_IS = "(?:is|was|are|were)"
_SPEAKS_OF_THE_KEY = re.compile(
    rf"^(?:the )?{NAME} (?:\w+ )?(?:{_IS}|has) "
    r"(?!(?:\w+ )?(?:correct|right|it|my|what|written|printed|shown|visible|name|where)\b)"
)
_POINTS = re.compile(rf"^(?:it|that|this|you) (?:{_IS}|says|want)\b")
_SETS_APART = re.compile(r"^(?:but )?(?:this one|yours|here it) ")
_SUBJECT = re.compile(rf"^(?:(?:but|and) )?([\w ]+?) (?:{_IS}|had) ")
_FOCUS = re.compile(rf"\b(?:what|which) (?:{_IS} )?(.+?)(?= (?:{_IS}|do|does|did|am|on|in|of|for|at) | \W|$)")
_PARTICLES = frozenset(["up", "down", "left"])


class Relevance:
    """Weighs clauses by how closely they follow one question."""

    def __init__(self, question: Clause) -> None:
        self._question, self._asked = question, _words_of(question)
        self._focus = wording.content_stems(found[1]) if (found := _FOCUS.search(question.text)) else set()
        self._asks_for_a_colour = question.has(r"\bcolou?rs?\b")

    def is_outranked(self, key: Clause, other: Clause, is_earlier: bool) -> bool:
        """Whether `other`, which `is_earlier` or not, gives the answer, so that the key is only a remark beside it."""
        if key.has(RESULT) or not all(map(self._question.has, _OF_ANOTHER.findall(other.text))):
            return False
        ours, theirs = _words_of(key), _words_of(other)
        is_of_its_kind = other.has(RIVAL) or (self._asks_for_a_colour and not lexicon.COLOURS.isdisjoint(theirs))
        # "The subtotal is 20, and the total is 22." "Four are gone, so eight are left."
        is_closer = len(theirs & self._asked) > len(ours & self._asked) or (other.has("^so") and not theirs)
        if is_of_its_kind and is_closer and ours - self._asked:
            return True
        if not (ours.isdisjoint(self._asked) and (is_of_its_kind or theirs - self._asked)):
            return False
        # "Eight were invited, but only five came."
        is_put_right = other.has(r"^but .*\bonly\b") or other.has(_SETS_APART)
        is_put_right |= other.has(r"^but .*\bnow\b") and self._question.tense != "prior"
        if is_of_its_kind and is_put_right and "prior" in (key.when, key.tense):
            return True
        subject = _subject_of(other)
        if key.has(_SPEAKS_OF_THE_KEY):  # "This is Birch Street. Alder Street is a block away."
            is_as_asked = set() < subject <= self._asked or other.has(_SETS_APART)
            return is_as_asked or (other.has(_POINTS) and (is_earlier or is_of_its_kind))
        # "The network is Cafe, and the password is mocha."
        return bool(self._focus & subject and _subject_of(key))


@lru_cache(1024)  # Each clause is weighed against every other.
def _words_of(clause: Clause) -> frozenset[str]:
    text = re.sub(f"{NAME}|{RIVAL}|^BEFORE|^AFTER", "", clause.text)
    return _PARTICLES.intersection(text.split()) | wording.content_stems(text)


def _subject_of(clause: Clause) -> set[str]:
    return wording.content_stems(found[1]) if (found := _SUBJECT.match(clause.text)) else set()
