"""A weighted mean over rows, and its interval. Values here are shares, unless they are said to be in percent."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import attrgetter
from statistics import fmean

import numpy as np

from wearbench.pipeline.stats.dependence import Z95, effect_of_wholes, serial_effect

Interval = tuple[float, float]
Position = tuple[str, int]
"""A recording, and a step's number in it."""

_LEAST_DRAWS = 2


@dataclass(frozen=True)
class Row:
    """One result, with all that statistics need to know of what gave it."""

    id: str
    value: float
    score_class: str = ""
    cluster: str | None = None
    neighbours: Hashable | None = None
    """What it shares with its neighbours, such as a leg of a walk."""
    position: Position | None = None
    """Its place among neighbours that come in a series."""


@dataclass(frozen=True)
class Cluster:
    """Rows that count as one draw: their share of the whole, and their weighted mean."""

    weight: float
    value: float
    legs: frozenset[Hashable] = frozenset()
    position: Position | None = None


def percent(shares: Iterable[float]) -> float | None:
    listed = list(shares)
    return 100 * fmean(listed) if listed else None


def class_weights(rows: Sequence[Row]) -> dict[str, float]:
    """Each row's share of the whole, by id. Each class weighs the same."""
    sizes = Counter(row.score_class for row in rows)
    return {row.id: 1 / len(sizes) / sizes[row.score_class] for row in rows}


def clusters_of(rows: Sequence[Row]) -> list[Cluster]:
    weights, members = class_weights(rows), defaultdict(list)
    for row in rows:
        members[("cluster", row.cluster) if row.cluster else ("row", row.id)].append(row)

    def joined(group: list[Row]) -> Cluster:
        weight = sum(weights[row.id] for row in group)
        value = mean([Cluster(weights[row.id], row.value) for row in group])
        legs = frozenset(row.neighbours for row in group if row.neighbours)
        return Cluster(weight, value, legs, None if group[0].cluster else group[0].position)

    return [joined(members[name]) for name in sorted(members)]


def mean(clusters: Sequence[Cluster]) -> float:
    return math.fsum(one.weight * one.value for one in clusters) / math.fsum(one.weight for one in clusters)


def kish_size(clusters: Sequence[Cluster]) -> float:
    """Kish's effective sample size: how many draws of equal weight would tell as much, if all were independent."""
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
    return kish_size(clusters) * (math.fsum(error**2 for error in errors) + 2 * max(covariance, 0))


def design_effect(clusters: Sequence[Cluster], least_draws: float) -> float:
    """By what factor the mean's variance grows because some clusters are steps of one recording. Otherwise it is 1.

    It is never more than if each recording were a single draw.
    """
    steps = sorted((one for one in clusters if one.position), key=attrgetter("position"))
    if len(steps) < 2:
        return 1.0
    in_order = [*steps, *(one for one in clusters if not one.position)]
    weights, values = np.array([one.weight for one in in_order]), np.array([one.value for one in in_order])
    share = np.sum(weights[: len(steps)] ** 2) / (weights @ weights)
    effect = 1 + share * (serial_effect(values[: len(steps)], least_draws) - 1)

    lengths = Counter(one.position[0] for one in steps if one.position)
    sizes = [*lengths.values(), *[1] * (len(clusters) - len(steps))]
    wholes = np.repeat(np.arange(len(sizes)), sizes)
    if len(lengths) > 1:
        effect = max(effect, effect_of_wholes(weights, values, wholes))
    return float(min(effect, np.sum(np.bincount(wholes, weights) ** 2) / (weights @ weights)))


def share_interval(clusters: Sequence[Cluster]) -> Interval:
    """Agresti and Coull's 95% interval for values from 0 to 1. It never shrinks to a point."""
    size, value = kish_size(clusters), mean(clusters)
    binomial = value * (1 - value)
    if any(one.legs for one in clusters) and (found := spread(clusters)) > binomial > 0:
        size *= binomial / found
    if (effect := design_effect(clusters, _LEAST_DRAWS)) > 1:
        # Repeated trials make a step vary less than a pass or fail does. One draw is added, lest that be chance.
        size /= max(effect * (size * spread(clusters) + 1) / (size * binomial + 1), 1)
    centre = (size * value + Z95**2 / 2) / (size + Z95**2)
    half = Z95 * math.sqrt(centre * (1 - centre) / (size + Z95**2))
    return max(centre - half, 0.0), min(centre + half, 1.0)
