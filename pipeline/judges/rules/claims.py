"""What a reply claims of each thing that it names: that it is the answer, is not, or is one guess of several."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from wearbench.pipeline.judges.base import Case
from wearbench.pipeline.judges.rules.clauses import NAME, Clause, Sentence, asked_about, sentences
from wearbench.pipeline.judges.rules.mentions import RIVAL, Marked, Side
from wearbench.pipeline.judges.rules.relevance import RESULT, Relevance
from wearbench.pipeline.judges.text import lexicon
from wearbench.pipeline.judges.text import terms as wording
from wearbench.pipeline.judges.text.lexicon import is_among, is_noun

Stance = Literal["stated", "placed", "passing", "guessed", "denied"]
"""`placed` follows a word such as "on", and `passing` is no answer at all, as in "before the knife"."""

_DENIAL = re.compile(
    r"\b(?:not|no|never|neither|nor|without|nothing|instead of|rather than|other than|as opposed to|unlike|except"
    r"|unable|unsure|unclear|unlikely|doubt|hardly|thought|mistook|mistaken|rule out"
    r"|(?:hard|difficult|impossible) to)\b"
)
_ADVICE = re.compile(r"(?:^do not|^never|should not|must not|not want to) (?!think|see|know|believe|be\b|have|an? )")
_DENIAL_AFTER = re.compile(
    r"^ (?:\w+ )?(?:is|are|was|has|have|would be) (?:\w+ly )?(?:wrong|incorrect|absent|unlikely|nowhere|ruled out"
    r"|not(?: (?:what|the|it|here|there|in|visible|shown|present|right|correct|likely)\b|$))"
)
_REJECTED = re.compile(r" (?:is|was|would be) (?:an? |the )?(?:\w+ )?(?:mistake|misconception|myth|trap|distractor)\b")
_REFUSAL = re.compile(
    r"(?:but |\w+ly )?(?:no|nope|not|not at all|not really|i do not think so|i doubt it|just kidding"
    r"|(?:it|that) (?:is|was|would be) (?:not|not it|not right|wrong)) ?[.!]?"
)
_CORRECTION = re.compile(
    r"^(?:(?:but|oh|or|er|um|hmm) )?(?:no|nope|wait|no wait|wait no|sorry|oops|correction|rather|hang on|my mistake)$"
    r"|^just kidding"
    r"|^(?:\w+ ){0,3}(?:actually|really|in fact|i meant?|make that|scratch that|on (?:second|closer) \w+)\b|^or rather"
)
_CONCLUSION = re.compile(
    r"\b(?:answer|choice|option) (?:is|would be|must be)\b|^(?:so|therefore|thus|hence) (?:it is )?\w+$"
)
_ELABORATED = re.compile(rf"{NAME}(?:.* (?:with|for|like|as|in|has|to|of|because|AFTER)| is| was| , the)\b")
_AND = "(?:, |and )+"
_AMONG_RIVALS = re.compile(rf"(?:{RIVAL} {_AND}{NAME}|(?:^|[,:] ){NAME} {_AND}{RIVAL})(?: [.!?,]|$)")
_SEEMING = re.compile(
    r"\b(?:look|looks|looked|seems?|seemed) like|\bresembles?\b|\b(?:might|may|could) think"
    rf"|\b(?:mistakes?|takes?|confuses?)(?: \w+){{1,2}} (?:for|with)\b|\b(?:has|have) (?:an?|the) {NAME} \w"
)
_MAYBE = re.compile(r"\b(?:maybe|perhaps|possibly|could|might|may|either|alternatively|equally)\b")
_LIKELY = re.compile(r"\b(?:probably|likely|definitely|clearly|best guess|go with|say|think|believe|lean)\b")
_COMPARED = re.compile(
    r"\b(?:than|similar to|shaped like|(?:size|shape|colou?r) of|as \w+ as)(?: (?!(?:is|was|are|were) )\w+){0,2} $"
)
_PLACING = re.compile(
    r"\b(?:^of|on|onto|in|into|inside|with|beside|next to|close to|near|by|under|underneath|beneath|below|behind|above"
    r"|over|across|against|atop|alongside|around|from|for|like|where|(?:top|front|left|right|place|made) of)"
    r"(?: (?!(?:is|are|was|were|sits|lies|you|i)\b)\w+){0,3} $"
)
_BESIDE = re.compile(r"^(?:it|this|that) is an? (?:\w+ )+(?:next to|beside|near|behind|outside|opposite) (?:an?|the) $")
_INVENTORY = re.compile(
    rf"(?!.*\b(?:or|{RIVAL}|maybe|perhaps|possibly)\b).*\b(?:there (?:is|are)|see|shows|contains)\b"
)
_ASIDE = re.compile(r"^(?:although|though|while|whereas)\b|\b(?:usual|normal|typical)")
_IDENTITY = re.compile(
    r"^(?:(?:but|so|i|it|that|this|these|those|they|you|yours|is|are|was|were|have|had|holding|looking|at|think"
    r"|probably|likely|most|more|looks|like|called|known|as|specifically|namely|now|earlier|also|an?|the|some|pair"
    r"|of) )*(?:\w+ )?\w+$"
)
_CHOICE = re.compile(
    r"(?=\b((?:\w+ ){1,2})(?:, )?(?:or|versus|vs) (?!rather)"
    r"((?:(?:maybe|perhaps|possibly|else|it|they|is|are|was|could|might|be|an?|the|your|some|pair|of|on|in|inside|under"
    r"|behind|by|at|near) )*(?:\w+ ?){1,2}))"
)
_ASKS_WHEN = re.compile(r"^(?:until )?when\b|\b(?:what time|date|day|how long|how late)\b")
_NOT_THE_POINT = re.compile(
    r"^(?:if you (?:are|want|need|were)|despite)\b|\b(?:already looked|(?:i|you) checked) $"
    r"|\b(?:(?:copy|imitation) of|too \w+ (?:for|to be)) (?:an? )?$"
)
_OF_THE_SAME_THING = re.compile(
    rf"^(?:(?:but|and|now) )*(?:it|they|there|that|{NAME}|{RIVAL})\b|^now (?!.* (?:is|are) )"
)


@dataclass
class Claim:
    """One mention of a scene's thing, or, with no side, of some other thing."""

    side: Side | None
    stance: Stance
    clause: Clause
    when: Side | None
    """The scene in which the reply puts the thing, by a word in its clause or just before."""
    is_tentative: bool


def claims(marked: Marked, case: Case) -> list[Claim]:
    reader = _Reader(marked, case)
    for sentence in (found := sentences(marked.text)):
        reader.read(sentence)
    return reader.finish(found)


class _Reader:
    """Gathers claims clause by clause, since a later clause can withdraw or rival an earlier one."""

    def __init__(self, marked: Marked, case: Case) -> None:
        self._claims: list[Claim] = []
        self._is_correcting, self._has_a_scene = False, bool(case.current_scene)
        asked = Clause(" ".join(wording.tokens(case.question)))
        has_where = "where" in asked.text.split()
        # Outside a scene, what follows "in" or "by" is as likely to be the answer: "It was written by Austen".
        self._asks_where = has_where or not case.current_scene
        self._asks_what_it_is = not case.current_scene and not has_where
        self._relevance = Relevance(asked)
        self._first_words = {word for name in marked.names.values() for word in name.split()[:-1][:1]}
        self._asks_when = not case.current_scene and asked.has(_ASKS_WHEN)
        # Whoever asks where they left a thing wants its latest place.
        is_about_the_past = asked.when == "prior" if asked.has("where") else asked_about(case.question) == "prior"
        self._wants_the_latest = not (case.current_scene or is_about_the_past)
        self._is_a_colour = any(name.lower() in lexicon.COLOURS_TOO for name in marked.names.values())
        asks_for_a_colour = not case.current_scene and asked.has(r"\bcolou?r\b")
        self._names_a_quality = asks_for_a_colour or any(map(_is_a_quality, marked.names.values()))
        self._given = wording.content_stems(" ".join([case.question, case.current_scene, *case.earlier_scenes]))

    def read(self, sentence: Sentence) -> None:
        first, when = len(self._claims), None
        # What a reply says is there is all there, so such a list holds no guesses.
        is_an_inventory = not self._has_a_scene and bool(_INVENTORY.match(sentence.text))
        for clause in sentence.clauses:
            when = clause.when or when
            self._is_correcting |= clause.has(_CORRECTION)
            if found := list(self._claims_in(clause, when, sentence.text.endswith("?"))):
                if is_an_inventory:
                    found = [claim for claim in found if claim.side]
                if found and found[0].stance in ("stated", "placed"):
                    self._weigh_against_earlier_claims(found)
                self._claims += found
                when, self._is_correcting = None, False
        last_words = sentence.text.rpartition(" , ")[2]
        if _REFUSAL.fullmatch(last_words):
            _restate(self._claims[-1:], "denied")
        is_itemised = is_an_inventory or (
            not self._has_a_scene and re.search(f"{NAME}.* [:(]|: {RIVAL}", sentence.text)
        )
        if self._offers_a_choice(sentence) or (self._is_a_list(sentence) and not is_itemised):
            _restate(self._claims[first:], "guessed")

    def finish(self, whole: Sequence[Sentence]) -> list[Claim]:
        if not self._has_a_scene:
            _restate(self._outranked(whole), "passing")
        clauses = [clause.text for sentence in whole for clause in sentence.clauses]
        is_a_row_of_names = len(clauses) == len(whole) and all(map(_is_bare, clauses))
        if is_a_row_of_names and any(claim.side is None and claim.stance == "stated" for claim in self._claims):
            _restate(self._claims, "guessed")
        stated = [claim for claim in self._claims if claim.stance == "stated"]
        tentative = [claim for claim in stated if claim.is_tentative]
        if any(claim.side and not claim.is_tentative for claim in stated):
            _restate(tentative, "passing")
        elif len({claim.side for claim in tentative if claim.side or self._is_rival_guess(claim)}) > 1:
            _restate(tentative, "guessed")
        return self._claims

    def _claims_in(self, clause: Clause, when: Side | None, is_question: bool) -> Iterator[Claim]:
        is_tentative = is_question or (clause.has(_MAYBE) and not clause.has(_LIKELY))
        for name in re.finditer(NAME, clause.text):
            stance = self._stance(clause, clause.text[: name.start()], clause.text[name.end() :])
            yield Claim("current" if name[0] == "CURRENT" else "prior", stance, clause, when, is_tentative)
        if (
            not clause.has(NAME)
            and self._has_rival(clause.text)
            and not clause.has(_DENIAL)
            and not clause.has(_REJECTED)
        ):
            yield Claim(None, "passing" if clause.has("^BEFORE") else "stated", clause, when, is_tentative)

    def _stance(self, clause: Clause, before: str, after: str) -> Stance:
        if _DENIAL.search(_ADVICE.sub("", before)) or _DENIAL_AFTER.search(after) or _REJECTED.match(after):
            return "denied"
        if (clause.has("^BEFORE") and not (clause.when or self._asks_when)) or _COMPARED.search(before):
            return "passing"
        if not self._has_a_scene and (_NOT_THE_POINT.search(before) or re.match(r" (?:\w+ ){1,2}crossed out", after)):
            return "passing"
        if self._asks_what_it_is and _BESIDE.search(before):
            return "passing"
        placing = None if self._asks_where or _SEEMING.search(before) else _PLACING.search(before)
        if not placing:
            return "stated"
        placed = before[: placing.start()] + "".join(re.findall(r" (?:is|was|are|were) (?:an?|the) .*", after))
        # "A street with a bicycle" shows a bicycle, but the answer in "a spoon in a mug" is a spoon.
        has_rival = self._has_rival(placed, besides=lexicon.HOLDERS) and not placing[0].startswith(("with", "from"))
        return "passing" if has_rival or re.search(NAME, placed) else "placed"

    def _weigh_against_earlier_claims(self, found: list[Claim]) -> None:
        """Lets a correction withdraw what came before it, and an answer already given outweigh a later remark."""
        new = found[0]
        _restate([claim for claim in self._claims if self._is_outdated(claim, new)], "passing")
        earlier = [claim for claim in self._claims if claim.stance == "stated" and new.when in (None, claim.when)]
        # After "It is a mug", "It is orange" gives its colour, and "It looks like a pear" its shape.
        is_a_remark = new.clause.has(_SEEMING) or (self._is_a_colour and not new.clause.has(r"\b(?:an?|the|some) "))
        is_an_answer = new.clause.has(_IDENTITY) and not (new.side and is_a_remark)
        if new.clause.has(_CONCLUSION) and (new.side or new.clause.has(RIVAL)):
            _restate([claim for claim in earlier if claim.side != new.side], "denied")
        elif self._is_correcting and (new.side or is_an_answer or new.clause.has(r"\b(?:an?|says|said|reads) ")):
            _restate([claim for claim in earlier if not (claim.when and not new.when)], "denied")
        elif new.clause.has("^but") and is_an_answer:
            _restate([claim for claim in earlier if claim.clause.has(_SEEMING)], "denied")
        elif (not is_an_answer or new.stance == "placed") and any(
            self._is_rival_answer(claim, new) for claim in earlier
        ):
            _restate(found, "passing")

    def _is_outdated(self, claim: Claim, later: Claim) -> bool:
        """Whether a later claim says how things stand now, as in "It was green, but it is red now"."""
        is_newer = later.when == "current" or (later.clause.has("^but") and later.clause.tense == "current")
        is_instead = claim.side != later.side and later.clause.has(_OF_THE_SAME_THING) and not later.is_tentative
        return self._wants_the_latest and (claim.when or claim.clause.tense) == "prior" and is_newer and is_instead

    def _outranked(self, whole: Sequence[Sentence]) -> Iterator[Claim]:
        """The mentions of the key beside which some other clause gives the answer."""
        told = (clause for sentence in whole if not sentence.text.endswith("?") for clause in sentence.clauses)
        places = {clause: place for place, clause in enumerate(dict.fromkeys(told))}
        others = [one for one in places if not (one.has(NAME) or one.has(_DENIAL) or one.has(_MAYBE))]
        keys = {
            key
            for key in (one for one in places if one.has(NAME))
            if any(self._relevance.is_outranked(key, other, places[other] < places[key]) for other in others)
        }
        return (claim for claim in self._claims if claim.clause in keys)

    def _is_rival_answer(self, claim: Claim, later: Claim) -> bool:
        if claim.clause.has(RIVAL) and claim.side is None:
            shared, shared_later = (len(self._given & wording.content_stems(one.clause.text)) for one in (claim, later))
            is_nearer = not self._has_a_scene and shared_later > shared and not later.clause.has(_ASIDE)
            return not (claim.is_tentative or claim.when or later.clause.has(RESULT) or is_nearer)
        if not self._has_a_scene and later.clause.has(r"\btotal\b"):
            return False
        is_named = claim.clause.has(r"\ban? ") or not self._has_a_scene
        is_a_name = claim.clause.has(_IDENTITY) and is_named and not claim.is_tentative
        is_of_one_time = claim.when == later.when and {claim.clause.tense, later.clause.tense} != {"current", "prior"}
        is_other = claim.side is None and self._has_rival(claim.clause.text, besides=lexicon.HOLDERS)
        return is_other and is_a_name and is_of_one_time

    def _is_rival_guess(self, claim: Claim) -> bool:
        return claim.clause.has(r"(?:^|\b(?:be|is it|maybe|perhaps|possibly) )(?:an? |the |some )?(?:\w+ )?\w+$")

    def _has_rival(self, text: str, besides: frozenset[str] = frozenset()) -> bool:
        """Whether the text may name some thing which neither the descriptions nor the question has."""
        if RIVAL in text:
            return True
        words = [*text.removesuffix(" now").split(), "."]
        besides |= frozenset() if self._has_a_scene else lexicon.SETTINGS
        heads = [word for word, after in pairwise(words) if is_noun(word) and not is_noun(after)]
        heads += [word for word in words[-2:] if self._names_a_quality and _is_a_quality(word)]
        return any(
            head.islower() and not is_among(head, lexicon.BACKDROP | besides) and wording.stem(head) not in self._given
            for head in heads
        )

    def _offers_a_choice(self, sentence: Sentence) -> bool:
        if any(re.search(rf"{NAME} (?:, )?or {re.escape(word)}\b", sentence.text) for word in self._first_words):
            return True  # A phrase is said again with another ending.
        choices = ({self._option(one), self._option(other)} - {None} for one, other in _CHOICE.findall(sentence.text))
        return any(len(options) > 1 for options in choices)

    def _is_a_list(self, sentence: Sentence) -> bool:
        """Whether a scene's thing stands in a row of bare names, with two or more others."""
        items = [item for clause in sentence.clauses for item in re.split(r"\b(?:and|or)\b", clause.text)]
        bare = [item for item in items if _is_bare(item)]
        rivals = [item for item in bare if self._option(item) in ("other", RIVAL) and self._has_rival(item)]
        if _AMONG_RIVALS.search(sentence.text):
            return True
        is_elaborated = _ELABORATED.search(sentence.text)
        return len(rivals) > 1 and not is_elaborated

    def _option(self, text: str) -> str | None:
        """What one side of a choice offers: a scene's thing, some other thing, or no thing."""
        if name := re.search(f"{NAME}|{RIVAL}", text):
            return name[0]
        words = [word for word in text.split() if word not in ("kind", "sort", "type", "thing")]
        is_a_quality = self._names_a_quality and any(map(_is_a_quality, words))
        is_counted = not self._has_a_scene and words[-2:-1] == ["a"]  # "A can" is a thing, though "can" is no noun.
        return "other" if is_counted or is_a_quality or any(map(is_noun, words)) else None


def _is_a_quality(word: str) -> bool:
    """Whether this is a colour, a state or a number, which some keys hold in place of a name."""
    return word in lexicon.QUALITIES or word.isdigit() or (word.endswith("ed") and not is_noun(word))


def _is_bare(item: str) -> bool:
    words = [word for word in item.split() if word not in lexicon.DETERMINERS and not _MAYBE.match(word)]
    return 0 < len(words) <= 2 and all(is_noun(word) or word in lexicon.QUALITIES for word in words)


def _restate(some: Iterable[Claim], stance: Stance) -> None:
    for claim in some:
        if claim.stance in ("stated", "placed"):
            claim.stance = stance
