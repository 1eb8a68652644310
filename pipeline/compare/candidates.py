"""Setting several models side by side: whose runs are whose, and which scenarios they can all be scored on."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

from wearbench.device.degrade.degradation import Degradation
from wearbench.pipeline.config.frame_policy import ONE
from wearbench.pipeline.config.mode import Scene, Speech
from wearbench.pipeline.models.identity import UNKNOWN
from wearbench.pipeline.runs.comparability import candidate_differences, on_other_legs, on_other_media
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.scores.rows import primary_estimate

MIN_COVERAGE = 0.75
"""A model must score this share of what the fullest one did, or its outage would blur the others' order."""

_Name = TypeVar("_Name")
_OPTIONS = {"turn_taking": "turn-taking", "wait_for_reply_s": "wait-for-reply"}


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
    """Each candidate's runs, by folder. Candidates that share a model's name are called by what sets them apart too.

    Runs are of one candidate if they differ from the very same others. A run that got the script may also stand for
    several candidates that differ only in how they hear.
    """
    in_order = sorted({run.folder: run for run in runs}.values(), key=attrgetter("folder"))
    apart = {run.folder: {other.folder: candidate_differences(run, other) for other in in_order} for run in in_order}
    rivals = {folder: {other for other, found in row.items() if found} for folder, row in apart.items()}
    groups = group_alike(in_order, lambda one, other: rivals[one.folder] == rivals[other.folder])

    def serves(run: Run, group: list[Run]) -> bool:
        return run.manifest.speech is Speech.SCRIPT and rivals[run.folder] < rivals[group[0].folder]

    placed = [group for group in groups if not all(any(serves(run, other) for other in groups) for run in group)]
    models: dict[str, list[Run]] = {}
    for group in placed:
        name, folder = _name(group[0]), group[0].folder
        namesakes = [other[0].folder for other in placed if _name(other[0]) == name]
        own = {key: ours for other in namesakes for key, (ours, _) in apart[folder][other].items()}
        called = _called(name, own, folder)
        served = [run for run in in_order if rivals[run.folder] == rivals[folder] or serves(run, group)]
        models[called if called not in models else f"{called} in {folder}"] = served
    return models


def _name(run: Run) -> str:
    return run.manifest.label or run.manifest.model.name


def _called(name: str, settings: Mapping[str, object], folder: Path) -> str:
    """A candidate's name with the settings that are its own, or with its folder where those would say nothing."""
    if "folder" in settings or any(str(value).startswith(f"{UNKNOWN}-") for value in settings.values()):
        return f"{name} in {folder}"
    listed = ", ".join(dict.fromkeys(_setting(*pair) for pair in sorted(settings.items())))
    return f"{name} ({listed})" if listed else name


def _setting(key: str, value: object) -> str:
    if key.startswith("prompts."):
        return f"prompt {hashlib.sha256(str(value).encode()).hexdigest()[:7]}"
    is_a_hash = re.fullmatch("[0-9a-f]{40,}", str(value))
    shown = str(value)[:7] if is_a_hash else "unset" if value is None else value
    name = re.sub(r"^(?:model|capture)\.(?:settings\.|sources\.)?", "", key)
    return f"{_OPTIONS.get(name, name)} {shown}"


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
    if len({run.manifest.processor for run in runs} - {None}) > 1:
        yield "The ranked runs were made on different processors, so the order may not be the models' own."
    if any(on_other_media(one.trials, other.trials) for one, other in pairs):
        yield "The ranked models did not all get the same media, so the order may not be the models' own."
