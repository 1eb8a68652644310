"""The places and props that filming a set needs, and the order that saves walking."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from wearbench.errors import InputError, did_you_mean
from wearbench.scenarios.forms.walk import Stop, Walk
from wearbench.scenarios.script import Scenario


@dataclass(frozen=True)
class Requirements:
    """Each place and prop, with how many scenarios, or stops of a walk, need it."""

    places: dict[str, int]
    props: dict[str, int]

    @classmethod
    def of(cls, scripts: Sequence[Scenario | Stop]) -> "Requirements":
        filmed = [each for one in scripts for each in (_stops_of(one) if isinstance(one, Walk) else [one])]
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

    def is_possible(one: Scenario | Stop) -> bool:
        return lacking.isdisjoint(Requirements.of([one]).names)

    possible: list[Scenario] = []
    for script in scripts:
        if isinstance(script, Walk):
            walk = script.only({stop.id for stop in _stops_of(script) if is_possible(stop)})
            possible += [walk] if len(walk.stops) > 1 else []
        elif is_possible(script):
            possible.append(script)
    return possible


def played(scripts: Sequence[Scenario]) -> list[Scenario]:
    """Return the units of a score that filming these scripts gives."""
    return [unit for script in scripts for scenario in script.scenarios for unit in scenario.units]


def by_place(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """Sort scenarios by place. Places come in the order of their first scenario."""
    places = [(scenario.place or "").lower() for scenario in scenarios]
    return sorted(scenarios, key=lambda scenario: places.index((scenario.place or "").lower()))


def _stops_of(walk: Walk) -> Iterator[Stop]:
    """Each stop, with what the whole walk needs as well."""
    for stop in walk.stops:
        yield stop.model_copy(update={"place": stop.place or walk.place, "props": (*walk.props, *stop.props)})
