"""Writing a command's output file, which may never take the place of an input."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from wearbench.base.durable import write_whole
from wearbench.errors import InputError
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage import store
from wearbench.replay.recording import journal

# Each kind of folder, by the file that marks it, with the names that are its own.
_OWN_NAMES = {
    store.MANIFEST: ("a run", store.NAMES),
    journal.HEADER: ("a recording", (journal.HEADER, journal.JOURNAL, "clips")),
}


def write_output(path: Path, text: str, runs: Sequence[Run]) -> None:
    check_output(path, runs)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, text.encode())


def check_output(path: Path, runs: Sequence[Run], other_files: Iterable[Path | None] = ()) -> None:
    """Raises InputError if the path is a part of any run or recording, or a file that the command also uses."""
    real = path.resolve()
    for inner in (real, *real.parents):
        for mark, (what, names) in _OWN_NAMES.items():
            if inner.name.lower() in names and (inner.parent / mark).is_file():
                raise InputError(f"{path}: is part of {what}, which is never overwritten. Choose another name.")
    used = [*(run.folder for run in runs), *(Path(run.scenario_set) for run in runs if run.scenario_set)]
    for other in filter(None, (*used, *other_files)):
        if real == other.resolve() or (real.exists() and other.exists() and real.samefile(other)):
            raise InputError(
                f"{path}: is also used by this command or its runs, and would be lost. Choose another name."
            )
    if real.is_dir():
        raise InputError(f"{path}: is a folder. Give the name of a file to write.")
