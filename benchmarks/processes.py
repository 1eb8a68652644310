"""Running the command in a process of its own, for its time and its peak memory."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from wearbench.base.hub import cache_folder

_USUAL_CACHE = cache_folder()
_INSTANT = """
def reply(messages):
    return "Paris"

def judge(messages):
    return '{"label": "%s"}' % ("correct" if "references" in messages[-1].text else "current")

reply.hears = True
"""


@dataclass(frozen=True)
class Measured:
    out: str
    seconds: float
    processor_seconds: float
    peak_mb: float


def wearbench(*arguments: object) -> Measured:
    return python("-m", "wearbench", *arguments)


def python(*arguments: object) -> Measured:
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        started_at = time.monotonic()
        process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - started_at
        out.seek(0)
        err.seek(0)
        if status:
            sys.exit(err.read())
        peak_mb = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return Measured(out.read(), seconds, usage.ru_utime + usage.ru_stime, peak_mb)


def instant_models(folder: Path) -> list[str]:
    """The options for a model and a judge that take no time, for measuring all the rest."""
    (folder / "instant.py").write_text(_INSTANT)
    return ["--model", f"py:{folder / 'instant.py'}:reply", "--judge", f"py:{folder / 'instant.py'}:judge"]


def show(name: str, figure: str) -> None:
    print(f"| {name} | {figure} |", flush=True)


def use_empty_turn_cache(folder: Path) -> None:
    """For the processes that are started from now on. The models are already there, and no turns are."""
    (folder / "cache").mkdir(parents=True)
    for name in ("whisper", "downloaded"):
        (folder / "cache" / name).symlink_to(_USUAL_CACHE / name)
    os.environ["WEARBENCH_CACHE"] = str(folder / "cache")
