"""A weighted mean over scenarios, and its interval. Values here are shares, but for `percent`."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from wearbench.scenarios.schema import Scenario
from wearbench.scenarios.voice import TURN_TASKS

Z95 = 1.959964
MAIN_CLASSES = ("current", "prior")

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
    """Each turn-based voice scenario weighs the same. In the context task each main class does, and both are needed."""
    if turn_based := [(scenario, value) for scenario, value in values if scenario.kind in TURN_TASKS]:
        return even_clusters(turn_based)
    main = [(scenario, value) for scenario, value in values if scenario.passing_label in MAIN_CLASSES]
    sizes = Counter(scenario.passing_label for scenario, _ in main)
    if len(sizes) < len(MAIN_CLASSES):
        return []
    return _joined((scenario, Cluster(0.5 / sizes[scenario.passing_label], value)) for scenario, value in main)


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
    """Kish's: how many draws of equal weight would tell as much."""
    return 1 / sum(one.weight**2 for one in clusters)


def share_interval(clusters: Sequence[Cluster]) -> Interval:
    """Agresti and Coull's 95% interval for values from 0 to 1. It never shrinks to a point."""
    size = effective_size(clusters)
    centre = (size * mean(clusters) + Z95**2 / 2) / (size + Z95**2)
    half = Z95 * math.sqrt(centre * (1 - centre) / (size + Z95**2))
    return max(centre - half, 0.0), min(centre + half, 1.0)


def wilson_interval(passes: int, trials: int) -> Interval:
    share, spread = passes / trials, Z95**2 / trials
    half = math.sqrt(spread * (share * (1 - share) + spread / 4))
    return (share + spread / 2 - half) / (1 + spread), (share + spread / 2 + half) / (1 + spread)
