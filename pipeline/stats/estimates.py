"""A weighted mean over scenarios, and its interval. Values here are shares, but for `percent`."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from wearbench.scenarios.schema import Scenario

Z95 = 1.959964

Interval = tuple[float, float]


@dataclass(frozen=True)
class Cluster:
    """Scenarios that count as one draw: their share of the whole, and their weighted mean."""

    weight: float
    value: float


def percent(shares: Iterable[float]) -> float | None:
    listed = list(shares)
    return 100 * fmean(listed) if listed else None


def primary_clusters(values: Sequence[tuple[Scenario, float]]) -> list[Cluster]:
    """The clusters behind the primary score, in which each class weighs the same. There are none if one is empty."""
    counted = [(scenario, value) for scenario, value in values if scenario.score_class]
    sizes = Counter(scenario.score_class for scenario, _ in counted)
    if not counted or len(sizes) < len(counted[0][0].score_classes):
        return []
    return _joined((one, Cluster(1 / len(sizes) / sizes[one.score_class], value)) for one, value in counted)


def even_clusters(values: Sequence[tuple[Scenario, float]]) -> list[Cluster]:
    return _joined((scenario, Cluster(1 / len(values), value)) for scenario, value in values)


def _joined(weighted: Iterable[tuple[Scenario, Cluster]]) -> list[Cluster]:
    members = defaultdict(list)
    for scenario, one in weighted:
        members[("cluster", scenario.cluster) if scenario.cluster else ("scenario", scenario.id)].append(one)
    return [Cluster(sum(one.weight for one in group), mean(group)) for _, group in sorted(members.items())]


def mean(clusters: Sequence[Cluster]) -> float:
    return math.fsum(one.weight * one.value for one in clusters) / math.fsum(one.weight for one in clusters)


def effective_size(clusters: Sequence[Cluster]) -> float:
    """Kish's effective sample size: how many draws of equal weight would tell as much."""
    return 1 / sum(one.weight**2 for one in clusters)


def share_interval(clusters: Sequence[Cluster]) -> Interval:
    """Agresti and Coull's 95% interval for values from 0 to 1. It never shrinks to a point."""
    size = effective_size(clusters)
    centre = (size * mean(clusters) + Z95**2 / 2) / (size + Z95**2)
    half = Z95 * math.sqrt(centre * (1 - centre) / (size + Z95**2))
    return max(centre - half, 0.0), min(centre + half, 1.0)
