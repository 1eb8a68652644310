"""The files of a run's folder, and reading them."""

import os
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from wearbench.base.documents import as_path
from wearbench.base.durable import read_header, read_rows, write_whole
from wearbench.errors import InputError
from wearbench.pipeline.runs.manifest import FORMAT_VERSION, Manifest
from wearbench.pipeline.runs.misfits import with_misfits_unscored
from wearbench.pipeline.runs.plan import Inputs, Plan
from wearbench.pipeline.runs.records import OVERRIDE, AddedVerdict, BlindLabel, StoredWarning, Trial, Watch
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage import v1
from wearbench.pipeline.runs.storage.published import read_transcripts, transcript_file
from wearbench.pipeline.runs.watching import watched_in
from wearbench.scenarios.loading import load_scenarios

MANIFEST = "manifest.json"
PLANS = "plans.jsonl"
TRIALS = "trials.jsonl"
WATCHES = "watches.jsonl"
VERDICTS = "verdicts.jsonl"
REVIEWED = "reviewed.jsonl"
WARNINGS = "warnings.jsonl"
MEDIA = "media"
NAMES = (MANIFEST, PLANS, TRIALS, WATCHES, VERDICTS, REVIEWED, WARNINGS, MEDIA)

PLAN_ROW, _TRIAL, _VERDICT = TypeAdapter(Plan), TypeAdapter(Trial), TypeAdapter(AddedVerdict)
_BLIND_LABEL, _WARNING, _WATCH = TypeAdapter(BlindLabel), TypeAdapter(StoredWarning), TypeAdapter(Watch)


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
    plan, stored = plans[-1], latest_trials(folder)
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
        started_at=start_of(plans[0]),
        setting_name=plan.setting_name,
        scenario_file=plan.scenario_file,
        private_steps={scenario.id: scenario.private_steps for scenario in plan.scenarios},
        offered_tools=frozenset(
            tool.name for one in plans if not one.is_rescored for each in one.scenarios for tool in each.briefing.tools
        ),
        warnings=tuple(dict.fromkeys([*plan.warnings, *stored_warnings(folder)])),
        watched=watched_in(plan.watched, stored_watches(folder)),
    )
    return with_misfits_unscored(run.with_verdicts(OVERRIDE))


def stored_manifest(folder: Path) -> Manifest:
    return read_header(folder / MANIFEST, Manifest, FORMAT_VERSION)


def stored_plans(folder: Path) -> list[Plan]:
    return list(read_rows(folder / PLANS, PLAN_ROW))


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


def stored_warnings(folder: Path) -> list[str]:
    return [row.message for row in read_rows(folder / WARNINGS, _WARNING)]


def start_of(plan: Plan) -> datetime | None:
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


def latest_trials(folder: Path) -> dict[Inputs, Trial]:
    """The last try at each trial, in the order of those rows."""
    trials: dict[Inputs, Trial] = {}
    for trial in read_rows(folder / TRIALS, _TRIAL):
        trials.pop(trial.slot.inputs, None)
        trials[trial.slot.inputs] = trial
    return trials
