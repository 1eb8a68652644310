"""How long a suite over an hour of footage takes once its capture is cached, with a model that takes no time.

    python -m benchmarks.long_suite ../shared/data/glasses-tour [MINUTES] [FOLDER]

The tour's video and steps are repeated until they fill the time. Capture runs once, and is timed apart. With a FOLDER,
the footage and the cache are kept there for another try. It needs ffmpeg.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import av
import yaml

from benchmarks.processes import instant_models, show, use_empty_turn_cache, wearbench


def write_suite(tour: Path, minutes: float, out: Path) -> None:
    (script,), (video,) = tour.glob("*.yaml"), tour.glob("*.mp4")
    with av.open(str(video)) as container:
        length_s = (container.duration or 0) / av.time_base
    laps = math.ceil(60 * minutes / length_s)
    looping = ["-stream_loop", str(laps - 1), "-i", str(video), "-c", "copy", str(out / "long.mp4")]
    subprocess.run(["ffmpeg", "-v", "error", *looping], check=True)
    fields = yaml.safe_load(script.read_text(encoding="utf-8"))
    (conversation,) = fields["scenarios"]
    lines = [step for step in conversation["steps"] if "say" in step]
    steps = [
        step | {"id": f"{step['id']}-{lap}", "at": [round(lap * length_s + time_s, 2) for time_s in step["at"]]}
        for lap in range(laps)
        for step in lines
    ]
    fields["scenarios"] = [conversation | {"media": "long.mp4", "steps": steps}]
    (out / "long.json").write_text(json.dumps(fields))


def measure(tour: Path, minutes: float, out: Path) -> None:
    replay = ["replay", "--scenarios", out / "long.json", *instant_models(out)[:2], "--json", "--out"]
    if not (out / "long.json").exists():
        use_empty_turn_cache(out)
        write_suite(tour, minutes, out)
    os.environ["WEARBENCH_CACHE"] = str(out / "cache")
    with tempfile.TemporaryDirectory() as runs:
        for name in ("first", "cached", "cached again"):
            run = wearbench(*replay, Path(runs, name))
            score = json.loads(run.out)
            show(name, f"{score['scored']} steps scored in {run.seconds:.1f} s, with a peak of {run.peak_mb:,.0f} MB")
        show("compare", f"{wearbench('compare', Path(runs, 'first'), Path(runs, 'cached')).seconds:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[3] if sys.argv[3:] else scratch).resolve()
        folder.mkdir(exist_ok=True)
        measure(Path(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 60, folder)
