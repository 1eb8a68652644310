"""The arguments and options that only a command line has. The others are in `pipeline/config/settings.py`."""

import math
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from wearbench.cli.config_file import apply_config
from wearbench.pipeline.config.mode import Words

WORDS_HELP = "The speech to put in a file: only the script's words, what the model was sent, or all that was heard."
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
MaxBrokenOption = Annotated[
    int | None, Option(min=0, help="Exit with 1 if more steps or scenarios broke, whatever else was fixed.")
]
MaxFalseAlarmsOption = Annotated[
    float | None, Option(min=0, callback=_a_number, help="Exit with 1 if more remarks an hour hit no window.")
]
ScenariosOption = Annotated[
    str | None, Option(help="Score by this file's expectations as they are now, with no call to a model under test.")
]
JunitOption = Annotated[Path | None, Option(help="Write a test case for each step or scenario to this XML file.")]
MarkdownOption = Annotated[Path | None, Option(help="Write a comment for a pull request to this file.")]
WordsOption = Annotated[Words, Option(help=WORDS_HELP)]
PathsOption = Annotated[bool, Option("--paths", help="Write this machine's paths in full.")]
StrictOption = Annotated[bool, Option("--strict", help="Hold the gate to the strict score: the thing must be named.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON, and nothing else, to standard output.")]
ConfigOption = Annotated[
    Path | None, Option(callback=apply_config, is_eager=True, help="A YAML or JSON file of options. Flags override it.")
]
