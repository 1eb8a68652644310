"""The primary scores of trivial strategies, worked out from a set's keys and descriptions with no model."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from wearbench.pipeline.judges.base import Naming
from wearbench.pipeline.judges.rules.naming import label_by_key
from wearbench.pipeline.judges.text.terms import stems
from wearbench.pipeline.scores.fixed_replies import best_fixed_reply, silence_score
from wearbench.pipeline.scores.rows import primary_estimate, primary_weights
from wearbench.pipeline.scores.unasked import Unasked
from wearbench.scenarios.checks import RightScene, Silent
from wearbench.scenarios.keys import accepted_names
from wearbench.scenarios.script import Scenario

_Stems = tuple[str, ...]


@dataclass(frozen=True)
class Floors:
    constant: float | None = None
    """Giving one name to every question: the one of all the keys that scores best."""
    latest_scene: float | None = None
    """Always naming the thing that is in view."""
    recital: float | None = None
    """Repeating the description of the scene that is asked about."""
    constant_strategy: str | None = None
    """For steps, the fixed reply that earns `constant`, in words such as "always the letter B"."""
    never_speaks: float | None = None
    always_speaks: float | None = None
    """Where the assistant could speak unasked: saying all that the windows want at every chance, and nothing else."""


def floors(scenarios: Mapping[str, Scenario], unasked: Unasked | None = None) -> Floors:
    counted = [one for one in scenarios.values() if one.score_class and not one.subtask]
    if counted and not counted[0].check(RightScene):
        constant, strategy = best_fixed_reply(steps := [one.step_of(one.judged_turn) for one in counted])
        if not unasked:
            return Floors(constant, constant_strategy=strategy)
        always, windows = unasked.always_speaks, sum(step.is_window and Silent() not in step.checks for step in steps)
        lucky = 100 * windows / len(steps) * always.hits / max(always.hits + always.misses, 1)
        return Floors(constant, constant_strategy=strategy, never_speaks=silence_score(steps), always_speaks=lucky)

    def score_of(passes: Callable[[Scenario], bool]) -> float | None:
        return primary_estimate(scenarios, {one.id: float(passes(one)) for one in counted})[0]

    latest_scene = score_of(lambda one: one.passing_label == "current")
    if latest_scene is None or not all(one.key_words for one in counted):  # A transcript file holds no keys.
        return Floors(latest_scene=latest_scene)
    return Floors(_best_constant(counted), latest_scene, score_of(_passes_by_reciting))


def _passes_by_reciting(scenario: Scenario) -> bool:
    scenes = {one.is_asked_about: scenario.views[str(one.step.view)].scene for one in scenario.probes(False)}
    check = scenario.check(RightScene)
    if check and check.by_name:  # A fair description does not give the name.
        return label_by_key(Naming.of(check, scenes[True])) == check.target
    return scenes[True] != scenes.get(False)


def _best_constant(scenarios: Sequence[Scenario]) -> float:
    """A name passes where it holds an entry of the target's key, and none of the other scene's."""
    right: dict[_Stems, set[str]] = defaultdict(set)
    wrong: dict[_Stems, set[str]] = defaultdict(set)
    for scenario in scenarios:
        for label in scenario.score_classes:
            for name in accepted_names(scenario.key_words.get(label, ())):
                (right if label == scenario.passing_label else wrong)[tuple(stems(name))].add(scenario.id)
    weights = primary_weights(scenarios)

    def score_of(name: _Stems) -> float:
        parts = [name[start:stop] for start, stop in combinations(range(len(name) + 1), 2)]
        named, confused = ({id_ for part in parts for id_ in index.get(part, ())} for index in (right, wrong))
        return 100 * sum(weights[id_] for id_ in sorted(named - confused))

    return max(map(score_of, right))
