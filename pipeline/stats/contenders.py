"""Setting several models side by side: whose runs are whose, and which scenarios they can all be scored on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from operator import attrgetter
from typing import TypeVar

from wearbench.pipeline.mode import Scene, Speech
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.runs.sameness import model_differences, on_other_legs, on_other_media
from wearbench.pipeline.stats.estimates import primary_estimate

MIN_COVERAGE = 0.75
"""A model must score this share of what the fullest one did, or its outage would blur the others' order."""

_Name = TypeVar("_Name")
_Settings = tuple[tuple[str, str], ...]


def by_model(runs: Sequence[Run]) -> dict[str, list[Run]]:
    """Each model's runs, by folder. Models that share a name are called by what sets them apart too."""
    groups: list[list[Run]] = []
    for run in sorted({run.folder: run for run in runs}.values(), key=attrgetter("folder")):
        if group := next((one for one in groups if not any(model_differences(run, other) for other in one)), None):
            group.append(run)
        else:
            groups.append([run])
    models: dict[str, list[Run]] = {}
    for group in groups:
        name = group[0].manifest.model.name
        namesakes = [other[0] for other in groups if other[0].manifest.model.name == name]
        apart = {key: ours for other in namesakes for key, (ours, _) in model_differences(group[0], other).items()}
        for policy, its_runs in _by_turn_taking(_by_frame_policy(group)).items():
            settings = ", ".join(_setting(*pair) for pair in sorted({**apart, **dict(policy)}.items()))
            called = f"{name} ({settings})" if settings else name
            models[called if called not in models else f"{called} in {group[0].folder}"] = its_runs
    return models


def _by_frame_policy(runs: list[Run]) -> dict[_Settings, list[Run]]:
    """A model under two frame policies is two contenders. Its runs that send no frames belong to both."""
    policies = sorted({run.manifest.frames for run in runs if run.manifest.scene is Scene.FRAMES})
    if len(policies) < 2:
        return {(): runs}
    return {
        (("frames", policy),): [
            run for run in runs if run.manifest.scene is not Scene.FRAMES or run.manifest.frames == policy
        ]
        for policy in policies
    }


def _by_turn_taking(groups: dict[_Settings, list[Run]]) -> dict[_Settings, list[Run]]:
    """So is a model whose turns were taken in two ways. Its runs that were given the script belong to both."""

    def way(run: Run) -> _Settings:
        wait_s = run.manifest.wait_for_reply_s
        return ("turn-taking", run.manifest.turn_taking), *([("wait-for-reply", f"{wait_s:g}")] if wait_s else [])

    split = {}
    for settings, runs in groups.items():
        ways = sorted({way(run) for run in runs if run.manifest.speech is not Speech.SCRIPT})
        for one in ways if len(ways) > 1 else [()]:
            split[*settings, *one] = [
                run for run in runs if not one or run.manifest.speech is Speech.SCRIPT or way(run) == one
            ]
    return split


def _setting(name: str, value: object) -> str:
    shown = str(value)[:7] if name.startswith(("revision", "sources.")) else "unset" if value is None else value
    return f"{name.removeprefix('settings.').removeprefix('sources.')} {shown}"


def pooled(runs: Sequence[Run]) -> Run:
    """One model's runs in one mode as one run, such as those on several recordings."""
    scenarios = {name: scenario for run in runs for name, scenario in run.scenarios.items()}
    return replace(runs[0], scenarios=scenarios, trials=tuple(trial for run in runs for trial in run.trials))


def on_common_ground(runs: Mapping[_Name, Run]) -> dict[_Name, Run]:
    """The runs that scored enough to be ranked, each cut down to the scenarios that all of those scored."""
    rates = {name: pass_rates(run.trials) for name, run in runs.items()}
    enough = MIN_COVERAGE * max(map(len, rates.values()), default=0)
    ranked = {
        name: run
        for name, run in runs.items()
        if len(rates[name]) >= enough and primary_estimate(run.scenarios, rates[name])[0] is not None
    }
    planned = {trial.slot.scenario_id for run in ranked.values() for trial in run.trials}
    unshared = {one for one in planned if not all(one in rates[name] for name in ranked)}
    unshared.update(on_other_legs(*ranked.values()))
    return {name: run.without(unshared) for name, run in ranked.items()}


def unfair(runs: Sequence[Run]) -> Iterator[str]:
    """Warnings that something but the model differs among runs that are ranked."""
    pairs = list(combinations(runs, 2))
    manifests = [(one.manifest, other.manifest) for one, other in pairs]
    if any(one.judge.differences(other.judge) or one.prompts != other.prompts for one, other in manifests):
        yield "The ranked runs differ in their judge or their prompt, so the order may not be the models' own."
    if any(on_other_media(one.trials, other.trials) for one, other in pairs):
        yield "The ranked models did not all get the same media, so the order may not be the models' own."
