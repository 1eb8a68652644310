"""A run's folder: a manifest, the plans, the trials as they finish, and the media that they used."""

import hashlib
import io
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from pydantic import TypeAdapter

from wearbench.capture.framing import RATE
from wearbench.device.source import Samples
from wearbench.errors import InputError
from wearbench.pipeline.runs.records import FORMAT_VERSION, Manifest, Plan, Trial, TrialKey
from wearbench.replay.durable import append_row, claim_folder, read_header, read_rows, write_whole
from wearbench.scenarios.schema import Scenario

MANIFEST = "manifest.json"
PLANS = "plans.jsonl"
TRIALS = "trials.jsonl"
MEDIA = "media"

_PLAN, _TRIAL = TypeAdapter(Plan), TypeAdapter(Trial)


@dataclass(frozen=True)
class Run:
    """One model's trials in one input mode. A planned trial that has not run is here too, as unscored."""

    folder: Path
    manifest: Manifest
    scenarios: Mapping[str, Scenario]
    trials: tuple[Trial, ...]

    @property
    def origin(self) -> str:
        """Where the model's input came from: 'script', 'recorded', 'simulated', or the last two mixed."""
        origins = sorted({trial.slot.media.origin for trial in self.trials if trial.slot.media})
        return " and ".join(origins) or "script"

    @property
    def is_finished(self) -> bool:
        return all(trial.is_finished for trial in self.trials)


def open_run(folder: str | os.PathLike[str]) -> Run:
    """Read the run in `folder`, finished or not."""
    folder = Path(folder)
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder}: is not a run, as it has no {MANIFEST}. Pass the --out of `run` or `replay`.")
    manifest = read_header(folder / MANIFEST, Manifest, FORMAT_VERSION)
    plans = list(read_rows(folder / PLANS, _PLAN))
    if not plans:
        raise InputError(f"{folder}: the run never started. Give its command again.")
    stored = {trial.slot.inputs: trial for trial in _latest_trials(folder).values()}
    trials = tuple(
        stored.get(slot.inputs)
        or Trial(
            slot=slot, outcome="unscored", cause=slot.problem or "It has not run yet. Give the same command again."
        )
        for slot in plans[-1].slots
    )
    return Run(folder, manifest, {scenario.id: scenario for scenario in plans[-1].scenarios}, trials)


def _latest_trials(folder: Path) -> dict[TrialKey, Trial]:
    return {trial.slot.key: trial for trial in read_rows(folder / TRIALS, _TRIAL)}


class RunWriter:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.earlier = _latest_trials(folder)

    def add_plan(self, plan: Plan) -> None:
        """Refused if it would drop or alter a trial that has a score."""
        planned = {slot.key: slot for slot in plan.slots}
        for key, trial in self.earlier.items():
            slot = planned.get(key)
            if trial.outcome != "unscored" and (slot is None or slot.inputs != trial.slot.inputs):
                change = "which this command leaves out" if slot is None else "whose scenario or media have changed"
                raise InputError(
                    f"{self.folder}: holds a score for '{key.scenario_id}', {change}. Pass a new folder to --out."
                )
        append_row(self.folder / PLANS, plan)

    def add(self, trial: Trial) -> None:
        append_row(self.folder / TRIALS, trial)

    def keep_jpeg(self, jpeg: bytes) -> str:
        return self._keep(jpeg, ".jpg")

    def keep_audio(self, audio: Samples) -> str:
        """For listening, so brought to an even level."""
        encoded = io.BytesIO()
        soundfile.write(encoded, 0.7 * audio / max(float(np.abs(audio).max()), 1e-6), RATE, format="FLAC")
        return self._keep(encoded.getvalue(), ".flac")

    def _keep(self, content: bytes, suffix: str) -> str:
        name = f"{MEDIA}/{hashlib.sha256(content).hexdigest()[:20]}{suffix}"
        (self.folder / MEDIA).mkdir(exist_ok=True)
        if not (self.folder / name).exists():
            write_whole(self.folder / name, content)
        return name


@contextmanager
def write_run(folder: Path, manifest: Manifest) -> Iterator[RunWriter]:
    """Start a run, or resume one whose manifest matches."""
    lock = claim_folder(folder, MANIFEST, "a run")
    try:
        if not (folder / MANIFEST).exists():
            write_whole(folder / MANIFEST, manifest.model_dump_json(indent=2).encode())
        if differences := read_header(folder / MANIFEST, Manifest, FORMAT_VERSION).differences(manifest):
            listed = "; ".join(f"{name} was {was}, not {now}" for name, (was, now) in list(differences.items())[:3])
            raise InputError(
                f"{folder}: holds a run with other settings ({listed}). "
                "Use its settings to resume it, or pass a new folder to --out."
            )
        yield RunWriter(folder)
    finally:
        lock.release()
