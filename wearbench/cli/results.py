"""`score`, `compare`, `profile` and `report`: the commands that read runs."""

from pathlib import Path
from typing import Annotated

import typer

import wearbench
from wearbench.cli import options
from wearbench.cli.bench import exit_unless_finished
from wearbench.cli.terminal import print_json, say
from wearbench.errors import InputError

Runs = Annotated[list[Path], typer.Argument(help="Folders of runs. Gaps are each later run minus the first.")]


def score(run: options.RunFolder, as_json: options.Json = False) -> None:
    """Print a run's score."""
    from wearbench.cli.tables import show_score

    opened = wearbench.open_run(run)
    show_score(opened, as_json)
    exit_unless_finished(opened)


def compare(runs: Runs, as_json: options.Json = False) -> None:
    """Print the paired gap between runs."""
    from wearbench.cli.tables import show_gaps
    from wearbench.report.summary import Summary

    if len(runs) < 2:
        raise InputError("A comparison needs at least two runs. For one, use `wearbench score`.")
    show_gaps(Summary([wearbench.open_run(folder) for folder in runs]), as_json)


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
    as_json: options.Json = False,
) -> None:
    """Write one self-contained HTML report."""
    path = wearbench.write_report([wearbench.open_run(folder) for folder in runs], out or runs[-1] / "report.html")
    if as_json:
        print_json({"report": str(path)})
    else:
        say(f"Report: {path}")
