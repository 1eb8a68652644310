"""What a reader of the manual brings: a few videos, and stand-ins for the models and for a hand at the review page."""

import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from types import SimpleNamespace

import cv2
import numpy as np
import soundfile

from tests.support.helpers import STARTER, FakeModel, FakeWhisper, picture, silence
from tests.support.wearvox import row, write_rows
from wearbench.base import cores
from wearbench.capture.asr.whisper import Transcript
from wearbench.capture.audio.framing import RATE
from wearbench.device.profile import load_profile
from wearbench.pipeline.judges import local as local_judge
from wearbench.pipeline.review.opening import open_for_review, steps_to_label
from wearbench.pipeline.running import loading, simulation
from wearbench.pipeline.sweep import local as local_sweep
from wearbench.pipeline.sweep.worker import Worker
from wearbench.replay.simulator import room
from wearbench.replay.simulator.speech import read_speech, speech_file
from wearbench.scenarios.loading import load_scenarios

LOOKS = {
    "pear": "It is green, round below and narrow on top.",
    "stapler": "A hinged black bar of metal lies flat.",
    "lamp": "Something tall glows under its white cloth cone.",
}
THINGS = tuple(LOOKS)
TUESDAY = {1.0: "What does it say here?", 3.5: "Hang on, I will be right there.", 6.5: "Set a timer for four minutes."}
WALK = {
    0.5: "Is this worth keeping?",
    3.5: "Do you like this one?",
    6.0: "What is this object called?",
    8.7: "What did I show you before this?",
}


@cache
def _speech(line):
    return read_speech(speech_file(STARTER.folder / "speech", line))


def bring_media(folder, ffmpeg):
    """Write the files that the manual takes for granted. A video shows the next thing every three seconds."""
    for number in range(len(THINGS)):
        cv2.imwrite(str(folder / f"{number}.png"), picture(number))

    def film(name, seconds, lines, things):
        sound = silence(seconds)
        for start_s, line in lines.items():
            sound[round(start_s * RATE) :][: len(_speech(line))] = _speech(line)
        soundfile.write(folder / "sound.wav", sound, RATE)
        stills = ["-framerate", "1/3", "-i", folder / "%d.png", "-i", folder / "sound.wav"]
        frames = f"trim=end_frame={things},tpad=stop=9:stop_mode=clone,fps=5"
        ffmpeg(*stills, "-vf", frames, "-t", seconds, "-pix_fmt", "yuv420p", folder / name)

    film("tuesday.mp4", 9.6, TUESDAY, 3)
    film("walk.mp4", 11.6, WALK, 2)
    film("shelf.mp4", 9, {}, 3)
    cv2.imwrite(str(folder / "cat.jpg"), picture(0))
    wearvox = write_rows(folder / "WearVox", [row("one", said=TUESDAY[1.0])])
    clip = np.concatenate([silence(0.5), _speech(TUESDAY[1.0]), silence(0.5)])
    for kind, samples in (("wav", clip), ("wav_mc", np.column_stack([clip, 0.7 * np.roll(clip, 2)]))):
        (wearvox / kind).mkdir()
        soundfile.write(wearvox / kind / "one.wav", samples, RATE)


def _loudness(samples):
    """The level of each 20 ms."""
    return samples[: len(samples) // 320 * 320].reshape(-1, 320).std(axis=1)


@cache
def _known_lines():
    scripts = [*STARTER.scripts[:2], *load_scenarios("morning").scripts]
    lines = {*TUESDAY.values(), *WALK.values(), *(line.say for script in scripts for line in script.lines)}
    return {line: _loudness(_speech(line)) for line in sorted(lines)}


class WhisperByRhythm(FakeWhisper):
    """Gives the known line whose loudness rises and falls most like the sound's."""

    def transcribe(self, audio, any_language=False):
        heard, known = _loudness(audio), _known_lines()
        if not heard.any():
            return Transcript("")
        return Transcript(
            max(known, key=lambda line: np.correlate(heard, known[line], "full").max() / np.linalg.norm(known[line]))
        )


def _thing_in(jpeg):
    seen = cv2.resize(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR), (160, 120))
    return THINGS[np.argmin([cv2.norm(seen, picture(number)) for number in range(len(THINGS))])]


def _answer(messages):
    asked = messages[-1]
    if not asked.images:
        return ["I can't tell."]
    if "shape" in asked.text:
        return [LOOKS[_thing_in(asked.images[-1])]]
    return [f"A {_thing_in(asked.images[-1])}."]


class _NoLikeness:
    revision = "stand-in"

    def __call__(self, texts):
        return np.eye(len(texts), dtype=np.float32)


class _WorkerThread(ThreadPoolExecutor):
    """A sweep's worker in this process, where the stand-ins are."""

    def __init__(self, spec, core_count):
        super().__init__(1)
        self._worker = Worker(SimpleNamespace(**vars(spec) | {"prepare": None}), core_count)

    def submit(self, method, *arguments):
        return super().submit(self._worker.call, method, *arguments)

    stop = ThreadPoolExecutor.shutdown


def stand_in(monkeypatch):
    """Replace Whisper, the default model, the judge's embeddings, a sweep's processes and the room's acoustics."""
    default_model = SimpleNamespace(HfModel=lambda name, _: FakeModel(_answer, f"hf:{name}"))
    monkeypatch.setitem(sys.modules, "wearbench.pipeline.models.hf.model", default_model)
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: WhisperByRhythm())
    monkeypatch.setattr(local_judge, "Embedder", _NoLikeness)
    monkeypatch.setattr(local_sweep, "_Process", _WorkerThread)
    monkeypatch.setattr(cores, "keep_to", lambda _: None)
    monkeypatch.setattr(simulation, "load_profile", lambda name: load_profile("mono" if name == "aria-gen1" else name))
    monkeypatch.setattr(room, "_shoebox", lambda _, shoebox=room._shoebox: shoebox(0))


def review(names):
    """Open what the review page would, and give each step that lacks a label the name of the thing in view."""
    if steps := steps_to_label(*open_for_review(names)):
        with steps.scoring():
            for step in list(steps.wanting()):
                steps.label(step, steps.shown(step)["version"], "answer", [_thing_in(steps.media(step).frames[-1])])
