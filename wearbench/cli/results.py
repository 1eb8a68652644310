"""`compare`, `profile` and `report`: the commands that read runs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import wearbench
from wearbench.cli import options
from wearbench.cli.terminal import print_json, say
from wearbench.errors import InputError

if TYPE_CHECKING:
    from wearbench.pipeline.runs.run import Run

Runs = Annotated[list[Path], typer.Argument(help="Folders of runs. Gaps are each later run minus the first.")]


StoredJudge = Annotated[
    str | None, typer.Option("--judge", help="Use this judge's verdicts, added by `score --judge`.")
]


def _open(folders: list[Path], judge: str | None) -> list["Run"]:
    from wearbench.pipeline.runs.verdicts import as_judged_by

    runs = map(wearbench.open_run, folders)
    return [as_judged_by(run, judge) if judge else run for run in runs]


def compare(
    runs: Runs, condition: options.Condition = None, judge: StoredJudge = None, as_json: options.Json = False
) -> None:
    """Print the paired gap between runs."""
    from wearbench.cli.tables import show_gaps
    from wearbench.report.summary import Summary

    if len(runs) < 2:
        raise InputError("A comparison needs at least two runs. For one, use `wearbench score`.")
    show_gaps(Summary(_open(runs, judge), condition), as_json)


def profile(run: options.RunFolder, as_json: options.Json = False) -> None:
    """Print where each turn's time went."""
    from wearbench.cli.tables import show_profile
    from wearbench.pipeline.stats.profile import profile as profile_of

    result = profile_of(wearbench.open_run(run))
    if as_json:
        print_json(result.to_json())
    else:
        show_profile(result)


def report(
    runs: Runs,
    out: Annotated[Path | None, typer.Option(help="The file to write. [default: report.html in the last run]")] = None,
    condition: options.Condition = None,
    judge: StoredJudge = None,
    as_json: options.Json = False,
) -> None:
    """Write one self-contained HTML report."""
    path = wearbench.write_report(
        _open(runs, judge), out or (runs[-1] if runs[-1].is_dir() else Path()) / "report.html", condition
    )
    if as_json:
        print_json({"report": str(path)})
    else:
        say(f"Report: {path}")
