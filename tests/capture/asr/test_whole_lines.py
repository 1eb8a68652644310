"""Lines that real Whisper must get whole: whispered ones, ones of many tokens, and ones with names."""

import json
import shutil

import numpy as np
import pytest
import soundfile

from tests.support.helpers import FakeModel, fake_capture, spoken
from wearbench import open_run
from wearbench.base.hub import find_model
from wearbench.base.word_errors import word_errors, words_of
from wearbench.capture.asr import whisper as whisper_module
from wearbench.capture.asr.whisper import Transcript, Whisper
from wearbench.capture.choices import DEFAULT_WHISPER
from wearbench.capture.settings import CaptureSettings
from wearbench.device.files.opening import open_file
from wearbench.pipeline.running import loading
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.takes.take import file_clip

LINE = "What was the previous object?"


@pytest.mark.parametrize(
    ("name", "ends_s"),
    [("whispered", [1.1, 4.35, 5.7, 8.2, 9.5, 11.9]), ("whispered-more", [1.0, 4.1, 6.2, 8.8, 10.6, 14.2])],
)
def test_whispered_lines_are_whole_turns(data, mono, name, ends_s):
    turns = fake_capture().open(open_file(data / "fault-cases" / f"{name}.flac"), mono).turns()
    assert [end for turn in turns for end in (turn.start_s, turn.end_s)] == pytest.approx(ends_s, abs=0.2)


def test_clatter_around_a_wearer_who_says_nothing_is_no_whisper(data):
    clip = file_clip(data / "real-wearer" / "no-speech.mp4", None)
    assert list(fake_capture().open(clip.source, clip.profile).turns()) == []


@pytest.mark.real
def test_a_line_that_takes_more_tokens_than_it_was_given_is_not_cut(real_capture, monkeypatch):
    whisper, audio = real_capture.transcriber, spoken(LINE, pause_s=0.25)
    monkeypatch.setattr(whisper_module, "MIN_TOKENS", 3)
    monkeypatch.setattr(whisper_module, "TOKENS_A_SECOND", 0)
    assert words_of(whisper.transcribe(audio).text) == words_of(LINE)


@pytest.mark.real
def test_a_line_that_no_window_has_tokens_for_is_heard_in_halves(real_capture, monkeypatch):
    lines = ["Is this worth keeping?", "What was the previous object?"]
    monkeypatch.setattr(whisper_module, "MAX_TOKENS", 8)
    heard = real_capture.transcriber.transcribe(spoken(*lines, pause_s=0.5))
    assert word_errors([(" ".join(lines), heard.text)]).errors == 0


def test_a_long_line_of_hindi_is_no_loop_and_a_loop_in_it_is():
    line = "क्या आप मुझे बता सकते हैं कि मेरे हाथ में जो दवा है उसे दिन में कितनी बार लेना है और क्या इसे खाने के बाद लेना चाहिए"
    assert [Transcript(text).doubt() for text in (line, "यह क्या है " * 12)] == [None, "Whisper repeated itself"]


def test_a_vocabulary_is_the_same_however_it_is_typed_and_is_part_of_the_caches_key(tmp_path, monkeypatch):
    monkeypatch.setenv("WEARBENCH_CACHE", str(tmp_path))
    typed = (["Ada  Okafor, Zyrtec"], ["Ada Okafor", "Zyrtec,", "Zyrtec"])
    one, other = (CaptureSettings().model_copy(update={"vocabulary": given}) for given in typed)
    assert one == other == CaptureSettings(vocabulary=("Ada Okafor", "Zyrtec"))
    plain = fake_capture()
    assert TurnCache(plain)._recipe != TurnCache(type(plain)(one, plain.transcriber))._recipe


@pytest.mark.real
def test_a_vocabulary_spells_names_and_is_on_record(data, cli, tmp_path, monkeypatch):
    cases = data / "fault-cases"
    said = json.loads((cases / "names.scenarios.json").read_text())[0]["turn_2"]["say"]
    names = [word.strip("?") for word in said.split()[1:] if word[0].isupper()]
    monkeypatch.setattr(loading, "load_model", lambda *_: FakeModel())
    options = ["--scenarios", cases / "names.scenarios.json", "--no-capture-cache", "--out", tmp_path / "run"]
    cli("replay", cases / "names" / "name-1.mp4", *options, "--vocabulary", ",".join(names), "--vocabulary", "Zyrtec")
    run = open_run(tmp_path / "run")
    assert run.trials[0].exchanges[1].transcript == said
    assert run.manifest.capture.vocabulary == (*names, "Zyrtec")


@pytest.mark.real
def test_noise_is_not_heard_as_the_vocabulary_and_one_too_long_is_refused(data, cli):
    samples, rate = soundfile.read(data / "noise" / "doing_the_dishes.wav", dtype="float32", frames=32_000)
    whisper = Whisper(CaptureSettings(vocabulary=["Zyrtec, Okafor"]))
    assert (rate, bool(whisper.transcribe(np.ravel(samples)).doubt(-1.4))) == (16_000, True)
    many = ",".join(f"Name{number}" for number in range(200))
    result = cli("turns", data / "noise" / "doing_the_dishes.wav", "--vocabulary", many)
    assert (result.status, "Give fewer names" in " ".join(result.err.split())) == (2, True)


@pytest.mark.real
def test_a_whisper_that_transformers_5_saved_is_converted(tmp_path, monkeypatch):
    from transformers import WhisperProcessor

    original, folder = find_model(DEFAULT_WHISPER).folder, tmp_path / "mine"
    WhisperProcessor.from_pretrained(original).save_pretrained(folder)
    for name in ("config.json", "generation_config.json", "model.safetensors"):
        (folder / name).symlink_to(original / name)
    assert not (folder / "preprocessor_config.json").exists()
    monkeypatch.setenv("WEARBENCH_CACHE", str(tmp_path / "cache"))
    heard = Whisper(CaptureSettings(whisper=str(folder))).transcribe(spoken(LINE, pause_s=0.25))
    assert words_of(heard.text) == words_of(LINE)
    shutil.rmtree(tmp_path / "cache")
