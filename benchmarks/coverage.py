"""Whether the intervals cover the truth and the test errs as seldom as it claims, in a seeded simulation.

    python -m benchmarks.coverage [STOPS...]

The two runs pass or fail independently, which gives the most chance disagreement and so the least power. Given
numbers of stops, it simulates only walks of those sizes.
"""

import sys
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.stats import norm

from wearbench.pipeline.compare.gap import estimate_gap
from wearbench.pipeline.stats.estimates import Cluster, primary_clusters, share_interval
from wearbench.scenarios.forms.walk import Walk

SIZES = {"12 (8 + 4)": (8, 4), "50 (33 + 12 scored)": (33, 12), "64 (32 + 32)": (32, 32)}
RATES = [(0.5, 0.5), (0.8, 0.8), (0.95, 0.95), (0.8, 0.5), (0.65, 0.35), (0.95, 0.9), (0.3, 0.1)]
STOPS = (12, 24, 32, 60)
WALK_RATES = [*RATES, (0.02, 0.29)]
# The share of a scenario's luck that comes from the thing that it asks about, and from the other stop of its leg.
KINDS_OF_WALK = {"things differ": (0.5, 0), "things decide": (1, 0), "a pull": (0.6, 0.05), "a strong pull": (0.6, 0.2)}


@dataclass(frozen=True)
class Shares:
    score_covered: float
    gap_covered: float
    with_a_verdict: float
    gap_width: float


def simulate(current: int, prior: int, before: float, after: float, repeats: int) -> Shares:
    weights = [0.5 / current] * current + [0.5 / prior] * prior
    random, results = np.random.default_rng(0), []
    for _ in range(repeats):
        first, later = ((random.random(len(weights)) < rate).astype(float) for rate in (before, after))
        clusters = (list(map(Cluster, weights, values)) for values in (later, later - first))
        results.append(_outcome(*clusters, before, after))
    return Shares(*np.mean(results, axis=0))


def simulate_walk(stops: int, own: float, pull: float, before: float, after: float, repeats: int) -> Shares:
    """Each thing draws a difficulty in each mode. A scenario passes if its mix of those and of chance is low enough."""
    lines = {"scene": "A thing.", "say": "Look.", "current": "This?", "prior": "That?"}
    scenarios = Walk(id="w", stops=[{"id": str(stop), "key": [str(stop)], **lines} for stop in range(stops)]).scenarios
    legs = np.array([[int(one.key.current[0]), int(one.key.prior[0])] for one in scenarios])
    asked, other = np.where([[one.target == "current"] for one in scenarios], legs, legs[:, ::-1]).T
    random, results = np.random.default_rng(0), []

    def passes(rate: float) -> np.ndarray:
        things, chance = random.normal(size=stops), random.normal(size=len(scenarios))
        luck = np.sqrt([own, pull, 1 - own - pull]) @ [things[asked], things[other], chance]
        return (luck < norm.ppf(rate)).astype(float)

    for _ in range(repeats):
        first, later = passes(before), passes(after)
        clusters = (primary_clusters([*zip(scenarios, values, strict=True)]) for values in (later, later - first))
        results.append(_outcome(*clusters, before, after))
    return Shares(*np.mean(results, axis=0))


def _outcome(later: list[Cluster], differences: list[Cluster], before: float, after: float) -> list[float]:
    gap, (low, high) = estimate_gap(differences), share_interval(later)
    covers_gap = gap.ci95[0] <= 100 * (after - before) <= gap.ci95[1]
    return [low <= after <= high, covers_gap, gap.verdict != "inconclusive", gap.ci95[1] - gap.ci95[0]]


def _worst(found: dict[tuple[float, float], Shares]) -> str:
    return (
        f"least coverage, score {min(one.score_covered for one in found.values()):.1%}, "
        f"gap {min(one.gap_covered for one in found.values()):.1%}; most false verdicts "
        f"{max(one.with_a_verdict for (before, after), one in found.items() if before == after):.1%}; "
        f"least power at 30 points {min(found[rates].with_a_verdict for rates in [(0.8, 0.5), (0.65, 0.35)]):.1%}"
    )


if __name__ == "__main__":
    asked = [int(stops) for stops in sys.argv[1:]]
    for name, size in () if asked else SIZES.items():
        print(f"{name}: {_worst({rates: simulate(*size, *rates, repeats=2000) for rates in RATES})}")
    for stops, (kind, shares) in product(asked or STOPS, KINDS_OF_WALK.items()):
        found = {rates: simulate_walk(stops, *shares, *rates, repeats=2000) for rates in WALK_RATES}
        print(f"{stops} stops, {kind}: {_worst(found)}; mean width at 2% and 29% {found[0.02, 0.29].gap_width:.1f}")
