"""Stalls, lag and lost packets, measured on the media that come out."""

from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.device.degrade.test_degradation import NOISE, VIDEO, Stored, frames_of
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.sound import SoundDegrader, lost_packets
from wearbench.device.degrade.source import DegradedSource
from wearbench.device.degrade.video import FrameDegrader
from wearbench.device.source import AudioBlock, AudioFormat, Dropout, Frame, audio_blocks


def test_the_picture_stands_still_at_the_end_of_each_period_and_frames_go_on():
    frames = frames_of("freeze=1/2")
    assert [one.stamped_ms for one in frames] == [one.time_ms for one in VIDEO]
    assert [one.taken_ms for one in frames[3:12]] == [600, 800, 1000, 1000, 1000, 1000, 1000, 2000, 2200]
    assert all(one.jpeg == VIDEO[one.taken_ms // 200].jpeg for one in frames)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    gaps_ms=st.lists(st.sampled_from([1, 199, 200, 200, 200, 1500]), min_size=1, max_size=30),
    freeze_ms=st.sampled_from([0, 100, 1000, 1900]),
    lag_ms=st.sampled_from([0, 1, 400, 2500]),
    fps=st.sampled_from(["off", "1", "0.25"]),
    start_ms=st.integers(0, 80).map(lambda tenths: 100 * tenths),
)
def test_each_frame_shows_its_moment_wherever_reading_starts_and_live(gaps_ms, freeze_ms, lag_ms, fps, start_ms):
    video = [Frame(time_ms, str(time_ms).encode()) for time_ms in accumulate(gaps_ms, initial=gaps_ms[-1] - 1)]
    text = f"freeze={freeze_ms / 1000}/2,lag_ms={lag_ms},fps={fps}"

    def shown(time_ms):
        moment_ms = time_ms - max(time_ms % 2000 - (2000 - freeze_ms), 0) - lag_ms
        picture = [video[0], *(one for one in video if one.time_ms <= moment_ms)][-1]
        return Frame(time_ms, picture.jpeg, behind_ms=time_ms - picture.time_ms)

    expected = [shown(one.time_ms) for one in frames_of(f"fps={fps}", video)]
    assert frames_of(text, video, start_ms=start_ms) == [one for one in expected if one.time_ms >= start_ms]
    live = FrameDegrader(Degradation.parse(text), 0)
    assert [sent for one in video for sent in live.degrade([one])] == expected


@pytest.mark.parametrize("others", ["light=0.2", "uplink_kbps=400"])
def test_a_stall_outlasts_the_other_keys(others):
    held = [one for one in frames_of(f"freeze=1/2,{others}") if 1000 <= one.stamped_ms < 2000]
    assert (len(held), {(one.taken_ms, one.jpeg) for one in held}) == (5, {(1000, held[0].jpeg)})


def test_that_share_of_packets_is_lost_and_a_greater_share_loses_the_same_and_more():
    few, many = (set(lost_packets(share, 16_000, 0, 200 * 16_000)) for share in (0.05, 0.3))
    assert (len(few) / 10_000, len(many) / 10_000) == pytest.approx((0.05, 0.3), abs=0.01)
    assert few < many


@pytest.mark.parametrize("rate", [16_000, 11_025])
@pytest.mark.parametrize("block", [137, 48_000])
def test_lost_packets_are_silent_and_announced_whatever_the_block_and_the_start(rate, block):
    degradation, expected = Degradation.parse("loss=0.2"), NOISE.copy()
    gaps = list(lost_packets(0.2, rate, 0, len(NOISE)))
    for gap in gaps:
        expected[gap.start : gap.start + gap.length] = 0
    blocks = (AudioBlock(NOISE[start : start + block]) for start in range(0, len(NOISE), block))
    events = list(SoundDegrader(AudioFormat(rate, 3), degradation).degrade(blocks))
    assert [one for one in events if isinstance(one, Dropout)] == gaps != []
    assert np.array_equal(np.concatenate(list(audio_blocks(events))), expected)
    later = DegradedSource(Stored(NOISE, rate), degradation, 0).audio_from(40_001)
    assert np.array_equal(np.concatenate(list(audio_blocks(later))), expected[40_001:])
    assert NOISE.all()
