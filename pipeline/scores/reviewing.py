"""How often a run's judge agrees with the person who reviewed a random sample of its verdicts."""

from dataclasses import dataclass

from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.verdicts import judges_verdicts
from wearbench.pipeline.stats.estimates import Interval


@dataclass(frozen=True)
class ReviewerAgreement:
    """The share of the sampled replies to which the judge gave the reviewer's label, with Wilson's interval."""

    reviewed: int
    agreed: int
    value: float
    ci95: Interval

    @classmethod
    def of(cls, agreed: int, reviewed: int) -> "ReviewerAgreement":
        from scipy.stats import binomtest

        low, high = binomtest(agreed, reviewed).proportion_ci(method="wilson")
        return cls(reviewed, agreed, 100 * agreed / reviewed, (100 * float(low), 100 * float(high)))


def reviewer_agreement(run: Run) -> ReviewerAgreement | None:
    """The agreement in percent, or None if no sampled reply has been reviewed.

    Replies that were queued only as disagreements are left out, since the judge errs more often on those.
    """
    sampled = {(one.slot.inputs, one.turn) for one in run.reviewed if one.is_sampled}
    labels = {(one.slot.inputs, one.turn): one.verdict.label for one in run.reviewed}
    # Repeated trials that gave the same reply were labelled once, so they count once.
    matches = {
        (trial.slot.scenario_id, exchange.reply): verdict.label == labels[trial.slot.inputs, exchange.turn]
        for trial, exchange, verdict in (judges_verdicts(run) if sampled else ())
        if (trial.slot.inputs, exchange.turn) in sampled
    }
    return ReviewerAgreement.of(sum(matches.values()), len(matches)) if matches else None
