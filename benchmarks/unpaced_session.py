"""The time and the memory that it takes to play a long recording, unpaced, to a session that takes no time.

    python -m benchmarks.unpaced_session ../shared/data/glasses-tour [MINUTES...]

The tour's video is repeated until it fills the time, with 200 steps an hour, and the sound of its other lines is muted.
Nothing is cached. The session takes five frames a second, and answers each line with three seconds of sound.
"""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import av
import yaml

from benchmarks.processes import show, use_empty_turn_cache, wearbench

STEPS_AN_HOUR = 200
SESSION = """
import numpy as np

class Instant:
    def open(self, output, system_prompt, tools):
        self.output, self.quiet = output, None

    def push_frame(self, jpeg, time_s):
        pass

    def push_sound(self, samples):
        self.quiet = 0 if samples.any() else self.quiet if self.quiet is None else self.quiet + len(samples)
        if (self.quiet or 0) > 8000:
            self.quiet = None
            self.output.text("It is a kitchen.")
            self.output.sound(np.full(72_000, 0.1, np.float32), 24_000)
            self.output.end_reply()
"""


def write_session(tour: Path, minutes: float, out: Path) -> None:
    (script,), (video,) = tour.glob("*.yaml"), tour.glob("*.mp4")
    with av.open(str(video)) as container:
        lap_s = math.floor((container.duration or 0) / av.time_base)
    (conversation,) = yaml.safe_load(script.read_text(encoding="utf-8"))["scenarios"]
    asked = [one for one in conversation["steps"] if "at" in one and set(one.get("expect", ())) == {"answer"}]
    count = round(STEPS_AN_HOUR * lap_s / 3600)
    lines = [asked[index * len(asked) // count] for index in range(count)]
    heard = "+".join(f"between(t,{one['at'][0] - 0.3},{one['at'][1] + 0.3})" for one in lines)
    ffmpeg = ["ffmpeg", "-v", "error"]
    muting = ["-t", str(lap_s), "-af", f"volume='{heard}':eval=frame", "-c:a", "pcm_s16le", "-c:v", "copy"]
    subprocess.run([*ffmpeg, "-i", video, *muting, out / "lap.mkv"], check=True)
    laps = math.ceil(60 * minutes / lap_s)
    (out / "laps.txt").write_text(f"file lap.mkv\nduration {lap_s}\n" * laps)
    joining = ["-f", "concat", "-i", out / "laps.txt", "-t", str(60 * minutes), "-c", "copy"]
    subprocess.run([*ffmpeg, *joining, out / "long.mkv"], check=True)
    steps = [
        {"say": one["say"], "at": [round(lap * lap_s + time_s, 2) for time_s in one["at"]], "expect": one["expect"]}
        for lap in range(laps)
        for one in lines
        if lap * lap_s + one["at"][1] < 60 * minutes
    ]
    long = {"id": "long", "kind": "conversation", "media": "long.mkv", "steps": steps}
    (out / "long.json").write_text(json.dumps(long))


def measure(tour: Path, minutes: float, out: Path) -> None:
    write_session(tour, minutes, out)
    use_empty_turn_cache(out)
    (out / "instant.py").write_text(SESSION)
    model = ["--model", f"py:{out / 'instant.py'}:Instant", "--turn-taking", "model", "--unpaced", "--frames", "fps:5"]
    run = wearbench("replay", "--scenarios", out / "long.json", *model, "--out", out / "run", "--json")
    score = json.loads(run.out)
    steps = f"{score['scored']} steps scored, {score['failures']['unanswered']} of them unanswered"
    show(f"{minutes:g} minutes", f"{run.seconds:.0f} s, with a peak of {run.peak_mb:,.0f} MB; {steps}")


if __name__ == "__main__":
    for length in map(float, sys.argv[2:] or (6, 60)):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(sys.argv[1]), length, Path(scratch))
