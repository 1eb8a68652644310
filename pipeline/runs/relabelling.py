"""Setting a run's replies under other steps: those of a script that has been labelled, or of another run."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from rapidfuzz import fuzz, utils

from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Scene, Speech
from wearbench.pipeline.runs.manifest import Manifest
from wearbench.pipeline.runs.outcomes import concluded
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.scenarios.calls import read_calls
from wearbench.scenarios.forms.unscripted import unscripted
from wearbench.scenarios.script import Scenario

NOT_JUDGED = "Its reply has no verdict under its new expectations."
_NOT_ASKED = "This run was made before the step was written, or before its question changed. Make the run again."
MIN_OVERLAP = 0.5
MIN_LIKENESS = 50
"""Out of 100. Where the words at the same times are less alike than this on average, the media are others."""


@dataclass(frozen=True)
class Relabelled:
    """A run's trials under other scenarios."""

    trials: list[Trial]
    sources: dict[Slot, Trial]
    """For each new slot that has a reply or a miss, the trial that it comes from."""
    left_over: list[Trial]
    """The trials of steps that the scenarios no longer have."""


def with_steps(run: Run) -> Run:
    """A live open conversation, whose requests were stored one by one, with a step for each. Any other run as it is."""
    if run.scenarios:
        return run
    by_clip = defaultdict(list)
    for trial in run.trials:
        if trial.exchanges and trial.exchanges[0].heard:
            by_clip[trial.slot.take].append(trial)
    units, trials = {}, []
    for clip, requests in by_clip.items():
        heard = [trial.exchanges[0].heard for trial in requests]
        conversation = unscripted(
            clip, [(round(one[0].start_s, 2), round(one[-1].end_s, 2)) for one in heard], clip=clip
        )
        for unit, trial in zip(conversation.units, requests, strict=True):
            units[unit.id] = unit
            trials.append(trial.model_copy(update={"slot": _slot_for(unit, trial.slot, take=1, trial=1)}))
    return replace(run, scenarios=units, trials=tuple(trials))


def relabelled(run: Run, scenarios: Sequence[Scenario], own_tools: Collection[str] = ()) -> Relabelled:
    """Give each of the scenarios' steps the run's reply to it. Raises InputError if the two are of other things.

    `own_tools` are those that another build of the assistant has called without being offered them.
    """
    run = with_steps(run)
    replies = [one.reply for trial in run.trials for one in trial.exchanges if one.reply and run.offered_tools]
    called = {*own_tools, *(call.name for reply in replies for call in read_calls(reply))}
    old_units, trials_of = defaultdict(list), defaultdict(list)
    for unit in (unit for unit in run.scenarios.values() if not unit.window_s):
        old_units[unit.script_id].append(unit)
    for trial in (trial for trial in run.trials if not _is_window(trial, run)):
        trials_of[trial.slot.scenario_id].append(trial)

    result, used = Relabelled([], {}, []), set()
    for script_id, scenario in same_conversations(run, scenarios).items():
        if not (old_units[script_id] and scenario.units):  # Windows are read anew from the run's remarks.
            continue
        rounds = [trial.slot for trial in trials_of[old_units[script_id][0].id]]
        matched = _same_steps(old_units[script_id], scenario.units)
        _check_same_media(
            run, [(trials_of[old.id][0], unit) for unit in scenario.units if (old := matched.get(unit.id))]
        )
        has_same_tools = _offers_the_same(old_units[script_id][0], scenario, run.offered_tools, called)
        for unit in scenario.units:
            if (old := matched.get(unit.id)) and has_same_tools and _asks_the_same(old, unit, run.manifest):
                for trial in trials_of[old.id]:
                    result.trials.append(moved := carried_over(trial, old, unit))
                    result.sources[moved.slot] = trial
            else:
                result.trials.extend(
                    Trial(slot=_slot_for(unit, one), outcome="unscored", cause=_NOT_ASKED) for one in rounds
                )
        used |= {old.id for old in matched.values()}
    result.left_over.extend(trial for name, own in trials_of.items() if name not in used for trial in own)
    return result


def _is_window(trial: Trial, run: Run) -> bool:
    return bool((unit := run.scenarios.get(trial.slot.scenario_id)) and unit.window_s)


def same_conversations(run: Run, scenarios: Sequence[Scenario]) -> dict[str, Scenario]:
    """The scenarios by the ids of the run's conversations. One that had no script is known by its place alone."""
    ids = list(dict.fromkeys(unit.script_id for unit in run.scenarios.values()))
    if found := {one.id: one for one in scenarios if one.id in ids}:
        return found
    if len(ids) == len(scenarios) and (run.is_unscripted or len(ids) == 1):
        return dict(zip(ids, scenarios, strict=True))
    raise InputError(f"{run.folder}: holds none of these conversations. Pass the scenarios that it was made with.")


def carried_over(trial: Trial, old: Scenario, unit: Scenario) -> Trial:
    """A step's trial as that of another which asks the same. Its verdict stands only if the checks do."""
    (step,), keeps_verdict = unit.steps, old.checks == unit.checks

    def moved(exchange: Exchange) -> Exchange:
        verdicts = {} if keeps_verdict else {"verdict": None, "first_verdict": None}
        return exchange.model_copy(update={"turn": step.turn, "script": step.script, **verdicts})

    spoken = tuple(one.model_copy(update={"turn": one.turn and step.turn}) for one in trial.spoken)
    changes = {"slot": _slot_for(unit, trial.slot), "exchanges": tuple(map(moved, trial.exchanges)), "spoken": spoken}
    has_reply = any(one.reply for one in trial.exchanges)
    probes = trial.probes if keeps_verdict else ()
    return concluded(
        trial.model_copy(update=changes | {"probes": probes}), unit, NOT_JUDGED if has_reply else trial.cause
    )


def on_common_steps(runs: Sequence[Run]) -> list[Run]:
    """The runs with the first one's ids for the lines that it heard too."""
    pairs = [paired_by_time(runs[0], later) for later in runs[1:]]
    return [pairs[0][0], *(later for _, later in pairs)] if pairs else list(runs)


def paired_by_time(first: Run, later: Run) -> tuple[Run, Run]:
    """Two runs with one id for each line that both heard, where either had no script. Others are left as they are."""
    if not (first.is_unscripted or later.is_unscripted):
        return first, later
    first, later = with_steps(first), with_steps(later)
    if not (first.scenarios and later.scenarios):
        return first, later
    ours, theirs = (_by_conversation(run.scenarios) for run in (first, later))
    if len(ours) != len(theirs):
        raise InputError(f"{first.folder} and {later.folder}: are not of the same clips. Replay the same media.")
    heard = {trial.slot.scenario_id: trial for trial in first.trials}
    renamed: dict[str, Scenario] = {}
    for own, others in zip(ours, theirs, strict=True):
        matched = _same_steps(others, own)
        renamed |= {matched[unit.id].id: unit for unit in own if unit.id in matched}
    pairs = [(trial, renamed[trial.slot.scenario_id]) for trial in later.trials if trial.slot.scenario_id in renamed]
    said = [(_words(trial), _words(heard[unit.id])) for trial, unit in pairs if unit.id in heard]
    digests = [{trial.slot.media.digest for trial in run.trials if trial.slot.media} for run in (first, later)]
    is_live = any(trial.slot.media and trial.slot.media.is_live for trial in (*first.trials, *later.trials))
    if (digests[0] != digests[1] or is_live) and not (said and _are_alike(said)):
        raise InputError(f"{first.folder} and {later.folder}: are not of the same media. Replay the same to both.")
    if any(unit.checks for run in (first, later) for unit in run.scenarios.values()):
        raise InputError(
            f"{first.folder} and {later.folder}: only one of them has expectations. "
            "Pass its file to --scenarios, which scores both by it."
        )
    units: dict[str, Scenario] = {}
    for name, unit in later.scenarios.items():  # A line that only the later run heard gets an id of its own.
        own_id = f"{name}-later" if name in first.scenarios else name
        units[name] = renamed.get(name) or unit.model_copy(update={"id": own_id})
    named = ((trial, trial.slot.scenario_id) for trial in later.trials)
    trials = tuple(carried_over(trial, later.scenarios[name], units[name]) for trial, name in named if name in units)
    return first, replace(later, scenarios={unit.id: unit for unit in units.values()}, trials=trials)


def _by_conversation(units: Mapping[str, Scenario]) -> list[list[Scenario]]:
    grouped = defaultdict(list)
    for unit in (unit for unit in units.values() if not unit.window_s):
        grouped[unit.script_id].append(unit)
    return list(grouped.values())


def _same_steps(old: Sequence[Scenario], new: Sequence[Scenario]) -> dict[str, Scenario]:
    """For the id of each new step, the old one at its time, or where either has no time, the one of its name."""
    by_name, matched = {unit.questions[0].step: unit for unit in old}, {}
    free = {unit.id: unit for unit in old}
    for unit in new:
        named = by_name.get(unit.questions[0].step)
        candidates = [named] if named and overlap(named, unit) >= MIN_OVERLAP else _timed(list(free.values()), unit)
        best = max(candidates, key=lambda one: overlap(one, unit), default=None)
        if best and overlap(best, unit) >= MIN_OVERLAP and free.pop(best.id, None):
            matched[unit.id] = best
    return matched


def _timed(units: Sequence[Scenario], like: Scenario) -> Iterator[Scenario]:
    return (unit for unit in units if unit.questions[0].span_s and like.questions[0].span_s)


def overlap(one: Scenario, other: Scenario) -> float:
    """The share of the shorter line's time that two steps have in common. With no time, nothing sets them apart."""
    first, second = one.questions[0].span_s, other.questions[0].span_s
    if not (first and second) or first == second:
        return 1
    shorter_s = min(first[1] - first[0], second[1] - second[0])
    return (min(first[1], second[1]) - max(first[0], second[0])) / shorter_s if shorter_s > 0 else 0


def _asks_the_same(old: Scenario, new: Scenario, manifest: Manifest) -> bool:
    """Whether the model would be given the same at this step. Words and descriptions count only if it got them."""

    def given(unit: Scenario) -> object:
        (step,), (view,), line = unit.steps, unit.views.values(), unit.questions[0]
        words = None if manifest.speech is not Speech.SCRIPT and not line.is_typed else line.say
        scene = {Scene.TEXT: view.scene, Scene.FRAMES: view.picture}.get(manifest.scene)
        return words, scene, step.options, step.results

    return given(old) == given(new)


def _offers_the_same(old: Scenario, new: Scenario, offered: Collection[str], called: Collection[str]) -> bool:
    """Whether the tools differ only by an assistant's own, which a script must list to expect calls of them."""
    given = [tool for tool in old.briefing.tools if tool.name in offered]
    added = [tool for tool in new.briefing.tools if tool not in old.briefing.tools]
    return not given or (all(tool in new.briefing.tools for tool in given) and all(one.name in called for one in added))


def _check_same_media(run: Run, pairs: Sequence[tuple[Trial, Scenario]]) -> None:
    """Raise InputError if a run that had no script heard other words than the script has at those times."""
    said = [(_words(trial), unit.questions[0].say) for trial, unit in pairs]
    if not pairs or (run.is_unscripted and not _are_alike(said)):
        raise InputError(
            f"{run.folder}: does not hold these steps' lines at their times. Pass the script of its own media."
        )


def _are_alike(said: Sequence[tuple[str, str]]) -> bool:
    ratios = [fuzz.ratio(one, other, processor=utils.default_process) for one, other in said if one and other]
    return not ratios or fmean(ratios) >= MIN_LIKENESS


def _words(trial: Trial) -> str:
    return " ".join(exchange.transcript or exchange.script for exchange in trial.exchanges)


def _slot_for(unit: Scenario, like: Slot, **changes: int) -> Slot:
    return like.model_copy(update={"scenario_id": unit.id, "scenario_digest": unit.digest, **changes})
