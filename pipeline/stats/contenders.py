"""Setting several models side by side: whose runs are whose, and which scenarios they can all be scored on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from operator import attrgetter
from typing import TypeVar

from wearbench.device.degrade.degradation import Degradation
from wearbench.pipeline.frame_policy import ONE
from wearbench.pipeline.mode import Scene, Speech
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.runs.sameness import model_differences, on_other_legs, on_other_media
from wearbench.pipeline.stats.estimates import primary_estimate

MIN_COVERAGE = 0.75
"""A model must score this share of what the fullest one did, or its outage would blur the others' order."""

_Name = TypeVar("_Name")
_Settings = tuple[tuple[str, str], ...]


def group_alike(runs: Sequence[Run], is_alike: Callable[[Run, Run], bool]) -> list[list[Run]]:
    """Each run in the first group that holds only runs like it, or else in one of its own."""
    groups: list[list[Run]] = []
    for run in runs:
        if group := next((one for one in groups if all(is_alike(run, other) for other in one)), None):
            group.append(run)
        else:
            groups.append([run])
    return groups


def by_model(runs: Sequence[Run]) -> dict[str, list[Run]]:
    """Each model's runs, by folder. Models that share a name are called by what sets them apart too."""
    in_order = sorted({run.folder: run for run in runs}.values(), key=attrgetter("folder"))
    groups = group_alike(in_order, lambda one, other: not model_differences(one, other))
    models: dict[str, list[Run]] = {}
    for group in groups:
        name = group[0].manifest.model.name
        namesakes = [other[0] for other in groups if other[0].manifest.model.name == name]
        apart = {key: ours for other in namesakes for key, (ours, _) in model_differences(group[0], other).items()}
        for way, its_runs in _by_turn_taking(group).items():
            settings = ", ".join(_setting(*pair) for pair in sorted({**apart, **dict(way)}.items()))
            called = f"{name} ({settings})" if settings else name
            models[called if called not in models else f"{called} in {group[0].folder}"] = its_runs
    return models


def _by_turn_taking(runs: list[Run]) -> dict[_Settings, list[Run]]:
    """A model whose turns were taken in two ways is two contenders. Its runs that got the script belong to both."""

    def way(run: Run) -> _Settings:
        wait_s = run.manifest.wait_for_reply_s
        return ("turn-taking", run.manifest.turn_taking), *([("wait-for-reply", f"{wait_s:g}")] if wait_s else [])

    ways = sorted({way(run) for run in runs if run.manifest.speech is not Speech.SCRIPT})
    if len(ways) < 2:
        return {(): runs}
    return {one: [run for run in runs if run.manifest.speech is Speech.SCRIPT or way(run) == one] for one in ways}


def _setting(name: str, value: object) -> str:
    shown = str(value)[:7] if name.startswith(("revision", "sources.")) else "unset" if value is None else value
    return f"{name.removeprefix('settings.').removeprefix('sources.')} {shown}"


def plainest(runs: Sequence[Run], degradation: Degradation | None = None) -> list[Run]:
    """The runs that stand for their models: those on clean media, or else with this degradation, and those on text.

    Where a model ran one mode under several frame policies, the default stands for it, or else the first by name.
    """
    clean = [run for run in runs if run.manifest.degradation == degradation or not run.manifest.mode.needs_media]

    def is_outranked(run: Run) -> bool:
        ours = run.manifest.frames
        return ours != ONE and any(
            (other.manifest.frames == ONE or other.manifest.frames < ours)
            and all(
                name.startswith(("frames", "timing", "tuning")) for name in run.manifest.differences(other.manifest)
            )
            for other in clean
        )

    return [run for run in clean if not is_outranked(run)]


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
    if len({run.manifest.frames for run in runs if run.manifest.scene is Scene.FRAMES}) > 1:
        yield "The ranked runs differ in their frame policy, so the order may not be the models' own."
    if any(on_other_media(one.trials, other.trials) for one, other in pairs):
        yield "The ranked models did not all get the same media, so the order may not be the models' own."
