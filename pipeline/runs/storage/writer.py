"""Starting or resuming a run's folder, and appending to it."""

import threading
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path

from wearbench.base.durable import append_row, claim_folder, read_header, read_rows, write_whole
from wearbench.base.warning_log import current_warnings
from wearbench.errors import InputError
from wearbench.pipeline.models.identity import UNKNOWN
from wearbench.pipeline.runs.manifest import FORMAT_VERSION, Manifest
from wearbench.pipeline.runs.plan import Plan, Slot, TrialKey
from wearbench.pipeline.runs.records import AddedVerdict, Result, StoredWarning, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.media_store import MediaStore
from wearbench.pipeline.runs.storage.store import (
    MANIFEST,
    MEDIA,
    PLAN_ROW,
    PLANS,
    TRIALS,
    VERDICTS,
    WARNINGS,
    WATCHES,
    latest_trials,
    start_of,
    stored_warnings,
    stored_watches,
)
from wearbench.pipeline.runs.watching import Watched
from wearbench.scenarios.script import Scenario

_ABOUT_MEDIA = ("wearbench.capture", "wearbench.device", "wearbench.replay")


class OtherVersionError(InputError):
    """The error for a trial that another version of the model answered. It stops the run, and not just one take."""


class RunWriter:
    """A run's folder, open for appending."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest, self._has_media = folder, manifest, manifest.mode.needs_media
        self._lock = threading.Lock()
        self.media = MediaStore()
        self._log = current_warnings()
        self._opening_warnings = self._warnings()
        self._known_warnings = {*self._opening_warnings, *stored_warnings(folder)}
        self.reload()

    def reload(self) -> None:
        """Read what the folder holds."""
        self.trials = latest_trials(self.folder)
        self._watches = stored_watches(self.folder)
        results: list[Result] = [*self.trials.values(), *self._watches]
        self._earlier_versions = {version for one in results for version in one.model_versions}
        plans = read_rows(self.folder / PLANS, PLAN_ROW)
        first = next(plans, None)
        self.plan = next(iter(deque(plans, maxlen=1)), first)
        self.started_at = start_of(first) if first else None
        slots, scenarios = (self.plan.slots, list(self.plan.units.values())) if self.plan else ((), [])
        digests = {slot.scenario_id: slot.scenario_digest for slot in slots}
        self._stored_digests = {(one.id, one.identity): digests.get(one.id) for one in scenarios}

    def watched(self, slot: Slot) -> Watched:
        """What was said unasked in a conversation before this sitting."""
        return Watched.of(slot, self._watches)

    def as_stored(self, slot: Slot, scenario: Scenario | None) -> Slot:
        """The slot with the digest that the run holds for its scenario, if only what does not matter has changed."""
        stored = self._stored_digests.get((scenario.id, scenario.identity)) if scenario else None
        return slot.model_copy(update={"scenario_digest": stored}) if stored else slot

    def extend_plan(self, plan: Plan, relabelled: Collection[TrialKey] = ()) -> None:
        """Store a plan. Raises InputError if it would drop or alter a trial that has a score, but for `relabelled`."""
        planned = {slot.key: slot.inputs for slot in plan.slots}
        for slot in self.plan.slots if self.plan else ():
            trial = self.trials.get(slot.inputs)
            if trial and trial.is_scored and slot.key not in relabelled and planned.get(slot.key) != slot.inputs:
                is_kept = slot.key in planned
                change = "whose scenario or media have changed" if is_kept else "which this command leaves out"
                raise InputError(
                    f"{self.folder}: holds a score for '{slot.scenario_id}', {change}. Pass a new folder to --out."
                )
        self.replace_plan(plan)

    def replace_plan(self, plan: Plan, keeps_warnings: bool = False) -> None:
        """Store a plan. Trials that it leaves out stay in the folder, and no longer count."""
        plan = plan.model_copy(
            update={"warnings": self.plan.warnings if keeps_warnings and self.plan else self._opening_warnings}
        )
        content = attrgetter("slots", "watched", "scenarios", "scenario_file", "setting_name", "warnings")
        if self.plan is None or content(plan) != content(self.plan) or (self.plan.is_rescored and not plan.is_rescored):
            append_row(self.folder / PLANS, plan)
            self.plan = plan

    def add(self, result: Result, media: Mapping[str, bytes] | None = None) -> None:
        """Store a trial or a watch. `media` are its files, if it was played in another process."""
        if self._earlier_versions and (new := result.model_versions - self._earlier_versions):
            raise OtherVersionError(
                f"{self.folder}: holds the answers of {', '.join(sorted(self._earlier_versions))}, and the server now "
                f"answers as {min(new)}. Pass a new folder to --out."
            )
        with self._lock:
            for message in (one for one in self._warnings() if one not in self._known_warnings):
                append_row(self.folder / WARNINGS, StoredWarning(message=message))
                self._known_warnings.add(message)
            for name, content in (media or self.media.take_all()).items():
                (self.folder / MEDIA).mkdir(exist_ok=True)
                if not (self.folder / name).exists():
                    write_whole(self.folder / name, content)
            append_row(self.folder / (TRIALS if isinstance(result, Trial) else WATCHES), result)
            if isinstance(result, Trial):
                self.trials.pop(result.slot.inputs, None)
                self.trials[result.slot.inputs] = result

    def add_failure(self, slot: Slot, cause: str) -> Trial:
        """Store why a trial could not run, with whatever an earlier try got."""
        earlier = self.trials.get(slot.inputs) or Trial(slot=slot, outcome="unscored")
        self.add(trial := earlier.model_copy(update={"cause": cause}))
        return trial

    def add_verdict(self, added: AddedVerdict) -> None:
        append_row(self.folder / VERDICTS, added)

    def _warnings(self) -> tuple[str, ...]:
        """The command's warnings so far. It may make a text run too, which those about media do not concern."""
        entries = self._log.entries
        return tuple(message for message, logger in entries if self._has_media or not logger.startswith(_ABOUT_MEDIA))


def _change(setting: str, was: object, now: object) -> str:
    owner, is_file, file = setting.partition(".sources.")
    if str(now).startswith(f"{UNKNOWN}-"):
        return f"the {setting.partition('.')[0]} has no `revision` attribute, so nothing shows that it is the same"
    was, now = ("unset" if value is None else value for value in (was, now))
    return f"the {owner}'s file {file} has changed" if is_file else f"{setting} was {was}, not {now}"


@contextmanager
def write_run(folder: Path, manifest: Manifest) -> Iterator[RunWriter]:
    """Start a run, or resume one whose manifest matches."""
    with _claimed(folder):
        if not (folder / MANIFEST).exists():
            write_whole(folder / MANIFEST, manifest.model_dump_json(indent=2).encode())
        if differences := read_header(folder / MANIFEST, Manifest, FORMAT_VERSION).differences(manifest):
            listed = "; ".join(_change(name, *both) for name, both in list(differences.items())[:3])
            raise InputError(
                f"{folder}: holds a run with other settings ({listed}). "
                "Use its settings to resume it, or pass a new folder to --out."
            )
        yield RunWriter(folder, manifest)


@contextmanager
def add_to_run(run: Run) -> Iterator[RunWriter]:
    """Open a run to add verdicts to it."""
    with _claimed(run.folder):
        yield RunWriter(run.folder, run.manifest)


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    lock = claim_folder(folder, MANIFEST, "a run")
    try:
        yield
    finally:
        lock.release()
