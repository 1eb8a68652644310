"""A filmed walk as text and as media with the default models: the gap, the causes, the time and the memory.

    python -m benchmarks.walk ../shared/data/object-walk

The folder holds walk.yaml and one MP4. Probes are added afterwards, so that their time stands apart.
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import show, use_empty_turn_cache, wearbench


def measure(folder: Path, out: Path) -> None:
    use_empty_turn_cache(out)
    script, (video,) = folder / "walk.yaml", folder.glob("*.mp4")
    replay = ["replay", video, "--scenarios", script, "--out", out / "media", "--json"]
    runs = {"text": wearbench("run", script, "--out", out / "text", "--json"), "media": wearbench(*replay)}
    for name, run in runs.items():
        value = json.loads(run.out)["primary"]["value"]
        show(name, f"{value:.1f}% in {run.seconds:.0f} s, with a peak of {run.peak_mb:,.0f} MB")
    (gap,) = json.loads(wearbench("compare", out / "text", out / "media", "--json").out)["gaps"]
    low, high = gap["ci95"]
    show("gap", f"{gap['value']:+.1f} ({low:+.1f} to {high:+.1f}) over {gap['pairs']} pairs, {gap['verdict']}")
    probed = wearbench(*replay, "--probe")
    score = json.loads(probed.out)
    show("probes", f"{score['recognition']:.1f}% passed, in {probed.seconds:.0f} s")
    show("causes", ", ".join(f"{count} {cause}" for cause, count in score["failures"].items() if count))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1]), Path(scratch))
