import tracemalloc

import cv2
import numpy as np
import pytest

from tests.support.footage import TURN_MS, filmed, held_before, photo, walk_past
from wearbench.capture.video.steady_views import is_same_view, steady_views
from wearbench.device.images import encode_jpeg
from wearbench.device.source import Frame


def orange(name):
    """A photograph's pattern, in the same colours as any other's."""
    grey = cv2.cvtColor(photo(name), cv2.COLOR_BGR2GRAY)
    shades = (grey - grey.mean()) / grey.std() * 30 + 128
    return np.clip(shades[..., None] * [0.4, 0.7, 1.3], 0, 255).astype(np.uint8)


def frames_of(scenes, sway=1.0):
    rng = np.random.default_rng(0)
    return [Frame(200 * index, encode_jpeg(filmed(one, 200 * index, rng, sway))) for index, one in enumerate(scenes)]


def spans(frames):
    return [(view.start_ms, view.end_ms) for view in steady_views(frames)]


@pytest.mark.parametrize(("sway", "turn_ms"), [(0, 0), (1, TURN_MS), (2.5, 1000)])
def test_each_thing_gets_one_view_and_a_frame_from_well_inside_it(sway, turn_ms):
    in_one_hand = [held_before(photo("rocket"), orange(name)) for name in ("coins", "camera")]
    scenes = [photo("coffee"), *in_one_hand, photo("moon")]
    views = list(steady_views(walk_past(scenes, 3000, sway, turn_ms, seed=turn_ms)))
    assert len(views) == len(scenes)
    for index, view in enumerate(views):
        start_ms = index * (3000 + turn_ms)
        assert (view.start_ms, view.end_ms) == pytest.approx((start_ms, start_ms + 2800), abs=400)
        assert start_ms + 400 <= view.frame.time_ms <= start_ms + 2400


@pytest.mark.parametrize("seed", range(6))
def test_a_view_is_the_same_at_any_time_until_another_thing_is_held_up(seed):
    rng = np.random.default_rng(seed)
    behind, one, other = rng.choice(["astronaut", "chelsea", "coffee", "coins", "rocket", "camera"], 3, replace=False)
    first, later, swapped = (
        Frame(0, encode_jpeg(filmed(held_before(photo(behind), orange(thing)), rng.integers(60_000), rng, 2)))
        for thing in (one, one, other)
    )
    assert is_same_view(first, later)
    assert not is_same_view(first, swapped)


@pytest.mark.parametrize("shape", [(1, 1), (4, 900), (360, 480)])
def test_blank_frames_of_any_size_can_be_compared(shape):
    black, white = (Frame(0, encode_jpeg(np.full((*shape, 3), level, np.uint8))) for level in (0, 255))
    assert is_same_view(black, black)
    assert not is_same_view(black, white)


def test_the_sharp_frame_is_chosen():
    soft = [cv2.blur(photo("coffee"), (4, 4))]
    (view,) = steady_views(frames_of([*soft * 6, photo("coffee"), *soft * 8]))
    assert view.frame.time_ms == 1200


def test_a_glance_away_does_not_split_a_view():
    assert spans(frames_of([photo(name) for name in ["coffee"] * 9 + ["coins"] * 6 + ["coffee"] * 9])) == [(0, 4600)]


def test_a_thing_that_is_slowly_swapped_for_another_is_not_merged_with_it():
    one, other = (held_before(photo("rocket"), photo(name)) for name in ("coffee", "astronaut"))
    swap = [cv2.addWeighted(one, 1 - share, other, share, 0) for share in np.linspace(0, 1, 8)]
    assert len(spans(frames_of([*[one] * 12, *swap, *[other] * 12]))) == 2


def test_hands_at_work_do_not_hide_a_view():
    working = [held_before(photo("rocket"), np.roll(photo("astronaut"), 150 * step, 1)) for step in range(20)]
    assert len(spans(frames_of(working))) == 1


def test_a_camera_that_keeps_turning_holds_no_view():
    room = np.hstack([photo(name) for name in ("coffee", "astronaut", "chelsea", "rocket")])
    assert spans(frames_of([room[:, left : left + 640] for left in range(0, 1900, 90)])) == []


def test_a_long_view_is_not_kept_in_memory():
    jpeg = encode_jpeg(photo("coffee"))
    tracemalloc.start()
    found = spans(Frame(200 * index, jpeg) for index in range(120))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == [(0, 23_800)]
    assert peak < 20e6
