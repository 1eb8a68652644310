"""The report's cards, which show each scenario's trials side by side, with the disagreements first."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate

from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import pass_rates
from wearbench.report.summary import Result, Summary
from wearbench.scenarios.schema import Scenario

# With its frames and sound, a trial takes up to half a megabyte of the page.
MAX_TRIALS_SHOWN = 400
MAX_OTHERS_ON_A_CARD = 8
MIN_GAP_IN_RATING = 0.2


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
    def others(self) -> list[Column]:
        """The trials of `rest` that the card has room to show."""
        return self.rest[:MAX_OTHERS_ON_A_CARD]

    def tally(self, result: Result) -> str:
        outcomes = Counter(column.trial.outcome for column in (*self.lead, *self.rest) if column.result is result)
        return ", ".join(outcome + f" ×{count}" * (count > 1) for outcome, count in outcomes.items())

    @property
    def rank(self) -> tuple[bool, bool, bool]:
        outcomes = {column.trial.outcome for column in self.lead}
        return not self.disagrees, "unscored" not in outcomes, "fail" not in outcomes


def make_cards(summary: Summary) -> list[Card]:
    sides = [result for result in (summary.first, summary.lead) if result]
    rates = [pass_rates(side.run.trials) for side in sides]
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
        shares = [rate[name] for rate in rates if name in rate]
        is_rated = any(column.trial.outcome == "rated" for column in columns)
        disagrees = bool(shares) and max(shares) - min(shares) > MIN_GAP_IN_RATING * is_rated
        groups = [group for group in by_side if group]
        lead = _contrasting_trials(groups) if disagrees else [group[0] for group in groups]
        rest = [column for column in columns if column not in lead]
        cards.append(Card(name, scenarios.get(name), lead, rest, disagrees))
    return sorted(cards, key=lambda card: card.rank)


def split_for_the_page(cards: list[Card]) -> tuple[list[Card], list[Card]]:
    """Returns the cards to show in full, and those only to list."""
    totals = accumulate(len(card.lead) + len(card.others) for card in cards)
    shown = sum(total <= MAX_TRIALS_SHOWN for total in totals)
    return cards[:shown], cards[shown:]


def _contrasting_trials(groups: list[list[Column]]) -> list[Column]:
    """Returns one trial from each side, preferring those whose outcome differs from the first side's."""
    shown = groups[0][0]
    others = [min(group, key=lambda column: column.trial.outcome == shown.trial.outcome) for group in groups[1:]]
    return [shown, *others]
