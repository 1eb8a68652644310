"""Each step or scenario of a run as a test of pytest's. Nothing heavy loads until `each_step` is called."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

import wearbench

if TYPE_CHECKING:
    import pytest

    from wearbench.pipeline.runs.run import Run
    from wearbench.report.words.change_notes import Note

__all__ = ["Step", "each_step"]


@dataclass(frozen=True, repr=False)
class Step:
    """What a test is given."""

    _note: "Note"

    @property
    def id(self) -> str:
        return self._note.id

    def check(self) -> None:
        """Fail if the step failed or has no score. With a baseline, one that fails and did not break is skipped."""
        import pytest

        note = self._note
        if note.status == "skipped":
            pytest.skip(note.message)
        if note.status != "passed":
            pytest.fail("\n".join([note.message, *note.lines()]), pytrace=False)


def each_step(
    run: "Run | str | os.PathLike[str]",
    baseline: "Run | str | os.PathLike[str] | None" = None,
    condition: str | None = None,
) -> "pytest.MarkDecorator":
    """A decorator that calls a test with each `step` of a run. Raises InputError if none has expectations."""
    import pytest

    from wearbench.pipeline.compare.gap import compare_all, score_all
    from wearbench.report.disclosure import Disclosure
    from wearbench.report.words.change_notes import Notes

    given = [run] if baseline is None else [baseline, run]
    results = score_all(
        [one if isinstance(one, wearbench.Run) else wearbench.open_run(one) for one in given], condition
    )
    first, later, disclosure = results[0], results[-1], Disclosure([one.whole for one in results])
    if baseline is None:
        notes = Notes.of_run(later, disclosure)
    else:
        notes = Notes(first, later, compare_all(first, [later])[0].changes, disclosure)
    if not later.run.has_checks:
        raise wearbench.InputError(f"{later.run.folder}: has no expectations, so no test could fail. Add an 'expect'.")
    if baseline is not None and not any(change.first.credits for change in notes.changes.all):
        raise wearbench.InputError(f"{first.run.folder}: has no scores, so no step could break. Make it again.")
    return pytest.mark.parametrize("step", [pytest.param(Step(note), id=note.id) for note in notes.all])
