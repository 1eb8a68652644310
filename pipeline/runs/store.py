"""A run's folder: a manifest, the plans, the trials as they finish, and the media that they used."""

import hashlib
import io
import os
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from operator import attrgetter
from pathlib import Path

import numpy as np
import soundfile
from pydantic import BaseModel, TypeAdapter

from wearbench.base.documents import as_path
from wearbench.base.durable import append_row, claim_folder, read_header, read_rows, write_whole
from wearbench.base.warning_log import current_warnings
from wearbench.capture.audio.framing import RATE
from wearbench.device.source import Samples
from wearbench.errors import InputError
from wearbench.pipeline.models.identity import UNKNOWN
from wearbench.pipeline.runs import v1
from wearbench.pipeline.runs.misfits import with_misfits_unscored
from wearbench.pipeline.runs.published import read_transcripts, transcript_file
from wearbench.pipeline.runs.records import (
    FORMAT_VERSION,
    OVERRIDE,
    AddedVerdict,
    BlindLabel,
    Inputs,
    Manifest,
    Plan,
    Result,
    Slot,
    StoredWarning,
    Trial,
    TrialKey,
    Watch,
)
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.watching import Watched, watched_in
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.script import Scenario

MANIFEST = "manifest.json"
PLANS = "plans.jsonl"
TRIALS = "trials.jsonl"
WATCHES = "watches.jsonl"
VERDICTS = "verdicts.jsonl"
REVIEWED = "reviewed.jsonl"
WARNINGS = "warnings.jsonl"
MEDIA = "media"
NAMES = (MANIFEST, PLANS, TRIALS, WATCHES, VERDICTS, REVIEWED, WARNINGS, MEDIA)

_PLAN, _TRIAL, _VERDICT = TypeAdapter(Plan), TypeAdapter(Trial), TypeAdapter(AddedVerdict)
_BLIND_LABEL, _WARNING, _WATCH = TypeAdapter(BlindLabel), TypeAdapter(StoredWarning), TypeAdapter(Watch)
_ABOUT_MEDIA = ("wearbench.capture", "wearbench.device", "wearbench.replay")


class OtherVersionError(InputError):
    """The error for a trial that another version of the model answered. It stops the run, and not just one take."""


def open_run(
    folder: str | os.PathLike[str],
    scenarios: str | os.PathLike[str] | None = None,
    names: Mapping[str, str] | None = None,
) -> Run:
    """Read the run in `folder`, finished or not, or a transcript file of the published benchmark.

    A transcript file holds no keys, so it needs its `scenarios` if it is to be judged again. `names` is their `--map`.
    """
    folder = Path(folder)
    if transcripts := transcript_file(folder):
        return read_transcripts(transcripts, load_scenarios(as_path(scenarios), names) if scenarios else None)
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder}: is not a run, as it has no {MANIFEST}. Pass the --out of `run` or `replay`.")
    manifest, plans = stored_manifest(folder), stored_plans(folder)
    if not plans:
        raise InputError(f"{folder}: the run never started. Give its command again.")
    plan, stored = plans[-1], _latest_trials(folder)
    not_run = "It has not run yet. Give the same command again."
    trials = [
        stored.get(slot.inputs) or Trial(slot=slot, outcome="unscored", cause=slot.problem or not_run)
        for slot in plan.slots
    ]
    if not (plan.scenario_set or plan.scenarios):  # A live open conversation has no plan to follow.
        requests = [trial for trial in stored.values() if trial.slot.scenario_digest is None]
        trials = sorted([*trials, *requests], key=lambda trial: trial.slot.key)
    planned, added = plan.units, added_verdicts(folder)
    for id_ in (trial.slot.scenario_id for trial in trials if trial.is_scored):
        if id_ not in planned:
            raise InputError(f"{folder / PLANS}: is damaged, as it lacks the scenario '{id_}'. Restore it from a copy.")
    run = Run(
        folder,
        v1.with_sound_revisions(manifest, plans[0]),
        plan.scenario_set,
        planned,
        tuple(trials),
        added,
        blind_labels(folder),
        started_at=_start_of(plans[0]),
        setting_name=plan.setting_name,
        scenario_file=plan.scenario_file,
        private_steps={scenario.id: scenario.private_steps for scenario in plan.scenarios},
        offered_tools=frozenset(
            tool.name for one in plans if not one.is_rescored for each in one.scenarios for tool in each.briefing.tools
        ),
        warnings=tuple(dict.fromkeys([*plan.warnings, *_stored_warnings(folder)])),
        watched=watched_in(plan.watched, stored_watches(folder)),
    )
    return with_misfits_unscored(run.with_verdicts(OVERRIDE))


def stored_manifest(folder: Path) -> Manifest:
    return read_header(folder / MANIFEST, Manifest, FORMAT_VERSION)


def stored_plans(folder: Path) -> list[Plan]:
    return list(read_rows(folder / PLANS, _PLAN))


def stored_trials(folder: Path) -> list[Trial]:
    """Every try at every trial."""
    return list(read_rows(folder / TRIALS, _TRIAL))


def stored_watches(folder: Path) -> list[Watch]:
    return list(read_rows(folder / WATCHES, _WATCH))


def stored_verdicts(folder: Path) -> list[AddedVerdict]:
    return list(read_rows(folder / VERDICTS, _VERDICT))


def rewrite(path: Path, rows: Iterable[BaseModel]) -> None:
    """Put these rows in the place of a file's own. The caller holds the run's lock."""
    if path.exists():
        write_whole(path, "".join(f"{row.model_dump_json()}\n" for row in rows).encode())


def _stored_warnings(folder: Path) -> list[str]:
    return [row.message for row in read_rows(folder / WARNINGS, _WARNING)]


def _start_of(plan: Plan) -> datetime | None:
    try:
        started_at = datetime.fromisoformat(plan.started_at)
    except ValueError:
        return None  # Only the date of a list price rests on it, and that is shown.
    return started_at.replace(tzinfo=started_at.tzinfo or UTC)


def added_verdicts(folder: Path) -> tuple[AddedVerdict, ...]:
    """The verdicts that were added to a run, less the overrides that were taken back."""
    rows = list(enumerate(stored_verdicts(folder)))
    withdrawn = {(one.slot.inputs, one.turn): index for index, one in rows if one.withdraws}
    return tuple(
        one for index, one in rows if one.judge != OVERRIDE or index > withdrawn.get((one.slot.inputs, one.turn), -1)
    )


def blind_labels(folder: Path) -> tuple[BlindLabel, ...]:
    return tuple(read_rows(folder / REVIEWED, _BLIND_LABEL))


def _latest_trials(folder: Path) -> dict[Inputs, Trial]:
    """The last try at each trial, in the order of those rows."""
    trials: dict[Inputs, Trial] = {}
    for trial in read_rows(folder / TRIALS, _TRIAL):
        trials.pop(trial.slot.inputs, None)
        trials[trial.slot.inputs] = trial
    return trials


class MediaStore:
    """The frames and sound of trials, named by their hashes and held until a trial is stored."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._unwritten: dict[str, Callable[[], bytes]] = {}

    def take_all(self) -> dict[str, bytes]:
        with self._lock:
            taken, self._unwritten = self._unwritten, {}
        return {name: content() for name, content in taken.items()}

    def keep_jpeg(self, jpeg: bytes) -> str:
        return self._keep(jpeg, ".jpg", lambda: jpeg)

    def keep_audio(self, audio: Samples) -> str:
        return self._keep(audio.tobytes(), ".flac", lambda: _for_listening(audio))

    def _keep(self, identity: bytes, suffix: str, content: Callable[[], bytes]) -> str:
        """Name a file. It is written with the next trial, so that the wearer does not wait for the disk."""
        name = f"{MEDIA}/{hashlib.sha256(identity).hexdigest()[:20]}{suffix}"
        with self._lock:
            self._unwritten[name] = content
        return name


class RunWriter:
    """A run's folder, open for appending."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest, self._has_media = folder, manifest, manifest.mode.needs_media
        self._lock = threading.Lock()
        self.media = MediaStore()
        self._log = current_warnings()
        self._opening_warnings = self._warnings()
        self._known_warnings = {*self._opening_warnings, *_stored_warnings(folder)}
        self.reload()

    def reload(self) -> None:
        """Read what the folder holds."""
        self.trials = _latest_trials(self.folder)
        self._watches = stored_watches(self.folder)
        results: list[Result] = [*self.trials.values(), *self._watches]
        self._earlier_versions = {version for one in results for version in one.model_versions}
        plans = read_rows(self.folder / PLANS, _PLAN)
        first = next(plans, None)
        self.plan = next(iter(deque(plans, maxlen=1)), first)
        self.started_at = _start_of(first) if first else None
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


def _for_listening(audio: Samples) -> bytes:
    encoded = io.BytesIO()
    soundfile.write(encoded, 0.7 * audio / max(float(np.abs(audio).max()), 1e-6), RATE, format="FLAC")
    return encoded.getvalue()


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
