"""The stock stack: one step after another, with faster-whisper's and transformers' ordinary calls.

It takes its speech and frames from wearbench's front end, so that both sides get the same, and asks for as many
turns of each take as the run that it is set beside. `benchmarks.latency` starts it.
"""

import io
import json
import sys
import time
from itertools import islice
from pathlib import Path

import torch
from faster_whisper import WhisperModel
from PIL import Image
from transformers import AutoModelForImageTextToText, AutoProcessor

from wearbench import open_run
from wearbench.base.cores import usable_cores
from wearbench.base.hub import find_model, quieten_transformers
from wearbench.base.tuning import Tuning
from wearbench.capture.asr.whisper import Transcript, converted
from wearbench.capture.turn_builder import Capture
from wearbench.device.files.media_file import MediaFile
from wearbench.device.pacing import PacedSource
from wearbench.device.profile import load_profile
from wearbench.pipeline.runs.manifest import Manifest


class StockWhisper:
    revision, workers = "stock", 1

    def __init__(self, name: str) -> None:
        self._model = WhisperModel(str(converted(find_model(name))), compute_type="int8", cpu_threads=usable_cores())

    def transcribe(self, audio, _any_language=False) -> Transcript:
        segments, _ = self._model.transcribe(audio, language="en")
        return Transcript(" ".join(segment.text.strip() for segment in segments))


class Stopwatch:
    """A streamer. Its first call brings the prompt, and each later one a token."""

    def __init__(self) -> None:
        self.times: list[float] = []

    def put(self, _tokens) -> None:
        self.times.append(time.monotonic())

    def end(self) -> None:
        pass


class StockModel:
    def __init__(self, manifest: Manifest) -> None:
        folder, settings = find_model(manifest.model.name.removeprefix("hf:")).folder, manifest.model.settings
        self._processor = AutoProcessor.from_pretrained(folder, do_image_splitting=False)
        self._model = AutoModelForImageTextToText.from_pretrained(folder, dtype=getattr(torch, settings["precision"]))
        self._max_tokens = settings["max_tokens"]

    def reply(self, chat: list[dict]) -> tuple[str, float]:
        """The reply, and the time of its first token."""
        inputs = self._processor.apply_chat_template(
            chat, add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
        )
        watch = Stopwatch()
        tokens = self._model.generate(**inputs, max_new_tokens=self._max_tokens, do_sample=False, streamer=watch)
        text = self._processor.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)
        return text.strip(), watch.times[1]


def said(role: str, text: str, frames=()) -> dict:
    images = [{"type": "image", "image": Image.open(io.BytesIO(frame.jpeg))} for frame in frames]
    return {"role": role, "content": [*images, {"type": "text", "text": text}]}


def main(takes: Path, beside: Path, is_paced: bool) -> None:
    quieten_transformers()
    run = open_run(beside)
    capture = Capture(run.manifest.capture, StockWhisper(run.manifest.capture.whisper), tuning=Tuning.off())
    model = StockModel(run.manifest)
    for trial in run.trials:
        file = MediaFile(takes / f"{trial.slot.scenario_id}.mkv")
        turns = capture.open(PacedSource(file) if is_paced else file, load_profile("aria-gen1")).turns()
        chat, free_at = [said("system", run.manifest.prompts["baseline"])], 0.0
        for number, turn in enumerate(islice((one for one in turns if not one.rejected), len(trial.exchanges)), 1):
            chat.append(said("user", turn.text, turn.frames if number < 3 else ()))
            reply, first_token_at = model.reply(chat)
            chat.append(said("assistant", reply))
            # If it was still busy when this turn could have ended, that wait is not held against it.
            ended_at = turn.marks.speech_end_at + run.manifest.capture.endpoint_s
            pause_s = first_token_at - turn.marks.speech_end_at - max(free_at - ended_at, 0)
            free_at = time.monotonic()
            print(json.dumps({"text": turn.text, "reply": reply, "pause_ms": 1000 * pause_s}), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), "--realtime" in sys.argv)
