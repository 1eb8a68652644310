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
    """Find schema faults, leaked names, announced shifts and doubles."""
    from wearbench.pipeline.runs.wording import counted, detectable
    from wearbench.pipeline.scores.rows import detectable_gap
    from wearbench.scenarios import lint as checking
    from wearbench.scenarios.loading import load_scenarios
    from wearbench.scenarios.readers.names import read_map

    loaded = load_scenarios(scenarios, read_map(map)).select(subset)
    findings, gap = checking.check(loaded), detectable_gap(loaded.scenarios)
    if as_json:
        print_json({"scenarios": len(loaded.entries), "findings": [asdict(one) for one in findings], "detectable": gap})
    else:
        for finding in findings:
            say(f"{finding.scenario_id}: {finding.message}")
        counts = f"{counted(len(loaded.entries), 'scenario')}, {counted(len(findings), 'finding')}"
        say(f"{counts}. {detectable(gap)}", "bold")
    if findings:
        raise typer.Exit(1)
