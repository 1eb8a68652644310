import json

import numpy as np
import pytest
from scipy.signal import butter, sosfilt

from benchmarks.hearing import turns_of
from tests.support.helpers import STARTER, ArraySource, fake_capture, silence, spoken
from wearbench.capture.audio.framing import RATE
from wearbench.capture.endpointing.speech_end import tail_length
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.room import Room

PADDING = 4096
NOISE = np.random.default_rng(0).standard_normal(RATE)


def vowel(seconds):
    return np.sin(2 * np.pi * 200 * np.arange(round(seconds * RATE)) / RATE)


def hiss(seconds):
    return 0.1 * sosfilt(butter(4, 4000, "high", fs=RATE, output="sos"), NOISE[: round(seconds * RATE)])


def tail_s(*after_the_stop, may_be_mouth=True):
    padding = np.concatenate([*after_the_stop, silence(1)])[:PADDING]
    audio = np.concatenate([vowel(0.5), padding])
    return tail_length(audio + 0.002 * NOISE[::-1][: len(audio)], np.full(PADDING, may_be_mouth)) / RATE


@pytest.mark.parametrize(
    ("after_the_stop", "seconds"),
    [
        pytest.param([], 0, id="nothing"),
        pytest.param([vowel(0.1)], 0.1, id="the rest of the vowel"),
        pytest.param([hiss(0.15)], 0.15, id="an s"),
        pytest.param([silence(0.1), hiss(0.04)], 0.14, id="a t"),
        pytest.param([0.01 * vowel(0.15)], 0, id="an echo"),
        pytest.param([silence(0.05), hiss(0.15)], 0, id="a tap that is turned on"),
        pytest.param([0.3 * vowel(1)], 0, id="someone who talks on"),
    ],
)
def test_speech_goes_on_to_its_last_sound(after_the_stop, seconds):
    assert tail_s(*after_the_stop) == pytest.approx(seconds, abs=0.012)


def test_a_clink_from_elsewhere_is_no_consonant():
    assert tail_s(silence(0.1), hiss(0.04), may_be_mouth=False) < 0.012


@pytest.mark.parametrize("device", ["aria", "mono"])
def test_in_a_simulated_room_lines_end_within_60_ms_of_their_last_sound(request, device):
    profile, lines = request.getfixturevalue(device), [line.say for one in STARTER.scenarios for line in one.questions]
    speech, errors_s = spoken(*lines), []
    audio = Room(profile, Surroundings()).record(speech, np.random.default_rng(0))
    for turn in fake_capture().open(ArraySource(audio), profile).turns():
        said = np.abs(speech[turn.start : turn.stop + RATE // 2])
        errors_s.append((turn.start + np.flatnonzero(said > 0.02 * said.max())[-1]) / RATE - turn.last_sound_s)
    assert len(errors_s) == len(lines)
    assert np.abs(errors_s).max() <= 0.06


def test_in_a_real_kitchen_a_last_t_is_part_of_its_line(data, aria):
    line = json.loads((data / "kitchen-takes" / "truth.json").read_text())["kitchen-02"]["utterances"][0]
    turn = turns_of(data / "kitchen-takes" / "kitchen-02.mkv", fake_capture(), aria)[0]
    assert line["text"].endswith("salt?")
    assert turn.last_sound_s == pytest.approx(line["end_s"], abs=0.02)
