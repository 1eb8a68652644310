"""Resuming: which of a plan's trials a run's folder lacks, and storing those without touching the others."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.play.context import TrialSpec
from wearbench.pipeline.play.jobs import Job, TrialHandler
from wearbench.pipeline.running.planning import RunPlan
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Result, Trial, Watch
from wearbench.pipeline.runs.relabelling import carried_over
from wearbench.pipeline.runs.storage.scrubbing import scrub
from wearbench.pipeline.runs.storage.writer import RunWriter
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)


class JobWriter:
    """Stores the trials of one job that the run lacks. `on_trial` hears of each once."""

    def __init__(self, job: Job, writer: RunWriter, on_trial: TrialHandler) -> None:
        self._writer, self._on_trial = writer, on_trial
        self._due = dict.fromkeys(spec.slot for spec in due([job], writer))
        self._untold = set(self._due)
        self.earlier: list[Result] = [writer.trials[slot.inputs] for slot in job.slots if slot.inputs in writer.trials]
        self.earlier += writer.watched(job.watched).watches if job.watched else ()

    def add(self, trial: Result, media: Mapping[str, bytes] | None = None) -> None:
        """Store a trial or a watch. `media` are its files, if it was played in another process."""
        if isinstance(trial, Watch):
            self._writer.add(trial, media)
        elif trial.slot in self._due:
            if trial != self._writer.trials.get(trial.slot.inputs):
                self._writer.add(trial, media)
            self._tell(trial)

    def fail(self, cause: str) -> None:
        """Store why the job's take cannot be used. That holds for any trial that it had given already."""
        for slot in self._due:
            if slot in self._untold:
                self._tell(self._writer.add_failure(slot, cause))
            else:
                self._writer.add(Trial(slot=slot, outcome="unscored", cause=cause))

    def _tell(self, trial: Trial) -> None:
        if trial.slot in self._untold:
            self._untold.remove(trial.slot)
            self._on_trial(trial)


def resume(work: RunPlan, writer: RunWriter, on_trial: TrialHandler) -> list[Job]:
    """Store the plan, tell of each trial that the run has finished, and return the jobs that hold the others."""
    if scrub(writer.folder, {script.id: script for script in work.plan.scenarios}):
        writer.reload()
    units = work.plan.units
    slots = {slot: writer.as_stored(slot, units.get(slot.scenario_id)) for slot in work.plan.slots}
    carried = list(_under_new_expectations(slots.values(), units, writer))
    # A window is only a way of reading the stored remarks, so it may change freely.
    windows = {name for name, unit in (writer.plan.units if writer.plan else {}).items() if unit.window_s}
    regraded = {slot.key for slot in (writer.plan.slots if writer.plan else ()) if slot.scenario_id in windows}
    plan = work.plan.model_copy(update={"slots": tuple(slots.values())})
    writer.extend_plan(plan, regraded | {one.slot.key for one in carried})
    for trial in (one for one in carried if one.slot.inputs not in writer.trials):
        writer.add(trial)
    jobs = [replace(job, specs=tuple(replace(one, slot=slots[one.slot]) for one in job.specs)) for job in work.jobs]
    lacking = {spec.slot for spec in due(jobs, writer)}
    for slot in (slot for job in jobs for slot in job.slots if slot not in lacking):
        on_trial(writer.trials[slot.inputs])
    unwatched = {job.watched for job in jobs if job.watched and not writer.watched(job.watched).is_whole}
    return [job for job in jobs if job.watched in unwatched or not lacking.isdisjoint(job.slots)]


def _under_new_expectations(slots: Iterable[Slot], units: Mapping[str, Scenario], writer: RunWriter) -> Iterator[Trial]:
    """The stored trials of the steps in which only the expectations have changed. Their replies stand."""
    if writer.plan is None:
        return
    old_slots, old_units = {slot.key: slot for slot in writer.plan.slots}, writer.plan.units
    for slot in slots:
        old, unit = old_slots.get(slot.key), units.get(slot.scenario_id)
        if not (old and unit and old.scenario_digest != slot.scenario_digest and old.inputs[2] == slot.inputs[2]):
            continue
        trial, old_unit = writer.trials.get(old.inputs), old_units.get(unit.id)
        if trial and old_unit and old_unit.input_identity == unit.input_identity and not unit.window_s:
            yield carried_over(trial, old_unit, unit).model_copy(update={"slot": slot})


def due(jobs: Iterable[Job], writer: RunWriter) -> list[TrialSpec]:
    """The jobs' trials that are not finished, or that lack the probes which are asked for."""

    def is_done(spec: TrialSpec, probe: bool) -> bool:
        if not ((trial := writer.trials.get(spec.slot.inputs)) and trial.is_finished):
            return False
        return bool(trial.probes) or not (probe and spec.unit.probes(writer.manifest.scene is Scene.FRAMES))

    return [spec for job in jobs for spec in job.specs if not is_done(spec, job.probe)]


def warn_of_reuse(writer: RunWriter, work: RunPlan, todo: Sequence[Job]) -> list[str]:
    """Say how old the answers are that a resumed run keeps, since a service may have changed behind its name."""
    if (count := len(due(todo, writer))) == work.trial_count:
        return []
    since = f"{writer.started_at:%Y-%m-%d at %H:%M} UTC" if writer.started_at else "an unknown day"
    kept = f"Only {count} of {work.trial_count} trials are asked now" if todo else "Nothing was asked"
    notice = f"{kept}: {writer.folder} keeps the answers of a run begun on {since}. For new ones, pass a new --out."
    log.warning("%s", notice, extra=NOT_FOR_THE_RUN)
    return [notice]
