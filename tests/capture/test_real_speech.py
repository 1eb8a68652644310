import json

import numpy as np
import pytest

from benchmarks.kitchen_capture import measure
from tests.helpers import STARTER, spoken
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.whisper import Whisper
from wearbench.capture.word_errors import word_errors
from wearbench.device.media_file import MediaFile
from wearbench.device.profile import load_profile
from wearbench.errors import InputError

pytestmark = pytest.mark.real


def test_kitchen_takes_give_every_wearer_line_no_bystander_and_the_right_frame(data, real_capture):
    findings = measure(data / "kitchen-takes", real_capture)
    assert (findings.found, findings.wearer_lines) == (36, 36)
    assert (findings.let_through, findings.bystander_lines) == (0, 4)
    assert findings.right_frames == 12
    assert findings.word_error_rate <= 10


def test_a_loud_bystander_with_a_real_voice_is_never_the_wearer(data, real_capture, aria):
    scene = data / "glasses-scenes" / "loud-bystander"
    turns = real_capture.open(MediaFile(scene.with_suffix(".flac")), aria).turns()
    truth = json.loads(scene.with_suffix(".json").read_text())["utterances"]
    assert [turn.speaker for turn in turns] == [line["speaker"] for line in truth]


def test_words_made_up_from_noise_are_rejected(data, real_capture):
    turns = list(real_capture.open(MediaFile(data / "noise" / "coffee-shop.ogg"), load_profile("stereo")).turns())
    assert turns
    assert all(turn.rejected for turn in turns)


def test_speech_longer_than_whispers_window_is_transcribed_whole(real_capture):
    lines = [line.say for scenario in STARTER.scenarios for line in scenario.lines][:22]
    audio = spoken(*lines, pause_s=0.2)
    assert len(audio) > 35 * 16_000
    assert word_errors([(" ".join(lines), real_capture.transcriber.transcribe(audio).text)]).percent < 15


def test_silence_is_not_trusted(real_capture):
    assert real_capture.transcriber.transcribe(np.zeros(16_000, np.float32)).doubt


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"language": "english"}, "has no language 'english'"), ({"whisper": "./no/such/folder"}, "is not a folder")],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        Whisper(CaptureSettings(**settings))
