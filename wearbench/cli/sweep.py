"""`sweep`: a grid of runs, and one report on them."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from wearbench.cli import options
from wearbench.cli.config import read_options, take_as_defaults
from wearbench.terminal.output import complain, exit_unless_finished, print_json, say

_AXES = ("scenarios", "models", "modes", "conditions", "recordings", "channels")


def _take_options(context: typer.Context, grid: Path) -> Path:
    take_as_defaults(context, grid, read_options(Path(grid)), _AXES)
    return grid


def sweep(
    grid: Annotated[
        Path, Argument(callback=_take_options, is_eager=True, help="A YAML file of axes, and of any options below.")
    ],
    models: options.Models,
    protocol: options.Protocol,
    speed: options.Speed,
    voice: options.VoiceTasks,
    hearing: options.Hearing,
    out: Annotated[Path, Option(help="Gets the runs and the report. The same command resumes them.")] = Path("sweep"),
    device: options.Device = None,
    workers: Annotated[int | None, Option(min=1, max=1024, help="[default: by the number of cores]")] = None,
    ray: Annotated[str | None, Option(help="The address of a Ray cluster to work on.")] = None,
    as_json: options.Json = False,
) -> None:
    """Run models × input modes × conditions × recordings."""
    from wearbench.pipeline.loading import load_capturer
    from wearbench.pipeline.runner import Runner, Settings, bench_for, watching
    from wearbench.pipeline.sweep import cluster, local, worker
    from wearbench.pipeline.sweep.grid import beside, cells_of, model_beside, read_grid
    from wearbench.pipeline.sweep.sweep import sweep as carry_out
    from wearbench.report.page import write_report
    from wearbench.report.summary import Summary
    from wearbench.terminal.output import show_log
    from wearbench.terminal.tables import comparison_json, show_gaps

    axes = read_grid(grid)
    recordings = [Path(name) for name in axes.recordings]
    models = replace(
        models, model=model_beside(grid, models.model), judge=models.judge and model_beside(grid, models.judge)
    )
    protocol = replace(
        protocol,
        conditions=protocol.conditions or axes.conditions,
        second_judge=protocol.second_judge and model_beside(grid, protocol.second_judge),
    )
    settings = Settings(models, protocol, speed, voice, hearing, device and beside(grid, device))
    runner = Runner(axes.scenarios, settings, recordings)
    cells = cells_of(axes, runner, out)
    complain("\n".join(dict.fromkeys(problem for cell in cells for problem in cell.work.problems)))
    spec = worker.WorkerSpec(
        prepare=show_log,
        load_capturer=partial(load_capturer, recordings, runner.settings.hearing, speed, models.compute),
        load_bench=partial(bench_for, runner.settings, runner.prompts, runner.whole_set.is_voice),
        folder=Path.cwd(),
        needs_gpu=models.compute == "cuda",
    )
    hired = cluster.ray_pool(spec, workers, ray) if ray else local.local_pool(spec, workers)
    with runner.second_opinion() as add_second_opinion:
        with hired as pool, watching(f"{len(cells)} runs", sum(len(cell.work.jobs) for cell in cells)) as on_trial:
            runs = carry_out(cells, pool, on_trial)
        runs = [add_second_opinion(run) for run in runs]

    report, summary = write_report(runs, out / "report.html"), Summary(runs)
    if as_json:
        print_json({"report": str(report), **comparison_json(summary)})
    else:
        show_gaps(summary, as_json=False)
        say(f"Report: {report}")
    exit_unless_finished(*runs)
