import re

import numpy as np
import pytest
import soxr
from scipy.signal import butter, sosfilt

from benchmarks.hearing import turns_of
from tests.support.helpers import ArraySource, fake_capture, fingerprint, silence, spoken
from wearbench.base.word_errors import word_errors
from wearbench.capture.audio.conditioning import OffsetRemover, RumbleFilter
from wearbench.capture.audio.framing import RATE, STEP, Framer
from wearbench.device.profile import DeviceProfile, load_profile

FIRST, SECOND = spoken("Can I go in yet?"), spoken("What am I looking at?")
SPEECH = np.r_[FIRST, SECOND]
LEFT, RIGHT = np.r_[FIRST, 0 * SECOND], np.r_[0 * FIRST, SECOND]
HISS = np.random.default_rng(0).standard_normal((4, len(SPEECH))) * SPEECH.std()
RUMBLE = sosfilt(butter(4, 120, fs=RATE, output="sos"), HISS[0])
RUMBLE *= SPEECH.std() / RUMBLE.std()
CHATTER = spoken("What am I looking at?", "Can I go in yet?", "What am I looking at?", pause_s=0.05)

HANDS = "For the twentieth time that evening the two men shook hands."
YOUNG_MAN = "He was not an ill disposed young man."
PHIL = "Lord, but I'm glad to see you again, Phil."
# Even in the clean clip, Whisper is torn over these words, and the last bit of a sum decides how it writes them.
ILL_DISPOSED = re.compile(r"(ill|old)[ -](dis|s|sup)posed")
TWO_LINES = [(HANDS, 1.0, 4.5), (YOUNG_MAN, 6.2, 8.8)]
FIELD_CASES = {
    "dc-offset": TWO_LINES,
    "rumble": [(PHIL, 1.1, 3.7), ("He might even have been made amiable himself.", 5.5, 8.3)],
    "hiss-left": TWO_LINES,
    "talker-per-channel": TWO_LINES,
    "right-only": TWO_LINES,
    "tv": [(HANDS, 2.0, 5.5), (PHIL, 8.5, 11.3)],
}


def turns(*channels, profile=None, **source):
    profile = profile or DeviceProfile.unknown(len(channels))
    return list(fake_capture().open(ArraySource(np.stack(channels, axis=1), **source), profile).turns())


def times(found):
    return [time_s for turn in found if not turn.rejected for time_s in (turn.start_s, turn.end_s)]


@pytest.mark.real
@pytest.mark.parametrize("name", FIELD_CASES)
def test_field_cases_give_their_two_lines(data, real_capture, name):
    sent = [turn for turn in turns_of(data / "field-cases" / f"{name}.flac", real_capture) if not turn.rejected]
    for turn, (said, start_s, end_s) in zip(sent, FIELD_CASES[name], strict=True):
        assert (turn.start_s, turn.end_s) == pytest.approx((start_s, end_s), abs=0.3)
        assert word_errors([(said, ILL_DISPOSED.sub("ill disposed", turn.text))]).errors <= 1


def test_the_stereo_profile_warns_of_the_field_case_with_a_silent_left_channel(data, caplog):
    assert not turns_of(data / "field-cases" / "right-only.flac", fake_capture(), load_profile("stereo"))
    assert caplog.text.count("the left channel is silent") == 1


@pytest.mark.parametrize(
    ("left", "warns"), [(0 * SPEECH, True), (0.1 * HISS[0], True), (LEFT, True), (0.1 * SPEECH, False)]
)
def test_the_stereo_profile_warns_only_if_it_misses_sound(left, warns, caplog):
    turns(left, SPEECH, profile=load_profile("stereo"))
    assert ("the left channel is silent" in caplog.text) == warns


ODD_SIGNALS = {
    "an offset": [0.02 * SPEECH + 1e-5 * HISS[0] - 0.3],
    "an offset on each channel": [0.02 * SPEECH + 0.1, 0.02 * SPEECH - 0.2],
    "rumble": [0.1 * SPEECH + RUMBLE],
    "mains hum": [0.03 * SPEECH + 0.3 * np.sin(2 * np.pi * 50 / RATE * np.arange(len(SPEECH)))],
    "hiss on the left, louder than the speech": [0.3 * HISS[0], 0.1 * SPEECH + 1e-4 * HISS[1]],
    "rumble on the left": [SPEECH + 3 * RUMBLE, SPEECH + 0.01 * HISS[1]],
    "a talker on each channel": [RIGHT, LEFT],
    "each talker heard faintly on the other's": [
        LEFT + 0.1 * RIGHT + 0.003 * HISS[0],
        RIGHT + 0.1 * LEFT + 0.003 * HISS[1],
    ],
    "one channel wired backwards": [SPEECH, -SPEECH],
    "one microphone on four inputs": [0.1 * HISS[0], 0.1 * HISS[1], SPEECH + 0.01 * HISS[2], 0.1 * HISS[3]],
}


@pytest.mark.parametrize("kind", ODD_SIGNALS)
def test_odd_signals_give_the_turns_of_the_clean_speech(kind, caplog):
    found = turns(*ODD_SIGNALS[kind])
    assert times(found) == pytest.approx(times(turns(SPEECH)), abs=0.2)
    assert all(abs(turn.audio.mean()) < 0.1 * turn.audio.std() for turn in found)
    assert "left out" not in caplog.text
    assert fingerprint(turns(*ODD_SIGNALS[kind], block_sizes=(37, 9000))) == fingerprint(found)


def test_an_offset_is_removed_at_any_rate_and_across_a_gap():
    signal = soxr.resample(ODD_SIGNALS["an offset"][0] + 0.3, RATE, 44_100) - 0.3
    assert times(turns(signal, rate=44_100)) == pytest.approx(times(turns(SPEECH)), abs=0.2)
    gapped = ODD_SIGNALS["an offset"][0].copy()
    gapped[5000:9000] = 0
    assert times(turns(gapped)) == pytest.approx(times(turns(SPEECH)), abs=0.2)


def test_clean_speech_is_not_touched():
    without_offset, without_rumble = OffsetRemover(1), RumbleFilter()
    steps = [without_rumble(without_offset(step)[:, 0]) for step in Framer(RATE, 1).push(0.3 * SPEECH[:, None])]
    assert np.array_equal(np.concatenate(steps), 0.3 * SPEECH[: len(steps) * STEP])


@pytest.mark.parametrize("is_first", [True, False])
def test_far_quieter_talk_beside_the_wearers_line_is_a_bystanders(is_first):
    line = spoken("Can I go in yet?", "What am I looking at?", pause_s=0.05)
    before = 0.05 * CHATTER * is_first
    signal = np.r_[silence(1), before, line, 0.05 * CHATTER, silence(1), 0.05 * CHATTER, silence(1)]
    found, start_s = turns(signal), 1 + len(before) / RATE
    assert times(found) == pytest.approx([start_s, start_s + len(line) / RATE], abs=0.4)
    assert found[-1].speaker == "bystander"
    assert fingerprint(turns(signal, block_sizes=(37, 9000))) == fingerprint(found)


def test_a_soft_line_after_a_loud_one_is_still_heard():
    assert [turn.speaker for turn in turns(np.r_[silence(1), CHATTER, 0.05 * SPEECH])] == ["unknown"] * 3


def test_a_loud_voice_does_not_shut_a_soft_one_out_for_good():
    found = turns(np.r_[silence(1), 0.05 * CHATTER, CHATTER, silence(31), 0.05 * FIRST])
    assert [turn.speaker for turn in found] == ["bystander", "wearer", "unknown"]
