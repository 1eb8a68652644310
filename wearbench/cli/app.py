"""The list of commands, and how a failure leaves the process."""

import errno
import io
import sys
from typing import Annotated

import typer

import wearbench
from wearbench.base.cores import shorten_spinning
from wearbench.base.hung_threads import ensure_exit
from wearbench.cli.commands import bench, calibrate, check, devices, draft, forget, judging, results, review, simulate
from wearbench.cli.commands import turns as media
from wearbench.cli.signatures import as_command
from wearbench.errors import WearbenchError
from wearbench.terminal.output import complain, show_log

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

for _command in (
    bench.demo,
    bench.run,
    bench.replay,
    bench.live,
    media.turns,
    judging.score,
    judging.override,
    review.review,
    results.compare,
    results.profile,
    results.report,
    results.export,
    bench.sweep,
    draft.draft,
    forget.forget,
    check.check,
    devices.devices,
    calibrate.calibrate,
    simulate.simulate,
    simulate.voice,
):
    app.command()(as_command(_command))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wearbench {wearbench.__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Set a smart-glasses assistant's text-proxy score beside its real-video, real-audio score.

    Exit status: 0 done; 1 failed, or left work unscored; 2 bad input, nothing run.
    """


def main(arguments: list[str] | None = None) -> None:
    try:
        _run(arguments)
    except SystemExit as stop:
        if arguments is None:  # The process is ours.
            ensure_exit(int(stop.code or 0))
        raise


def _run(arguments: list[str] | None) -> None:
    show_log()
    shorten_spinning()
    if isinstance(sys.stdout, io.TextIOWrapper):  # A narrow encoding must not cost a finished run its summary.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="wearbench")
    except WearbenchError as error:
        complain(str(error))
        sys.exit(error.exit_status)
    except OSError as error:
        fix = "Free some space" if error.errno == errno.ENOSPC else "Check the path and its permissions"
        place = f"{error.filename}: " if error.filename else ""
        complain(f"{place}{error.strerror or error}. {fix}, and give the command again. Finished work is kept.")
        sys.exit(1)
