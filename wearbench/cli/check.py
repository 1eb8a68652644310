"""`check`: whether a set of scenarios is sound."""

from dataclasses import asdict

import typer

from wearbench.cli import options
from wearbench.terminal.output import print_json, say


def check(scenarios: options.Scenarios, subset: options.Subset = None, as_json: options.Json = False) -> None:
    """Find schema faults, leaked names, announced shifts and doubles."""
    from wearbench.pipeline.stats.paired_test import detectable_gap
    from wearbench.pipeline.wording import counted
    from wearbench.report.phrases import detectable
    from wearbench.scenarios import checking
    from wearbench.scenarios.loading import load_scenarios

    loaded = load_scenarios(scenarios).select(subset)
    findings, gap = checking.check(loaded), detectable_gap(loaded.scenarios)
    if as_json:
        print_json({"scenarios": len(loaded.entries), "findings": list(map(asdict, findings)), "detectable": gap})
    else:
        for finding in findings:
            say(f"{finding.scenario_id}: {finding.message}")
        say(
            f"{counted(len(loaded.entries), 'scenario')}, {counted(len(findings), 'finding')}. {detectable(gap)}",
            "bold",
        )
    if findings:
        raise typer.Exit(1)
