"""Taking the steps that have become private out of a run."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.base.word_errors import words_of
from wearbench.pipeline.runs.plan import Plan, Slot
from wearbench.pipeline.runs.records import Remark, Result, Trial, TurnRecord, Watch
from wearbench.pipeline.runs.storage import store
from wearbench.pipeline.runs.wording import counted, some_of
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import PrivateStep

log = logging.getLogger(__name__)

REPORT = "report.html"
_RETOLD = "Its reply repeated a line that is now private, so it was erased. Make the run again."
_ERASED = "[Erased, as it repeated a private line.]"
_PHRASE_WORDS = 3


def scrub(folder: Path, scripts: dict[str, Scenario]) -> bool:
    """Erase each private step of these scripts, which are listed by the ids that the run knows them by.

    The caller holds the run's lock. Returns whether there was anything to erase.
    """
    if not any(script.private_steps for script in scripts.values()) or not (plans := store.stored_plans(folder)):
        return False
    known = {(one.id, step) for one in plans[-1].scenarios for step in one.private_steps}
    new = {name: [step for step in one.private_steps if (name, step) not in known] for name, one in scripts.items()}
    trials = store.stored_trials(folder)
    units = {unit.id: unit for plan in plans for unit in plan.units.values()}
    new |= {old: new[name] for old, name in _earlier_names(plans, trials, units).items() if name in new}
    gone, kept, said = set(), [], []
    for trial in trials:
        unit = units.get(trial.slot.scenario_id)
        private = new.get(_script_of(trial, units), [])
        if any(_is_of(step, trial, unit) for step in private):
            gone.add(trial.slot.scenario_id if unit else str(trial.slot.trial))
            said += [text for one in trial.exchanges for text in (one.script, one.transcript)]
        else:
            kept.append((trial, private))

    def without_private(scenario: Scenario) -> Scenario:
        return scenario.with_private(new.get(scenario.id, []))

    clean_plans = [_with_scenarios(plan, list(map(without_private, plan.scenarios))) for plan in plans]
    said += [unit.questions[0].say for plan in plans for name, unit in plan.units.items() if name in gone]
    phrases = {phrase for text in said for phrase in _phrases(text)}
    is_session = store.stored_manifest(folder).turn_taking == "model"
    clean = [_without(trial, private, phrases, is_session) for trial, private in kept]
    watches = store.stored_watches(folder)
    scenes = _scenes(plans) - _scenes(clean_plans)
    clean_watches = [_watch_without(one, new.get(one.slot.scenario_id, []), phrases, scenes) for one in watches]
    if (clean, clean_watches) == (trials, watches) and [plan.scenarios for plan in clean_plans] == [
        plan.scenarios for plan in plans
    ]:
        return False

    slots = {trial.slot for trial in clean if trial.exchanges}
    # Each file is replaced whole, and the plans go last, so that a kill leaves a run that is scrubbed again.
    store.rewrite(folder / store.VERDICTS, (one for one in store.stored_verdicts(folder) if one.slot in slots))
    store.rewrite(folder / store.REVIEWED, (one for one in store.blind_labels(folder) if one.slot in slots))
    results: list[Result] = [*clean, *clean_watches]
    used = {Path(name).name for one in results for name in one.files}
    for path in [*(one for one in (folder / store.MEDIA).glob("*") if one.name not in used), folder / REPORT]:
        path.unlink(missing_ok=True)
    store.rewrite(folder / store.TRIALS, clean)
    store.rewrite(folder / store.WATCHES, clean_watches)
    store.rewrite(folder / store.PLANS, clean_plans)
    log.warning(
        "%s: %s erased as private%s. Delete any report or export of it that you keep elsewhere.",
        folder,
        f"{counted(len(gone), 'step')} {'was' if len(gone) == 1 else 'were'}" if gone else "a stretch was",
        f" ({some_of(sorted(gone))})" if gone else "",
        extra=NOT_FOR_THE_RUN,
    )
    return True


def _earlier_names(plans: Sequence[Plan], trials: Iterable[Trial], units: Mapping[str, Scenario]) -> dict[str, str]:
    """The present id of each conversation that the run once knew by another, as it does one that had no script."""

    def footage(slot: Slot) -> str | None:
        return slot.media.digest if slot.media else None

    present = {footage(slot): unit.script_id for slot in plans[-1].slots if (unit := units.get(slot.scenario_id))}
    ids = {one.id for one in plans[-1].scenarios}
    named = {_script_of(trial, units): present.get(footage(trial.slot)) for trial in trials}
    return {old: name for old, name in named.items() if name and old not in ids}


def _script_of(trial: Trial, units: Mapping[str, Scenario]) -> str:
    """The id of a trial's conversation. A live one that had no script is named for its clip."""
    if unit := units.get(trial.slot.scenario_id):
        return unit.script_id
    return trial.slot.scenario_id + f"-{trial.slot.take}" * (trial.slot.take > 1)


def _is_of(step: PrivateStep, trial: Trial, unit: Scenario | None) -> bool:
    if unit:
        return step.covers(unit.questions[0])
    return any(step.overlaps(heard.start_s, heard.end_s) for one in trial.exchanges for heard in one.heard)


def _with_scenarios(plan: Plan, scenarios: Sequence[Scenario]) -> Plan:
    """The plan with these scenarios, whose steps keep the slots that they were played under."""
    dropped = plan.units.keys() - {unit.id for scenario in scenarios for unit in scenario.units_and_windows}
    slots = tuple(slot for slot in plan.slots if slot.scenario_id not in dropped)
    return plan.model_copy(update={"scenarios": tuple(scenarios), "slots": slots})


def _without(trial: Trial, private: Sequence[PrivateStep], phrases: set[tuple[str, ...]], has_own_clock: bool) -> Trial:
    """Another step's trial without the frames, speech and words of the private ones."""
    if not private:
        return trial
    own = {phrase for one in trial.exchanges for phrase in _phrases(f"{one.script} . {one.transcript}")}
    answers = [text for one in trial.exchanges for text in (one.reply, one.thinking)] + [
        one.text for one in trial.spoken
    ]
    remarks = [remark for one in trial.exchanges if one.window for remark in one.window.remarks]
    if any((phrases - own) & _phrases(text) for text in answers if text) or not all(
        _is_public(one, private, phrases) for one in remarks
    ):
        return Trial(slot=trial.slot, outcome="unscored", cause=_RETOLD)

    def is_private(start_s: float, end_s: float) -> bool:
        # A session's times are not the clip's, so nothing shows which of its frames and asides are safe.
        return has_own_clock or any(step.overlaps(start_s, end_s) for step in private)

    def public(records: Iterable[TurnRecord]) -> tuple[TurnRecord, ...]:
        return tuple(one for one in records if not is_private(one.start_s, one.end_s))

    exchanges = tuple(
        one.model_copy(update={"frames": tuple(frame for frame in one.frames if not is_private(*[frame.time_s] * 2))})
        for one in trial.exchanges
    )
    return trial.model_copy(update={"exchanges": exchanges, "unscripted": public(trial.unscripted)})


def _scenes(plans: Sequence[Plan]) -> set[str]:
    return {view.scene for plan in plans for unit in plan.units.values() for view in unit.views.values()}


def _watch_without(
    watch: Watch, private: Sequence[PrivateStep], phrases: set[tuple[str, ...]], scenes: set[str]
) -> Watch:
    """A watch without what was said or shown in a private stretch. A remark that retells a line keeps only its time."""

    def is_hidden(time_s: float | None) -> bool:
        return time_s is not None and any(step.overlaps(time_s, time_s) for step in private)

    remarks = tuple(
        one if not private or _is_public(one, private, phrases) else Remark(time_s=one.time_s, text=_ERASED)
        for one in watch.remarks
        if not is_hidden(one.time_s)
    )
    return watch.model_copy(update={"remarks": remarks, "scene": None if watch.scene in scenes else watch.scene})


def _is_public(remark: Remark, private: Sequence[PrivateStep], phrases: set[tuple[str, ...]]) -> bool:
    times_s = [remark.time_s, *(frame.time_s for frame in remark.frames)]
    return not (phrases & _phrases(remark.text) or any(step.overlaps(one, one) for step in private for one in times_s))


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = words_of(text)
    return {tuple(words[at : at + _PHRASE_WORDS]) for at in range(len(words) - _PHRASE_WORDS + 1)}
