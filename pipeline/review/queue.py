"""Which replies a reviewer is shown: the disagreements and a random sample, in an order that tells them nothing."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wearbench.pipeline.grading.grader import turns_on_the_judge
from wearbench.pipeline.judges.base import JudgeInfo, Verdict
from wearbench.pipeline.runs.outcomes import missed_lines
from wearbench.pipeline.runs.plan import Inputs, Slot, TrialKey
from wearbench.pipeline.runs.records import OVERRIDE
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.verdicts import judges_verdicts
from wearbench.scenarios.script import Scenario


@dataclass(frozen=True)
class JudgedReply:
    """One trial's reply to its question, with the judge's verdict."""

    folder: Path
    scenario: Scenario
    slot: Slot
    text: str
    verdict: Verdict
    case: str
    """A hash of the scenario, the text and any judge's frame. Replies that share it look the same to a judge."""
    judges_frame: str | None = None
    before: tuple[str, str] | None = None
    """The last line before it in its conversation that got a reply, and that reply."""

    @property
    def is_passed(self) -> bool:
        return self.verdict.label == self.scenario.passing_label


@dataclass(frozen=True)
class QueuedCase:
    """A reply to label. The label goes to every trial, in any of the runs, that gave this reply to this scenario."""

    id: str
    replies: tuple[JudgedReply, ...]
    sampled_in: frozenset[Path]
    """The runs whose random sample it is in."""


def review_queue(runs: Sequence[Run], sample: int, seed: int, disagreements: int | None = None) -> list[QueuedCase]:
    """Each run's sample and the disagreements, shuffled. The order of the runs changes nothing.

    A larger sample holds the smaller. Transcript files count in disagreements, but their own replies are not queued.
    """
    judged = [(run, list(_judged_replies(run))) for run in runs]
    by_case, sampled_in = defaultdict(list), defaultdict(set)
    disputed = set(_between_runs([reply for _, replies in judged for reply in replies]))
    for run, replies in judged:
        if not run.is_imported:
            for reply in replies:
                by_case[reply.case].append(reply)
            for case in _shuffled({reply.case for reply in replies}, "sample", seed)[:sample]:
                sampled_in[case].add(run.folder)
            disputed.update(_within_run(run, replies))
    others = _shuffled((disputed & by_case.keys()) - sampled_in.keys(), "disagreements", seed)[:disagreements]
    return [
        QueuedCase(case, tuple(by_case[case]), frozenset(sampled_in.get(case, ())))
        for case in _shuffled([*sampled_in, *others], "order", seed)
    ]


def _judged_replies(run: Run) -> Iterator[JudgedReply]:
    """The replies that a judge's label passes or fails. That leaves out rules, shares and capture's misses."""
    identities = {name: scenario.identity for name, scenario in run.scenarios.items() if not run.is_imported}
    before = _exchanges_before(run)
    for trial, exchange, verdict in judges_verdicts(run):
        scenario, text, frame = run.scenarios[trial.slot.scenario_id], exchange.reply or "", exchange.judges_frame
        if verdict.is_placeholder or scenario.earns_share or missed_lines(trial):
            continue
        if turns_on_the_judge(scenario, exchange, run.manifest.timing):
            case = _hash(scenario.id, identities.get(scenario.id), text, *filter(None, [frame]))
            yield JudgedReply(run.folder, scenario, trial.slot, text, verdict, case, frame, before.get(trial.slot.key))


def _exchanges_before(run: Run) -> dict[TrialKey, tuple[str, str] | None]:
    before: dict[TrialKey, tuple[str, str] | None] = {}
    for trials in run.conversations():
        last = None
        for trial in trials:
            before[trial.slot.key] = last
            last = next(((one.script, one.reply) for one in trial.exchanges if one.reply and not one.window), last)
    return before


def _within_run(run: Run, replies: Iterable[JudgedReply]) -> Iterator[str]:
    """The cases that another judge labels otherwise, or that pass only one of the two scores."""
    labels: dict[tuple[Inputs, int], dict[JudgeInfo, str]] = defaultdict(dict)
    for added in run.added:
        if added.judge != OVERRIDE:
            labels[added.slot.inputs, added.turn][added.judge] = added.verdict.label
    for reply in replies:
        others, named = labels[reply.slot.inputs, reply.scenario.judged_turn].values(), reply.verdict.named
        is_split = named is not None and (named == reply.scenario.passing_label) != reply.is_passed
        if is_split or set(others) - {reply.verdict.label}:
            yield reply.case


def _between_runs(replies: Sequence[JudgedReply]) -> Iterator[str]:
    """The cases that pass where another run fails the scenario, or fail where another passes it."""
    runs = defaultdict(set)
    for reply in replies:
        runs[reply.scenario.id, reply.slot.condition, reply.is_passed].add(reply.folder)
    for reply in replies:
        if runs[reply.scenario.id, reply.slot.condition, not reply.is_passed] - {reply.folder}:
            yield reply.case


def _shuffled(cases: Iterable[str], purpose: str, seed: int) -> list[str]:
    return sorted(cases, key=lambda case: _hash(purpose, seed, case))


def _hash(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]
