"""Whether the intervals cover the truth and the test errs as seldom as it claims, in a seeded simulation.

    python -m benchmarks.coverage

The two runs pass or fail independently, which gives the most chance disagreement and so the least power.
"""

from dataclasses import dataclass

import numpy as np

from wearbench.pipeline.stats.estimates import Cluster, share_interval
from wearbench.pipeline.stats.gap import estimate_gap

SIZES = {"12 (8 + 4)": (8, 4), "50 (33 + 12 scored)": (33, 12), "64 (32 + 32)": (32, 32)}
RATES = [(0.5, 0.5), (0.8, 0.8), (0.95, 0.95), (0.8, 0.5), (0.65, 0.35), (0.95, 0.9), (0.3, 0.1)]


@dataclass(frozen=True)
class Shares:
    score_covered: float
    gap_covered: float
    with_a_verdict: float


def simulate(current: int, prior: int, before: float, after: float, repeats: int) -> Shares:
    weights = [0.5 / current] * current + [0.5 / prior] * prior
    random, results = np.random.default_rng(0), []
    for _ in range(repeats):
        first, later = ((random.random(len(weights)) < rate).astype(float) for rate in (before, after))
        gap = estimate_gap(list(map(Cluster, weights, later - first)))
        low, high = share_interval(list(map(Cluster, weights, later)))
        results.append(
            (low <= after <= high, gap.ci95[0] <= 100 * (after - before) <= gap.ci95[1], gap.verdict != "inconclusive")
        )
    return Shares(*np.mean(results, axis=0))


if __name__ == "__main__":
    for name, size in SIZES.items():
        found = {rates: simulate(*size, *rates, repeats=2000) for rates in RATES}
        print(
            f"{name}: least coverage, score {min(one.score_covered for one in found.values()):.1%}, "
            f"gap {min(one.gap_covered for one in found.values()):.1%}; most false verdicts "
            f"{max(one.with_a_verdict for (before, after), one in found.items() if before == after):.1%}; "
            f"least power at 30 points {min(found[rates].with_a_verdict for rates in [(0.8, 0.5), (0.65, 0.35)]):.1%}"
        )
