"""`check`: whether a set of scenarios is sound."""

from collections import defaultdict
from dataclasses import asdict

import typer

from wearbench.cli import options
from wearbench.pipeline.config import settings
from wearbench.terminal.output import print_json, say, show_next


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
        counts = [counted(report.scenarios, "scenario"), counted(len(report.findings), "finding")]
        if loaded.task.unit != "scenario":
            counts.insert(1, f"{counted(report.steps, loaded.task.unit)} ({report.scored_steps} scored)")
        say(f"{', '.join(counts)}.", "bold")
        alike = defaultdict(list)
        for finding in report.findings:
            alike[finding.message].append(finding.scenario_id)
        for message, names in alike.items():
            say(f"{', '.join(names)}: {message}")
        say("\n".join([*report.notices, detectable(gap, loaded.task.unit)]))
        if report.findings:
            say("\nMend each finding, and check again.")
        else:
            given = ["--config", config] if config else [word for one in map or () for word in ("--map", one)]
            show_next("to try a model on them", "run", scenarios, *given, "--model", "YOURS", "--out", "RUN")
    if report.findings:
        raise typer.Exit(1)
