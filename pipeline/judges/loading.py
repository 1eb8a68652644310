"""From a judge's name to a loaded judge."""

from wearbench.errors import InputError
from wearbench.pipeline.judges.base import Judge


def load_judge(name: str) -> Judge:
    if name != "local":
        raise InputError(f"--judge {name}: is not a judge that wearbench knows. Use --judge local.")
    from wearbench.pipeline.judges.local import LocalJudge

    return LocalJudge()
