"""Checks for faults that would let a model pass a scenario without doing its task."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

import numpy as np
from rapidfuzz import fuzz, process

from wearbench.scenarios.checks import Answer
from wearbench.scenarios.forms.lints.by_form import faults_of
from wearbench.scenarios.forms.lints.findings import MAX_LIKENESS, Finding
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.script import Scenario

# A larger set would take too long pair by pair, so there a scenario is compared with its neighbours in sorted order.
ALL_PAIRS_UP_TO, NEIGHBOURS = 1000, 100
MAX_CHANCE_OF_LUCK = 0.05


def check(scenarios: ScenarioSet) -> list[Finding]:
    findings = [Finding(entry.id, "schema", entry.problem) for entry in scenarios.invalid]
    comparable = defaultdict(list)
    for script in scenarios.scripts:
        findings += faults_of(script)
        if not script.fills_a_take:  # Such a script's words may fairly recur, over other footage.
            comparable[script.subtask].append(script)
    findings += [finding for group in comparable.values() for finding in _near_duplicates(group)]
    return [*findings, *_favoured_letter(scenarios)]


def _favoured_letter(scenarios: ScenarioSet) -> Iterator[Finding]:
    """Yield a finding if one letter is right in most of the choices, and more often than luck explains."""
    keys = [key for unit in scenarios.units if (key := unit.check(Answer)) and key.options]
    rights = Counter(place for key in keys for place, option in enumerate(key.options) if option in key.answers)
    for place, count in rights.most_common(1):
        from scipy.stats import binom

        chance = float(np.mean([len(key.answers) / len(key.options) for key in keys]))
        is_mostly_right = count / len(keys) > max(0.5, chance + 0.1)
        if is_mostly_right and binom.sf(count - 1, len(keys), min(chance, 1)) / chance < MAX_CHANCE_OF_LUCK:
            message = (
                f"{ascii_uppercase[place]} is right in {count} of the {len(keys)} questions with options, so always "
                f"giving it scores {count / len(keys):.0%} on them. Shuffle the options, or read scores against that."
            )
            yield Finding(scenarios.name, "favoured_letter", message)


def _near_duplicates(scenarios: Sequence[Scenario]) -> Iterator[Finding]:
    """Yield a finding for each scenario that is nearly the same as an earlier one of another cluster."""
    parts = list(zip(*map(_parts, scenarios), strict=True))
    labels = [f"cluster {one.cluster}" if one.cluster else f"id {one.id}" for one in scenarios]
    clusters = np.unique(labels, return_inverse=True)[1]
    first_alike = np.arange(len(scenarios))
    for block in _blocks(parts):
        texts = [[part[index] for index in block] for part in parts]
        likeness = np.mean([process.cdist(some, some, scorer=fuzz.ratio) for some in texts], axis=0)
        is_alike = (likeness >= MAX_LIKENESS) & (clusters[block, None] != clusters[block])
        first_alike[block] = np.minimum(first_alike[block], np.where(is_alike, block, len(scenarios)).min(axis=1))
    for scenario, first in zip(scenarios, first_alike.tolist(), strict=True):
        if scenarios[first] is not scenario:
            message = f"It is nearly the same as {scenarios[first].id}. Change it, or give both one 'cluster'."
            yield Finding(scenario.id, "near_duplicate", message)


def _parts(scenario: Scenario) -> list[str]:
    scenes = [line.scene for line in scenario.questions if line.scene]
    return [part.lower() for part in (*scenes, " ".join(line.say for line in scenario.questions))]


def _blocks(parts: Sequence[Sequence[str]]) -> Iterator[list[int]]:
    """Yield groups of scenarios to compare, by index. Sorting from both ends finds an edit at either."""
    indices = range(len(parts[0]))
    if len(indices) <= ALL_PAIRS_UP_TO:
        yield list(indices)
        return
    for texts in (*parts, *([text[::-1] for text in part] for part in parts)):
        order = sorted(indices, key=texts.__getitem__)
        yield from (order[start : start + NEIGHBOURS] for start in range(0, len(order), NEIGHBOURS // 2))
