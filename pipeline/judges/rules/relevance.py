"""Which of two clauses answers a question, where one has the key's words and the other has something else."""

import re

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
    rf"^(?:the )?{NAME} (?:one )?{_IS} (?!(?:\w+ )?(?:correct|right|it|my|what|written|printed|shown|visible|name))"
)
_POINTS = re.compile(rf"^(?:it|that|this|this one|you) (?:{_IS}|says|want)\b")
_SUBJECT = re.compile(rf"^(?:(?:but|and) )?(?:the|your|an?|his|her) ([\w ]+?) (?:{_IS}|had) ")
_FOCUS = re.compile(rf"\b(?:what|which) (?:{_IS} )?(.+?)(?= (?:{_IS}|do|does|did|am|on|in|of|for|at) | \W|$)")


class Relevance:
    """Weighs clauses by how closely they follow one question."""

    def __init__(self, question: Clause) -> None:
        self._asked = wording.content_stems(question.text)
        self._focus = wording.content_stems(found[1]) if (found := _FOCUS.search(question.text)) else set()
        self._asks_for_a_colour = question.has(r"\bcolou?r\b")

    def is_outranked(self, key: Clause, other: Clause, is_earlier: bool) -> bool:
        """Whether `other`, which `is_earlier` or not, gives the answer, so that the key is only a remark beside it."""
        if key.has(RESULT) or other.has(_OF_ANOTHER):
            return False
        ours, theirs = _words_of(key), _words_of(other)
        is_of_its_kind = other.has(RIVAL) or (self._asks_for_a_colour and not lexicon.COLOURS.isdisjoint(theirs))
        # "The subtotal is 20, and the total is 22." "Four are gone, so eight are left."
        is_closer = len(theirs & self._asked) > len(ours & self._asked) or (other.has("^so") and not theirs)
        if is_of_its_kind and is_closer and ours - self._asked:
            return True
        if not (ours.isdisjoint(self._asked) and (is_of_its_kind or theirs - self._asked)):
            return False
        is_about_the_focus = not self._focus.isdisjoint(_subject_of(other))
        if key.has(_SPEAKS_OF_THE_KEY):  # "This is Birch Street. Alder Street is a block away."
            return (other.has(_POINTS) or is_about_the_focus) and (is_earlier or is_of_its_kind)
        return is_about_the_focus and bool(_subject_of(key))  # "The network is Cafe, and the password is mocha."


def _words_of(clause: Clause) -> set[str]:
    return wording.content_stems(re.sub(f"{NAME}|{RIVAL}|^BEFORE|^AFTER", "", clause.text))


def _subject_of(clause: Clause) -> set[str]:
    return wording.content_stems(found[1]) if (found := _SUBJECT.match(clause.text)) else set()
