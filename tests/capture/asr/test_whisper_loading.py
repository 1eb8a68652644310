"""Which of a model's files are fetched, and where Whisper runs. No GPU is at hand, so a stand-in plays that."""

import faster_whisper
import huggingface_hub
import pytest
from huggingface_hub.utils import filter_repo_objects

from tests.support.helpers import spoken
from wearbench.base.cores import side_by_side
from wearbench.base.hub import find_model
from wearbench.capture.asr import whisper as whisper_module
from wearbench.capture.asr.whisper import Whisper
from wearbench.capture.settings import CaptureSettings


def test_weights_that_a_repository_holds_several_times_are_fetched_once(monkeypatch, tmp_path):
    wanted = ["config.json", "model.safetensors", "model-00001-of-00002.safetensors", "model.safetensors.index.json"]
    copies = ["model.fp32-00001-of-00002.safetensors", "model.safetensors.index.fp32.json", "consolidated.safetensors"]
    fetched = set()

    def download(_, allow_patterns, ignore_patterns, **__):
        fetched.update(
            filter_repo_objects(wanted + copies, allow_patterns=allow_patterns, ignore_patterns=ignore_patterns)
        )
        return tmp_path

    monkeypatch.setenv("WEARBENCH_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    find_model("someone/whisper")
    assert fetched == set(wanted)


@pytest.mark.real
@pytest.mark.parametrize("has_gpu", [True, False])
def test_whisper_runs_on_cuda_under_another_revision_or_says_why_not(real_capture, monkeypatch, caplog, has_gpu):
    def load(folder, device, real=faster_whisper.WhisperModel, **options):
        devices.append(device)
        if device == "cuda" and not has_gpu:
            raise RuntimeError("CUDA failed")
        return real(folder, device="cpu", **options)

    devices = []
    monkeypatch.setattr(faster_whisper, "WhisperModel", load)
    whisper = Whisper(CaptureSettings(), on_cuda=True)
    assert set(devices) == ({"cuda"} if has_gpu else {"cuda", "cpu"})
    assert (whisper.revision != real_capture.transcriber.revision) == has_gpu
    assert ("so it runs on the CPU" in caplog.text) != has_gpu


@pytest.mark.real
def test_decoding_on_one_thread_changes_neither_words_nor_confidence(monkeypatch):
    monkeypatch.setattr(whisper_module, "usable_cores", lambda: 2)
    whisper, audio = Whisper(CaptureSettings()), spoken("What am I looking at?", pause_s=0.25)
    alone = whisper.transcribe(audio)
    with side_by_side():
        assert whisper.transcribe(audio) == alone
    assert whisper._decoder is not whisper._model
    whisper._decoder = whisper._model
    assert (whisper.transcribe(audio), alone.text) == (alone, "What am I looking at?")


@pytest.mark.real
def test_the_short_window_can_be_turned_off(monkeypatch):
    monkeypatch.delattr(Whisper, "_in_short_window")
    heard = Whisper(CaptureSettings(short_window=False)).transcribe(spoken("What am I looking at?", pause_s=0.25))
    assert heard.text == "What am I looking at?"
