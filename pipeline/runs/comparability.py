"""Whether runs had the same model, the same settings, the same scenarios and the same media."""

from collections import defaultdict
from collections.abc import Sequence

from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Speech
from wearbench.pipeline.models.identity import Differences
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.scenarios.script import Scenario

CAPTURE_SETTINGS = ("capture", "whisper_revision", "turn_model_revision")
_CHANGE_NO_SCORE = ("timing", "tuning", "format_version")
# One model is run under several of these in order to compare them, and each gets a score of its own.
_INPUT = ("speech", "scene", "frames", "degradation", "control")
_OF_HEARING = ("channels", "turn_taking", "wait_for_reply_s")


def run_differences(first: Run, later: Run) -> Differences:
    """Each setting that differs and can move a score. One that plays no part in either run does not count."""
    found = first.manifest.differences(later.manifest)
    found |= {f"model.{name}": both for name, both in model_differences(first, later).items()}
    unused: tuple[str, ...] = () if first.manifest.capture and later.manifest.capture else CAPTURE_SETTINGS
    unused += () if first.manifest.processor and later.manifest.processor else ("processor",)
    return {name: both for name, both in found.items() if not name.startswith(_CHANGE_NO_SCORE + unused)}


def candidate_differences(first: Run, later: Run) -> Differences:
    """Why two runs cannot stand for one candidate, in whichever input modes. Empty if they can."""
    ignored = _INPUT + (() if first.manifest.mode == later.manifest.mode else ("processor",))
    ignored += _OF_HEARING if Speech.SCRIPT in (first.manifest.speech, later.manifest.speech) else ()
    differences = run_differences(first, later)
    if not differences and not first.manifest.model.is_pinned and _repeat_with_other_results(first, later):
        return {"folder": (first.folder, later.folder)}
    return {name: both for name, both in differences.items() if not name.startswith(ignored)}


def _repeat_with_other_results(first: Run, later: Run) -> bool:
    """Whether a scenario fared otherwise on the same input, as when a service has been deployed again."""
    ours, theirs = pass_rates(first.trials), pass_rates(later.trials)
    repeated = (ours.keys() & theirs.keys()) - set(on_other_media(first.trials, later.trials))
    return any(ours[name] != theirs[name] for name in repeated)


def model_differences(first: Run, later: Run) -> Differences:
    """How two runs' models differ: in their records, and in the versions that the server named in its replies."""
    found = first.manifest.model.differences(later.manifest.model)
    versions = first.model_versions, later.model_versions
    if all(versions) and versions[0] != versions[1]:
        found["version"] = ", ".join(versions[0]), ", ".join(versions[1])
    return found


def on_other_legs(*runs: Run) -> list[str]:
    """The scenarios of a walk that follow another stop in one of the runs, since a stop was left out there."""
    legs = defaultdict(set)
    for run in runs:
        for name, scenario in run.scenarios.items():
            if scenario.stop_ids:
                legs[name].add(scenario.stop_ids)
    return [name for name, found in legs.items() if len(found) > 1]


def joined_scenarios(first: Run, later: Run) -> dict[str, Scenario]:
    """The scenarios of both, by id, with those that either run clusters in one cluster.

    Raises InputError if the runs share none, or mean different things by one.
    """
    both = f"{first.folder} and {later.folder}"
    shared = first.scenarios.keys() & later.scenarios.keys()
    if not shared:
        raise InputError(f"{both}: share no scenario. Run both on the same set.")
    if len({run.scenarios[min(shared)].task for run in (first, later)}) > 1:
        raise InputError(f"{both}: ran different tasks. Run both on the same set.")

    def identity(one: Scenario) -> object:
        if first.is_imported or later.is_imported:  # A transcript file holds only part of each scenario.
            return one.passing_label, one.questions[-1].say
        return _step_alone(one) if one.task.is_stepwise else one.identity

    if changed := sorted(name for name in shared if identity(first.scenarios[name]) != identity(later.scenarios[name])):
        fix = (
            "Pass the file as it is now to --scenarios, which scores both by it."
            if first.scenarios[changed[0]].task.is_stepwise
            else "Run both on the same scenario file, with the same --search-results. "
            "If a session corrected it, give the text run --corrections RECORDING."
        )
        raise InputError(f"{both}: ran different versions of {', '.join(changed[:10])}. {fix}")
    scenarios = {**later.scenarios, **first.scenarios}
    clusters = joined_clusters(
        [(name, one.cluster) for run in (first, later) for name, one in run.scenarios.items() if one.cluster]
    )
    return {name: scenarios[name].model_copy(update={"cluster": clusters.get(name)}) for name in sorted(scenarios)}


def _step_alone(unit: Scenario) -> object:
    """What a step asks and expects, whichever steps come before it."""
    (step,) = unit.steps
    line = unit.questions[0].model_copy(update={"turn": 0})
    return line, step.is_window, step.options, step.results, unit.checks, unit.briefing


def after_other_steps(first: Run, later: Run) -> list[str]:
    """The steps that follow other lines in one run than in the other, as one was added or taken out."""
    shared = ((one, first.scenarios[name]) for name, one in later.scenarios.items() if name in first.scenarios)
    return [one.id for one, other in shared if one.position and one.input_identity != other.input_identity]


def joined_clusters(named: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Each scenario's cluster. Two clusters that share a scenario become one, under the name that sorts first."""
    from scipy.cluster.hierarchy import DisjointSet

    clusters, joined = dict(named), DisjointSet(cluster for _, cluster in named)
    for name, cluster in named:
        joined.merge(cluster, clusters[name])
    return {name: min(joined.subset(cluster)) for name, cluster in clusters.items()}


def on_other_media(first: Sequence[Trial], later: Sequence[Trial]) -> list[str]:
    """The scenarios that both sides scored from media, and not from the same ones."""
    ours, theirs = _by_scenario(first), _by_scenario(later)
    return [name for name in sorted(ours.keys() & theirs.keys()) if not _are_same_takes(ours[name], theirs[name])]


def _by_scenario(trials: Sequence[Trial]) -> dict[str, list[Trial]]:
    grouped = defaultdict(list)
    for trial in trials:
        if trial.slot.media and trial.is_scored:
            grouped[trial.slot.scenario_id].append(trial)
    return grouped


def _are_same_takes(first: list[Trial], later: list[Trial]) -> bool:
    ours, theirs = ([trial.slot.media for trial in trials if trial.slot.media] for trials in (first, later))
    if not any(media.is_live for media in (*ours, *theirs)):
        return {media.digest for media in ours} == {media.digest for media in theirs}
    # A live take has no hash, but a replay of it yields files of the same names, which are their hashes.
    sides = (first, later), (later, first)
    return all(_files(trial) & _files(*others) for trials, others in sides for trial in trials)


def _files(*trials: Trial) -> set[str]:
    exchanges = [exchange for trial in trials for exchange in trial.exchanges]
    sounds = {heard.audio for exchange in exchanges for heard in exchange.heard if heard.audio}
    return sounds | {frame.file for exchange in exchanges for frame in exchange.frames}
