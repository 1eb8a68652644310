"""Finding what to review, from runs, transcript files and scenario files in any order."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from wearbench.base.shell import command_line
from wearbench.errors import InputError
from wearbench.pipeline.review.correcting import EditableSet
from wearbench.pipeline.review.steps import StepLabelling
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.folders import runs_in
from wearbench.pipeline.runs.storage.published import transcript_file
from wearbench.pipeline.runs.storage.store import MANIFEST, open_run
from wearbench.pipeline.runs.wording import counted
from wearbench.replay.recording.reader import is_recording
from wearbench.scenarios.kinds import task_of
from wearbench.scenarios.loading import built_in_names, find_files
from wearbench.scenarios.readers.grids import TABLE_SUFFIXES
from wearbench.scenarios.readers.questions.rows import read_sheets

log = logging.getLogger(__name__)


def open_for_review(names: Sequence[str]) -> tuple[list[Run], list[EditableSet]]:
    """The runs, and the sets to correct. If no set is named, those are the ones that the runs were made from."""
    names = [found for name in names for found in _with_runs_inside(name)]
    distinct = list({Path(name).resolve(): name for name in names}.values())
    runs = [open_run(name) for name in distinct if _is_run(Path(name))]
    sets = [_given_set(name) for name in distinct if not _is_run(Path(name))]
    own = [run for run in runs if not run.is_imported]
    if not (own or sets):
        raise InputError(
            f"{runs[0].folder}: is a transcript file, which has no scenes or keys to label by and is never written to. "
            "Pass a run's folder. Beside one, a transcript file shows where the two disagree."
        )
    for run in runs:
        if run.is_imported:
            log.info("%s: is a transcript file. It shows where runs disagree, but cannot take labels.", run.folder)
        elif unscored := sum(map(run.lacks_score, run.trials)):
            log.warning("%s: has no verdict to review in %s.", run.folder, counted(unscored, "unscored trial"))
    return runs, sets or list(_sets_of(own))


def _with_runs_inside(name: str) -> list[str]:
    """The runs in a folder such as a sweep's. A folder that holds scenario files too is that set as well."""
    if (inside := runs_in([Path(name)])) == [Path(name)]:
        return [name]
    with suppress(InputError):
        return [*map(str, inside), EditableSet(name).name]
    return list(map(str, inside))


def steps_to_label(runs: Sequence[Run], sets: Sequence[EditableSet]) -> StepLabelling | None:
    """The steps of the conversation file that was passed, or else of the one that the runs were made from."""
    own = [
        run
        for run in runs
        if not run.is_imported and (run.is_unscripted or task_of(run.scenarios.values()).is_stepwise)
    ]
    given = [one for one in sets if _has_written_steps(one)]
    found = given or [*_conversations_of([run for run in own if not run.is_unscripted])]
    if len(found) > 1:
        log.warning(
            "Steps are labelled in one file at a time. Pass one of: %s.", ", ".join(one.location for one in found)
        )
    if len(found) != 1:
        if bare := next((run for run in own if run.is_unscripted), None):
            raise InputError(_how_to_draft(bare, [run.folder for run in runs]))
        return None
    ids = {one.id for one in found[0].read()[0].scenarios}
    of_it = [run for run in own if run.is_unscripted or any(one.script_id in ids for one in run.scenarios.values())]
    for run in (one for one in own if one not in of_it):
        log.warning("%s: holds no conversation of %s, so its replies are not shown there.", run.folder, found[0].name)
    return StepLabelling(found[0], of_it)


def _has_written_steps(source: EditableSet) -> bool:
    """Whether it holds conversations in YAML or JSON. A table's rows are not labelled here."""
    if source.is_built_in or not source.read()[0].task.is_stepwise:
        return False
    return not any(path.suffix.lower() in TABLE_SUFFIXES or read_sheets(path, {}) for path in find_files(source.name))


def _conversations_of(runs: Sequence[Run]) -> Iterator[EditableSet]:
    for location in dict.fromkeys(filter(None, map(_location_of, runs))):
        try:
            if _has_written_steps(source := EditableSet(location)):
                yield source
        except InputError as error:
            if Path(location).suffix.lower() in (".yaml", ".yml"):  # A table may need its --map.
                log.warning("%s To label its steps, mend it, or pass the file that it has become.", error)


def _how_to_draft(run: Run, folders: Sequence[Path]) -> str:
    clips = [trial.slot.media for trial in run.trials if trial.slot.media]
    named = [run.folder.with_name("recording") if one.is_live else Path(one.name) for one in clips]
    media = [path for path in dict.fromkeys(named) if path.exists()] or [Path("MEDIA")]
    out = f"{media[0].stem if media[0].is_file() else 'steps'}.yaml"
    draft, review = command_line("draft", *media, "--conversation", "--out", out), command_line("review", *folders, out)
    lead = f"{run.folder}: had no script, so there is no file to keep labels in. Draft one, and pass it too:"
    return f"{lead}\n  {draft}\n  {review}"


def _is_run(path: Path) -> bool:
    if (file := transcript_file(path)) is None:
        return (path / MANIFEST).is_file()
    with file.open("rb") as opened:
        return file != path or bool(re.search(rb'"turn_2_judge_(policy|label)"', opened.read(2**16)))


def _given_set(name: str) -> EditableSet:
    if not (Path(name).exists() or name.lower() in built_in_names()):
        raise InputError(f"{name}: does not exist. Pass a run's folder or a scenario file.")
    if is_recording(Path(name)):
        raise InputError(f"{name}: is a recording. Pass a run that was replayed from it.")
    return EditableSet(name)


def runs_of(source: EditableSet, sets: Sequence[EditableSet], runs: Sequence[Run]) -> list[Run]:
    """The runs that may show a set's scenes. Another set's scenarios may have the same ids."""
    others = {one.location for one in sets} - {source.location}
    return [run for run in runs if not run.is_imported and _location_of(run) not in others]


def _sets_of(runs: Sequence[Run]) -> Iterator[EditableSet]:
    seen = set()
    for run in (one for one in runs if any(unit.shown_sheets for unit in one.scenarios.values())):
        if (location := _location_of(run)) is None:
            log.warning(
                "%s: does not record which %s it was made from. To correct its scenarios, pass their file too.",
                run.folder,
                run.scenario_set,
            )
        elif (found := _set_at(location, run)) is None:
            log.warning(
                "%s: its scenarios are no longer at %s. To correct them, pass their file too.", run.folder, location
            )
        elif found.location not in seen:
            seen.add(found.location)
            yield found


def _location_of(run: Run) -> str | None:
    """Its set's full path or built-in name. A relative path is never tried, since it may find a namesake."""
    name = run.scenario_set
    if name.lower() in built_in_names():
        return name.lower()
    return run.scenario_file or (str(Path(name).resolve()) if Path(name).is_absolute() else None)


def _set_at(location: str, run: Run) -> EditableSet | None:
    try:
        found = EditableSet(location)
    except InputError:
        return None
    asked = {(one.id, one.questions[-1].say) for one in run.scenarios.values()}
    return found if any((one.id, one.questions[-1].say) in asked for one in found.read()[0].scenarios) else None
