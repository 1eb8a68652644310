"""Whether the intervals cover the truth and the test errs as seldom as it claims, in a seeded simulation.

    python -m benchmarks.coverage [STOPS...]
    python -m benchmarks.coverage conversations

The two runs pass or fail independently, which gives the most chance disagreement and so the least power. Given
numbers of stops, it simulates only walks of those sizes.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.random import Generator
from scipy.signal import lfilter
from scipy.stats import norm

from wearbench.pipeline.compare.gap import estimate_gap
from wearbench.pipeline.scores.rows import primary_clusters
from wearbench.pipeline.stats.estimates import Cluster, share_interval
from wearbench.scenarios.forms.walk import Walk

SIZES = {"12 (8 + 4)": (8, 4), "50 (33 + 12 scored)": (33, 12), "64 (32 + 32)": (32, 32)}
RATES = [(0.5, 0.5), (0.8, 0.8), (0.95, 0.95), (0.8, 0.5), (0.65, 0.35), (0.95, 0.9), (0.3, 0.1)]
STOPS = (12, 24, 32, 60)
WALK_RATES = [*RATES, (0.02, 0.29)]
# The share of a scenario's luck that comes from the thing that it asks about, and from the other stop of its leg.
KINDS_OF_WALK = {"things differ": (0.5, 0), "things decide": (1, 0), "a pull": (0.6, 0.05), "a strong pull": (0.6, 0.2)}
STEPS = (30, 100, 300)
STEP_RATES = [(0.5, 0.5), (0.9, 0.9), (0.8, 0.5), (0.3, 0.1), (0.8, 0.95)]

Luck = Callable[[Generator, int], np.ndarray]
"""Draws a standard normal value for each step. A step passes if that is low enough."""


def markov(correlation: float) -> Luck:
    return lambda random, steps: random.normal(size=steps + 1)[np.cumsum(random.random(steps) >= correlation)]


def scenes(random: Generator, steps: int) -> np.ndarray:
    return np.repeat(random.normal(size=steps), random.integers(2, 11, steps))[:steps]


def autoregressive(factor: float) -> Luck:
    def luck(random: Generator, steps: int) -> np.ndarray:
        shocks = random.normal(size=steps)
        shocks[1:] *= np.sqrt(1 - factor**2)
        return lfilter([1], [1, -factor], shocks)

    return luck


def drift(random: Generator, steps: int) -> np.ndarray:
    """A wave of random height and phase that rises and falls once or twice in the whole recording."""
    angles = np.linspace(0, 2 * np.pi * random.uniform(1, 2), steps)
    return random.normal(size=2) @ [np.cos(angles), np.sin(angles)]


def even_drift(random: Generator, steps: int) -> np.ndarray:
    """The same with one height, so that every recording has about the same pass rate as a whole."""
    turns = random.random() + np.linspace(0, random.uniform(1, 2), steps)
    return norm.ppf(abs(2 * (turns % 1) - 1))


def whole(random: Generator, steps: int) -> np.ndarray:
    return np.full(steps, random.normal())


@dataclass(frozen=True)
class Dependence:
    luck: Luck
    share: float = 1
    """How much of the variance behind a trial's outcome is its step's luck. The rest is the trial's own."""
    trials: int = 1
    left_out: float = 0
    """The share of steps that have no check or no score."""
    conversations: int = 1


KINDS_OF_CONVERSATION = {
    "independent": Dependence(markov(0)),
    "Markov, 0.5": Dependence(markov(0.5)),
    "Markov, 0.8": Dependence(markov(0.8)),
    "scenes share an outcome": Dependence(scenes),
    "scenes share a difficulty": Dependence(scenes, share=0.6),
    "latent AR(1), 0.9": Dependence(autoregressive(0.9)),
    "latent AR(1), 0.9, with noise": Dependence(autoregressive(0.9), share=0.6),
    "latent AR(1), 0.95": Dependence(autoregressive(0.95)),
    # These played no part in choosing the method's constants.
    "slow drift of random height": Dependence(drift, share=0.5),
    "slow drift of one height": Dependence(even_drift, share=0.5),
    "Markov, 0.8, a quarter left out": Dependence(markov(0.8), left_out=0.25),
    "latent AR(1), 0.8, three trials": Dependence(autoregressive(0.8), share=0.7, trials=3),
    "2 conversations that differ": Dependence(whole, share=0.3, conversations=2),
    "5 conversations that differ": Dependence(whole, share=0.3, conversations=5),
}


@dataclass(frozen=True)
class Shares:
    score_covered: float
    gap_covered: float
    with_a_verdict: float
    gap_width: float
    score_width: float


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


def simulate_steps(steps: int, kind: Dependence, before: float, after: float, repeats: int) -> Shares:
    """The steps are dealt evenly among the conversations, and each run has its own luck."""
    length = steps // kind.conversations
    positions = list(product(map(str, range(kind.conversations)), range(length)))
    random, results, limits = np.random.default_rng(0), [], norm.ppf([before, after])

    def pass_rates(limit: float) -> np.ndarray:
        luck = np.concatenate([kind.luck(random, length) for _ in range(kind.conversations)])
        chance = random.normal(size=(kind.trials, len(luck)))
        return np.mean(np.sqrt(kind.share) * luck + np.sqrt(1 - kind.share) * chance < limit, axis=0)

    for _ in range(repeats):
        first, later = map(pass_rates, limits)
        kept = np.flatnonzero(random.random(len(first)) >= kind.left_out).tolist()
        sides = later.tolist(), (later - first).tolist()
        clusters = ([Cluster(1 / len(kept), values[at], position=positions[at]) for at in kept] for values in sides)
        results.append(_outcome(*clusters, before, after))
    return Shares(*np.mean(results, axis=0))


def _outcome(later: list[Cluster], differences: list[Cluster], before: float, after: float) -> list[float]:
    gap, (low, high) = estimate_gap(differences), share_interval(later)
    covers_gap = gap.ci95[0] <= 100 * (after - before) <= gap.ci95[1]
    widths = gap.ci95[1] - gap.ci95[0], 100 * (high - low)
    return [low <= after <= high, covers_gap, gap.verdict != "inconclusive", *widths]


def _worst(found: dict[tuple[float, float], Shares]) -> str:
    apart = found.keys() & {(0.8, 0.5), (0.65, 0.35)}
    return (
        f"least coverage, score {min(one.score_covered for one in found.values()):.1%}, "
        f"gap {min(one.gap_covered for one in found.values()):.1%}; most false verdicts "
        f"{max(one.with_a_verdict for (before, after), one in found.items() if before == after):.1%}; "
        f"least power at 30 points {min(found[rates].with_a_verdict for rates in apart):.1%}"
    )


def _print_conversations() -> None:
    for (name, kind), steps in product(KINDS_OF_CONVERSATION.items(), STEPS):
        found = {rates: simulate_steps(steps, kind, *rates, repeats=500) for rates in STEP_RATES}
        widths = f"score {found[0.5, 0.5].score_width:.0f}, gap {found[0.5, 0.5].gap_width:.0f}"
        print(f"{steps} steps, {name}: {_worst(found)}; mean width at 50%, {widths}", flush=True)


def _print_scenarios(asked: list[int]) -> None:
    for name, size in () if asked else SIZES.items():
        print(f"{name}: {_worst({rates: simulate(*size, *rates, repeats=2000) for rates in RATES})}")
    for stops, (kind, shares) in product(asked or STOPS, KINDS_OF_WALK.items()):
        found = {rates: simulate_walk(stops, *shares, *rates, repeats=2000) for rates in WALK_RATES}
        print(f"{stops} stops, {kind}: {_worst(found)}; mean width at 2% and 29% {found[0.02, 0.29].gap_width:.1f}")


if __name__ == "__main__":
    if sys.argv[1:] == ["conversations"]:
        _print_conversations()
    else:
        _print_scenarios([int(stops) for stops in sys.argv[1:]])
