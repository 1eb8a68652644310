"""The arguments and options that only a command line has. The others are in `pipeline/config/settings.py`."""

import math
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from wearbench.cli.config_file import apply_config

SCENARIOS_HELP = "A built-in set's name, a scenario file, a folder of them, a table of questions, or a copy of WearVox."


def _a_number(limit: float | None) -> float | None:
    if limit is not None and math.isnan(limit):  # It is within any range, and no figure is under it.
        raise BadParameter("nan is not a number.")
    return limit


ScenariosArgument = Annotated[str, Argument(help=SCENARIOS_HELP)]
RunArgument = Annotated[Path, Argument(help="The folder of a run, or a published transcript file.")]
RunOut = Annotated[Path, Option(help="The run's folder. The same command resumes it.")]
ConditionOption = Annotated[str | None, Option(help="The prompt condition. [default: baseline]")]
MinScoreOption = Annotated[
    float | None, Option(min=0, max=100, callback=_a_number, help="Exit with 1 if the score is under this percentage.")
]
MaxDropOption = Annotated[
    float | None, Option(min=0, max=100, callback=_a_number, help="Exit with 1 if a later run loses more points.")
]
StrictOption = Annotated[bool, Option("--strict", help="Hold the gate to the strict score: the thing must be named.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON, and nothing else, to standard output.")]
ConfigOption = Annotated[
    Path | None, Option(callback=apply_config, is_eager=True, help="A YAML or JSON file of options. Flags override it.")
]
