"""Verdicts added to a finished run, by other judges or by a person. The first ones are never changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from wearbench.errors import InputError
from wearbench.pipeline.judges.base import JudgeInfo, Verdict
from wearbench.pipeline.runs.misfits import with_misfits_unscored
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import OVERRIDE, AddedVerdict, Exchange, Trial
from wearbench.pipeline.runs.run import Run


def unjudged(run: Run, judge: JudgeInfo) -> list[tuple[Trial, Exchange]]:
    done = {(one.slot.inputs, one.turn) for one in run.added if one.judge == judge}
    return [
        (trial, exchange)
        for trial in run.trials
        for exchange in trial.exchanges
        if run.scenarios
        and exchange.reply
        and not exchange.miss
        and run.scenarios[trial.slot.scenario_id].step_of(exchange.turn, exchange.style).checks
        and (trial.slot.inputs, exchange.turn) not in done
    ]


def second_judge(run: Run) -> JudgeInfo | None:
    return next((added.judge for added in reversed(run.added) if added.judge != OVERRIDE), None)


def as_judged_by(run: Run, name: str) -> Run:
    """The run under another judge's stored verdicts. A person's overrides still stand."""
    judge = next((added.judge for added in reversed(run.added) if added.judge.name == name), None)
    if judge is None:
        if name == run.manifest.judge.name:
            return run
        raise InputError(f"{run.folder}: has no verdicts by {name}. Add them with: wearbench score RUN --judge {name}")
    # A reviewer who confirmed the first judge's verdict overrides this one's, where that is another.
    theirs = {(added.slot.inputs, added.turn): added.verdict for added in run.added if added.judge == judge}
    overrides = [
        as_override(one.slot, one.turn, one.verdict)
        for reply, one in {(one.slot.inputs, one.turn): one for one in run.reviewed}.items()
        if reply in theirs and not confirms(one.verdict, theirs[reply])
    ]
    judged = replace(run, added=(*overrides, *run.added)).with_verdicts(judge, only=True).with_verdicts(OVERRIDE)
    return with_misfits_unscored(replace(judged, manifest=run.manifest.model_copy(update={"judge": judge})))


def as_override(slot: Slot, turn: int, verdict: Verdict) -> AddedVerdict:
    """A person's verdict as it is stored."""
    signed = verdict.model_copy(update={"reason": f"A person's override. {verdict.reason}".strip()})
    return AddedVerdict(slot=slot, turn=turn, judge=OVERRIDE, verdict=signed)


def confirms(verdict: Verdict, other: Verdict) -> bool:
    """Whether two verdicts have one label and, if both have a strict label, find the same thing named."""
    things = {one.named if one.named in ("current", "prior") else None for one in (verdict, other)}
    return verdict.label == other.label and (len(things) == 1 or None in (verdict.named, other.named))


def judges_verdicts(run: Run) -> Iterator[tuple[Trial, Exchange, Verdict]]:
    """The run's judge's verdict on each reply to a question, as it was before any override."""
    overridden = {(added.slot.inputs, added.turn) for added in run.added if added.judge == OVERRIDE}
    again = {(added.slot.inputs, added.turn): added.verdict for added in run.added if added.judge == run.manifest.judge}
    for trial in run.trials:
        scenario = run.scenarios.get(trial.slot.scenario_id)
        if scenario and (exchange := trial.exchange(scenario.judged_turn)) and exchange.reply:
            reply, verdict = (trial.slot.inputs, exchange.turn), exchange.verdict
            if reply in overridden:
                verdict = again.get(reply) if again else exchange.first_verdict
            if verdict:
                yield trial, exchange, verdict


def agreement(run: Run, judge: JudgeInfo | None) -> float | None:
    """Cohen's κ between the first deciding labels and this judge's, less those that no judge gave."""
    others = {(added.slot.inputs, added.turn): added.verdict for added in run.added if added.judge == judge}
    pairs = [
        (first.label, others[trial.slot.inputs, exchange.turn].label)
        for trial in run.trials
        if (scenario := run.scenarios.get(trial.slot.scenario_id))
        and scenario.judge_calls
        and not scenario.earns_share
        and (exchange := trial.exchange(scenario.judged_turn))
        and (first := exchange.first_verdict or exchange.verdict)
        and not first.is_placeholder
        and (trial.slot.inputs, exchange.turn) in others
    ]
    return cohens_kappa(pairs)


def cohens_kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """Cohen's κ, which is undefined where both judges only ever give one and the same label."""
    first, second = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    by_chance, whole = sum(first[label] * second[label] for label in first), len(pairs) ** 2
    agreeing = len(pairs) * sum(one == other for one, other in pairs)
    return (agreeing - by_chance) / (whole - by_chance) if by_chance < whole else None
