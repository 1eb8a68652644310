"""How often a setting that loses exactly the margin is said to be within it, in a seeded simulation.

    python -m benchmarks.margin [STOPS...]

In each comparison the setting wins a share of the scenarios by chance, and loses that share plus the margin. At a
share of zero, few or no pairs differ. On a walk, both scenarios about a thing go the same way.
"""

import sys

import numpy as np

from wearbench.pipeline.scores.rows import primary_clusters
from wearbench.pipeline.stats.paired_test import ALPHA, holm, non_inferiority_p
from wearbench.scenarios.forms.walk import Walk

MARGIN = 0.1
CHANCE_WINS = (0, 0.02, 0.1, 0.25)
STOPS = (30, 40, 60)


def share_shown(stops: int, loss: float, wins: float, repeats: int, settings: int = 1) -> float:
    """The share of sweeps in which any of the settings is said to be within the margin."""
    lines = {"scene": "A thing.", "say": "Look.", "current": "This?", "prior": "That?"}
    scenarios = Walk(id="w", stops=[{"id": str(stop), "key": [str(stop)], **lines} for stop in range(stops)]).scenarios
    asked = [int(one.key_words[one.target][0]) for one in scenarios]
    random = np.random.default_rng(0)

    def p_of_a_setting() -> float:
        things = random.choice([1, -1, 0], stops, p=[wins, wins + loss, 1 - 2 * wins - loss])
        return non_inferiority_p(primary_clusters([*zip(scenarios, things[asked].tolist(), strict=True)]), MARGIN)

    return float(np.mean([min(holm([p_of_a_setting() for _ in range(settings)])) < ALPHA for _ in range(repeats)]))


if __name__ == "__main__":
    for stops in [int(one) for one in sys.argv[1:]] or STOPS:
        alone = max(share_shown(stops, MARGIN, wins, 2000) for wins in CHANCE_WINS)
        among = max(share_shown(stops, MARGIN, wins, 500, settings=4) for wins in CHANCE_WINS)
        power = share_shown(stops, 0, 0.02, 1000)
        print(f"{stops} stops: false findings {alone:.1%} alone, {among:.1%} among four; power {power:.1%}")
