"""How much the default model and Whisper slow down beside busy processes.

    python -m benchmarks.contention

With one busy process for each core, a fair share is half the processor, so about twice the time.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from wearbench.base.cores import usable_cores

# OpenMP's own default, for comparison.
SPINNING = {"GOMP_SPINCOUNT": "300000"}
MAX_S = 240


def replay_s(takes: Path, busy: int, environment: dict[str, str]) -> float | None:
    """None if it was stopped for taking too long."""
    with ExitStack() as stack:
        for _ in range(busy):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(process.kill)
        out = stack.enter_context(tempfile.TemporaryDirectory())
        started = time.monotonic()
        try:
            wearbench("replay", takes, "--scenarios", "starter", "--no-capture-cache", "--out", out, **environment)
        except subprocess.TimeoutExpired:
            return None
        return time.monotonic() - started


def wearbench(*arguments: object, **environment: str) -> None:
    command = [sys.executable, "-m", "wearbench", *map(str, arguments), "--limit", "3"]
    subprocess.run(command, env=os.environ | environment, capture_output=True, check=True, timeout=MAX_S)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        wearbench("simulate", "starter", "--out", folder)
        for name, environment in (("wearbench", {}), ("with OpenMP's default spinning", SPINNING)):
            times = (replay_s(Path(folder), busy, environment) for busy in (0, usable_cores()))
            alone, beside = (f"{seconds:.0f} s" if seconds else f"over {MAX_S} s" for seconds in times)
            print(f"{name}: {alone} alone, {beside} beside {usable_cores()} busy processes", flush=True)
