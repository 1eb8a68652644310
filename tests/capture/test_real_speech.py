import json

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from benchmarks import hearing
from benchmarks.kitchen_capture import measure
from tests.support.helpers import STARTER, ArraySource, fake_capture, spoken
from wearbench.base.word_errors import word_errors
from wearbench.capture.asr.whisper import Transcript, Whisper
from wearbench.capture.choices import Rules
from wearbench.capture.settings import CaptureSettings
from wearbench.errors import InputError

pytestmark = pytest.mark.real


def test_kitchen_takes_give_every_wearer_line_no_bystander_and_the_right_frame(data, real_capture):
    """On the four takes that have a bystander. The benchmark measures all twelve."""
    findings = measure(data / "kitchen-takes", real_capture, only=[f"kitchen-{number:02}" for number in (2, 5, 9, 12)])
    assert findings.found == findings.wearer_lines == 12
    assert findings.bystander_lines == 4
    assert findings.let_through == 0
    assert findings.right_frames == 4
    assert findings.word_error_rate <= 10


def test_in_real_noise_each_of_the_wearers_utterances_is_one_turn_and_no_bystander_is(data, real_capture, aria):
    found = hearing.measure_scenes(data / hearing.GLASSES, real_capture, aria)
    assert found.pooled.percent <= 10
    assert max(scene.percent for scene in found.errors.values()) <= 20
    assert found.one_turn == 22
    assert found.utterances == 22
    assert found.let_through == 0
    assert found.on_time >= 20


def test_with_no_profile_the_errors_are_under_a_third_of_microphone_zeros(data, real_capture):
    """On the hardest scene and the one where people talk at once. The benchmark measures all five."""
    scenes = ["street", "overlap"]
    ours = hearing.measure_scenes(data / hearing.GLASSES, real_capture, None, only=scenes).pooled.percent
    assert ours <= 20
    assert ours < hearing.Baseline().scenes(data / hearing.GLASSES, only=scenes).pooled.percent / 3


@pytest.mark.parametrize("is_calibrated", [True, False])
def test_on_a_measured_head_each_line_is_one_turn_and_no_bystander_gets_through(data, real_capture, is_calibrated):
    """Words are checked only with no profile. The benchmark measures both."""
    capture, profile = (fake_capture(), hearing.calibrated_head(data)) if is_calibrated else (real_capture, None)
    found = hearing.measure_scenes(data / hearing.HEAD, capture, profile)
    assert found.on_time == found.utterances == 14
    assert (found.let_through, found.bystander_lines) == (0, 5)
    assert found.words_as_bystander == 0
    assert is_calibrated or found.pooled.percent <= 8


def test_with_no_profile_the_talker_at_a_table_top_array_is_heard(data):
    for path in (data / "respeaker").glob("*.wav"):
        turns = hearing.turns_of(path, fake_capture())
        assert turns
        assert not any(turn.rejected for turn in turns)


def test_a_loud_bystander_stays_in_the_log_with_the_reason(data, aria):
    turns = hearing.turns_of(data / "glasses-scenes" / "loud-bystander.flac", fake_capture(), aria)
    truth = json.loads((data / "glasses-scenes" / "loud-bystander.json").read_text())["utterances"]
    for line in (line for line in truth if line["speaker"] == "bystander"):
        during = [turn for turn in turns if turn.start_s < line["end_s"] and turn.end_s > line["start_s"]]
        assert {turn.rejected for turn in during} == {"a bystander spoke"}


def test_no_words_are_made_up_from_noise(data, real_capture):
    assert hearing.turns_of(data / "noise" / "coffee-shop.ogg", fake_capture())  # It does get past the VAD.
    assert hearing.measure_noise(data, real_capture) == 0


def test_a_real_array_locates_its_source_and_beams_at_it(data):
    off_deg, gains_db = zip(*hearing.measure_respeaker(data, fake_capture()), strict=True)
    assert len(off_deg) == 3
    assert max(off_deg) <= 5
    assert min(gains_db) >= 4


def test_a_real_hesitation_stays_in_the_turn(data):
    (turn,) = hearing.turns_of(data / "speech" / "ES2011a.Headset-0-40s-46s.wav", fake_capture())
    assert (turn.start_s, turn.end_s) == pytest.approx((1.46, 4.36), abs=0.1)


def test_telephone_speech_is_understood(data, real_capture, ffmpeg, tmp_path):
    ffmpeg("-i", data / "speech" / "cmu_arctic_us_aew_a0003.wav", "-ar", 8000, tmp_path / "narrow.wav")
    heard = hearing.sent_text(hearing.turns_of(tmp_path / "narrow.wav", real_capture))
    assert word_errors([("For the twentieth time that evening the two men shook hands.", heard)]).errors <= 1


@pytest.mark.parametrize(("option", "language"), [("auto", "de"), ("auto", "fr"), ("es", "es")])
def test_the_language_is_fixed_or_detected(data, cli, option, language):
    path = data / "voice-commands" / f"test_within_context_{language}.wav"
    (turn,) = cli("turns", path, "--language", option, "--json").json_lines
    assert turn["language"] == language
    assert turn["rejected"] is None


def test_speech_longer_than_whispers_window_is_one_turn_and_transcribed_whole(real_capture, mono):
    lines = [line.say for scenario in STARTER.scenarios for line in scenario.lines][:24]
    (turn,) = real_capture.open(ArraySource(spoken(*lines, pause_s=0.05)), mono).turns()
    assert turn.end_s > 35
    assert turn.rejected is None
    assert word_errors([(" ".join(lines), turn.text)]).percent < 15


def test_silence_is_not_trusted(real_capture):
    assert real_capture.transcriber.transcribe(np.zeros(16_000, np.float32)).doubt()


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"language": "english"}, "has no language 'english'"), ({"whisper": "./no/such/folder"}, "is not a folder")],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        Whisper(CaptureSettings(**settings))


@pytest.mark.parametrize(
    ("quick", "is_taken"),
    [
        (Transcript("Where am I?", -0.2), True),
        (Transcript("Where am I?", -0.8), False),
        (Transcript("Where am I? Where am I? Now", -0.1), False),
        (Transcript("No. No.", -0.1), False),
    ],
)
def test_a_doubtful_short_window_gives_way_to_the_full_one(real_capture, monkeypatch, quick, is_taken):
    monkeypatch.setattr(real_capture.transcriber, "_in_short_window", lambda *_: quick)
    heard = real_capture.transcribe(spoken("What am I looking at?", pause_s=0.25)).text
    assert heard == (quick.text if is_taken else "What am I looking at?")


@pytest.mark.parametrize(("rules", "text"), [(Rules.FIRST, "What am I looking at?"), (Rules.SECOND, "Second try?")])
def test_an_unsure_line_gets_the_middle_window_under_the_second_rules(monkeypatch, rules, text):
    whisper, tries = Whisper(CaptureSettings(capture_rules=rules)), [("First try?", -0.4), ("Second try?", -0.4)]
    monkeypatch.setattr(whisper, "_in_short_window", lambda *_: Transcript(*tries.pop(0)))
    assert whisper.transcribe(spoken("What am I looking at?", pause_s=0.25)).text == text


def test_the_number_of_threads_cannot_change_a_transcript(real_capture):
    heard = set()
    for threads in (1, 2):
        with threadpool_limits(threads, "blas"):
            heard.add(real_capture.transcribe(spoken("What am I looking at?", pause_s=0.25)))
    assert len(heard) == 1
