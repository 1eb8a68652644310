"""The paired test behind a gap's p-value, interval, verdict and power. Values here are proportions.

A gap is ruled out if Bonett and Price's test rejects it. A gap of zero must also be rejected by the exact sign-flip
test, since a verdict rests on that. The interval spans the gaps that are not ruled out, and the verdict says which
side of zero the interval lies on. A loss of a given margin must also be rejected by Tango's score test, since the
choice of a cheaper setting rests on that. Where pairs are steps of a recording, every test takes their variance
times their design effect, as Rao and Scott do.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from statistics import NormalDist
from typing import Any

import numpy as np

from wearbench.pipeline.stats.dependence import Z95
from wearbench.pipeline.stats.estimates import Cluster, Interval, design_effect, kish_size, mean, spread

ALPHA = 0.05
POWER = 0.8
CHANCE_DISAGREEMENT = 0.2
"""The share of pairs that are taken to disagree by chance, on top of those that make the gap."""

_LEAST_DRAWS = 5
"""Differences change whenever either run does, so they persist less than one run's outcomes."""
_MAX_PATTERNS = 2**20
_RANDOM_PATTERNS = 100_000


def effective_size(differences: Sequence[Cluster]) -> float:
    """Returns how many independent pairs of equal weight would tell as much."""
    return kish_size(differences) / design_effect(differences, _LEAST_DRAWS)


def p_value(differences: Sequence[Cluster]) -> float:
    """Returns the two-sided p-value of a gap of zero."""
    centre, error = _bonett_price_of(differences)
    return max(sign_flip_p(differences), math.erfc(abs(centre) / error / math.sqrt(2)))


def gap_interval(differences: Sequence[Cluster], p: float) -> Interval:
    """Returns the span of the gaps that are not ruled out. `p` is that of zero, corrected for multiple tests."""
    centre, error = _bonett_price_of(differences)
    kept = [centre - Z95 * error, centre + Z95 * error, *([0.0] if p >= ALPHA else [])]
    return max(min(kept), -1.0), min(max(kept), 1.0)


def non_inferiority_p(differences: Sequence[Cluster], margin: float) -> float:
    """Returns the p-value of a loss of `margin` or more. It is doubled, so ALPHA is the lower end of the interval.

    Bonett and Price estimate the error from the pairs that differ, and trust a sample with almost none too soon.
    Tango's test takes the error that such a loss would bring.
    """
    centre, error = _bonett_price_of(differences)
    z = min((centre + margin) / error, (mean(differences) + margin) / _tango_error(differences, margin))
    return min(math.erfc(z / math.sqrt(2)), 1.0)


def size_to_show(margin: float, comparisons: int = 1) -> int:
    """Returns how many independent pairs rule out a loss of `margin` if none differs, at Holm's strictest step."""
    z = NormalDist().inv_cdf(1 - ALPHA / 2 / comparisons)
    return math.ceil(max(z**2 * (1 - margin) / margin, z * math.sqrt(2) / margin - 2))


def _tango_error(differences: Sequence[Cluster], margin: float) -> float:
    """Returns the gap's standard error at the likeliest share of wins, given that losses are `margin` more."""
    value = mean(differences)
    differing = spread(differences) + value**2
    wins, linear = max(differing + value, 0) / 2, margin * (2 + value) - differing
    likeliest_wins = (math.sqrt(linear**2 + 8 * wins * margin * (1 - margin)) - linear) / 4
    return math.sqrt((2 * likeliest_wins + margin * (1 - margin)) / effective_size(differences))


def _bonett_price_of(differences: Sequence[Cluster]) -> tuple[float, float]:
    size, value = effective_size(differences), mean(differences)
    return _bonett_price(size, size * value, size * (spread(differences) + value**2))


def _bonett_price(size: float, total: Any, total_of_squares: Any) -> tuple[Any, Any]:
    """Returns the mean of paired differences and its standard error, with one win and one loss added."""
    centre = total / (size + 2)
    return centre, (((total_of_squares + 2) / (size + 2) - centre**2) / (size + 2)) ** 0.5


def sign_flip_p(differences: Sequence[Cluster]) -> float:
    """Returns the sign-flip p-value: how often the gap would be this large if each cluster's sides could swap.

    It is exact while the distinct sums are few, which they are for pass-or-fail trials.
    """
    terms = [one.weight * one.value for one in differences if one.value]
    sizes = Counter(sorted(round(abs(term), 15) for term in terms))
    observed = abs(math.fsum(terms)) / math.sqrt(design_effect(differences, _LEAST_DRAWS)) - 1e-9
    sums, chances = np.zeros(1), np.ones(1)
    for size, count in sizes.items():
        if len(sums) * len(terms) > _MAX_PATTERNS:
            return _sampled_p(sizes, observed)
        steps = size * np.arange(-count, count + 1, 2)
        sums, places = np.unique(np.add.outer(sums, steps).ravel().round(12), return_inverse=True)
        chances = np.bincount(places, np.outer(chances, _coin_tosses(count)).ravel()).astype(float)
    return min(float(chances[np.abs(sums) >= observed].sum()), 1.0)


@lru_cache(256)
def _coin_tosses(count: int) -> list[float]:
    """Returns the chance of each number of heads."""
    ways, total = accumulate(range(count), lambda so_far, n: so_far * (count - n) // (n + 1), initial=1), 1 << count
    return [one / total for one in ways]


def _sampled_p(sizes: Mapping[float, int], observed: float) -> float:
    random = np.random.default_rng(0)
    sums = np.zeros(_RANDOM_PATTERNS)
    for size, count in sizes.items():
        sums += size * (2 * random.binomial(count, 0.5, _RANDOM_PATTERNS) - count)
    return (int((np.abs(sums) >= observed).sum()) + 1) / (_RANDOM_PATTERNS + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Returns the p-values with Holm's correction, which bounds the family-wise error rate."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for place, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = max(highest, min(p_values[index] * (len(p_values) - place), 1.0))
    return adjusted


def detectable_in(clusters: Sequence[Cluster], comparisons: int = 1) -> float | None:
    """Returns the detectable gap at the clusters' effective sample size and the strictest step of Holm's method."""
    return _detectable(math.floor(effective_size(clusters) + 1e-6), ALPHA / comparisons) if clusters else None


@cache
def _detectable(size: int, alpha: float) -> float | None:
    """Returns the exact detectable gap, summing over how many pairs disagree and how many the better side wins."""
    from scipy.stats import binom, norm

    disagreeing = np.arange(size + 1)
    wins_needed = np.floor(disagreeing / 2) + 1
    while True:
        centre, error = _bonett_price(size, 2 * np.minimum(wins_needed, disagreeing) - disagreeing, disagreeing)
        p = 2 * np.maximum(binom.sf(wins_needed - 1, disagreeing, 0.5), norm.sf(centre / error))
        if not (falls_short := (p >= alpha) & (wins_needed <= disagreeing)).any():
            break
        wins_needed += falls_short
    for points in range(1, 101):
        share = min(points / 100 + CHANCE_DISAGREEMENT, 1)
        wins = binom.sf(wins_needed - 1, disagreeing, (1 + points / 100 / share) / 2)
        if binom.pmf(disagreeing, size, share) @ wins >= POWER:
            return float(points)
    return None
