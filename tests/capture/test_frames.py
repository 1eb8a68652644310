import cv2
import numpy as np

from tests.helpers import picture
from wearbench.capture.frames import choose_frame
from wearbench.device.images import encode_jpeg
from wearbench.device.source import Frame


def chosen(*views):
    return choose_frame([Frame(200 * index, encode_jpeg(view)) for index, view in enumerate(views)]).time_ms // 200


def blurred(view):
    return cv2.blur(view, (5, 3))


def test_the_sharpest_view_of_a_steady_scene_wins():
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
