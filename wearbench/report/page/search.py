"""What the page's search and filters work from, and the links that set them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from wearbench.pipeline.compare.changes import Change
from wearbench.pipeline.compare.gap import Gap
from wearbench.pipeline.scores.diagnosis.causes import CAUSES
from wearbench.report.modes import Result
from wearbench.report.page.cards import TAG, Card, Column
from wearbench.report.summary import MAX_GROUPS, Summary

MAIN_FILTERS = ("model", "mode", "condition", "outcome", "answer", "cause", "shift", "difficulty")


class SearchIndex:
    """Each trial's words and facets. A facet's value is stored once, and trials hold its number."""

    def __init__(self, summary: Summary, cards: Sequence[Card], hide: Callable[[str], str]) -> None:
        self._summary, self._hide = summary, hide
        self._by_id = {card.scenario_id: card for card in cards}
        self._selections: dict[str, list[int]] = {}
        numbers: dict[tuple[str, str], int] = {}

        def numbered(facets: dict[str, list[str]]) -> list[int]:
            pairs = ((name, value) for name, values in facets.items() for value in values)
            return [numbers.setdefault(pair, len(numbers)) for pair in pairs]

        self._cards = [
            {
                "id": hide(card.scenario_id),
                "words": hide(card.words),
                "lead": [column.number for column in card.lead],
                "trials": [
                    {"number": column.number, "words": hide(column.words), "facets": numbered(column.facets)}
                    for column in card.columns
                ],
            }
            for card in cards
        ]
        self._facets = [(name, hide(value)) for name, value in numbers]

    def to_json(self) -> dict[str, object]:
        """All that the page's script needs. It goes last in the page, once every link has been made."""
        return {"facets": self._facets, "cards": self._cards, "selections": self._selections}

    @property
    def filters(self) -> dict[str, list[str]]:
        """The values that each filter offers, with the main filters first."""
        found = defaultdict(list)
        for name, value in sorted(self._facets):
            found[name].append(value)
        found["cause"].sort(key=list(CAUSES.values()).index)
        offered = {name: found[name] for name in dict.fromkeys([*MAIN_FILTERS, *found]) if found[name]}
        return {name: one for name, one in offered.items() if len(one) <= MAX_GROUPS or not name.startswith(TAG)}

    def link(self, of: Result | None = None, **facets: str | None) -> str:
        """The address of the trials that have these facets, and if a run is given, that count in its score."""
        chosen = {**({"run": of.name, "condition": of.score.condition} if of else {}), **facets}
        return "#" + urlencode({name: self._hide(value) for name, value in chosen.items() if value})

    def card(self, scenario_id: str) -> Card:
        return self._by_id[scenario_id]

    def card_link(self, card: Card, columns: Sequence[Column]) -> str:
        """The address of a card, with these trials open."""
        is_usual = all(column in card.lead for column in columns)
        numbers = "" if is_usual else "-".join(str(column.number) for column in columns)
        return self.link(scenario=card.scenario_id, open=numbers)

    def gap_link(self, gap: Gap, what: str = "differ", changes: Sequence[Change] | None = None) -> str | None:
        """The address of the pairs of trials that differ in a gap, or of some of its changes."""
        by_folder = {str(result.run.folder): result for result in self._summary.results}
        sides = [by_folder[folder] for folder in dict.fromkeys(gap.runs)]
        cards = [self._by_id[name] for name in (gap.differing if changes is None else [one.id for one in changes])]
        if not (numbers := [column.number for card in cards for column in card.contrast(sides)]):
            return None
        first, later = (self._summary.title(by_folder[folder]) for folder in (gap.first, gap.later))
        name = self._hide(f"{what} from {first} to {later}")
        while self._selections.setdefault(name, numbers) != numbers:  # The same runs, pooled or on common ground.
            name += " *"
        return self.link(those_that=name)
