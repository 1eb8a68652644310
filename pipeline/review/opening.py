"""Finding what to review, from runs, transcript files and scenario files in any order."""

import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from wearbench.errors import InputError
from wearbench.pipeline.review.correcting import EditableSet
from wearbench.pipeline.runs.published import transcript_file
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.store import MANIFEST, open_run
from wearbench.pipeline.runs.wording import counted
from wearbench.replay.recording.reader import is_recording
from wearbench.scenarios.loading import built_in_names

log = logging.getLogger(__name__)


def open_for_review(names: Sequence[str]) -> tuple[list[Run], list[EditableSet]]:
    """The runs, and the sets to correct. If no set is named, those are the ones that the runs were made from."""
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
    try:
        return EditableSet(name)
    except InputError as error:
        if inside := sorted(str(path.parent) for path in Path(name).glob(f"*/{MANIFEST}")):
            raise InputError(f"{name}: is not a run, but holds some. Pass those, such as {inside[0]}.") from error
        raise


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
