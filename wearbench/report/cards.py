"""Each scenario's trials, side by side, with the disagreements first."""

from collections import defaultdict
from dataclasses import dataclass

from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.stats.score import pass_rates
from wearbench.report.summary import Result, Summary
from wearbench.scenarios.schema import Scenario


@dataclass(frozen=True, eq=False)
class Column:
    result: Result
    trial: Trial


@dataclass(frozen=True)
class Card:
    scenario_id: str
    scenario: Scenario | None
    lead: list[Column]
    """A trial from each side of the lead gap."""
    rest: list[Column]
    disagrees: bool

    @property
    def rank(self) -> tuple[bool, bool, bool]:
        outcomes = {column.trial.outcome for column in self.lead}
        return not self.disagrees, "unscored" not in outcomes, "fail" not in outcomes


def make_cards(summary: Summary) -> list[Card]:
    sides = [result for result in (summary.first, summary.lead) if result]
    rates = [pass_rates(side.run) for side in sides]
    scenarios = {name: scenario for result in summary.results for name, scenario in result.run.scenarios.items()}
    columns_of = defaultdict(list)
    for result in summary.results:
        for trial in result.run.trials:
            slot = trial.slot
            name = slot.scenario_id if result.run.scenarios else f"{slot.scenario_id} {slot.take}, turn {slot.trial}"
            columns_of[name].append(Column(result, trial))

    cards = []
    for name, columns in columns_of.items():
        by_side = [[column for column in columns if column.result is side] for side in sides]
        lead = _most_telling([group for group in by_side if group])
        disagrees = len({rate[name] for rate in rates if name in rate}) > 1
        cards.append(
            Card(name, scenarios.get(name), lead, [column for column in columns if column not in lead], disagrees)
        )
    return sorted(cards, key=lambda card: card.rank)


def _most_telling(groups: list[list[Column]]) -> list[Column]:
    """Of several takes or trials, show one whose outcome differs from the first side's."""
    if not groups:
        return []
    shown = groups[0][0]
    return [
        shown,
        *(min(group, key=lambda column: column.trial.outcome == shown.trial.outcome) for group in groups[1:]),
    ]
