from itertools import islice

import cv2
import numpy as np
import pytest

from tests.support.helpers import ROOT, picture
from wearbench.capture.choices import Rules
from wearbench.capture.video.frames import FrameBuffer
from wearbench.device.files.media_file import MediaFile
from wearbench.device.images import decode_jpeg, encode_jpeg
from wearbench.device.source import Frame
from wearbench.replay.simulator.camera import load_picture
from wearbench.scenarios.schema import Picture


def chosen(*views, period_ms=200, rules=Rules.SECOND):
    """The index of the choice, which must be the same however often it was asked for on the way."""
    asked, unasked = FrameBuffer(0, rules), FrameBuffer(0, rules)
    for index, view in enumerate([*views, picture(99)]):
        for buffer in (asked, unasked):
            buffer.add(Frame(period_ms * index, encode_jpeg(view)))
        asked.choose(0, period_ms * index)
    (frame,) = unasked.choose(0, period_ms * (len(views) - 1))
    assert asked.choose(0, frame.time_ms + 1) == (frame,)
    return frame.time_ms // period_ms


def blurred(view):
    return cv2.blur(view, (5, 3))


def test_the_sharpest_of_the_opening_stands_while_the_scene_is_steady():
    scene = picture(1)
    assert chosen(blurred(scene), scene, blurred(scene), blurred(scene)) == 1


def test_the_later_scene_wins_even_if_it_is_plainer():
    wall = np.full_like(picture(1), 200)
    assert chosen(picture(1), picture(1), picture(1), wall, wall) >= 3


def test_an_object_raised_in_mid_sentence_is_in_the_frame():
    room, holding = picture(1), picture(1)
    holding[40:100, 55:105] = 255
    assert chosen(room, room, room, blurred(holding), blurred(holding)) >= 3


def test_a_head_that_turns_away_on_the_last_word_is_passed_over():
    assert chosen(picture(1), picture(1), picture(1), blurred(picture(2))) <= 2


def test_a_blurred_opening_gives_way_to_a_sharp_view():
    scene = load_picture(Picture(photo="coffee"), ROOT)
    assert chosen(*[cv2.blur(scene, (15, 3))] * 4, scene, scene) == 4


def test_a_new_still_is_taken_though_nothing_shows_that_it_is_steady():
    assert chosen(picture(1), picture(2), period_ms=1000) == 1


@pytest.mark.parametrize("take", ["01", "02", "05"])
@pytest.mark.parametrize("frames_to_raise", [1, 4])
def test_an_object_raised_into_real_footage_in_mid_sentence_is_in_the_frame(data, take, frames_to_raise):
    events = MediaFile(data / "kitchen-takes" / f"kitchen-{take}.mkv").events()
    views = [decode_jpeg(event.jpeg).copy() for event in events if isinstance(event, Frame)][6:17]
    cup = cv2.resize(load_picture(Picture(photo="coffee"), ROOT), (160, 160))
    for since, view in enumerate(views[4:], start=1):
        top = 360 - round(200 * min(since / frames_to_raise, 1))
        view[top : top + 160, 240:400] = cup[: 360 - top]
    assert chosen(*views) >= 3 + frames_to_raise - (frames_to_raise > 1)


@pytest.mark.parametrize("is_raised", [False, True])
def test_a_step_to_the_side_is_no_new_scene_unless_an_object_comes_with_it(data, is_raised):
    footage = MediaFile(data / "kitchen-takes" / "kitchen-05.mkv").frames_from(8200)
    views = [decode_jpeg(frame.jpeg).copy() for frame in islice(footage, 7)]
    for view in views[2:] if is_raised else ():
        view[120:240, 260:380] = cv2.resize(load_picture(Picture(photo="coffee"), ROOT), (120, 120))
    assert (chosen(*views) >= 2) == is_raised
    assert chosen(*views, rules=Rules.FIRST) >= 2


def chosen_for_a_line_at(start_ms, *views):
    frames = FrameBuffer(0)
    for index, view in enumerate(views):
        frames.add(Frame(200 * index, encode_jpeg(view)))
    (frame,) = frames.choose(start_ms, 200 * (len(views) - 1))
    return frame.time_ms, [one.time_ms for one in frames.likely(start_ms)]


def test_a_view_that_settled_just_before_the_line_is_known_ahead_and_stands():
    assert chosen_for_a_line_at(2000, *[picture(1)] * 4, *[picture(2)] * 10) == (1000, [1000])


def test_a_view_that_settled_long_before_the_line_is_taken_afresh():
    assert chosen_for_a_line_at(2600, *[picture(1)] * 16) == (2600, [])


def test_one_word_that_changes_on_a_screen_just_before_the_line_is_in_the_frame():
    before, after = (cv2.putText(picture(1), word, (60, 60), 0, 0.3, (255, 255, 255)) for word in ("on", "off"))
    assert chosen_for_a_line_at(1600, *[before] * 6, *[after] * 6)[0] >= 1200


def test_an_early_frame_gives_way_to_an_object_raised_in_mid_sentence():
    room, holding = picture(1), picture(1)
    holding[40:100, 55:105] = 255
    assert chosen_for_a_line_at(1000, *[room] * 8, *[holding] * 3)[0] >= 1600
