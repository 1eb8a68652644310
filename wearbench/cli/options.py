"""The arguments and options that only a command line has. The others are in `pipeline/config.py`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wearbench.cli.config_file import apply_config

SCENARIOS_HELP = "A built-in set's name, a YAML or JSON Lines file, a folder of them, or a copy of WearVox."

ScenariosArgument = Annotated[str, Argument(help=SCENARIOS_HELP)]
RunArgument = Annotated[Path, Argument(help="The folder of a run, or a published transcript file.")]
RunOut = Annotated[Path, Option(help="The run's folder. The same command resumes it.")]
ConditionOption = Annotated[str | None, Option(help="The prompt condition. [default: baseline]")]
PriceOption = Annotated[
    list[str] | None,
    Option(help="[MODEL=]IN,OUT: dollars for a million tokens. May be repeated. [default: the list price, if known]"),
]
JsonOption = Annotated[bool, Option("--json", help="Print JSON, and nothing else, to standard output.")]
ConfigOption = Annotated[
    Path | None, Option(callback=apply_config, is_eager=True, help="A YAML or JSON file of options. Flags override it.")
]
