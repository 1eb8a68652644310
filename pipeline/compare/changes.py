"""What became of each step or scenario from one run to the next: what broke, what was fixed, and what only varies."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from wearbench.pipeline.runs.comparability import on_other_legs
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.scenarios.script import Scenario

SHARE_MARGIN = 0.1
"""Shares of a translation that are no further apart than this count as the same. A pass and a fail are 1 apart."""
_ROUNDING = 1e-9


class Kind(StrEnum):
    """Where a step's takes went different ways, it is of the first kind here that any of them is."""

    BROKE = "broke"
    FLAKY = "flaky"
    FIXED = "fixed"
    REWORDED = "reworded"
    SAME = "same"
    UNSCORED = "unscored"
    """One of the runs lacks it, or its score, or if it expects nothing, its reply."""


@dataclass(frozen=True)
class Side:
    """A step or scenario as one run played it. It has no trials if the run lacks it."""

    unit: Scenario | None
    trials: tuple[Trial, ...]
    trial: Trial | None
    """The trial that shows the change best."""

    @property
    def exchange(self) -> Exchange | None:
        return self.trial.exchange(self.unit.judged_turn) if self.trial and self.unit else None

    @property
    def reply(self) -> str | None:
        """All that the model said, with any tool calls as JSON."""
        return self.exchange.reply if self.exchange else None

    @property
    def reason(self) -> str | None:
        """The judge's reason for its verdict."""
        return self.exchange.verdict.reason if self.exchange and self.exchange.verdict else None

    @property
    def cause(self) -> str | None:
        """What kept the model from a fair try, or the trial from a score."""
        return self.trial.cause if self.trial else None

    @property
    def credits(self) -> list[float]:
        return _credits(self.trials)

    @property
    def credit(self) -> float | None:
        return fmean(self.credits) if self.credits else None

    @property
    def lacks_score(self) -> bool:
        """Whether any trial has no score that should have one."""
        is_checked = self.unit is None or bool(self.unit.checks)
        return is_checked and any(trial.outcome == "unscored" for trial in self.trials)


ABSENT = Side(None, (), None)


@dataclass(frozen=True)
class Change:
    """One step or scenario in two runs. Its words are as they were stored, so pass them through a `Disclosure`."""

    id: str
    kind: Kind
    first: Side
    later: Side

    @property
    def unit(self) -> Scenario | None:
        """None if its scenario was invalid in both runs."""
        return self.later.unit or self.first.unit

    @property
    def time_s(self) -> float | None:
        """When its question begins: as its script says, or else as it was heard."""
        if self.unit and (span_s := self.unit.questions[-1].span_s) and math.isfinite(span_s[0]):
            return span_s[0]
        return next((heard.start_s for exchange in self._exchanges for heard in exchange.heard), None)

    @property
    def question(self) -> str:
        """As it was written, or else as it was heard."""
        written = self.unit.questions[-1].say if self.unit else ""
        return written or next((one.transcript for one in self._exchanges if one.transcript), "")

    @property
    def lost_its_score(self) -> bool:
        """Whether it earned something in the first run, and the later one may hide that it broke."""
        outcomes = {trial.outcome for trial in self.later.trials}
        return any(self.first.credits) and (not outcomes or not outcomes.isdisjoint({"unscored", "answered"}))

    @property
    def became_flaky(self) -> bool:
        return self.kind is Kind.FLAKY and self.first.credit == 1

    @property
    def _exchanges(self) -> list[Exchange]:
        return [side.exchange for side in (self.later, self.first) if side.exchange]


@dataclass(frozen=True)
class Changes:
    """Every step or scenario of two runs, in the script's order."""

    all: tuple[Change, ...] = ()

    def of(self, kind: Kind) -> list[Change]:
        return [change for change in self.all if change.kind is kind]

    @property
    def broke(self) -> list[Change]:
        return self.of(Kind.BROKE)

    @property
    def fixed(self) -> list[Change]:
        return self.of(Kind.FIXED)

    @property
    def flaky(self) -> list[Change]:
        return self.of(Kind.FLAKY)

    @property
    def reworded(self) -> list[Change]:
        return self.of(Kind.REWORDED)

    @property
    def unscored(self) -> list[Change]:
        return self.of(Kind.UNSCORED)

    def to_json(self) -> dict[str, list[str]]:
        kinds = Kind.BROKE, Kind.FIXED, Kind.FLAKY, Kind.REWORDED, Kind.UNSCORED
        return {kind.value: [change.id for change in self.of(kind)] for kind in kinds}


def changes_between(first: Run, later: Run) -> Changes:
    """The changes between two runs of one condition whose steps have the same ids."""
    before, after = sides_of(first), sides_of(later.without(on_other_legs(first, later)))
    names = _in_order(list(before), list(after))
    return Changes(tuple(_change(name, before.get(name, ABSENT), after.get(name, ABSENT)) for name in names))


def sides_of(run: Run) -> dict[str, Side]:
    """Each of a run's steps or scenarios, shown by its worst trial."""
    trials = defaultdict(list)
    for trial in run.trials:
        trials[trial.slot.scenario_id].append(trial)
    return {name: Side(run.scenarios.get(name), tuple(own), _worst(own)) for name, own in trials.items()}


def _in_order(first: list[str], later: list[str]) -> list[str]:
    """The later run's order, with each id that it lacks after the one that came before it."""
    places = {name: (index, 0) for index, name in enumerate(later)}
    place = (-1, 0)
    for name in first:
        place = places.setdefault(name, (place[0], place[1] + 1))
    return sorted(places, key=places.__getitem__)


def _change(name: str, first: Side, later: Side) -> Change:
    is_checked = any(side.unit and side.unit.checks for side in (first, later))
    takes = [(_kind(*both, is_checked), *both) for both in _like_for_like(first.trials, later.trials)]
    kind, before, after = min(takes, key=lambda take: list(Kind).index(take[0]))
    return Change(
        name, kind, Side(first.unit, first.trials, _worst(before)), Side(later.unit, later.trials, _worst(after))
    )


def _like_for_like(first: Sequence[Trial], later: Sequence[Trial]) -> Iterator[tuple[list[Trial], list[Trial]]]:
    """The trials of each take that both runs played, since a hard take is not flakiness. With none, all of them."""

    def on(digest: str | None, trials: Sequence[Trial]) -> list[Trial]:
        return [trial for trial in trials if _take(trial) == digest]

    shared = [digest for digest in dict.fromkeys(map(_take, first)) if on(digest, later)]
    yield from ((on(digest, first), on(digest, later)) for digest in shared)
    if not shared:
        yield list(first), list(later)


def _take(trial: Trial) -> str | None:
    return trial.slot.media.digest if trial.slot.media else None


def _kind(first: Sequence[Trial], later: Sequence[Trial], is_checked: bool) -> Kind:
    # A step whose checks do not apply, such as `within_ms` in an unpaced run, is only answered.
    if not is_checked or {trial.outcome for trial in (*first, *later)} == {"answered"}:
        said, says = _replies(first), _replies(later)
        return Kind.UNSCORED if not (said and says) else Kind.REWORDED if said.isdisjoint(says) else Kind.SAME
    before, after, margin = _credits(first), _credits(later), SHARE_MARGIN + _ROUNDING
    if not (before and after):
        return Kind.UNSCORED
    if min(before) - max(after) > margin:
        return Kind.BROKE
    if min(after) - max(before) > margin:
        return Kind.FIXED
    return Kind.FLAKY if any(max(one) - min(one) > margin for one in (before, after)) else Kind.SAME


def _credits(trials: Sequence[Trial]) -> list[float]:
    return [trial.credit for trial in trials if trial.is_scored]


def _replies(trials: Sequence[Trial]) -> set[str]:
    """What the trials were answered with. A line that never reached the model got nothing."""
    played = (trial for trial in trials if trial.outcome != "unscored")
    return {" ".join(word for one in trial.exchanges for word in (one.reply or "").split()) for trial in played}


def _worst(trials: Sequence[Trial]) -> Trial | None:
    """A failure comes before a trial with no score, and that before a pass."""

    def badness(trial: Trial) -> tuple[bool, bool, float]:
        return trial.is_scored and trial.credit < 1, trial.outcome == "unscored", -trial.credit

    return max(trials, key=badness, default=None)
