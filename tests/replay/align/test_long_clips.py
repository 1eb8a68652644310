"""Many takes in one clip cost one pass through it, and give what a pass from its start would."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.helpers import STARTER, ArraySource, fake_capture, fingerprint, frame, scenario, silence, spoken
from wearbench.device import pacing
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.realtime import RealtimePlayer
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.room import Room
from wearbench.replay.takes.take import Clip, Part, Take

LINES = [one.turn_1.say for one in STARTER.scenarios[:3]]


class CountingSource(ArraySource):
    passes = 0

    def events(self):
        self.passes += 1
        return super().events()


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=pacing.time.monotonic, sleep=lambda _: None))


@pytest.fixture(scope="module")
def audio(aria):
    return Room(aria, Surroundings()).record(spoken(*LINES, pause_s=1.5), np.random.default_rng(0))


@pytest.fixture
def clip(audio, aria):
    frames = [frame(time_ms, seed=time_ms // 2500) for time_ms in range(0, len(audio) // 16, 200)]
    return Clip(CountingSource(audio, frames=frames), aria, "recorded", [])


def unpaced(clip):
    """Returns the clip's turns, and for each a stretch that starts where the turn before it ends."""
    turns = list(fake_capture().open(clip.source, clip.profile).turns())
    ends_ms = [turn.end_ms for turn in turns]
    clip.source.passes = 0
    return turns, list(zip([0, *ends_ms], ends_ms, strict=False))


@pytest.mark.parametrize(("order", "passes"), [([0, 1, 2], 1), ([0, 2], 1), ([0, 0, 1, 1, 2, 2], 2), ([1, 0, 2], 2)])
def test_real_time_goes_on_from_an_earlier_take_with_the_same_turns(clip, order, passes):
    turns, stretches = unpaced(clip)
    player = RealtimePlayer(fake_capture())
    played = [turn for index in order for turn in player.play(clip, *stretches[index], lambda _: None)]
    assert fingerprint(played) == fingerprint(turns[index] for index in order)
    assert clip.source.passes == passes


def test_a_pass_that_was_paused_within_a_line_is_not_used_to_time_that_line(clip):
    turns, _ = unpaced(clip)
    player, between_ms = RealtimePlayer(fake_capture()), turns[1].start_ms - 100
    for stretch in ((0, between_ms), (between_ms, turns[1].end_ms)):
        list(player.play(clip, *stretch, lambda _: None))
    assert clip.source.passes == 2


def test_a_paused_pass_leaves_no_thread_running(clip):
    _, stretches = unpaced(clip)
    before, player = set(threading.enumerate()), RealtimePlayer(fake_capture())
    list(player.play(clip, *stretches[0], lambda _: None))
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize(("start_ms", "shown_ms"), [(0, []), (1500, [2000]), (4000, [2600]), (50_000, [9000])])
def test_the_first_scene_is_the_frame_in_its_span_or_the_latest_before(mono, start_ms, shown_ms):
    source = CountingSource(silence(60), frames=[frame(time_ms) for time_ms in (2000, 2600, 9000, 55_000)])
    take = Take("one", (Part(Clip(source, mono, "recorded", []), start_ms, start_ms + 750, "before"),))
    capturer = TakeCapturer(fake_capture())
    capturer.turns = lambda *_: []
    opening = capturer.capture_take(take, scenario(before={"scene": "A bench."})).opening
    assert [one.time_ms for one in opening] == shown_ms
    assert source.passes == 0
