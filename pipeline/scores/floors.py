"""The primary scores of three trivial strategies, worked out from a set's keys and descriptions with no model."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from wearbench.pipeline.judges.base import Naming
from wearbench.pipeline.judges.naming import label_by_key
from wearbench.pipeline.judges.wording import stems
from wearbench.pipeline.stats.estimates import class_weights, primary_estimate
from wearbench.scenarios.forms.context import ContextScenario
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


def floors(scenarios: Mapping[str, Scenario]) -> Floors:
    counted = [one for one in scenarios.values() if isinstance(one, ContextScenario) and one.score_class]

    def score_of(passes: Callable[[ContextScenario], bool]) -> float | None:
        return primary_estimate(scenarios, {one.id: float(passes(one)) for one in counted})[0]

    latest_scene = score_of(lambda one: one.target == "current")
    if latest_scene is None or not all(one.key_words for one in counted):  # A transcript file holds no keys.
        return Floors(latest_scene=latest_scene)
    return Floors(_best_constant(counted), latest_scene, score_of(_passes_by_reciting))


def _passes_by_reciting(scenario: ContextScenario) -> bool:
    scenes = {label: scenario.views[cue].scene for label, cue in scenario.keyed_views.items()}
    recited = scenes.pop(scenario.target)
    if scenario.leg:  # A walk is scored by names, which a fair description does not give.
        return label_by_key(Naming.of(scenario.right_scene(), recited)) == scenario.target
    return recited not in scenes.values()


def _best_constant(scenarios: Sequence[ContextScenario]) -> float:
    """A name passes where it holds an entry of the target's key, and none of the other scene's."""
    right: dict[_Stems, set[str]] = defaultdict(set)
    wrong: dict[_Stems, set[str]] = defaultdict(set)
    for scenario in scenarios:
        for label in scenario.score_classes:
            for name in accepted_names(scenario.key_words.get(label, ())):
                (right if label == scenario.target else wrong)[tuple(stems(name))].add(scenario.id)
    weights = class_weights(scenarios)

    def score_of(name: _Stems) -> float:
        parts = [name[start:stop] for start, stop in combinations(range(len(name) + 1), 2)]
        named, confused = ({id_ for part in parts for id_ in index.get(part, ())} for index in (right, wrong))
        return 100 * sum(weights[id_] for id_ in sorted(named - confused))

    return max(map(score_of, right))
