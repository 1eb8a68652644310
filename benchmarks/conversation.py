"""A filmed conversation as text and as media with the default models: the scores, the time and the memory.

    python -m benchmarks.conversation ../shared/data/glasses-tour

The folder holds one YAML file and one MP4. Any further arguments are passed on to both runs.
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import show, use_empty_turn_cache, wearbench


def measure(folder: Path, out: Path, options: list[str]) -> None:
    use_empty_turn_cache(out)
    (script,), (video,) = folder.glob("*.yaml"), folder.glob("*.mp4")
    for name, command in {"text": ["run", script], "media": ["replay", video, "--scenarios", script]}.items():
        run = wearbench(*command, "--out", out / name, "--json", *options)
        score = json.loads(run.out)
        low, high = score["primary"]["ci95"]
        show(name, f"{score['primary']['value']:.1f}% ({low:.1f} to {high:.1f}) of {score['scored']} steps")
        show("  answers", f"{score['answers']}, truthfulness {score['truthfulness']:.1f}")
        show("  causes", ", ".join(f"{count} {cause}" for cause, count in score["failures"].items() if count))
        show("  cost", f"{run.seconds:.0f} s, with a peak of {run.peak_mb:,.0f} MB")
    (gap,) = json.loads(wearbench("compare", out / "text", out / "media", "--json").out)["gaps"]
    low, high = gap["ci95"]
    show("gap", f"{gap['value']:+.1f} ({low:+.1f} to {high:+.1f}) over {gap['pairs']} pairs, {gap['verdict']}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1]), Path(scratch), sys.argv[2:])
