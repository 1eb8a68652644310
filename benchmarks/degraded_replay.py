"""What degrading adds to a replay: processor time against a clean one, and peak memory.

Each replay is a process of its own with no capture cache and a model that answers at once, so that nothing hides
the cost. The replays take turns for three rounds, since a shared machine's speed drifts.
Run it from the repository's root: python -m benchmarks.degraded_replay
"""

import os
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.processes import Measured, python, wearbench
from tests.support.stand_ins import STAND_INS

DATA = Path(os.environ.get("WEARBENCH_TEST_DATA", "../shared/data"))
KITCHEN = DATA / "kitchen-takes"
MAX_RATIO, ROUNDS = 1.3, 3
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


def replay(*options: str) -> Measured:
    takes = KITCHEN, "--scenarios", KITCHEN / "scenarios.jsonl", "--device", "aria-gen1", "--limit", 4
    with tempfile.TemporaryDirectory() as out:
        return wearbench("replay", *takes, *STAND_INS, "--no-capture-cache", "--out", out, *options)


def main() -> None:
    rounds = [[replay(), *(replay("--degrade", one) for one in DEGRADATIONS)] for _ in range(ROUNDS)]
    cleans, ratios = [clean for clean, *_ in rounds], []
    for name, runs in zip(("clean", *DEGRADATIONS), zip(*rounds, strict=True), strict=True):
        each = [run.processor_seconds / clean.processor_seconds for run, clean in zip(runs, cleans, strict=True)]
        ratios.append(median(each))
        seconds, peak_mb = median(run.processor_seconds for run in runs), max(run.peak_mb for run in runs)
        print(f"{name}: {seconds:.1f} s, {ratios[-1]:.2f} times ({min(each):.2f} to {max(each):.2f}), {peak_mb:.0f} MB")
    for minutes in (1, 10):
        print(f"{minutes} min of degraded media: {python('-c', READ_THROUGH, minutes).peak_mb:.0f} MB", flush=True)
    raise SystemExit(max(ratios) > MAX_RATIO)


if __name__ == "__main__":
    main()
