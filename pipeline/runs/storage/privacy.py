"""Finding a run that still holds a step which has since become private."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from wearbench.errors import InputError
from wearbench.pipeline.runs.relabelling import with_steps
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import some_of
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.steps import PrivateStep

PrivateSteps = Mapping[str, tuple[PrivateStep, ...]]
"""By the id of their conversation."""


def check_nothing_is_private(runs: Sequence[Run]) -> None:
    """Raise InputError if a run holds a step that is private in its scenario file by now, or in another of the runs.

    Hiding the step would not do, since later replies and frames can hold it too. Only scrubbing finds those.
    """
    in_files = {file: _private_in(Path(file)) for file in {run.scenario_file for run in runs} if file}
    marked = [(run, run.private_steps, str(run.folder)) for run in runs]
    marked += [(run, in_files[run.scenario_file], run.scenario_set) for run in runs if run.scenario_file]
    for source, private, place in marked:
        for run in runs if any(private.values()) else ():
            if held := list(_held(run, private, by_place=run.is_unscripted or source.is_unscripted)):
                raise InputError(
                    f"{run.folder}: still holds {some_of(held)}, which {place} keeps private. To erase that, run "
                    f"`wearbench score {run.folder} --scenarios {source.scenario_set or 'FILE'}`."
                )


def _private_in(file: Path) -> PrivateSteps:
    try:
        is_marked = file.is_file() and b"private" in file.read_bytes()  # Loading a long script takes seconds.
        return {one.id: one.private_steps for one in load_scenarios(str(file)).scenarios} if is_marked else {}
    except (InputError, OSError):  # A run needs no file, and may have been copied from another machine.
        return {}


def _held(run: Run, private: PrivateSteps, by_place: bool) -> Iterator[str]:
    """The ids of the run's steps that are private. A conversation that had no script is known by its place alone."""
    units = with_steps(run).scenarios.values()
    ids = list(dict.fromkeys(unit.script_id for unit in units))
    if len(ids) == len(private) and by_place:
        private = dict(zip(ids, private.values(), strict=True))
    for unit in units:
        # What a run itself keeps private was blanked or erased, even where one of its steps lies in that stretch.
        new = {*private.get(unit.script_id, ())} - {*run.private_steps.get(unit.script_id, ())}
        if any(step.covers(line) for step in new for line in unit.questions):
            yield unit.id
