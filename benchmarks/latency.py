"""The pause after the wearer stops, beside that of a plain sequential script. It takes about 25 minutes.

    python -m benchmarks.latency ../shared/data [OUT]

Each side runs in its own process, one at a time. Both leave out their first turn, as a cold start.
"""

import json
import logging
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks import hearing, injected_delays, kitchen_capture
from benchmarks.processes import show, use_empty_turn_cache
from wearbench import open_run
from wearbench.capture.asr.whisper import Whisper
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.pipeline.runs.records import Exchange
from wearbench.pipeline.scores.resources.profile import profile

SECOND_MODEL = "hf:HuggingFaceTB/SmolVLM-256M-Instruct"


class Runner:
    def __init__(self, takes: Path, out: Path) -> None:
        self._takes, self.out = takes, out
        use_empty_turn_cache(out)

    def timed(self, *arguments: object) -> tuple[str, float]:
        started_at = time.monotonic()
        command = [sys.executable, "-m", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout, time.monotonic() - started_at

    def replay(self, name: str, *options: str) -> float:
        given = ["--scenarios", self._takes / "scenarios.jsonl", "--device", "aria-gen1", "--out", self.out / name]
        return self.timed("wearbench", "replay", self._takes, *given, *options)[1]

    def script(self, beside: str, *options: str) -> tuple[list[dict], float]:
        printed, seconds = self.timed("benchmarks.plain_script", self._takes, self.out / beside, *options)
        return list(map(json.loads, printed.splitlines())), seconds

    def exchanges(self, name: str) -> list[Exchange]:
        return [exchange for trial in open_run(self.out / name).trials for exchange in trial.exchanges]


def measure_pause(runner: Runner) -> None:
    runner.replay("realtime", "--realtime")
    result = profile(open_run(runner.out / "realtime"))
    ours = [turn.total_ms for turn in result.turns[1:]]
    theirs = [turn["pause_ms"] for turn in runner.script("realtime", "--realtime")[0][1:]]
    for rank in (50, 95):
        our, their = np.percentile(ours, rank), np.percentile(theirs, rank)
        show(
            f"Pause to the first token, p{rank} of {len(ours)}",
            f"{our:,.0f} ms against {their:,.0f}: {their / our:.1f} ×",
        )
    step_ms = median(
        (turn.last_token_ms - turn.total_ms) / (turn.output_tokens - 2)
        for turn in result.turns
        if turn.output_tokens > 4
    )
    wait_ms = result.stages_p50_ms["endpoint"]
    show(
        f"The floor: {wait_ms:.0f} ms of endpoint wait and a {step_ms:.0f} ms decoding step",
        f"the median is {median(ours) - wait_ms - step_ms:+.0f} ms from it",
    )
    show("Peak memory", f"{max(turn.peak_memory_mb for turn in result.turns) / 1000:.1f} GB")


def measure_replay(runner: Runner) -> None:
    our_s, (scripted, their_s) = runner.replay("unpaced"), runner.script("unpaced")
    show("Unpaced replay, with loading", f"{our_s:.0f} s against {their_s:.0f}: {their_s / our_s:.2f} ×")
    runner.replay("uncached", "--no-kv-cache")
    plain = [(one.prompt, one.reply) for one in runner.exchanges("uncached")]
    for name in ("realtime", "unpaced"):
        cached = [(one.prompt, one.reply) for one in runner.exchanges(name)]
        same = sum(ours == theirs for ours, theirs in zip(cached, plain, strict=False))
        show(f"Answers, {name}, that are as with `--no-kv-cache`", f"{same} of {max(len(cached), len(plain))}")
    alike = [
        one["reply"] == reply for one, (prompt, reply) in zip(scripted, plain, strict=True) if one["text"] == prompt
    ]
    show("Answers that are as the script's, given the same words", f"{sum(alike)} of {len(alike)}")
    runner.replay("second", "--model", SECOND_MODEL)
    reused = [one.marks.capture_reused for one in runner.exchanges("second")]
    show("A second model's turns that needed no capture", f"{sum(reused)} of {len(reused)}")
    show("`wearbench --help`", f"{median(runner.timed('wearbench', '--help')[1] for _ in range(9)):.2f} s")


def measure_windows(data: Path) -> None:
    kitchen, scenes = [], []
    for settings in (CaptureSettings(), CaptureSettings(short_window=False)):
        capture = Capture(settings, Whisper(settings))
        kitchen.append(kitchen_capture.measure(data / "kitchen-takes", capture).word_error_rate)
        scenes.append(hearing.measure_scenes(data / hearing.GLASSES, capture, hearing.ARIA).pooled.percent)
    for name, (short, full) in (("kitchen-takes", kitchen), ("glasses-scenes", scenes)):
        show(f"Word errors on `{name}`", f"{short:.1f}% against {full:.1f}% with the full window")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    data = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        runner = Runner(data / "kitchen-takes", Path(sys.argv[2] if sys.argv[2:] else scratch).absolute())
        measure_pause(runner)
        measure_replay(runner)
    measure_windows(data)
    show(
        "A delay of 320 ms in each stage",
        f"the worst span is off by {injected_delays.worst_error_ms(data / 'kitchen-takes'):.0f} ms",
    )
