"""The report's cards, each of which holds all the trials of one scenario. The disagreements come first.

A conversation has a card for each step, and those keep their order.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from wearbench.pipeline.compare.changes import Change, Kind
from wearbench.pipeline.runs.records import OVERRIDE, Trial
from wearbench.pipeline.runs.run import pass_rates
from wearbench.pipeline.scores.answers import answer_class
from wearbench.pipeline.scores.diagnosis.causes import CAUSES, cause_of
from wearbench.pipeline.scores.diagnosis.probes import asked_probe
from wearbench.pipeline.scores.strict import passes_strictly
from wearbench.report.disclosure import Disclosure
from wearbench.report.modes import Comparison, Result
from wearbench.report.summary import MAX_SIDES, Summary
from wearbench.report.words import steps
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.task import Task

MIN_GAP_IN_RATING = 0.2
TAG = "tag."

DISAGREEMENT = "disagreement"
OVERRIDDEN = "overridden"
UNNAMED = "passed without naming it"
RECOGNISED = "thing recognised"


@dataclass(frozen=True, eq=False)
class Column:
    """A trial on the page."""

    number: int
    result: Result
    trial: Trial
    """As the page may show it."""
    group: str
    """Its run, and its condition if that is not the one that is scored."""
    notes: list[str]
    cause: str | None
    answer: str | None

    @property
    def unit(self) -> Scenario | None:
        return self.result.run.scenarios.get(self.trial.slot.scenario_id)

    @property
    def standing(self) -> str:
        return steps.standing(self.trial, self.unit)

    @property
    def title(self) -> str:
        slot = self.trial.slot
        repeats = [f"{name} {number}" for name, number in (("take", slot.take), ("trial", slot.trial)) if number > 1]
        return ", ".join([self.group, *repeats]) if self.result.run.scenarios else self.group

    @property
    def facets(self) -> dict[str, list[str]]:
        """What the page's filters know it by."""
        result, slot, unit = self.result, self.trial.slot, self.unit
        labels = {facet_of(label, unit.task): value for label, value in labels_of(unit).items()} if unit else {}
        surroundings = slot.media and slot.media.surroundings
        values = {
            "model": result.model,
            "mode": result.mode,
            "condition": slot.condition,
            "outcome": self.standing,
            "answer": self.answer,
            "cause": self.cause,
            "conversation": unit.position[0] if unit and unit.position else None,
            **labels,
            "noise": noise_level(surroundings.snr_db) if surroundings else None,
            "run": result.name,
        }
        return {**{name: [value] for name, value in values.items() if value}, "note": self.notes}

    @property
    def words(self) -> str:
        """All that was heard, answered and judged in it, for the search."""
        trial = self.trial
        texts = [trial.cause, *(probe.reply for probe in trial.probes)]
        for one in trial.exchanges:
            texts += [one.transcript, one.reply, one.verdict.reason if one.verdict else None]
        texts += dict.fromkeys(remark.text for remark in trial.window.remarks) if trial.window else ()
        return " ".join(filter(None, texts))


@dataclass(frozen=True)
class Card:
    scenario_id: str
    scenario: Scenario | None
    columns: list[Column]
    lead: list[Column]
    """A trial from each of the runs that the page leads with."""
    disagrees: bool
    change: Kind | None = None
    """What became of it from the first build to the last, if anything."""

    @property
    def words(self) -> str:
        if not (scenario := self.scenario):
            return self.scenario_id
        texts = [*(line.say for line in scenario.lines), *(view.scene for view in scenario.views.values())]
        keys = [name for key in scenario.key_words.values() for name in key] or [scenario.answer_key]
        options = scenario.step_of(scenario.judged_turn).options
        return " ".join([self.scenario_id, *texts, *options, *keys])

    @cached_property
    def question(self) -> str:
        """As it was written, or else as it was heard."""
        written = self.scenario.questions[-1].say if self.scenario else ""
        heard = (exchange.transcript for one in self.columns for exchange in one.trial.exchanges)
        return written or next(filter(None, heard), "")

    @cached_property
    def start_s(self) -> float | None:
        """When its question begins."""
        return steps.start_s(self.scenario, (one.trial for one in self.columns)) if self.scenario else None

    @property
    def time(self) -> str | None:
        return None if self.start_s is None else steps.clock(self.start_s)

    @property
    def groups(self) -> dict[str, list[Column]]:
        """Its trials by run and condition."""
        groups = defaultdict(list)
        for column in self.columns:
            groups[column.group].append(column)
        return groups

    def column_of(self, result: Result, trial: Trial | None) -> Column | None:
        key = trial and trial.slot.key
        return next((one for one in self.columns if one.result is result and one.trial.slot.key == key), None)

    def columns_of(self, change: Change, runs: Comparison) -> list[Column]:
        """The trials that show a change."""
        both = self.column_of(runs.first, change.first.trial), self.column_of(runs.later, change.later.trial)
        return list(filter(None, both))

    def contrast(self, sides: Sequence[Result]) -> list[Column]:
        """A trial of each of these runs, chosen to show how they differ."""
        return _lead(self.columns, sides, disagrees=True)

    @property
    def judged_turn(self) -> int:
        return self.scenario.judged_turn if self.scenario else 1

    @property
    def position(self) -> tuple[str, int] | None:
        return self.scenario.position if self.scenario else None

    @property
    def rank(self) -> tuple[bool, bool, bool]:
        outcomes = {column.standing for column in self.lead}
        return not self.disagrees, "unscored" not in outcomes, "fail" not in outcomes


def noise_level(snr_db: float | None) -> str | None:
    return None if snr_db is None else f"{snr_db:g} dB"


def facet_of(label: str, task: Task) -> str:
    """A label's name among the filters. A table's columns are tags, and may have the names of the page's own."""
    return f"{TAG}{label}" if task.is_stepwise else label


def labels_of(scenario: Scenario) -> dict[str, str]:
    """The labels that its task sorts a scenario by."""
    labels = scenario.groups
    kind = {"kind": scenario.subtask} if scenario.subtask else {}
    return kind | {label: value for label, value in labels.items() if value}


def make_cards(summary: Summary, disclosure: Disclosure) -> list[Card]:
    scenarios = {name: scenario for result in summary.in_order for name, scenario in result.run.scenarios.items()}
    disagreeing = _differing(summary.sides)
    noted: dict[Result, dict[str, set[str]]] = {result: {} for result in summary.results}
    for side in summary.sides:
        noted[side][DISAGREEMENT] = disagreeing

    columns_of, numbers = defaultdict(list), count()
    for result in summary.in_order:
        for column in _columns(result, summary.title(result), noted[result], numbers, disclosure):
            slot = column.trial.slot
            name = slot.scenario_id if result.run.scenarios else f"{slot.scenario_id} {slot.take}, turn {slot.trial}"
            columns_of[name].append(column)
    sides = summary.in_order if summary.task.is_stepwise and len(summary.results) <= MAX_SIDES else summary.sides
    changes = summary.builds.lead.gap.changes.all if summary.builds else ()
    changed = {one.id: one.kind for one in changes if one.kind not in (Kind.SAME, Kind.UNSCORED)}
    cards = []
    for name, columns in columns_of.items():
        disagrees = name in disagreeing
        cards.append(
            Card(name, scenarios.get(name), columns, _lead(columns, sides, disagrees), disagrees, changed.get(name))
        )
    return _in_order(cards)


def _in_order(cards: Sequence[Card]) -> list[Card]:
    """Each conversation step by step, and then all that stands alone."""
    conversations = defaultdict(list)
    for card in cards:
        if card.position:
            window_s = card.scenario and card.scenario.window_s
            conversations[card.position[0]].append(((card.position[1], window_s or ()), card))
    in_turn = [card for its in conversations.values() for _, card in sorted(its, key=lambda step: step[0])]
    return in_turn + sorted((card for card in cards if not card.position), key=lambda card: card.rank)


def _differing(sides: Sequence[Result]) -> set[str]:
    """The scenarios on which these runs' scores are not the same."""
    shares, least = defaultdict(list), {}
    for side in sides:
        for name, rate in pass_rates(side.run.trials).items():
            shares[name].append(rate)
            least[name] = MIN_GAP_IN_RATING * side.run.scenarios[name].earns_share
    return {name for name, rates in shares.items() if max(rates) - min(rates) > least[name]}


def _columns(
    result: Result, title: str, noted: Mapping[str, set[str]], numbers: Iterator[int], disclosure: Disclosure
) -> Iterator[Column]:
    run = result.whole
    overridden = {added.slot.inputs for added in run.added if added.judge == OVERRIDE}
    for trial in run.trials:
        slot, scenario = trial.slot, run.scenarios.get(trial.slot.scenario_id)
        is_counted = slot.condition == result.score.condition
        applies = {note: is_counted and slot.scenario_id in names for note, names in noted.items()}
        applies[OVERRIDDEN] = slot.inputs in overridden
        if scenario and trial.is_scored:
            probe = asked_probe(trial, scenario)
            applies[UNNAMED] = trial.outcome == "pass" and passes_strictly(trial, scenario) is False
            applies[RECOGNISED] = probe is not None and probe.is_passed
        group = title if is_counted else f"{title}, {slot.condition}"
        notes, cause = [note for note in applies if applies[note]], cause_of(trial, run)
        shown, answer = disclosure.trial(trial, run), answer_class(trial, scenario) if scenario else None
        yield Column(next(numbers), result, shown, group, notes, cause and CAUSES[cause], answer)


def _lead(columns: Sequence[Column], sides: Sequence[Result], disagrees: bool) -> list[Column]:
    """One trial of each side. In a disagreement, the better side shows its best trial and the others their worst."""
    counted = [one for one in columns if one.trial.slot.condition == one.result.score.condition]
    groups = [group for side in sides if (group := [one for one in counted if one.result is side])]
    if not (disagrees and groups):
        return [group[0] for group in groups] or [columns[0]]
    groups = [[one for one in group if one.trial.is_scored] or group for group in groups]
    better = max(groups, key=lambda group: sum(one.trial.credit for one in group) / len(group))
    return [(max if group is better else min)(group, key=lambda one: one.trial.credit) for group in groups]
