"""Opening the runs that a command names, under any scenarios that it gives."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import wearbench
from wearbench.errors import InputError
from wearbench.pipeline.config.settings import RunConfig
from wearbench.terminal.output import progress

if TYPE_CHECKING:
    from wearbench.pipeline.runs.run import Run

log = logging.getLogger(__name__)


def open_under(
    folder: Path, scenarios: str | None, config: RunConfig | None = None, names: Mapping[str, str] | None = None
) -> "Run":
    """The run, scored against these scenarios. With none, it says so if its own file has other expectations now."""
    from wearbench.scenarios.loading import load_scenarios

    run = wearbench.open_run(folder, scenarios, names)
    if scenarios and not run.is_imported:
        from wearbench.pipeline.running.rescoring import rescore

        return rescore(run, load_scenarios(scenarios, names), config, progress)
    if _is_behind_its_file(run):
        log.warning(
            "%s: was scored by an earlier version of %s. To score by it as it is now, pass it to `score --scenarios`.",
            *(folder, run.scenario_set),
        )
    return run


def _is_behind_its_file(run: "Run") -> bool:
    from wearbench.scenarios.kinds import task_of
    from wearbench.scenarios.loading import load_scenarios

    file = Path(run.scenario_file or "")
    if not (task_of(run.scenarios.values()).is_stepwise and file.suffix.lower() in (".yaml", ".yml")):
        return False
    try:
        scripts = {unit.script_id for unit in run.scenarios.values()}
        units = (unit for unit in load_scenarios(str(file)).units if run.watched or not unit.window_s)
        now = {unit.id: unit.identity for unit in units if unit.script_id in scripts}
    except InputError:  # A run needs no file, and may have been copied from another machine.
        return False
    return bool(now) and now != {name: unit.identity for name, unit in run.scenarios.items()}
