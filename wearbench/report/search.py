"""What the page's search and filters work from, and the links that set them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from wearbench.pipeline.scores.causes import CAUSES
from wearbench.report.cards import TAG, Card
from wearbench.report.modes import Result
from wearbench.report.summary import MAX_GROUPS

MAIN_FILTERS = ("model", "mode", "condition", "outcome", "answer", "cause", "shift", "difficulty")


class SearchIndex:
    """Each trial's words and facets. A facet's value is stored once, and trials hold its number."""

    def __init__(self, cards: Sequence[Card], hide: Callable[[str], str]) -> None:
        self._hide = hide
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
        return {"facets": self._facets, "cards": self._cards}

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
