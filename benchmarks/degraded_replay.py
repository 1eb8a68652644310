"""What degrading adds to a replay: processor time against a clean one, and peak memory.

Each replay is a process of its own with no capture cache and a model that answers at once, so that nothing hides
the cost. Run it from the repository's root: python -m benchmarks.degraded_replay
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

DATA = Path(os.environ.get("WEARBENCH_TEST_DATA", "../shared/data"))
KITCHEN = DATA / "kitchen-takes"
MAX_RATIO = 1.3
STAND_INS = ("--model", "py:tests/stand_ins/instant.py:reply", "--judge", "py:tests/stand_ins/instant.py:judge")
DEGRADATIONS = (
    "side=320,jpeg=30,fps=1",
    "light=0.1,codec=h264:200,uplink_kbps=400",
    "codec=opus:16",
    "mics=0+3,rate=8000",
)
# Reads a degraded source whose sound and frames repeat for so many minutes.
READ_THROUGH = """
import itertools, sys
import numpy as np
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.source import DegradedSource
from wearbench.device.images import encode_jpeg
from wearbench.device.source import AudioBlock, AudioFormat, Frame
noise, seconds = np.random.default_rng(0), 60 * int(sys.argv[1])
block = AudioBlock(noise.normal(0, 0.1, (16_000, 1)).astype(np.float32))
jpeg = encode_jpeg(noise.integers(0, 256, (180, 320, 3), np.uint8))
class Endless:
    name, has_video, audio_format = "endless", True, AudioFormat(16_000, 1)
    def audio_from(self, start): return itertools.repeat(block, seconds)
    def frames_from(self, start_ms): return (Frame(at, jpeg) for at in range(0, 1000 * seconds, 200))
for _ in DegradedSource(Endless(), Degradation.parse("jpeg=80,codec=g711,uplink_kbps=9000"), 0).events(): pass
"""


def measured(*arguments: object) -> tuple[float, float]:
    """The processor seconds and peak megabytes of a Python process."""
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def replay(*options: str) -> tuple[float, float]:
    takes = KITCHEN, "--scenarios", KITCHEN / "scenarios.jsonl", "--device", "aria-gen1", "--limit", 4
    with tempfile.TemporaryDirectory() as out:
        return measured("-m", "wearbench", "replay", *takes, *STAND_INS, "--no-capture-cache", "--out", out, *options)


def main() -> None:
    clean_s, clean_mb = replay()
    print(f"clean: {clean_s:.1f} s, {clean_mb:.0f} MB", flush=True)
    ratios = []
    for degradation in DEGRADATIONS:
        seconds, megabytes = replay("--degrade", degradation)
        ratios.append(seconds / clean_s)
        print(f"{degradation}: {seconds:.1f} s, {ratios[-1]:.2f} times, {megabytes:.0f} MB", flush=True)
    for minutes in (1, 10):
        print(f"{minutes} min of degraded media: {measured('-c', READ_THROUGH, minutes)[1]:.0f} MB", flush=True)
    raise SystemExit(max(ratios) > MAX_RATIO)


if __name__ == "__main__":
    main()
