"""One-word answers, speech in a language that was not asked for, and scripts without spaces."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.helpers import FakeModel, fake_capture, turn
from wearbench.base.word_errors import WordErrors, word_errors
from wearbench.capture.asr.whisper import Transcript
from wearbench.device.files.media_file import MediaFile
from wearbench.pipeline.running import loading
from wearbench.replay.align.by_words import MIN_LIKENESS, likeness, match_line
from wearbench.scenarios.schema import Line


@pytest.mark.parametrize(
    ("said", "heard", "errors", "words"),
    [
        ("砸自己的脚", "扎自己的腳", 1, 5),
        ("这是什么\uff1f", "這是, 什麼?", 0, 4),
        ("これはパンです。", "これはバンです", 1, 7),
        ("ガイド", "ｶﾞｲﾄﾞ", 0, 3),
        ("打开 Wi-Fi 设置", "打開wi-fi設置", 0, 6),
        ("这是什么", "", 4, 4),
    ],
)
def test_chinese_and_japanese_are_scored_by_character(said, heard, errors, words):
    assert word_errors([(said, heard)]) == WordErrors(errors, words)


@given(st.lists(st.sampled_from("这是什么我刚才拿的これはパン"), min_size=1), st.randoms())
def test_punctuation_and_spaces_between_characters_are_no_errors(characters, random):
    heard = "".join(one + random.choice(["", " ", "、", "。", ","]) for one in characters)
    assert word_errors([("".join(characters), heard)]) == WordErrors(0, len(characters))
    assert likeness("".join(characters), heard) == 1


def test_a_chinese_line_is_matched_in_either_script_and_not_to_another():
    turns = [turn(1, "我剛才拿的是什麼東西"), turn(6, "這個還沒過期嗎")]
    assert match_line(Line(turn=1, say="这个还没过期吗\uff1f"), turns).turns == (turns[1],)
    assert likeness("这个还没过期吗", turns[0].text) < MIN_LIKENESS / 2


@pytest.mark.parametrize(
    ("text", "confidence", "is_trusted"),
    [("Two.", -1.2, True), ("No.", -1.5, False), ("Oh my god.", -1.1, False), ("ご視聴ありがとう", -1.2, False)],
)
def test_only_a_single_word_is_trusted_with_less_confidence(text, confidence, is_trusted):
    assert (Transcript(text, confidence).doubt() is None) == is_trusted


@pytest.mark.real
def test_real_one_word_answers_are_turns(data, real_capture, mono):
    turns = list(real_capture.open(MediaFile(data / "field-cases" / "one-word.flac"), mono).turns())
    assert [(round(one.start_s), one.rejected) for one in turns] == [(1, None), (3, None)]
    assert word_errors(zip(["Zero", "Two"], [one.text for one in turns], strict=True)).errors == 0


@pytest.mark.real
def test_german_gets_a_hint_and_no_english_line(data, real_capture, cli, monkeypatch):
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: real_capture.transcriber)
    result = cli("turns", data / "field-cases" / "german.flac", "--json")
    assert (result.status, result.json_lines) == (0, [])
    assert "--language de" in " ".join(result.err.split())
    assert "Licht" in result.err


@pytest.mark.real
def test_an_accent_that_passes_for_another_language_keeps_its_english(data, real_capture, mono, monkeypatch):
    whisper = real_capture.transcriber
    (german,) = fake_capture().open(MediaFile(data / "field-cases" / "german.flac"), mono).turns()
    by_language = {"en": Transcript("Turn off the light.", -0.5, "en"), "de": Transcript("Törn off.", -0.9, "de")}
    monkeypatch.setattr(whisper, "_in_full_window", lambda audio, tokens, language: by_language.pop(language))
    assert (whisper.transcribe(german.audio).text, by_language) == ("Turn off the light.", {})


@pytest.mark.real
def test_real_chinese_has_one_error_in_five_characters(data, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "load_model", lambda *_: FakeModel(lambda _: "okay"))
    cases = data / "field-cases"
    options = ["--scenarios", cases / "chinese.scenarios.json", "--language", "zh", "--out", tmp_path / "run"]
    result = cli("replay", cases / "chinese.flac", *options, "--json")
    assert (result.json["scored"], result.json["word_error_rate"]) == (1, 20)
