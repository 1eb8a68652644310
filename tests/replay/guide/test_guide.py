from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.replay.test_recording import HEADER
from tests.support.helpers import ROOT, fake_capture, frame, scenario, turn
from wearbench.device.images import encode_jpeg
from wearbench.device.source import Frame
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.guide.guide import Guide, Stage
from wearbench.replay.guide.open_take import OpenTake
from wearbench.replay.guide.quality import ClippingLog, frame_warnings
from wearbench.replay.guide.updates import AllDone, CueCard, NotTheLine, SectionFilmed, TakeGrew
from wearbench.replay.recording.reader import Recording
from wearbench.replay.recording.recorder import open_recorder
from wearbench.replay.simulator.camera import load_picture
from wearbench.replay.takes.take import Part, Take
from wearbench.scenarios.schema import Picture

ONE = scenario("one")
TWO = scenario("two", turn_1={"scene": "Keys.", "say": "Where does this belong?"}, repair=None)
FIRST, SECOND, NAMED, DEICTIC = (line.say for line in ONE.lines)
OTHER = TWO.turn_1.say


class Walk:
    """Leads a guide through `steps`, two seconds apart. A step is speech, or a key in brackets."""

    def __init__(self, folder, *steps, scenarios=(ONE, TWO), clipping=None):
        self.updates, self.turns = [], []
        with open_recorder(folder, HEADER) as recorder:
            stage = Stage(recorder, 1, False, lambda start, stop: (frame(stop),), clipping or ClippingLog())
            guide = Guide([OpenTake(one) for one in scenarios], stage, self.updates.append)
            for index, step in enumerate(steps, start=1):
                if isinstance(step, str) and step.startswith("["):
                    guide.press(step.strip("[]"), 2000 * index)
                else:
                    self.turns.append(turn(2 * index, step) if isinstance(step, str) else step)
                    guide.hear(self.turns[-1])
        self.recording = Recording(folder)
        self.cues = [(one.script.id, one.cue) for one in self.updates if isinstance(one, CueCard)]
        self.takes = {one.number: one for one in self.updates if isinstance(one, TakeGrew)}
        self.warnings = {one.number: one.warnings for one in self.updates if isinstance(one, SectionFilmed)}

    def kept(self):
        return {name: take.start.take for name, take in self.recording.takes().items()}

    def heard(self, number):
        return [heard.text for heard in self.takes[number].captured.lines.values()]


def test_the_lines_alone_lead_through_every_cue_and_both_repairs(tmp_path):
    walk = Walk(tmp_path, FIRST, SECOND, NAMED, DEICTIC, OTHER, SECOND)
    assert walk.cues == [("one", cue) for cue in ("turn_1", "turn_2", "named", "deictic")] + [
        ("two", "turn_1"),
        ("two", "turn_2"),
    ]
    assert (walk.updates[-1], walk.kept(), walk.warnings[1]) == (AllDone(), {"one": 1, "two": 2}, ())


def test_an_aside_does_not_move_it_on(tmp_path):
    walk = Walk(tmp_path, "Hang on, the kettle is boiling.")
    assert (walk.cues, walk.updates[-1]) == ([("one", "turn_1")], NotTheLine("Hang on, the kettle is boiling."))


def test_a_missed_line_is_marked_when_a_later_one_comes(tmp_path):
    walk = Walk(tmp_path, FIRST, NAMED, OTHER, SECOND)
    assert (walk.heard(1), walk.heard(2)) == ([FIRST, "", NAMED, ""], [OTHER, SECOND])
    assert "Turn 2: it was not heard." in walk.warnings[1]


@pytest.mark.parametrize("retake", ["[retake]", "Retake."])
def test_a_retake_starts_this_take_again_or_else_the_one_before(tmp_path, retake):
    assert Walk(tmp_path / "a", FIRST, retake, FIRST, SECOND).kept() == {"one": 2}
    walk = Walk(tmp_path / "b", FIRST, SECOND, NAMED, DEICTIC, retake, FIRST, SECOND, NAMED, DEICTIC)
    assert (walk.kept(), walk.cues[-1]) == ({"one": 2}, ("two", "turn_1"))


@pytest.mark.parametrize(
    "way_back",
    [
        ["[skip]"],
        ["Cancel."],
        [FIRST, SECOND, "Skip."],
        [FIRST, "[retake]", "[skip]"],
        ["[next]"] * 4,
        ["Oops.", OTHER],
    ],
    ids=str,
)
def test_a_retake_that_is_given_up_leaves_the_first_take_standing(tmp_path, way_back):
    walk = Walk(tmp_path, FIRST, SECOND, NAMED, DEICTIC, "[retake]", *way_back)
    assert (walk.kept(), walk.cues[-1][0]) == ({"one": 1}, "two")


@pytest.mark.parametrize("way_back", [["[skip]"], []], ids=str)
def test_a_take_goes_on_from_where_it_was_after_a_mistaken_retake(tmp_path, way_back):
    walk = Walk(tmp_path, FIRST, "[retake]", *way_back, SECOND)
    assert (walk.kept(), walk.heard(1)) == ({"one": 1}, [FIRST, SECOND])


def test_cancel_drops_nothing_outside_a_retake(tmp_path):
    assert Walk(tmp_path, FIRST, SECOND, "Cancel.").kept() == {"one": 1}


@pytest.mark.parametrize("steps", [["[skip]"], ["[next]"] * 4, [FIRST, SECOND, "Skip!"]], ids=str)
def test_a_scenario_that_was_passed_over_has_no_take_and_so_no_miss(tmp_path, steps):
    walk = Walk(tmp_path, *steps)
    assert (walk.kept(), walk.cues[-1]) == ({}, ("two", "turn_1"))


def test_the_scene_before_is_taken_when_the_wearer_is_ready(tmp_path):
    walk = Walk(tmp_path, "Ready.", FIRST, scenarios=[scenario(before={"scene": "A door."})])
    assert [cue for _, cue in walk.cues] == ["before", "turn_1", "turn_2"]
    assert walk.takes[1].captured.opening[0].time_ms < walk.turns[0].start_ms


def test_it_warns_of_mishearing_clipping_and_drops(tmp_path):
    clipping = ClippingLog()
    clipping.listen(np.ones((10, 1)), 2500)
    lines = "Is this right enough to eat?", replace(turn(4, SECOND), lost=5), NAMED, DEICTIC
    walk = Walk(tmp_path, *lines, clipping=clipping)
    assert walk.warnings[1] == (
        "Turn 1: it was misheard as “Is this right enough to eat?”",
        "Turn 1: the audio clips. Turn the gain down.",
        "Turn 2: the stream dropped during it.",
    )


@pytest.mark.parametrize("photo", ["coffee", "chelsea", "astronaut", "rocket"])
def test_it_warns_of_blur_and_darkness_and_not_of_a_good_frame(photo):
    def warnings(pixels):
        return " ".join(frame_warnings((Frame(0, encode_jpeg(pixels)),)))

    pixels = load_picture(Picture(photo=photo), ROOT)
    assert warnings(pixels) == ""
    assert "blurred" in warnings(cv2.blur(pixels, (25, 1)))
    assert "dark" in warnings(pixels // 6)


STEPS = [
    FIRST,
    SECOND,
    NAMED,
    DEICTIC,
    OTHER,
    "What am I",
    "holding now?",
    "Ahem.",
    "Next.",
    "[next]",
    "[retake]",
    "[skip]",
    "[cancel]",
]


@given(steps=st.lists(st.sampled_from(STEPS), max_size=14))
def test_whatever_happens_a_replay_matches_the_turns_that_the_guide_did(tmp_path_factory, steps):
    walk = Walk(tmp_path_factory.mktemp("walk"), *steps)
    capturer = TakeCapturer(fake_capture())
    capturer.turns = lambda *_: walk.turns
    for name, recorded in walk.recording.takes().items():
        take = Take(name, tuple(Part(None, part.start_ms, part.stop_ms, part.cue) for part in recorded.parts))
        live = walk.takes[recorded.start.take]
        assert capturer.capture_take(take, live.script).lines == live.captured.lines
