import tracemalloc

import numpy as np
import pytest
import soxr
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.helpers import ArraySource, FakeWhisper, fake_capture, fingerprint, frame, picture, silence, spoken
from wearbench.capture.audio.framing import RATE
from wearbench.capture.choices import Detector
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.device.images import decode_jpeg
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import AudioBlock, Dropout, Frame, Playback
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.room import Room

LINES = ("Can I go in yet?", "What am I looking at?")


def turns_of(source, profile):
    return list(fake_capture().open(source, profile).turns())


@pytest.fixture(scope="module", params=[("aria", 48_000), ("mono", 44_100), ("mono", 8_000)], ids=str)
def take(request):
    profile, rate = request.getfixturevalue(request.param[0]), request.param[1]
    audio = soxr.resample(Room(profile, Surroundings()).record(spoken(*LINES), np.random.default_rng(0)), RATE, rate)
    frames = [frame(time_ms, seed=time_ms // 700) for time_ms in range(0, 6000, 200)]
    return profile, audio, rate, frames, fingerprint(turns_of(ArraySource(audio, rate, frames), profile))


@settings(max_examples=6)
@given(block_sizes=st.lists(st.integers(50, 30_000), min_size=1, max_size=5))
@example(block_sizes=[10**7])
@example(block_sizes=[1, 37])
def test_block_size_does_not_change_the_turns(take, block_sizes):
    profile, audio, rate, frames, expected = take
    assert len(expected) == 2
    assert fingerprint(turns_of(ArraySource(audio, rate, frames, block_sizes), profile)) == expected


@pytest.mark.parametrize("vad", Detector)
@pytest.mark.parametrize("gain", [1, 0.01])
def test_speech_is_placed_in_time_however_quiet(mono, gain, vad):
    speech = spoken(LINES[0], pause_s=2)
    loud = np.flatnonzero(np.abs(speech) > 0.01) / RATE
    (turn,) = Capture(CaptureSettings(vad=vad), FakeWhisper()).open(ArraySource(gain * speech), mono).turns()
    assert (turn.start_s, turn.end_s) == pytest.approx((loud[0], loud[-1]), abs=0.2)
    assert turn.speaker == "unknown"


def test_speech_that_runs_to_the_end_is_still_a_turn(mono):
    assert len(turns_of(ArraySource(spoken(LINES[0], pause_s=0)), mono)) == 1


def test_no_frame_is_later_than_the_turn_and_an_old_still_will_do(mono):
    stills = [frame(100, seed=1), frame(4200, seed=2)]
    (turn,) = turns_of(ArraySource(spoken(LINES[0], pause_s=3), frames=stills, block_sizes=[10**7]), mono)
    assert turn.end_s < 4.2
    assert turn.frames == (stills[0],)


def test_the_profile_picks_the_channels_and_turns_the_frame():
    profile = DeviceProfile(name="odd", channels=2, microphones=[{"channel": 1}], rotation=90)
    speech = spoken(LINES[0])
    (turn,) = turns_of(ArraySource(np.stack([0 * speech, speech], axis=1), frames=[frame(1200, seed=3)]), profile)
    assert np.abs(decode_jpeg(turn.frames[0].jpeg).astype(int) - np.rot90(picture(3), -1)).mean() < 10


def test_lost_audio_is_marked_on_the_turn_that_it_touches(mono):
    source = ArraySource(spoken(*LINES), gaps=[Dropout(round(1.4 * RATE), 800)])
    assert [turn.lost for turn in turns_of(source, mono)] == [800, 0]


def test_playback_is_never_a_turn_and_nor_is_its_late_echo(mono):
    first = len(spoken(LINES[0]))
    covered, half_covered = (ArraySource(spoken(*LINES), gaps=[Playback(0, length)]) for length in (first, first // 2))
    assert [turn.start > first - RATE for turn in turns_of(covered, mono)] == [True]
    assert [turn.rejected for turn in turns_of(half_covered, mono)] == ["it ran into wearbench's own speech", None]


def test_a_longer_stream_holds_no_more_memory(mono):
    def peak_bytes(repeats):
        source, speech, jpeg = ArraySource(silence(1)), spoken(LINES[0])[:, None], frame(0).jpeg

        def events():
            for repeat in range(repeats):
                yield Frame(repeat * len(speech) * 1000 // RATE, jpeg + bytes(50_000))
                yield AudioBlock(speech.copy())

        source.events = events
        tracemalloc.start()
        assert sum(1 for _ in fake_capture().open(source, mono).turns()) == repeats
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak_bytes(40) < 1.2 * peak_bytes(8)
