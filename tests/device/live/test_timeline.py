import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wearbench.device.live.timeline import Timeline
from wearbench.device.packets import AudioPacket
from wearbench.device.source import FRAME_LATENESS_MS, AudioBlock, AudioFormat, Dropout, Frame

RATE = 1000
FORMAT = AudioFormat(RATE, 1)


def tenth(time_s):
    return AudioPacket(time_s, np.ones((RATE // 10, 1), np.float32), RATE)


def of_kind(events, kind):
    return [event for event in events if isinstance(event, kind)]


def played(stamps_and_arrivals):
    timeline = Timeline(FORMAT, one_device=True)
    return [event for time_s, at in stamps_and_arrivals for event in timeline.add_sound(tenth(time_s), at)]


def test_an_hour_of_drift_between_two_devices_does_not_add_up():
    """Uncorrected, these clocks would end 1.4 s apart."""
    timeline, random, errors_ms = Timeline(FORMAT, one_device=False), np.random.default_rng(0), []
    audio_pace, video_pace = 1 + 200e-6, 1 - 200e-6
    for step in range(36_000):
        now = (step + 1) / 10 / audio_pace
        assert not of_kind(timeline.add_sound(tenth(500 + step / 10), now + random.exponential(0.02)), Dropout)
        if step % 2:
            (frame,) = timeline.add_picture(77 + now * video_pace, b"", now + random.exponential(0.05))
            errors_ms.append(frame.time_ms - (step + 1) * 100)
    assert np.abs(errors_ms[100:]).max() < 15


def test_stamps_that_drift_against_the_samples_lose_nothing():
    events = played((step / 10 * 1.0005, step / 10) for step in range(6000))
    assert (of_kind(events, Dropout), sum(len(block.samples) for block in events)) == ([], 600_000)


def test_a_hole_in_the_stamps_is_a_gap_and_a_late_packet_is_not():
    events = played([(0, 0.1), (0.1, 0.9), (0.7, 0.95)])
    assert of_kind(events, Dropout) == [Dropout(200, 500)]
    assert [block.captured_at for block in of_kind(events, AudioBlock)] == pytest.approx([0.1, 0.2, 0.7, 0.8])


@pytest.mark.parametrize("stamp", [-1e6, 1e9])
def test_a_clock_that_was_reset_costs_only_the_time_that_really_passed(stamp):
    assert of_kind(played([(0, 0.1), (stamp, 0.5)]), Dropout) == [Dropout(100, 300)]


def test_a_reconnection_fills_the_time_away_once():
    timeline = Timeline(FORMAT, one_device=True)
    events = list(timeline.add_sound(tenth(0), 0.1))
    timeline.lose_audio()
    events += [*timeline.fill_until(1.1), *timeline.add_sound(tenth(0), 3.2)]
    assert of_kind(events, Dropout) == [Dropout(100, 1000), Dropout(1100, 2000)]
    assert sum(len(block.samples) for block in of_kind(events, AudioBlock)) == 3200


def test_lost_video_is_marked_until_a_picture_comes():
    timeline = Timeline(FORMAT, one_device=False)
    timeline.lose_video()
    events = [event for step in range(10) for event in timeline.add_sound(tenth(step / 10), step / 10)]
    events += timeline.add_picture(0, b"", 0.9)
    events += [event for step in range(10, 30) for event in timeline.add_sound(tenth(step / 10), step / 10)]
    assert of_kind(events, Dropout) == [Dropout(0, 600, "video"), Dropout(600, 600, "video")]


@given(st.lists(st.tuples(st.booleans(), st.floats(-30, 30), st.floats(0, 0.5)), max_size=60), st.booleans())
def test_whatever_the_stamps_the_order_that_capture_relies_on_holds(packets, one_device):
    timeline, now, position, last_ms = Timeline(FORMAT, one_device), 0, 0, -1
    for is_sound, time_s, wait_s in packets:
        now += wait_s
        for event in timeline.add_sound(tenth(time_s), now) if is_sound else timeline.add_picture(time_s, b"", now):
            if isinstance(event, Frame):
                assert event.time_ms > max(last_ms, position - FRAME_LATENESS_MS)
                last_ms = event.time_ms
            elif isinstance(event, Dropout):
                assert event.start >= position
            else:
                position += len(event.samples)


@pytest.mark.parametrize("pace", [0.997, 1.003])
def test_a_drifting_clock_loses_nothing_in_long_packets_either(pace):
    timeline, second = Timeline(FORMAT, one_device=True), np.ones((RATE, 1), np.float32)
    events = [one for at in range(100) for one in timeline.add_sound(AudioPacket(at * pace, second, RATE), at + 1)]
    assert (of_kind(events, Dropout), sum(len(block.samples) for block in events)) == ([], 100 * RATE)
