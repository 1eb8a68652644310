"""The places and props that filming a set needs, and the order that saves walking."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wearbench.errors import InputError, did_you_mean
from wearbench.scenarios.schema import Scenario


@dataclass(frozen=True)
class Requirements:
    """Each place and prop, with how many scenarios need it."""

    places: dict[str, int]
    props: dict[str, int]

    @classmethod
    def of(cls, scenarios: Sequence[Scenario]) -> "Requirements":
        places = Counter(scenario.place.lower() for scenario in scenarios if scenario.place)
        props = Counter(prop for scenario in scenarios for prop in {prop.lower() for prop in scenario.props})
        return cls(dict(places), dict(sorted(props.items())))

    @property
    def names(self) -> list[str]:
        return [*self.places, *self.props]


def without(scenarios: Sequence[Scenario], lacking: Collection[str]) -> list[Scenario]:
    """Return the scenarios that need none of these places and props."""
    names = Requirements.of(scenarios).names
    lacking = {name.strip().lower() for name in lacking}
    if unknown := sorted(lacking - set(names)):
        raise InputError(f"No scenario needs '{unknown[0]}'.{did_you_mean(unknown[0], names) or ' Check the list.'}")
    return [scenario for scenario in scenarios if lacking.isdisjoint(Requirements.of([scenario]).names)]


def by_place(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """Sort scenarios by place. Places come in the order of their first scenario."""
    places = [(scenario.place or "").lower() for scenario in scenarios]
    return sorted(scenarios, key=lambda scenario: places.index((scenario.place or "").lower()))
