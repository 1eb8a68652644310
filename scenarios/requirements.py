"""The places and props that filming a set needs, and the order that saves walking."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wearbench.errors import InputError, did_you_mean
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Section


@dataclass(frozen=True)
class Requirements:
    """Each place and prop, with how many takes, stops or steps need it."""

    places: dict[str, int]
    props: dict[str, int]

    @classmethod
    def of(cls, scripts: Sequence[Scenario]) -> "Requirements":
        filmed = [section for script in scripts for section in script.sections]
        places = Counter(one.place.lower() for one in filmed if one.place)
        props = Counter(prop for one in filmed for prop in {prop.lower() for prop in one.props})
        return cls(dict(places), dict(sorted(props.items())))

    @property
    def names(self) -> list[str]:
        return [*self.places, *self.props]


def without(scripts: Sequence[Scenario], lacking: Collection[str]) -> list[Scenario]:
    """Return what can be filmed without these places and props. A walk loses only the stops that need them."""
    names = Requirements.of(scripts).names
    lacking = {name.strip().lower() for name in lacking}
    if unknown := sorted(lacking - set(names)):
        raise InputError(f"No scenario needs '{unknown[0]}'.{did_you_mean(unknown[0], names) or ' Check the list.'}")

    def is_possible(section: Section) -> bool:
        return lacking.isdisjoint(name.lower() for name in (section.place, *section.props) if name)

    possible = [(script, {one.id for one in script.sections if is_possible(one)}) for script in scripts]
    return [rest for script, sections in possible if sections and (rest := script.only(sections)).scenarios]


def played(scripts: Sequence[Scenario]) -> list[Scenario]:
    """Return the units of a score that filming these scripts gives."""
    return [unit for script in scripts for scenario in script.scenarios for unit in scenario.units]


def by_place(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """Sort scenarios by place. Places come in the order of their first scenario."""
    places = [(scenario.place or "").lower() for scenario in scenarios]
    return sorted(scenarios, key=lambda scenario: places.index((scenario.place or "").lower()))
