"""How a command ends: what it shows, and its exit status."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from wearbench.errors import WearbenchError
from wearbench.pipeline.config.settings import MARGIN
from wearbench.terminal.output import print_json, say, show_next, warn

if TYPE_CHECKING:
    from wearbench.pipeline.runs.run import Run


def finish_with_report(
    runs: "list[Run]", out: Path, as_json: bool, margin: float = MARGIN, show: Callable[[Path], None] | None = None
) -> None:
    """`show` is given the report's path, and stands in place of the usual comparison."""
    from wearbench.report.page.render import write_summary
    from wearbench.report.summary import Summary
    from wearbench.terminal.comparison import comparison_json, show_comparison

    summary = Summary(runs, margin=margin)
    report = write_summary(summary, out / "report.html")
    if as_json:
        print_json({"report": str(report), **comparison_json(summary)})
    elif show:
        show(report)
    else:
        show_comparison(summary)
        say(f"\nReport: {report}")
    exit_unless_finished(*runs)


def show_report_command(runs: Iterable[Path], **options: object) -> None:
    """The next step after a score or a comparison. The `options` that were given make the report show the same."""
    given = {name: value if isinstance(value, list) else [value] for name, value in options.items() if value}
    flags = [word for name, values in given.items() for value in values for word in (f"--{name}", value)]
    show_next("for each reply and every figure", "report", *runs, *flags)


def exit_unless_passed(failures: Iterable[str]) -> None:
    if reasons := "\n".join(failures):
        raise WearbenchError(reasons)


def exit_unless_finished(*runs: "Run") -> None:
    unfinished = [one for one in runs if not one.is_finished]
    for one in unfinished:
        count = sum(not trial.is_finished for trial in one.trials)
        lack = f"{count} of {len(one.trials)} trials left work unscored" if count else "some of it was not watched"
        warn(f"{one.folder}: {lack}. Once the cause is gone, the command that made the run does only what is missing.")
    if unfinished:
        raise typer.Exit(1)
