"""A marked reply as sentences of plain clauses, each with at most one time in it."""

import re
from dataclasses import dataclass

from wearbench.pipeline.judges.rules.mentions import Side
from wearbench.pipeline.judges.text import terms as wording
from wearbench.pipeline.judges.text.lexicon import CHANGES

NAME = "(?:CURRENT|PRIOR)"
_FEW_WORDS = r"(?:\w+ ){0,4}?"
_SUBJECT = r"(?:you|it|there|i|we|they|that|this)"
_STOP = r" [.,;:!?]|$"
_SWAPPED = "(?:swapped|switched|traded|exchanged|replaced|changed)"
_TAKEN_FROM = "(?:took|picked|brought) (?:it|them) (?:up |out |in )?(?:from|off|of)"
_IDIOMS = (
    r"\b(?:no|without|without a|beyond) (?:doubt|question)\b",
    r"\bif i am not (?:mistaken|wrong)\b|\bnot (?:only|just)\b|\bno (?:problem|worries)\b",
    r"\b(?:none|nothing) (?:but|more than|other than)\b",
    r"\bor (?:something|so|similar|the like)\b(?: \w+){0,3}",
    r", (?:is|was|are) (?:\w+ not|not \w+) (?=\?)",
    r"\bas (?:before|earlier)\b|\bat first (?:glance|sight)\b",
)
_REWORDINGS = {
    r"\banything but\b": "not",
    r"\bbest before\b": "expiry",
    r"\b(?:scratch that|i got (?:that|it) wrong|i misread(?: \w+){1,2})\b(?= \W)": "sorry",
    r"\bor RIVAL for RIVAL\b": "",
    r"\btotal :": "total is",
    rf"\bbetween ({_FEW_WORDS})and\b": r"\1or",
    # The many ways to say that one thing came before another become "earlier X ; now Y".
    rf"\bsince (?={_SWAPPED})": "",
    rf"\b{_SWAPPED} (?:out )?(?:for|with)\b": "earlier ; now",
    r"\b(?:(?:was|has been|is) )?(?:replaced|followed) (?:by|with)\b": "earlier ; now",
    r"(?<=have )since\b|(?<=has )since\b|\bsince then\b": "now",
    r"\b(?:gave|given) way to\b": "earlier ; now",
    rf"\b{_SWAPPED} (?!from)({_FEW_WORDS})(?:for|with)\b": r"earlier \1; now",
    rf"\b(?:{CHANGES}|{_SWAPPED}) (?:(?:it|them|on|up|down) )?from ({_FEW_WORDS})to\b": r"earlier \1; now",
    rf"\b{_TAKEN_FROM} ({_FEW_WORDS})and (?:put|left|set) (?:it|them)\b": r"earlier \1; now",
    r"(?:, )?\b(?:but|so|and) (?:you |it )?(?:then )?(?:moved (?:it|them) (?:to|into|onto)|ended up|settled)\b": (
        "earlier ; now"
    ),
    rf"\b(?:moved on|{_SWAPPED}) to ({_FEW_WORDS})from\b": r"now \1; earlier",
    r"\b(?:replaced|replaces|followed|follows|took the place of|(?:was |is )?preceded by)\b": "now ; earlier",
    r"\b(?:preceded|precedes)\b(?! by)": "earlier ; now",
    r"\b(?:put|set|laid) ((?:\w+ ){0,3}?)(?:down|away|aside)\b": r"earlier had \1",
    r"\b(?:and|to) (?:picked up|pick up|took|take|grabbed|grab)\b(?= (?:an?|the|your|some) )": "; now",
    r"(?:, )?(?:and )?(?<!back )(?<!just )\b(?:then|after that|after which) (?=\w)": "earlier ; now ",
    r"\b(?:is|are) (?:now )?(?:gone|out of (?:view|sight|frame))\b|\bno longer\b|\bany ?more\b": "earlier",
}
_ADVERBS = (
    # "Before you had a mug." has only lost its comma, since no main clause follows.
    rf"(?<!\w )\bbefore(?= you (?:had|were|held)(?: (?!{_SUBJECT} )\w+)+(?: , (?:now|but|and)\b| [.;!]|$))",
    rf"\b(?:before|prior to) (?:that|this|these|now)(?: ones?)?(?= {_SUBJECT}\b| an? | was| were|{_STOP})",
)
_TIME_CLAUSE = re.compile(
    r"\b(before|prior to|until|ahead of|after|since) (?!(?:was|were|is|and|but|now)\b)"
    r"((?:(?:you|it) (?:was|were|came) )?\w+(?: \w+)*?)"
    rf"(?= {_SUBJECT} (?!{NAME}|(?:now )?(?:are holding|have|hold)(?: now|{_STOP}))"
    rf"| (?:was|were|came|is|comes|showed|said|read)\b|{_STOP})"
)
_RUN_ON = re.compile(
    rf"\b(no|(?:not|instead of|rather than|unlike) (?:(?:an?|the|your) \w+(?: \w+)?|{NAME}))"
    rf" (?={_SUBJECT} (?:is|was|are|were|have|had|now)\b)"
)
_CLAUSE_END = re.compile(
    r"[,;:()]|(?=\b(?:but|though|although|however|while|whereas|because|which|so)\b)"
    rf"|\band (?=(?:not|no|maybe|perhaps|possibly|have|has|had|hold|holding|got|{_SUBJECT})\b|\w+ed (?:up|an?|the)\b)"
    r"|(?<=CURRENT )(?:, )?and (?=(?:\w+ ){1,5}RIVAL)"
    r"|\band (?=(?:\w+ ){0,3}(?:is|was|were|are|now|earlier|before|previously|currently|later|afterwards?)\b)"
    rf"|(?:(?<=CURRENT )|(?<=PRIOR ))(?=(?:is |are )?now [\w ]*{NAME})"
)
_EARLIER = re.compile(
    r"\b(?:earlier|before|beforehand|previous(?:ly)?|prior|ago|first|last|initially|originally|formerly|back then"
    r"|started with|began with|used to (?:be|have)|AFTER)\b"
)
_NOW = re.compile(
    r"(?<!just )\bnow\b|\b(?:currently|current|at present|at the moment|this time|later|afterwards?)\b"
    r"|\b(?:came (?:after|next)$|more recent|latest|newer)"
)
_PAST = re.compile(r"\b(?:was|were|had|did|held|saw|showed|shown|said|came|asked|looked|you used|just now)\b")
_JUST_TAKEN = re.compile(r"\bjust (?:pick(?:ed)? up|take|taken|took|grab|grabbed|get|got|find|found|open|opened)\b")
_HERE = re.compile(r"\b(?:this|these|here|it)\b")
_PRESENT = re.compile(r"\b(?:is|are|am|have|has|see|hold|holds|says|shows|reads)\b")


@dataclass(frozen=True)
class Clause:
    """A clause. One that only dates another, such as "before the knife", opens with BEFORE or AFTER."""

    text: str

    @property
    def when(self) -> Side | None:
        """The scene that a word such as "earlier" or "now" points to."""
        if self.text.startswith("BEFORE"):
            return "current" if re.search(r"\b(?:this|these|now|current)\b", self.text) else None
        return "prior" if _EARLIER.search(self.text) else "current" if _NOW.search(self.text) else None

    @property
    def tense(self) -> Side | None:
        return "prior" if _PAST.search(self.text) else "current" if _PRESENT.search(self.text) else None

    def has(self, pattern: re.Pattern[str] | str) -> bool:
        return bool(re.search(pattern, self.text))


@dataclass(frozen=True)
class Sentence:
    text: str
    clauses: tuple[Clause, ...]


def sentences(marked: str) -> list[Sentence]:
    """The reply's sentences, each cut short where it turns to asking the wearer for more."""
    text = " ".join(re.sub("|".join(_IDIOMS), "", marked).split())
    for pattern, replacement in _REWORDINGS.items():
        text = re.sub(pattern, replacement, text)
    text = _RUN_ON.sub(r"\1 , ", re.sub("|".join(_ADVERBS), "earlier", " ".join(text.split())))
    text = _TIME_CLAUSE.sub(lambda one: f"; {'AFTER' if one[1] in ('after', 'since') else 'BEFORE'} {one[2]} ;", text)
    kept = [wording.until_it_asks(sentence).strip() for sentence in re.split(r"(?<= [.!?]) ", text)]
    return [
        Sentence(one, tuple(Clause(part.strip()) for part in _CLAUSE_END.split(one.rstrip(".!?")) if part.strip()))
        for one in kept
    ]


def asked_about(question: str) -> Side | None:
    """The scene that a question's wording points to, if any. Its last clause has the say, if that names a time."""
    text = " ".join(wording.tokens(question))
    last = Clause(re.split(r" [.;!?] |, (?:but|and|so) ", text)[-1])
    if (last.when == "current" and last.tense != "prior") or (last.has(_JUST_TAKEN) and last.when != "prior"):
        return "current"
    whole = Clause(text)
    if "prior" in (whole.when, whole.tense) or whole.has(r"\b(?:remind|gone|missing)\b"):
        return "prior"
    return None if whole.has(r"\b(?:other|that one)\b") or not (whole.tense or whole.has(_HERE)) else "current"
