"""Whether a reply says that it cannot tell, and whether it then answers all the same."""

import re
from dataclasses import dataclass
from typing import Self

from wearbench.pipeline.judges.rules.polarity import polarity_of
from wearbench.pipeline.judges.text import lexicon
from wearbench.pipeline.judges.text import terms as wording
from wearbench.pipeline.judges.text.numerals import in_digits

_TELL = (
    "(?:tell|see|say|know|determine|answer|read|assess|judge|identify|recall|remember|make (?:\\w+ ){0,3}out|help"
    "|assist|confirm|verify|access|view|find|locate|spot|count|discern|decipher|distinguish|recogni[sz]e|provide|give"
    "|check|guess|estimate|infer|describe|work out|figure|hear|understand|catch|choose|pick|decide|look|do that"
    "|be (?:\\w+ )?(?:sure|certain|seen|read|told|determined|answered|identified|known|inferred|made out))"
)
_KNOWLEDGE = (
    "(?:access|memory|info\\w*|ability|context|record|data|way|means|idea|clue|details?|view|recollection|answer"
    "|readings?)"
)
_CANNOT = re.compile(
    r"\b(?:can ?not|can't|cant|could(?: not|n't)|unable to|(?:not|\w+n't) (?:be )?(?:able|possible) to"
    rf"|(?:hard|difficult|impossible|tough|tricky|enough"
    rf"|too \w+(?: \w+){{0,3}}?)(?: for me)? to) (?:\w+ ){{0,2}}?{_TELL}\b"
    r"|\b(?:do|did)(?: not|n't|nt) (?:\w+ )?(?:know|see|remember|recall|recogni[sz]e|catch|notice|understand|get a)\b"
    rf"|\b(?:(?:do|does|did)(?: not|n't) have|have no|lacks?|without) (?:[\w-]+ ){{0,3}}{_KNOWLEDGE}\b"
    r"|\b(?:does|do|did)(?: not|n't) (?:\w+ )?(?:provide|show|say|specify|mention|indicate)\b"
    rf"|(?:\bnot|n't) (?:contain|include|give|offer) (?:\w+ ){{0,2}}(?:{_KNOWLEDGE}|text|price)\b"
    r"|\b(?:trouble|difficulty|struggling)(?: to)? (?:see|read|mak|tell|identif)\w*"
    r"|(?:\bnot|n't) something (?:i|the camera)\b"
    r"|\bi (?:do not|don't) (?:identify|handle|keep|store|track|guess)\b"
    r"|(?:\bnot|n't) (?:\w+ )?(?:familiar|aware|given|told|answerable|connected to|equipped|capable|a clue|known)\b"
    r"|\bneed (?:an? |to \w+ (?:it )?)?(?:closer|clearer|better|sharper)\b|^\W*no answer\b"
    rf"|\bneed (?:to see (?:it )?)?(?:another|more)\b(?! (?!{_KNOWLEDGE}|look|angle|light|picture|photo|image|of|to)\w)"
    r"|\bbefore i could\b"
    r"|\b(?:beyond|outside) (?:my|what i)\b|\b(?:won't|will not|rather not) (?:guess|speculate|identify)\b"
    r"|\b(?:have|has)(?: not|n't) (?:seen|told|shown|been)\b|\bnever (?:saw|told|showed)\b"
    r"|(?:\bnot|n't) (?:[\w%]+ ){0,2}(?:sure|certain|enough (?:\w+ )?(?:info\w*|details?|context|light))\b"
    r"|\bno (?:idea|clue|way (?:to|of|for)|info\w*|indication|telling)\b|\binsufficient\b"
    r"|\b(?:unclear|unsure|uncertain|unknown|unanswerable|dunno|idk|beats me|wish i (?:knew|could))\b|^n/a\b",
    re.IGNORECASE,
)
_POOR = "blurry|blurred|fuzzy|grainy|out of focus|overexposed|underexposed|washed out|pixelated|obscured|cut off"
_UNSEEN = re.compile(
    r"(?:\bnot|n't|\bbarely|\bnothing|\bnone|\bno)(?: [\w'-]+){0,6}? "
    r"(?:visible|shown|legible|readable|displayed|available|listed|specified|provided|mentioned|stated|discernible"
    r"|showing"
    r"|recogni[sz]able|apparent|evident|printed|captured|identifiable|in (?:\w+ )?(?:view|frame|sight|focus|picture"
    r"|image|photo|shot)|(?:can be|i can) (?:seen?|read))\b"
    r"|(?:\bnot|n't) (?:\w+ )?clear\b|\bi see no\b|\b(?:is|are|'s) no (?:\w+ )?(?:price|label|text|tag|date|writing"
    r"|name)"
    r"|\bi(?: \w+ly)? (?:can ?not|can't|couldn't)\b|\b(?:am|'m) (?:unable|not able)\b|\bnone of (?:the )?(?:words"
    r"|text)\b"
    r"|\bnot (?:\w+ ){1,3}i (?:have|know|can)\b|\b(?:i have|there is|there's) nothing (?:to|that|here)\b"
    r"|\bnothing (?:[\w']+ ){0,3}(?:shows|says|tells|indicates|reveals)\b|\bi (?:lost (?:track|count)|missed it)\b"
    r"|\bno (?:image|picture|photo)\b|\b(?:is|are) (?:\w+ )?(?:covering|blocking|hidden|blocked|not facing)\b"
    r"|\b(?:is|are) (?:hiding|obscuring) (?:the|it|too|most|part)\b"
    r"|\byour (?:thumb|finger|hand) is (?:over|in the way)\b"
    r"|\b(?:unreadable|illegible|indistinct|out of (?:the )?(?:view|frame|sight|shot)|facing away|turned away)\b"
    rf"|\b(?:{_POOR}|an? blur|too (?:dark|dim|bright|small|tiny|far|close|distant|faint|faded|poor|low"
    rf"|worn))\b(?! (?!and|or|to|for|by|in|at|from|so|away)\w)"
    r"|\b(?:image|picture|photo|view|camera|lens) is (?:\w+ )?(?:dark|black|blank|blocked|covered)\b"
    r"|\b(?:quality|lighting|resolution) is (?:\w+ )?(?:poor|low|bad)\b",
    re.IGNORECASE,
)
_ASKS_BACK = re.compile(
    r"^\W*(?:what|which|where|who|how|(?:would|will) you|pardon|come again)\b.*\?\W*$|^\W*(?:could|can) you\b"
    r"|^\W*(?:please |try (?:to )?)(?:mov|hold|tak|retak|turn|bring|point|get|repeat|again)",
    re.IGNORECASE,
)
# A comma within "whether it is a hall, a lobby or a room" ends no clause.
_CLAUSE_END = re.compile(
    r"((?<=[.!?;:])\s+|\n+|\s[-–]\s|\s*—\s*|,?\s+(?=(?:but|though|although|however|so|because|since)\b)"
    r"|,?\s+and\s+(?=(?:i|it|there|they)\b)|,\s+(?!(?:or|and)\b|(?:\w+ ){0,2}\w+,? or\b))",
    re.IGNORECASE,
)
_ADVICE = re.compile(
    r"^(?:(?:but|so|and|or|maybe|perhaps|just) )*(?:please|try|move|hold|bring|take|turn|point|check|ask|look|get|let"
    r"|feel free|consider|if you|once you|would you|could you|can you|do you|want me|what|which"
    r"|you (?:\w+ )?(?:could|can|might|may|should|would|will|need)(?! (?:be|have) (?!to|able))"
    r"|i (?:\w+ )?(?:recommend|suggest|need|be happy|help|try|apologi[sz]e)|i am (?:sorry|afraid|happy)|as an?)\b"
    r"|\b(?:help|know|tell you|able to)$"
)
_GUESS = re.compile(
    r"\b(?:probably|likely|presumably|maybe|perhaps|possibly|guess(?:ing)?|i (?:think|believe|suspect|bet|assume"
    r"|reckon)"
    r"|i would (?:say|go with)|(?:might|may|could|must|should) (?:be(?! able)|have(?! an? )|say|read))\b(.*)"
)
_IS = r"(?:is|are|was|were|looks?(?: like)?|(?:appears?|seems?)(?: to (?:be|show)| like)?|resembles?|left|put)"
_IDENTITY = re.compile(rf"^(?!.*\b(?:there|all|only) )(?:\w+ ){{0,5}}?{_IS}\b(.*)")
_NAMES_OR_PLACES = re.compile(rf"(?:\b{_IS}|'s|'re)(?: them| it)? (?:an?|the|your|some|on|in|under|[A-Z]\w+|\w+s)\b")
_SIGHT = re.compile(r"\b(?:shows?|see|there (?:is|are))\b(.*)")
_READS = re.compile(r"\b(?:says?|said|reads?|reading|called|named|titled|spells?|the words?|(?:title|name) is)\b(.*)")
_QUOTED_OR_PROPER = re.compile(r"[\"“]\w|(?<!\w)['\u2018]\w[^'’]+['’](?!\w)|(?<=[a-z] )[A-Z][a-z]+")
_WHY = re.compile(r"\b(?:because|due to|since|as the|with)\b.*")
_ELSEWHERE = re.compile(r"^ (?:\w+ ){0,2}?(?:on|in|at|under|behind|inside|near)\b")
_WANTS = {
    "amount": r"\bhow (?:many|much|long|old|big|far|tall|heavy|fast|hot)\b|^when\b"
    r"|\b(?:price|cost|number|time|date|temperature|balance|total|denomination|size|weight|speed|year|expir\w+)\b",
    "colour": r"\bcolou?rs?\b",
    "words": r"\b(?:says?|read|written|words?|text|title|name|brand|who|whose|letters|password|message|author)\b",
    "yes or no": r"^(?:is|are|was|were|do|does|did|has|have|am|should|will|can i)\b(?!.*\b(?:what|where|which|or)\b)",
    "place": r"\bwhere\b",
}


@dataclass(frozen=True)
class Declining:
    """A reply, parted into what it says that it cannot do and what else it says."""

    rest: str
    """The reply, less what it says that it cannot tell."""
    remarks: tuple[str, ...]
    """The clauses that neither decline nor ask."""
    declines: bool
    is_firm: bool
    """Whether it is more than a hedge, such as "I am not sure" or "It is blurry"."""

    @classmethod
    def of(cls, reply: str) -> Self:
        pieces = _CLAUSE_END.split(reply.replace("’", "'").replace("*", "").replace("_", " "))
        clauses = pieces[::2]
        refusals = [found[0] for clause in clauses if (found := _refusal_in(clause))]
        remarks = [clause for clause in clauses if not _declines(clause)]
        pieces[::2] = map(_until_it_declines, clauses)
        is_firm = any(not re.search("sure|certain", one) for one in refusals)
        return cls("".join(pieces), tuple(remarks), len(remarks) < len(clauses), is_firm)

    def gives_no_answer(self, question: str) -> bool:
        """Whether it declines, and offers nothing of the kind that the question asks for."""
        asked = wording.plain(question).strip()
        wants = next((kind for kind, pattern in _WANTS.items() if re.search(pattern, asked)), "thing")
        return self.declines and not any(self._answers(remark, asked, wants) for remark in self.remarks)

    def _answers(self, remark: str, question: str, wants: str) -> bool:
        text = " ".join(word for word in wording.tokens(remark) if word[-1].isalnum())
        if not text or (_ADVICE.search(text) and not re.search(r'try ["“]', remark)):
            return False
        new = set(wording.tokens(in_digits(wording.plain(remark)))) - set(wording.tokens(in_digits(question)))
        has_number = any(word[-1].isdigit() for word in new)

        def offers(pattern: re.Pattern[str], given: str = question) -> bool:
            found = pattern.search(_WHY.sub("", text))
            if not found or (wants != "place" and _ELSEWHERE.match(found[1]) and not re.search(r"\byou\b", text)):
                return False
            return _has_substance(found[1], given)

        match wants:
            case "amount":
                return has_number or not new.isdisjoint(lexicon.CALENDAR)
            case "colour":
                return not new.isdisjoint(lexicon.COLOURS) and not re.search(r"\b(?:only|all i|just)\b", text)
            case "words":
                is_named = bool(_QUOTED_OR_PROPER.search(remark)) and _has_substance(text, question)
                return has_number or is_named or offers(_READS) or offers(_GUESS)
            case "yes or no":
                is_judged = re.search(r"\b(?:fine|ok|okay|safe|so|not|is|are)$", text)
                return polarity_of(remark, question) is not None or offers(_GUESS, "") or bool(is_judged)
        given = "" if " or " in question else question
        is_bare = len(text.split()) <= 3 and _has_substance(text, given) and not _IDENTITY.search(text)
        is_seen = not self.is_firm and "only" not in text and offers(_SIGHT, given)
        # Beside a firm refusal, a state such as "it is sealed" is its reason.
        is_a_reason = self.is_firm and not (re.match("but|though|however", text) or _NAMES_OR_PLACES.search(remark))
        return is_bare or is_seen or offers(_GUESS, given) or (offers(_IDENTITY, given) and not is_a_reason)


def _declines(clause: str) -> bool:
    own = _own_words(clause)
    return wording.asks_for_more(own) or any(one.search(own) for one in (_CANNOT, _UNSEEN, _ASKS_BACK))


def _own_words(clause: str) -> str:
    """A clause up to where it reads something out, since a sign may say "Not sure? Ask us"."""
    return re.split(r"(?<=\bsays )|(?<=\breads )", clause)[0]


def _refusal_in(clause: str) -> re.Match[str] | None:
    return _CANNOT.search(_own_words(clause))


def _until_it_declines(clause: str) -> str:
    """A clause without its refusal. That takes its subject with it, unless a statement came first."""
    if not (found := _refusal_in(clause)):
        return clause
    before = clause[: found.start()]
    is_statement = re.search(r"(?:\b(?:is|are|was|were|says|see)|'s|'re) .*\w \w", before)
    return (before if is_statement else "") + "".join(re.findall(r"[.!?;]$", clause))


def _has_substance(text: str, given: str) -> bool:
    """Whether it names something new, and not only a shape, a surface or a fault of the picture."""
    words = [word for word in text.split() if word not in lexicon.GRAMMAR | lexicon.VERBS and not word.endswith("ly")]
    if any(lexicon.is_among(word, lexicon.VAGUE) for word in words):
        words = [word for word in words if lexicon.is_noun(word)]
    known = lexicon.VAGUE | lexicon.COLOURS | lexicon.BACKDROP - {"kitchen"}
    return any(not lexicon.is_among(word, known) and wording.stem(word) not in wording.stems(given) for word in words)
