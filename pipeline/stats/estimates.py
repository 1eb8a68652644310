"""Intervals and a test for a weighted mean over scenarios. Values here are shares, but for `percent`."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from wearbench.scenarios.schema import Scenario
from wearbench.scenarios.voice import TURN_TASKS

Z95 = 1.959964
_Z80 = 0.841621
MAIN_CLASSES = ("current", "prior")
_MOST_PATTERNS = 2**20
_RANDOM_PATTERNS = 100_000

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


def difference_interval(clusters: Sequence[Cluster]) -> Interval:
    """Bonett and Price's 95% interval for paired differences, which adds one win and one loss."""
    size, value = effective_size(clusters), mean(clusters)
    spread = size * sum((one.weight * (one.value - value)) ** 2 for one in clusters)
    centre = size * value / (size + 2)
    mean_square = (size * (spread + value**2) + 2) / (size + 2)
    half = Z95 * math.sqrt((mean_square - centre**2) / (size + 2))
    return max(centre - half, -1.0), min(centre + half, 1.0)


def sign_flip_p(clusters: Sequence[Cluster]) -> float:
    """Two-sided: how often the gap would be this large if each cluster's two sides could swap.

    Exact while the distinct sums are few, which they are for pass-or-fail trials.
    """
    terms = np.array([one.weight * one.value for one in clusters if one.value])
    observed = abs(terms.sum()) - 1e-9
    sums, chances = np.zeros(1), np.ones(1)
    for term in terms:
        sums, places = np.unique(np.concatenate([sums + term, sums - term]).round(12), return_inverse=True)
        chances = np.bincount(places, np.tile(chances, 2)) / 2
        if len(sums) * len(terms) > _MOST_PATTERNS:
            return _sampled_p(terms.tolist(), observed)
    return min(float(chances[np.abs(sums) >= observed].sum()), 1.0)


def _sampled_p(terms: Sequence[float], observed: float) -> float:
    random = np.random.default_rng(0)
    sums = np.zeros(_RANDOM_PATTERNS)
    for size, count in Counter(map(abs, terms)).items():
        sums += size * (2 * random.binomial(count, 0.5, _RANDOM_PATTERNS) - count)
    return (int((np.abs(sums) >= observed).sum()) + 1) / (_RANDOM_PATTERNS + 1)


def wilson_interval(passes: int, trials: int) -> Interval:
    share, spread = passes / trials, Z95**2 / trials
    half = math.sqrt(spread * (share * (1 - share) + spread / 4))
    return (share + spread / 2 - half) / (1 + spread), (share + spread / 2 + half) / (1 + spread)


def holm(p_values: Sequence[float]) -> list[float]:
    """Raised so that the chance of any false verdict among them stays what it was for one."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for place, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = max(highest, min(p_values[index] * (len(p_values) - place), 1.0))
    return adjusted


def detectable_gap(scenarios: Sequence[Scenario]) -> float | None:
    """The smallest gap, in points, that these scenarios show four times in five. None if even 100 would not.

    It takes a fifth of the pairs to disagree by chance, on top of those that make the gap.
    """
    if not (clusters := primary_clusters([(scenario, 0.0) for scenario in scenarios])) or len(clusters) < 6:
        return None
    size = effective_size(clusters)
    for points in range(1, 101):
        gap = points / 100
        if gap - 1 / size >= (Z95 + _Z80) * math.sqrt((min(gap + 0.2, 1) - gap**2) / size):
            return float(points)
    return None
