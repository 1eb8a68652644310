"""`compare`, `profile`, `report` and `export`: the commands that read runs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import wearbench
from wearbench.cli import options
from wearbench.cli.ci_files import CiFiles
from wearbench.cli.finishing import exit_unless_passed, show_report_command
from wearbench.cli.opening import open_under
from wearbench.cli.options import ConditionOption, ConfigOption, JsonOption, PathsOption, RunArgument
from wearbench.errors import InputError, WearbenchError
from wearbench.pipeline.config.mode import Words
from wearbench.pipeline.config.settings import MARGIN, EncodingSetting, MapSetting, MarginSetting, PriceSetting
from wearbench.terminal.output import print_json, say, warn

if TYPE_CHECKING:
    from wearbench.pipeline.runs.run import Run

Runs = Annotated[list[Path], Argument(help="Runs, or folders that hold them. Gaps are each later run minus the first.")]
StoredJudge = Annotated[str | None, Option("--judge", help="Use this judge's verdicts, added by `score --judge`.")]


def _open(
    folders: list[Path],
    judge: str | None,
    prices: list[str] | None,
    scenarios: str | None = None,
    renamed: list[str] | None = None,
) -> list["Run"]:
    from wearbench.pipeline.runs.storage.folders import runs_in
    from wearbench.pipeline.runs.verdicts import as_judged_by
    from wearbench.pipeline.scores.resources.prices import with_prices
    from wearbench.scenarios.readers.names import read_map

    runs = [open_under(folder, scenarios, names=read_map(renamed)) for folder in runs_in(folders)]
    return with_prices([as_judged_by(run, judge) if judge else run for run in runs], prices or ())


def compare(
    runs: Runs,
    condition: ConditionOption = None,
    judge: StoredJudge = None,
    scenarios: options.ScenariosOption = None,
    map: MapSetting = None,  # noqa: A002
    encoding: EncodingSetting = None,
    max_broken: options.MaxBrokenOption = None,
    max_drop: options.MaxDropOption = None,
    max_false_alarms: options.MaxFalseAlarmsOption = None,
    strict: options.StrictOption = False,
    junit: options.JunitOption = None,
    markdown: options.MarkdownOption = None,
    words: options.WordsOption = Words.SENT,
    paths: PathsOption = False,
    margin: MarginSetting = MARGIN,
    price: PriceSetting = None,
    as_json: JsonOption = False,
) -> None:
    """Print what broke and what was fixed, and the paired gap between runs."""
    from wearbench.pipeline.compare.gates import broken_gate, drop_gate, false_alarm_gate, gated_changes
    from wearbench.pipeline.runs.storage.folders import runs_in
    from wearbench.report.disclosure import Disclosure
    from wearbench.report.summary import Summary
    from wearbench.report.words.change_notes import Notes
    from wearbench.terminal.comparison import comparison_json, show_comparison, warn_of

    if len(folders := runs_in(runs)) < 2:
        raise InputError("A comparison needs at least two runs. For one, use `wearbench score`.")
    opened, files = _open(folders, judge, price, scenarios, map), CiFiles(junit, markdown)
    files.check(opened, scenarios)
    summary = Summary(opened, condition, margin)
    first, *later = summary.results
    gaps, whole = [one.gap for one in later if one.gap], [one.whole for one in summary.results]
    changes, failures = [gap.changes for gap in gaps], []
    if max_broken is not None:
        changes = [gated_changes(first, one, strict) for one in later]
        failures += [reason for one in later for reason in broken_gate(first, one, max_broken, strict)]
    if max_drop is not None:
        failures += drop_gate(opened, condition, max_drop, strict)
    if max_false_alarms is not None:
        failures += [reason for run in opened[1:] for reason in false_alarm_gate(run, condition, max_false_alarms)]

    def notes(disclosure: Disclosure) -> list[Notes]:
        return [Notes(first, one, its, disclosure) for one, its in zip(later, changes, strict=True)]

    if as_json:
        print_json(comparison_json(summary))
        warn_of(summary)
    else:
        show_comparison(summary, notes(Disclosure(whole, Words.ALL, paths=True)))
    if max_broken is not None and (unsteady := [one.id for its in changes for one in its.all if one.became_flaky]):
        warn(f"These passed every trial before and are flaky now, which is not broken: {', '.join(unsteady)}.")
    if not as_json:
        show_report_command(runs, condition=condition, judge=judge, scenarios=scenarios, map=map, price=price)
    if files:
        has_gate = {max_broken, max_drop, max_false_alarms} != {None}
        files.write(notes(Disclosure(whole, words, paths)), gaps, failures if has_gate else None)
    exit_unless_passed(failures)


def profile(
    run: RunArgument,
    later: Annotated[Path | None, Argument(help="A second run, to set beside the first.")] = None,
    budget_ms: Annotated[float | None, Option(min=0, help="Exit with 1 if the last run's p95 is over this.")] = None,
    csv: Annotated[Path | None, Option(help="Write one row a turn to this file.")] = None,
    trace: Annotated[Path | None, Option(help="Write a trace for ui.perfetto.dev to this file.")] = None,
    paths: PathsOption = False,
    as_json: JsonOption = False,
    config: ConfigOption = None,
) -> None:
    """Print where each turn's time went, or compare two runs."""
    from wearbench.pipeline.runs.storage.outputs import check_output, write_output
    from wearbench.pipeline.runs.wording import milliseconds
    from wearbench.pipeline.scores.resources.profile import profile as profile_of
    from wearbench.report.disclosure import Disclosure
    from wearbench.report.exports import latency as latency_exports
    from wearbench.terminal.latency import show_change, show_profile

    opened = {str(folder): wearbench.open_run(folder) for folder in filter(None, (run, later))}
    runs, profiles = list(opened.values()), {name: profile_of(one) for name, one in opened.items()}
    first, last = profiles[str(run)], profiles[str(later or run)]
    if first.timing != last.timing:
        raise InputError(
            f"{run} is {first.timing} and {later} is {last.timing}, and compute times cannot be set beside pauses. "
            "Make both with --realtime, or both without."
        )
    for path, other in ((csv, trace), (trace, csv)):
        if path:
            check_output(path, runs, [other, config])
    for path, export in ((csv, latency_exports.to_csv), (trace, latency_exports.to_trace)):
        if path:
            write_output(path, export(profiles, Disclosure(runs, paths=paths)), runs)
    if as_json:
        print_json({**first.to_json(), "later": last.to_json() if later else None})
    elif later:
        show_change(first, last)
    else:
        show_profile(first)
        show_report_command([run])
    if budget_ms is None:
        return
    if last.timing == "unpaced":
        warn("This budget is held against compute times. Replay with --realtime to hold it against the pause.")
    if last.p95_ms is None:
        raise WearbenchError(f"{later or run}: has no timed turn to hold to the budget. Check that the run finished.")
    if last.p95_ms > budget_ms:
        p95 = milliseconds(last.p95_ms)
        raise WearbenchError(f"{later or run}: p95 is {p95}, over the budget of {budget_ms:,g} ms.")


def report(
    runs: Runs,
    out: Annotated[Path | None, Option(help="The file to write. [default: report.html in the last run]")] = None,
    condition: ConditionOption = None,
    judge: StoredJudge = None,
    scenarios: options.ScenariosOption = None,
    map: MapSetting = None,  # noqa: A002
    media: Annotated[bool, Option(help="Put in frames and sound. Leave them out of a page for others.")] = True,
    words: Annotated[
        Words | None, Option(help=f"{options.WORDS_HELP} [default: sent, or scripted with --no-media]")
    ] = None,
    paths: PathsOption = False,
    margin: MarginSetting = MARGIN,
    price: PriceSetting = None,
    as_json: JsonOption = False,
) -> None:
    """Write one self-contained HTML report."""
    from wearbench.report.page.render import check_is_html, write_summary
    from wearbench.report.summary import Summary
    from wearbench.terminal.comparison import show_trade_off

    out = out or (runs[-1] if runs[-1].is_dir() else Path()) / "report.html"
    check_is_html(out)
    summary = Summary(_open(runs, judge, price, scenarios, map), condition, margin)
    path, found = write_summary(summary, out, media, words, paths), summary.trade_offs
    if as_json:
        print_json({"report": str(path), "trade_offs": [one.to_json() for one in found]})
    else:
        say(f"Report: {path}", "bold")
        for one in found:
            show_trade_off(one)
            for caution in one.warnings:
                warn(caution)


def export(
    runs: Annotated[list[Path], Argument(help="Folders of runs.")],
    out: Annotated[Path, Option(help="A .csv file for one row a trial, or a .json file for whole trials.")],
    words: options.WordsOption = Words.SENT,
    paths: PathsOption = False,
    judge: StoredJudge = None,
    price: PriceSetting = None,
) -> None:
    """Write results out as CSV or JSON."""
    from wearbench.pipeline.runs.storage.outputs import write_output
    from wearbench.pipeline.runs.wording import counted
    from wearbench.report.disclosure import Disclosure
    from wearbench.report.exports.trials import runs_json, trials_csv

    if (write := {".csv": trials_csv, ".json": runs_json}.get(out.suffix.lower())) is None:
        raise InputError(f"{out}: is neither CSV nor JSON. Give it a name that ends in .csv or .json.")
    opened = _open(runs, judge, price)
    write_output(out, write(opened, Disclosure(opened, words, paths)), opened)
    trials = counted(sum(len(run.trials) for run in opened), "trial")
    say(f"Exported: {out} ({trials} of {counted(len(opened), 'run')})")
