"""Quick stand-ins for the slow parts, and small builders."""

import hashlib
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest

from wearbench.capture.asr.whisper import Transcript
from wearbench.capture.audio.framing import RATE
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn import CaptureMarks, Turn
from wearbench.capture.turn_builder import Capture
from wearbench.device.images import encode_jpeg
from wearbench.device.source import AudioBlock, AudioFormat, Frame, interleave
from wearbench.pipeline.config.mode import TEXT_PROXY
from wearbench.pipeline.judges.base import JudgeInfo, Verdict
from wearbench.pipeline.models.base import Model, ModelInfo
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.running.evaluator import Evaluator
from wearbench.pipeline.running.planning import plan_work
from wearbench.replay.simulator.speech import read_speech, speech_file
from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.loading import ScenarioSet, load_scenarios

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
STARTER = load_scenarios("starter")
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
QUIET_BROWSER += ["--disable-gpu"]  # Or it would emulate one.
SMALL_VISION_MODEL = "hf:HuggingFaceTB/SmolVLM-256M-Instruct"


def lacks_real_part(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def program(name):
    return shutil.which(name) or lacks_real_part(f"{name} is not installed")


def scenario(name="one", target="current", **changes):
    fields = {
        "id": name,
        "target": target,
        "turn_1": {"scene": "A round red fruit.", "say": "Is this ripe enough to eat?"},
        "turn_2": {"scene": "A steel head on a wooden shaft.", "say": "What am I holding now?"},
        "repair": {"named": "I mean the tool, please.", "deictic": "No, this thing right here."},
        "key": {"current": ["hammer"], "prior": ["apple"]},
    }
    return ContextScenario.model_validate(fields | changes)


def scenario_set(*entries):
    return ScenarioSet("test set", ROOT, entries)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def spoken(*texts, pause_s=1.0):
    """Lines of the starter set, as mono speech at 16 kHz with pauses around each."""
    lines = [read_speech(speech_file(STARTER.folder / "speech", text)) for text in texts]
    return np.concatenate([silence(pause_s), *(part for line in lines for part in (line, silence(pause_s)))])


def picture(seed):
    blocks = np.random.default_rng(seed).integers(0, 256, (6, 8, 3), np.uint8)
    return blocks.repeat(20, axis=0).repeat(20, axis=1)


def frame(time_ms, seed=0):
    return Frame(time_ms, encode_jpeg(picture(seed)))


def turn(start_s, text, speaker="wearer", rejected=None, frames=(), seconds=1.0):
    start, stop = round(start_s * RATE), round((start_s + seconds) * RATE)
    return Turn(start, stop, speaker, text, silence(0.1), frames, CaptureMarks(0, 0.01, 0.5, 0.52), rejected=rejected)


def fingerprint(turns):
    return [(one.start, one.stop, one.speaker, one.text, one.audio.tobytes(), one.frames, one.lost) for one in turns]


@dataclass
class ArraySource:
    samples: np.ndarray
    rate: int = RATE
    frames: list = field(default_factory=list)
    block_sizes: tuple = (1600,)
    gaps: tuple = ()
    name: str = "test source"

    def __post_init__(self):
        self.samples = self.samples.reshape(len(self.samples), -1).astype(np.float32)
        self.audio_format = AudioFormat(self.rate, self.samples.shape[1])
        self.has_video = bool(self.frames)

    def events(self):
        cuts = np.cumsum(np.resize(self.block_sizes, len(self.samples)))
        blocks = map(AudioBlock, np.split(self.samples, cuts[cuts < len(self.samples)]))
        return interleave([*self.gaps, *blocks], self.frames, self.rate)

    def frames_from(self, start_ms):
        return (frame for frame in self.frames if frame.time_ms >= start_ms)


class FakeWhisper:
    """Says the given lines in turn, and after them a hash of the audio."""

    revision, workers = "fake", 1

    def __init__(self, *lines):
        self.lines = list(lines)
        self._last = (silence(0), "")

    def transcribe(self, audio, any_language=False):
        earlier, line = self._last
        if not audio.any():
            return Transcript("")
        if line and len(audio) > len(earlier) and np.array_equal(audio[: len(earlier)], earlier):
            return Transcript(line)  # The line went on after a hesitation.
        self._last = (audio, self.lines.pop(0) if self.lines else "")
        return Transcript(self._last[1] or hashlib.sha256(audio.tobytes()).hexdigest())


def fake_capture(*lines):
    return Capture(CaptureSettings(), FakeWhisper(*lines))


class FakeModel(Model):
    """Replies with `answer(messages)`, and keeps all that it was asked."""

    def __init__(self, answer=lambda messages: "A hammer.", name="fake", sees=True):
        self.info = ModelInfo(name=name, revision="0000000", sees=sees)
        self.answer = answer
        self.asked = []

    def stream(self, messages):
        self.asked.append(list(messages))
        yield from self.answer(messages)

    def close(self):
        pass


class KeyJudge:
    info = JudgeInfo(name="key", revision="1")

    def __init__(self):
        self.cases = []

    def judge(self, case):
        self.cases.append(case)
        labels = [label for label, phrases in case.key if any(phrase in case.reply for phrase in phrases)]
        return Verdict(label=labels[0] if labels else "neither", reason="by the key")

    def close(self):
        pass


def fake_bench(model=None, judge=None, **parts):
    parts = {"prompts": {"baseline": ContextScenario.task.prompts["baseline"]}} | parts
    return Evaluator(ModelClient(model or FakeModel()), judge or KeyJudge(), **parts)


def run_with_outcomes(out, outcomes, mode=TEXT_PROXY, name="fake", trials=1, clusters=""):
    """A text run from a string: C and P pass `current` and `prior`, c and p fail them, x and y are unscored."""
    entries, replies = [], {}
    for index, letter in enumerate(outcomes):
        question = f"Question {index}?"
        target = "current" if letter in "Ccx" else "prior"
        turn_2 = {"scene": "A steel head.", "say": question}
        cluster = clusters[index] if clusters else None
        entries.append(scenario(f"s{index}", target, turn_2=turn_2, repair=None, cluster=cluster))
        replies[question] = {"C": "hammer", "P": "apple", "c": "apple", "p": "hammer"}.get(letter, "")
    model = FakeModel(lambda messages: replies.get(messages[-1].text.split("\n")[-1], "Yes."), name)
    return fake_bench(model).run(plan_work(scenario_set(*entries), mode, trials=trials), out)
