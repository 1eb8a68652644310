"""Whether a delay in one stage turns up in that stage's span and no other, in a real-time replay.

    python -m benchmarks.injected_delays ../shared/data/kitchen-takes

Whisper and the model are instant stand-ins here, since their own jitter would hide an error of 20 ms.
"""

import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path
from statistics import median
from unittest.mock import patch

from tests.support.helpers import FakeModel, FakeWhisper, fake_bench
from wearbench.base.tuning import Tuning
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.capture.video.frames import FrameBuffer
from wearbench.device.profile import load_profile
from wearbench.pipeline.config.mode import FULL_MEDIA
from wearbench.pipeline.models.base import TryAgainError
from wearbench.pipeline.running.planning import plan_work
from wearbench.pipeline.runs.latency import STAGES
from wearbench.pipeline.scores.resources.profile import profile
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.takes.finding import find_takes
from wearbench.scenarios.loading import load_scenarios

DELAY_S = 0.32  # A whole number of the front end's steps.


def slowed(function):
    def call(*arguments):
        time.sleep(DELAY_S)
        return function(*arguments)

    return call


def spans_with_delay_in(stage: str | None, takes: Path) -> dict[str, float]:
    scenarios = load_scenarios(str(takes / "scenarios.jsonl")).select(limit=1)
    (scenario,) = scenarios.scenarios
    whisper = FakeWhisper(*(line.say for line in scenario.lines))

    def answer(_messages):
        if stage == "queue" and len(model.asked) % 2:
            raise TryAgainError("Busy.", after_s=DELAY_S)
        return ["Hmm."]

    model = FakeModel(slowed(answer) if stage == "first_token" else answer)
    if stage == "transcribe":
        whisper.transcribe = slowed(whisper.transcribe)
    settings = CaptureSettings(endpoint_s=0.6 + DELAY_S * (stage == "endpoint"))
    bench = fake_bench(model, capturer=TakeCapturer(Capture(settings, whisper, tuning=Tuning.off())), timing="realtime")
    found = find_takes([takes / f"{scenario.id}.mkv"], [scenario.id], load_profile("aria-gen1")).takes
    slow_frames = (
        patch.object(FrameBuffer, "choose", slowed(FrameBuffer.choose)) if stage == "frames" else nullcontext()
    )
    with slow_frames, tempfile.TemporaryDirectory() as out:
        turns = profile(bench.run(plan_work(scenarios, FULL_MEDIA, found), Path(out))).turns
    return {name: median(turn.spans_ms[name] for turn in turns) for name in STAGES}


def worst_error_ms(takes: Path) -> float:
    plain, errors = spans_with_delay_in(None, takes), []
    for stage in STAGES:
        delayed = spans_with_delay_in(stage, takes)
        errors += [abs(delayed[name] - plain[name] - 1000 * DELAY_S * (name == stage)) for name in STAGES]
    return max(errors)


if __name__ == "__main__":
    print(f"The worst span is off by {worst_error_ms(Path(sys.argv[1])):.0f} ms.")
