"""A picture that freezes must count as a gap does, and footage that holds still on purpose must not."""

import json
from functools import cache

import cv2
import numpy as np
import pytest

from tests.support.footage import SIZE, filmed, held_before, photo
from tests.support.helpers import ArraySource, FakeModel, KeyJudge, fake_capture, spoken
from wearbench import open_run
from wearbench.capture.video.frames import FrameBuffer
from wearbench.device.files.opening import open_footage
from wearbench.device.images import encode_jpeg
from wearbench.device.source import Frame
from wearbench.pipeline.running import loading
from wearbench.replay.simulator.camera import film

LINES = ["Is this worth keeping?", "What am I looking at?"]


@cache
def worn(count, name="coffee", sway=1.0):
    rng = np.random.default_rng(0)
    return [filmed(photo(name), 200 * index, rng, sway) for index in range(count)]


def still(name):
    return cv2.resize(photo(name), SIZE)


def frames(views, period_ms=200):
    return [Frame(period_ms * index, encode_jpeg(view)) for index, view in enumerate(views)]


def freezes_in(footage):
    """The times at which the picture is found to have frozen."""
    buffer, found = FrameBuffer(0), set()
    for frame in footage:
        buffer.add(frame)
        buffer.forget_before(frame.time_ms)
        found.add(buffer.frozen_at and buffer.frozen_at.time_ms)
    return sorted(found - {None})


@pytest.mark.parametrize("block", [160, 100_000])
@pytest.mark.parametrize("thawed_at", [23, 26, 99])
def test_a_freeze_gives_the_turns_of_a_gap_however_the_input_is_cut(mono, block, thawed_at):
    def seen(footage):
        source = ArraySource(spoken(*LINES, pause_s=1.5), frames=footage, block_sizes=(block,))
        return [(turn.frames, turn.is_frame_stale) for turn in fake_capture(*LINES).open(source, mono).turns()]

    views = [*worn(14), *[worn(14)[-1]] * (thawed_at - 14), *worn(15, "chelsea")]
    frozen = frames(views)
    found = seen(frozen)
    assert found == seen(frozen[:14] + frozen[thawed_at:])
    assert [is_stale for _, is_stale in found] == [False, thawed_at == 99]
    assert thawed_at < 99 or found[1][0][0].taken_ms == 2600


def test_freezes_are_found_again_and_again_and_on_a_slow_camera():
    assert freezes_in(frames([*worn(12), *[worn(12)[-1]] * 9] * 2)) == [2200, 6400]
    slow = [view for view in worn(24)[::3] for _ in range(3)]
    assert freezes_in(frames([*slow, *[slow[-1]] * 9])) == [4200]


def tripod():
    """A thing is carried through a view with no noise, and taken away."""
    moving = (
        np.roll(held_before(np.roll(photo("coffee"), -at, 1), photo("chelsea")), at, 1) for at in range(-150, 150, 20)
    )
    return [*moving, *[photo("coffee")] * 12]


def set_down():
    rng = np.random.default_rng(0)
    return [*worn(15), *(filmed(photo("coffee"), 2800, rng) for _ in range(12))]


HONEST = {
    "a still scene": lambda: [still("coffee")] * 15,
    "a tripod": tripod,
    "a camera that is set down": set_down,
    "a slideshow": lambda: [still(name) for name in ("coffee", "chelsea", "rocket") for _ in range(10)],
    "quick slides": lambda: [still(name) for name in ("coffee", "chelsea", "rocket") * 3] + [still("coins")] * 10,
    "a fade": lambda: [(still("coffee") * min(step / 10, 1)).astype(np.uint8) for step in range(22)],
    "a page that is scrolled": lambda: [np.roll(still("page"), 9 * min(step, 12), 0) for step in range(24)],
    "a still after a cut": lambda: [*worn(15), *[still("rocket")] * 10],
    "a frame every two seconds": lambda: [view for view in worn(24)[::4] for _ in range(10)],
    "a dubbed video": lambda: [*[worn(20)[0]] * 12, *worn(20), *[worn(20)[-1]] * 12],
    "a simulated take": lambda: [film(cv2.resize(photo("coffee"), (664, 504)), step / 5, False) for step in range(110)],
}


@pytest.mark.parametrize("name", HONEST)
def test_honest_footage_is_never_frozen(name):
    assert freezes_in(frames(HONEST[name]())) == []


def test_real_footage_is_frozen_only_where_it_was_made_so(data, tmp_path, ffmpeg):
    take = data / "kitchen-takes" / "kitchen-02.mkv"
    freeze = "[0:v]fps=10,split[a][b];[a][b]freezeframes=first=40:last=80:replace=40"
    ffmpeg("-i", take, "-t", 9, "-an", "-filter_complex", freeze, "-g", 10, "-crf", 28, tmp_path / "frozen.mp4")
    assert freezes_in(open_footage(tmp_path / "frozen.mp4").frames_from(0)) == [4000]
    assert freezes_in(open_footage(take).frames_from(0)) == []


@pytest.mark.parametrize("speech", ["whisper", "script"])
def test_a_run_stores_a_frozen_frames_age_as_it_does_for_a_gap(data, cli, tmp_path, monkeypatch, speech):
    scenarios = json.loads((data / "fault-cases" / "stall.scenarios.json").read_text())
    lines = [scenarios[0][turn]["say"] for turn in ("turn_1", "turn_2")]
    for scenario in scenarios:
        scenario["turn_1"]["at"], scenario["turn_2"]["at"] = 1, 7
    (tmp_path / "set.json").write_text(json.dumps(scenarios))
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: fake_capture(*lines).transcriber)
    monkeypatch.setattr(loading, "load_model", lambda *_: FakeModel(lambda _: "An apple."))
    monkeypatch.setattr(loading, "load_judge", lambda *_: KeyJudge())
    options = [
        "--scenarios",
        tmp_path / "set.json",
        "--speech",
        speech,
        "--no-capture-cache",
        "--out",
        tmp_path / "run",
    ]
    result = cli("replay", data / "fault-cases" / "stall-frozen.mp4", *options, "--json")
    first, second = (exchange.frames[0] for exchange in open_run(tmp_path / "run").trials[0].exchanges)
    assert (first.stale_s, second.time_s, second.stale_s) == (None, 3.4, pytest.approx(3.6, abs=0.1))
    assert result.json["failures"]["stale_frame"] == 1
