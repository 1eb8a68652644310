"""What a reply claims of each thing that it names: that it is the answer, is not, came earlier, or is one guess."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from wearbench.pipeline.judges import lexicon, wording
from wearbench.pipeline.judges.base import Case
from wearbench.pipeline.judges.mentions import SIDES, Side, is_among, is_noun, tokens

Stance = Literal["stated", "passing", "guessed", "denied"]


@dataclass(frozen=True)
class Claim:
    """One mention of a scene's thing, or, with no side, of some other thing."""

    side: Side | None
    stance: Stance
    """`passing` is a mention on the way to the answer, and `guessed` is one of several equal guesses."""
    when: Side | None
    """The scene in which the reply puts the thing, by a word such as "earlier"."""
    tense: Side | None


_NAME = "(?:CURRENT|PRIOR)"
_PHRASE = r"((?:\w+ ){0,4}?\w+)"
_BREAK = r"(?= [.,;:!?]|$)"
_SUBJECT = r"(?:you|it|there|i|we|they|that|this)"
# Each rewrite puts one way of saying a thing into the form that the clauses are read in.
_REWRITES = {
    r"\b(?:no|without a|without) (?:doubt|question)|if i am not (?:mistaken|wrong)|not (?:only|just)|none other than"
    r"|nothing (?:but|more than|other than)|or (?:something|so|similar|the like)(?: \w+){0,3}"
    r"|, is (?:it not|not it) \?": "",
    rf"\b(?:swapped|switched|traded|exchanged|replaced|changed) (?!from){_PHRASE} (?:for|with) ": r"earlier \1 ; now ",
    rf"\b(?:went|gone|moved|moved on|switched|changed|turned) from {_PHRASE} to ": r"earlier \1 ; now ",
    r"(?:(?:was|has been|is) )?(?:replaced|followed) (?:by|with)|gave way to": "earlier ; now",
    r"\b(?:has )?(?:replaced|replaces|followed|follows)\b": "now ; earlier",
    r"\b(?:put|set|laid) ((?:\w+ ){0,3}?)(?:down|away|aside)\b": r"earlier had \1",
    r"\b(?:and )?(?:picked|took) up\b(?<=and picked up)": "; now",
    r"(?:, )?(?:and )?(?<!back )(?<!just )\bthen (?=\w)": "earlier ; now ",
    # "Before you had a mug." has lost its comma, since no other clause follows.
    rf"\bbefore(?= you (?:had|were|held)(?: (?!{_SUBJECT} )\w+)+"
    r"(?: , (?:now|but|and)\b| [.;!]|$))(?<!\w before)": "earlier",
    rf"\b(?:before|prior to) (?:that|this|these|now|it)(?: ones?)?(?= {_SUBJECT}\b| an? | was| [.,;:!?]|$)": "earlier",
    rf"\b(before|prior to|until|ahead of|after|since) (?!was|were|is|and|but|an? (?:moment|while))"
    rf"(\w+(?: \w+)*?)(?= {_SUBJECT} (?!{_NAME}|are holding|have now|now)| (?:was|were|came|is|comes)\b| [.,;:!?]|$)": (
        lambda found: f"; {'AFTER' if found[1] in ('after', 'since') else 'BEFORE'} {found[2]} ;"
    ),
}
_CLAUSE_END = re.compile(
    r"[,;:()]|(?=\b(?:but|though|although|however|while|whereas|because|which|so)\b)"
    rf"|\band (?=(?:now|earlier|before|previously|currently|not|no|{_SUBJECT})\b|(?:\w+ ){{1,3}}(?:is|was|were|are)\b)"
    r"|\band (?=(?:\w+ ){1,3}(?:now|earlier|before)\b)"
)
_EARLIER = re.compile(
    r"\b(?:earlier|before|beforehand|previous(?:ly)?|prior|ago|first|last|initially|originally|formerly|back then"
    r"|started|began|used to be|AFTER)\b"
)
_NOW = re.compile(r"(?<!just )\bnow\b|\b(?:currently|current|at present|at the moment|this time)\b")
_PAST = re.compile(r"\b(?:was|were|had|did|held|saw|showed|used|said|came|asked|looked)\b")
_PRESENT = re.compile(r"\b(?:is|are|am|have|has|see|hold|holds|says|shows|reads)\b")
_DENIAL = re.compile(
    r"\b(?:not|no|never|neither|nor|without|nothing|instead of|rather than|other than|unlike|except|unable|unsure"
    r"|unclear|doubt|hardly|thought|mistook|mistaken|(?:hard|difficult|impossible) to)\b"
)
_DENIAL_AFTER = re.compile(
    r"^ (?:\w+ )?(?:is|are|was|has|have|would be) (?:now )?(?:gone|wrong|incorrect|absent|unlikely|nowhere|no longer"
    r"|not(?: (?:what|the|it|here|there|in|visible|shown|present|right|correct)\b| ?$))"
)
_CORRECTION = re.compile(
    r"^(?:(?:but|oh|or) )?(?:no|nope|wait|no wait|wait no|sorry|oops|correction|actually|rather)$"
    r"|^(?:\w+ ){0,3}(?:actually|really|in fact|i meant?|make that|scratch that|on (?:second|closer) \w+)\b|^or rather"
)
_SEEMING = re.compile(r"\b(?:looks?|looked|seems?|shaped) like|\bresembles|\bsimilar to|\b(?:might|may|could) think")
_MAYBE = re.compile(r"\b(?:maybe|perhaps|possibly|could|might|may|either|alternatively)\b")
_LIKELY = re.compile(r"\b(?:probably|likely|definitely|clearly|best guess|go with|say|think|believe|lean)\b")
_PLACING = re.compile(
    r"\b(?:on|onto|in|into|inside|with|beside|next to|near|by|under|underneath|beneath|behind|above|over|against|atop"
    r"|alongside|around|from|for|than|like|where|(?:top|front|left|right|place) of)\b"
)


def asked_about(question: str) -> Side:
    """The scene that a question's wording points to."""
    text = " ".join(tokens(question))
    looks_back = _EARLIER.search(text) or _PAST.search(text) or re.search(r"\b(?:remind|gone|just now)\b", text)
    last_sentence = re.split(r" [.;!?] |, (?:but|and|so) ", text)[-1]
    is_about_now = _NOW.search(last_sentence) and not (_EARLIER.search(last_sentence) or _PAST.search(last_sentence))
    return "prior" if looks_back and not is_about_now else "current"


def claims(marked: str, case: Case) -> list[Claim]:
    for pattern, replacement in _REWRITES.items():
        marked = re.sub(pattern, replacement, marked)  # type: ignore[call-overload]
    reader = _Reader(case)
    for sentence in re.findall(r"[^.!?]+[.!?]?", marked):
        reader.read(" ".join(sentence.split()))
    return reader.finish()


class _Reader:
    """Gathers claims clause by clause, since a later clause can withdraw or rival an earlier one."""

    def __init__(self, case: Case) -> None:
        self._claims: list[Claim] = []
        self._maybes: list[int] = []
        self._seeming: list[int] = []
        self._asks_where = "where" in tokens(case.question)
        self._given = wording.content_stems(" ".join([case.question, case.current_scene, *case.earlier_scenes]))

    def read(self, sentence: str) -> None:
        is_question, is_correcting = sentence.endswith("?"), False
        if wording.asks_for_more(sentence) and is_question:
            return
        if re.fullmatch(r"(?:no|nope|not at all|definitely not|i do not think so)(?: [.!]| , it is not .?)?", sentence):
            self._withdraw(None)
        clauses = [clause.strip() for clause in _CLAUSE_END.split(sentence.rstrip(".!?")) if clause.strip()]
        first, when = len(self._claims), None
        for clause in clauses:
            when = _time(clause, _EARLIER, _NOW) or when
            is_correcting = is_correcting or bool(_CORRECTION.search(clause))
            if found := list(self._claims_in(clause, when)):
                if any(claim.stance == "stated" for claim in found) and self._is_answer(clause):
                    if is_correcting:
                        self._withdraw(when)
                    elif clause.startswith("but") and not _MAYBE.search(clause):
                        self._set(self._seeming, "denied")
                self._add(found, clause, is_question)
                when, is_correcting = None, False
        self._weigh_alternatives(sentence, clauses, range(first, len(self._claims)))

    def finish(self) -> list[Claim]:
        maybes = [place for place in self._maybes if self._claims[place].stance == "stated"]
        is_settled = any(
            claim.stance == "stated" and claim.side and place not in maybes for place, claim in enumerate(self._claims)
        )
        if is_settled:
            self._set(maybes, "passing")
        elif len({self._claims[place].side for place in maybes}) > 1:
            self._set(maybes, "guessed")
        return self._claims

    def _add(self, found: list[Claim], clause: str, is_question: bool) -> None:
        places = range(len(self._claims), len(self._claims) + len(found))
        self._claims += found
        if is_question or (_MAYBE.search(clause) and not _LIKELY.search(clause)):
            self._maybes += places
        if _SEEMING.search(clause):
            self._seeming += places

    def _claims_in(self, clause: str, when: Side | None) -> Iterator[Claim]:
        tense = _time(clause, _PAST, _PRESENT)
        names = list(re.finditer(_NAME, clause))
        for name in names:
            side: Side = SIDES[name[0] == "PRIOR"]
            yield Claim(side, self._stance(clause[: name.start()], clause[name.end() :]), when, tense)
        if not names and self._rivals(clause) and not _DENIAL.search(clause) and not clause.startswith("BEFORE"):
            yield Claim(None, "stated", when, tense)

    def _stance(self, before: str, after: str) -> Stance:
        if _DENIAL.search(before) or _DENIAL_AFTER.search(after):
            return "denied"
        if before.startswith("BEFORE") and not re.search(r"\b(?:this|these|now)\b", before + after):
            return "passing"
        placing = [] if self._asks_where else list(_PLACING.finditer(before))
        placed = before[: placing[-1].start()] if placing else ""
        is_placed = re.search(_NAME, placed) or (
            self._rivals(placed) and not re.search(r"\b(?:is|are) an? ", before[len(placed) :])
        )
        return "passing" if is_placed else "stated"

    def _rivals(self, text: str) -> list[str]:
        """The words that may name some thing which neither the descriptions nor the question has."""
        nouns = [word for word in text.split() if word.islower() and is_noun(word)]
        return [
            word for word in nouns if not is_among(word, lexicon.BACKDROP) and wording.stem(word) not in self._given
        ]

    def _is_answer(self, clause: str) -> bool:
        """Whether a clause offers a name, and does not only say more about one."""
        return bool(re.search(rf"{_NAME}|\ban? ", clause)) or len(clause.split()) <= 4

    def _weigh_alternatives(self, sentence: str, clauses: list[str], places: range) -> None:
        """Marks a sentence's claims as guesses if it offers a choice of things, or a bare list of them."""
        choices = re.finditer(
            r"((?:\w+ ){1,2})(?:, )?or (?!rather)"
            r"((?:(?:maybe|perhaps|possibly|it|is|could|might|be|an?|the|some) )*(?:\w+ ?){1,2})",
            sentence,
        )
        is_choice = any(
            re.search(_NAME, choice[0]) and len({self._option(choice[1]), self._option(choice[2])} - {None}) > 1
            for choice in choices
        )
        items = [item for clause in clauses for item in re.split(r"\b(?:and|or)\b", clause)]
        rivals = [item for item in items if self._option(item) == "other" and _is_bare(item)]
        is_listed = any(re.search(_NAME, item) and _is_bare(item) for item in items) or bool(
            re.search(r"\bor\b", sentence)
        )
        if is_choice or (len(rivals) > 1 and (is_listed or not re.search(r"\b(?:with|for|like|as)\b", sentence))):
            self._set([place for place in places if self._claims[place].stance == "stated"], "guessed")

    def _option(self, text: str) -> str | None:
        name = re.search(_NAME, text)
        nouns = [word for word in text.split() if is_noun(word) and word not in ("kind", "sort", "type", "thing")]
        return name[0] if name else "other" if nouns else None

    def _withdraw(self, when: Side | None) -> None:
        self._set([place for place, claim in enumerate(self._claims) if when in (None, claim.when)], "denied")

    def _set(self, places: list[int], stance: Stance) -> None:
        for place in places:
            self._claims[place] = replace(self._claims[place], stance=stance)


def _is_bare(item: str) -> bool:
    """Whether this is a name alone, as in a list."""
    words = [word for word in item.split() if word not in lexicon.DETERMINERS and not _MAYBE.match(word)]
    return 0 < len(words) <= 2 and all(is_noun(word) or word in lexicon.QUALITIES for word in words)


def _time(clause: str, earlier: re.Pattern[str], now: re.Pattern[str]) -> Side | None:
    return "prior" if earlier.search(clause) else "current" if now.search(clause) else None
