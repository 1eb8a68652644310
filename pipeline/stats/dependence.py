"""How much less a recording's steps tell than as many independent draws would: their design effect.

Within a recording, two estimates are made and the larger counts. One is sound on a few dozen steps and assumes a
shape of dependence. The other assumes none, and also sees a slow drift. Among several recordings, a third allows
for their differing as wholes.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Z95 = 1.959964

_PRIOR_CORRELATION = 0.8
"""What is assumed of neighbours until the values vary enough to show otherwise, as they never do if all steps pass."""
_PRIOR_SHARE_OF_WHOLES = 0.2
"""Likewise, the share of the variance that lies between recordings."""
_PRIOR_WEIGHT = 3.0
"""The weight of both assumptions as a sum of squares. It is that of 12 steps at a pass rate of a half."""
_MARGIN = 1.5
"""How many standard errors are added to the correlation, since too low an estimate costs more than too high a one."""
_MOST_BY_NEIGHBOURS = 20.0
"""Neighbours alone cannot tell a longer memory from scenes that end abruptly, so slow waves must show it."""
_STEPS_PER_LEAST_DRAW = 5

Values = NDArray[np.float64]


def serial_effect(values: Values, least_draws: float) -> float:
    """The design effect of steps in their order. All but a short series are worth at least `least_draws`."""
    errors = values - values.mean()
    most = max(len(values) / least_draws, min(len(values), _STEPS_PER_LEAST_DRAW))
    return min(max(min(_by_neighbours(errors), _MOST_BY_NEIGHBOURS), _by_slow_waves(errors), 1.0), most)


def _by_neighbours(errors: Values) -> float:
    """The effect if a step passes whenever a Gaussian AR(1) process is high, fitted by von Neumann's ratio.

    That fades more slowly than a Markov chain with the same correlation between neighbours, so it covers one too.
    """
    steps = len(errors)
    changes = np.sum(np.diff(errors) ** 2) / 2 + _PRIOR_WEIGHT * (1 - _PRIOR_CORRELATION)
    unshared = float(changes / (errors @ errors + _PRIOR_WEIGHT)) * (1 - _MARGIN / math.sqrt(steps))
    latent, lags = math.cos(math.pi / 2 * min(max(unshared, 0), 1)), np.arange(1, steps)
    return float(1 + 4 / math.pi * np.arcsin(latent**lags) @ (1 - lags / steps))


def _by_slow_waves(errors: Values) -> float:
    """The effect by the equal-weighted cosine estimate of the long-run variance, with Student's t for its error."""
    steps = len(errors)
    waves = max(round(0.45 * math.sqrt(steps)), 3)
    if steps <= waves or errors @ errors < 1e-12:
        return 1.0
    cosines = np.cos(np.pi * np.outer(np.arange(1, waves + 1), np.arange(steps) + 0.5) / steps)
    long_run = 2 / steps * np.mean((cosines @ errors) ** 2)
    return float(long_run / errors.var(ddof=1)) * _t_over_z(waves) ** 2


def effect_of_wholes(weights: Values, values: Values, wholes: NDArray[np.int_]) -> float:
    """The design effect if recordings differ as wholes, by the jackknife with Student's t. `wholes` numbers them."""
    errors = weights * (values - weights @ values)
    shares, sums = np.bincount(wholes, weights), np.bincount(wholes, errors)
    jackknife = (len(shares) - 1) / len(shares) * np.sum((sums / (1 - shares)) ** 2)
    found = jackknife * _t_over_z(max(1 / float(shares @ shares) - 1, 1)) ** 2
    size = (shares @ shares) / (weights @ weights)
    prior = _PRIOR_WEIGHT * (weights @ weights) / len(weights)
    return float((found + prior * (1 + _PRIOR_SHARE_OF_WHOLES * (size - 1))) / (errors @ errors + prior))


@lru_cache(256)
def _t_over_z(degrees_of_freedom: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(degrees_of_freedom, 0.975)) / Z95
