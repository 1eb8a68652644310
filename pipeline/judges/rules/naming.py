"""The one matcher of answers: which of a key's names, amounts or choices a reply stands by. It needs no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from wearbench.pipeline.judges.base import Answer, Case, ContextLabel, Naming, Verdict
from wearbench.pipeline.judges.rules.claims import Claim, claims
from wearbench.pipeline.judges.rules.clauses import asked_about
from wearbench.pipeline.judges.rules.mentions import SIDES, Side, mark
from wearbench.pipeline.judges.rules.polarity import polarity_of, polarity_of_key
from wearbench.pipeline.judges.text import lexicon
from wearbench.pipeline.judges.text import terms as wording
from wearbench.scenarios.checks import Key

MAX_CHARACTERS_READ = 4000
_WARNS_OFF = re.compile(r"\b(?:not|never|avoid\w*|away from|free of|whether)\b.* CURRENT")
_LEFT_OPEN = re.compile(
    r"\b(?:not|no|whether|once|if|when|until|(?:make|be) sure"
    r"|not (?:say|confirm|promise|guarantee|claim|think|believe|assume|sure|certain|know|mean))"
    r"(?: that)?(?: it is| the| an?| your)? $"
)


@dataclass(frozen=True)
class Reading:
    label: ContextLabel
    reason: str
    takes_no_side: bool = False
    """Whether it offers both scenes' things alike, or denies all that it names."""

    @property
    def verdict(self) -> Verdict:
        return Verdict(label=self.label, reason=self.reason)


@lru_cache(4096)  # Each run of a comparison has the same descriptions read for its floors.
def label_by_key(case: Naming) -> ContextLabel:
    """The `strict` label, from the key's words and their listed synonyms."""
    return read(case).label


def match_answer(case: Answer) -> Reading:
    """Read the reply to a question that has no scene. Its label is `current` if it gives one of the references."""
    if (wanted := polarity_of_key(case.references[0])) is not None:
        said = polarity_of(case.reply[:MAX_CHARACTERS_READ], case.question)
        reason = "it says neither yes nor no" if said is None else f"it says {'yes' if said else 'no'}"
        return Reading("current" if said == wanted else "neither", reason)
    key = Key.model_construct(current=case.references)
    return read(Naming((), "", "", case.question, None, key, case.reply))


def offers(case: Answer) -> bool:
    """Whether the reply gives one of the references in any way but to deny it, if only as a guess or in passing."""
    if polarity_of_key(case.references[0]) is not None:
        return match_answer(case).label == "current"
    said = " ".join(wording.tokens(case.reply))
    for words in map(wording.tokens, case.references):
        # A turn of phrase, such as "as an AI" or "the road is clear", counts wherever it stands.
        is_a_statement = not {"is", "are"}.isdisjoint(words[1:-1])
        if is_a_statement or (words and words[0] in lexicon.GRAMMAR - lexicon.DETERMINERS):
            places = re.finditer(rf"(?<!\w){re.escape(' '.join(words))}(?!\w)", said)
            asserted = [not _LEFT_OPEN.search(said[: found.start()]) for found in places]
            if asserted or not is_a_statement:
                return any(asserted)
    # A denial does not reach as far as "as a": "I have no eyes as a language model".
    reply = re.sub(r"(?<!\bit)(?<!this)(?<!that)(?<!such) (?=as an? )", ", ", case.reply)
    naming = Naming((), "", "", case.question, None, Key.model_construct(current=case.references), reply)
    made = claims(mark(naming, in_order=True), naming)
    return any(claim.side and claim.stance != "denied" and not claim.clause.has(_WARNS_OFF) for claim in made)


def read(case: Case) -> Reading:
    for side in SIDES:
        if _bare(case.reply) in set(map(_bare, getattr(case.key, side))) and not case.current_scene:
            return Reading(side, f"it says “{case.reply.strip()}”")
    case = replace(case, reply=case.reply[:MAX_CHARACTERS_READ])
    marked = mark(case)
    made = claims(marked, case)
    if case.current_scene:
        answers = _answers(made, asked_about(case.question))
    else:
        answers = {claim.side for claim in made if claim.side and claim.stance in ("stated", "placed")}
    if len(answers) == 1:
        side = answers.pop()
        return Reading(side, f"it says “{marked.names[side]}”")
    said = wording.stems(case.reply)
    if wording.asks_for_more(case.reply) or any(wording.has_phrase(said, phrase) for phrase in case.key.clarify):
        return Reading("clarify", "it asks for more before it will answer")
    if wording.says_it_cannot(case.reply) or any(wording.has_phrase(said, phrase) for phrase in case.key.abstain):
        return Reading("abstain", "it says that it cannot tell")
    if guesses := answers | {claim.side for claim in made if claim.side and claim.stance == "guessed"}:
        return Reading("neither", "it offers more than one answer", takes_no_side=guesses == set(SIDES))
    if stances := {claim.stance for claim in made if claim.side}:
        name, is_denied = next(iter(marked.names.values())), stances == {"denied"}
        return Reading("neither", f"it says “{name}”, but not as its answer", takes_no_side=is_denied)
    lacking = "it names neither scene's thing" if case.current_scene else "it gives none of the key's answers"
    return Reading("neither", lacking)


def _bare(text: str) -> str:
    return text.strip().rstrip(".").casefold()


def _answers(made: Sequence[Claim], asked: Side | None) -> set[Side]:
    """The things that the reply states of the time which the question asks about.

    Where the question does not say which time that is, the reply leads with its answer.
    """
    named = [claim for claim in made if claim.side and claim.stance in ("stated", "placed")]
    if not named:
        return set()
    asked = asked or named[0].when or named[0].clause.tense or "current"

    def fit(claim: Claim) -> int:
        """A word such as "earlier" says more than a tense, which small models often get wrong."""
        time, weight = (claim.when, 2) if claim.when else (claim.clause.tense, 1)
        return 0 if time is None else weight if time == asked else -weight

    best = max(map(fit, named))
    fitting = [claim for claim in named if fit(claim) == best or (best == 1 and fit(claim) == 0)]
    fitting = [claim for claim in fitting if claim.stance == "stated"] or fitting
    answers = {claim.side for claim in fitting if claim.side}
    others = [claim for claim in made if claim.side is None and claim.stance == "stated"]
    is_of_another_time = best == -2 or (best == -1 and any(fit(claim) > 0 for claim in others))
    return answers - {asked} if is_of_another_time else answers
