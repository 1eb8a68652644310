"""`check`: whether a set of scenarios is sound."""

from dataclasses import asdict

import typer

from wearbench.cli import options
from wearbench.pipeline.config import settings
from wearbench.terminal.output import print_json, say


def check(
    scenarios: options.ScenariosArgument,
    subset: settings.SubsetSetting = None,
    map: settings.MapSetting = None,  # noqa: A002
    encoding: settings.EncodingSetting = None,
    as_json: options.JsonOption = False,
    config: options.ConfigOption = None,
) -> None:
    """Find schema faults, leaked answers, doubles and missing files."""
    from wearbench.pipeline.running.checking import check_set
    from wearbench.pipeline.runs.wording import counted, detectable
    from wearbench.pipeline.scores.rows import detectable_gap
    from wearbench.scenarios.loading import load_scenarios
    from wearbench.scenarios.readers.names import read_map

    loaded = load_scenarios(scenarios, read_map(map)).select(subset)
    report, gap = check_set(loaded), detectable_gap(loaded.units)
    if as_json:
        print_json(asdict(report) | {"detectable": gap})
    else:
        for finding in report.findings:
            say(f"{finding.scenario_id}: {finding.message}")
        for notice in report.notices:
            say(notice)
        counts = [counted(report.scenarios, "scenario"), counted(len(report.findings), "finding")]
        if loaded.task.unit != "scenario":
            counts.insert(1, f"{counted(report.steps, loaded.task.unit)} ({report.scored_steps} scored)")
        say(f"{', '.join(counts)}. {detectable(gap)}", "bold")
    if report.findings:
        raise typer.Exit(1)
