"""A weighted mean over scenarios, and its interval. Values here are shares, unless they are said to be in percent."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from wearbench.scenarios.forms.context import Leg, leg_of
from wearbench.scenarios.script import Scenario

Z95 = 1.959964

Interval = tuple[float, float]


@dataclass(frozen=True)
class Cluster:
    """Scenarios that count as one draw: their share of the whole, and their weighted mean."""

    weight: float
    value: float
    legs: frozenset[Leg] = frozenset()
    """The legs of a walk that its scenarios come from. Two clusters that share one are neighbours."""


def percent(shares: Iterable[float]) -> float | None:
    listed = list(shares)
    return 100 * fmean(listed) if listed else None


def class_weights(scenarios: Sequence[Scenario]) -> dict[str, float]:
    """Each scenario's share of the primary score, by id. Each class weighs the same, so none may be empty."""
    counted = [scenario for scenario in scenarios if scenario.score_class]
    sizes = Counter(scenario.score_class for scenario in counted)
    if not counted or len(sizes) < len(counted[0].score_classes):
        return {}
    return {one.id: 1 / len(sizes) / sizes[one.score_class] for one in counted}


def primary_estimate(
    scenarios: Mapping[str, Scenario], rates: Mapping[str, float]
) -> tuple[float, Interval] | tuple[None, None]:
    """The score that these pass rates give, and its interval, in percent."""
    if not (clusters := primary_clusters([(scenarios[name], rate) for name, rate in rates.items()])):
        return None, None
    low, high = share_interval(clusters)
    return 100 * mean(clusters), (100 * low, 100 * high)


def primary_clusters(values: Sequence[tuple[Scenario, float]]) -> list[Cluster]:
    """The clusters behind the primary score. There are none if one of its classes is empty."""
    weights = class_weights([scenario for scenario, _ in values])
    return _joined((one, weights[one.id], value) for one, value in values if one.id in weights)


def even_clusters(values: Sequence[tuple[Scenario, float]]) -> list[Cluster]:
    return _joined((scenario, 1 / len(values), value) for scenario, value in values)


def _joined(weighted: Iterable[tuple[Scenario, float, float]]) -> list[Cluster]:
    members, legs = defaultdict(list), defaultdict(set)
    for scenario, weight, value in weighted:
        name = ("cluster", scenario.cluster) if scenario.cluster else ("scenario", scenario.id)
        members[name].append(Cluster(weight, value))
        if leg := leg_of(scenario):
            legs[name].add(leg)
    return [
        Cluster(sum(one.weight for one in group), mean(group), frozenset(legs[name]))
        for name, group in sorted(members.items())
    ]


def mean(clusters: Sequence[Cluster]) -> float:
    return math.fsum(one.weight * one.value for one in clusters) / math.fsum(one.weight for one in clusters)


def effective_size(clusters: Sequence[Cluster]) -> float:
    """Kish's effective sample size: how many draws of equal weight would tell as much."""
    return 1 / sum(one.weight**2 for one in clusters)


def spread(clusters: Sequence[Cluster]) -> float:
    """The variance of one draw. Neighbours on a walk share footage, so it grows if they tend to go the same way."""
    centre = mean(clusters)
    errors = [one.weight * (one.value - centre) for one in clusters]
    on_leg = defaultdict(list)
    for index, one in enumerate(clusters):
        for leg in one.legs:
            on_leg[leg].append(index)
    neighbours = {pair for indices in on_leg.values() for pair in combinations(indices, 2)}
    covariance = math.fsum(errors[one] * errors[other] for one, other in neighbours)
    return effective_size(clusters) * (math.fsum(error**2 for error in errors) + 2 * max(covariance, 0))


def share_interval(clusters: Sequence[Cluster]) -> Interval:
    """Agresti and Coull's 95% interval for values from 0 to 1. It never shrinks to a point."""
    size, value = effective_size(clusters), mean(clusters)
    if any(one.legs for one in clusters) and (found := spread(clusters)) > value * (1 - value) > 0:
        size *= value * (1 - value) / found
    centre = (size * value + Z95**2 / 2) / (size + Z95**2)
    half = Z95 * math.sqrt(centre * (1 - centre) / (size + Z95**2))
    return max(centre - half, 0.0), min(centre + half, 1.0)
