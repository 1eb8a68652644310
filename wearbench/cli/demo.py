"""`demo`: the main job on the built-in starter set."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from wearbench.cli import options
from wearbench.cli.simulate import simulate_takes
from wearbench.pipeline.mode import NAMES
from wearbench.terminal.output import exit_unless_finished, print_json, say


def demo(
    models: options.Models,
    hearing: options.Hearing,
    speed: options.Speed,
    out: Annotated[Path, typer.Option(help="Where the recording, the runs and the report go.")] = Path(
        "wearbench-demo"
    ),
    limit: options.Limit = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Run the starter set in every mode, and write its report."""
    from wearbench.pipeline.loading import load_bench, load_capturer
    from wearbench.pipeline.runner import carry_out
    from wearbench.pipeline.runs.planning import plan_work
    from wearbench.replay.recording.journal import Surroundings
    from wearbench.replay.takes.finding import find_takes
    from wearbench.report.page import write_report
    from wearbench.report.summary import Summary
    from wearbench.scenarios.loading import load_scenarios
    from wearbench.terminal.tables import comparison_json, show_gaps

    scenarios, recording = load_scenarios("starter").select(limit=limit), out / "recording"
    simulate_takes(scenarios, "aria-gen1", Surroundings(), recording)
    takes = find_takes([recording], [entry.id for entry in scenarios.entries], None).takes
    capturer = load_capturer([recording], hearing, speed, models.compute)
    with closing(load_bench(models, speed.switches, capturer=capturer)) as bench:
        for mode in NAMES:
            bench.check(mode)  # A model that cannot take one of the modes is refused before any of them runs.
        runs = [
            carry_out(bench, plan_work(scenarios, mode, takes), out / f"{mode.speech}-{mode.scene}") for mode in NAMES
        ]

    summary = Summary(runs)
    report = write_report(runs, out / "report.html")
    if as_json:
        print_json({"report": str(report), **comparison_json(summary)})
    else:
        show_gaps(summary, as_json=False)
        say("\n".join(["", *summary.ears_or_eyes(), "", f"Report: {report}"]))
    exit_unless_finished(*runs)
