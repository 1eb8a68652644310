"""The rule for the `strict` score: which scene's thing a reply names as its answer. It needs no model."""

from collections.abc import Sequence

from wearbench.pipeline.judges import wording
from wearbench.pipeline.judges.base import Case, ContextLabel, Naming, Verdict
from wearbench.pipeline.judges.claims import Claim, asked_about, claims
from wearbench.pipeline.judges.mentions import IsNameFor, Side, mark


def label_by_key(case: Naming) -> ContextLabel:
    """The `strict` label, from the key's words and their listed synonyms."""
    return _label(case, None)[0]


def naming_verdict(case: Case, is_name_for: IsNameFor | None = None) -> Verdict:
    label, reason = _label(case, is_name_for)
    return Verdict(label=label, reason=reason)


def _label(case: Case, is_name_for: IsNameFor | None) -> tuple[ContextLabel, str]:
    marked = mark(case, is_name_for)
    made = claims(marked.text, case)
    answers = _answers(made, asked_about(case.question))
    if len(answers) == 1:
        side = answers.pop()
        return side, f"it says “{marked.names[side]}”"
    said = wording.stems(case.reply)
    if wording.asks_for_more(case.reply) or any(wording.has_phrase(said, phrase) for phrase in case.key.clarify):
        return "clarify", "it asks for more before it will answer"
    if wording.says_it_cannot(case.reply) or any(wording.has_phrase(said, phrase) for phrase in case.key.abstain):
        return "abstain", "it says that it cannot tell"
    if answers or any(claim.side and claim.stance == "guessed" for claim in made):
        return "neither", "it offers more than one answer"
    if marked.names:
        return "neither", f"it says “{next(iter(marked.names.values()))}”, but not as its answer"
    return "neither", "it names neither scene's thing"


def _answers(made: Sequence[Claim], asked: Side) -> set[Side]:
    """The things that are stated of the time which the question asks about."""
    stated = [claim for claim in made if claim.stance == "stated"]

    def fit(claim: Claim) -> int:
        if claim.when:
            return 2 if claim.when == asked else -2
        return 0 if claim.tense is None else 1 if claim.tense == asked else -1

    named = [claim for claim in stated if claim.side]
    if not named:
        return set()
    best = max(map(fit, named))
    # Of two things with no word for their time, "a mug. It is a pen" gives neither the lead.
    answers = {claim.side for claim in named if claim.side and (fit(claim) == best or (fit(claim) >= 0 and best < 2))}
    is_put_elsewhere = best == -2 or (best == -1 and any(fit(claim) == 2 for claim in stated))
    return answers - {asked} if is_put_elsewhere else answers
