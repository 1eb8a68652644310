"""Placing a conversation's lines by their times, and footage that does not fit them."""

import numpy as np
import pytest

import wearbench
from tests.support.conversations import answering, asks, conversation, outcomes, plain_take, write
from tests.support.helpers import picture, turn
from wearbench.device.images import encode_jpeg
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.splitting import scenario_takes
from wearbench.replay.takes.take import BadTake

LINES = {"door": "What colour is the door?", "time": "Set a timer for ten minutes.", "shop": "Where can I buy bread?"}


def timed(*spans):
    return conversation(*(asks(name, say=say, at=at) for (name, say), at in zip(LINES.items(), spans, strict=True)))


def aligned(script, turns, needs_speech=True):
    capturer = TakeCapturer(None)
    capturer.turns = lambda *_: turns
    (take,) = scenario_takes(plain_take(12), script, needs_speech, lambda: capturer)
    return capturer.capture_take(take, script)


def heard(alignment):
    return [segment.text for segment in alignment.lines.values()]


def test_a_timed_line_is_whatever_was_heard_then_and_the_others_are_found_by_their_words():
    door, aside = turn(1.1, "Watt collar is the drawer"), turn(3, "Lovely day.")
    alignment = aligned(timed([1, 2], None, [8, 9]), [door, aside, turn(5, LINES["time"])])
    assert heard(alignment) == [door.text, LINES["time"], ""]
    assert alignment.unscripted == [aside]
    assert 8000 <= alignment.frames("shop.say")[0].time_ms <= 9000  # The eyes do not need the ears.


def test_no_frame_is_later_than_its_line():
    random = np.random.default_rng(0)
    for _ in range(5):
        first, start, end, last = np.sort(random.uniform(0, 11.5, 4)).round(2).tolist()
        alignment = aligned(timed(first, [start, end], last), [], needs_speech=False)
        times = dict(zip(LINES, (first, end, last), strict=True))
        ages_ms = [1000 * at - alignment.frames(f"{name}.say")[-1].time_ms for name, at in times.items()]
        assert min(ages_ms) > -1
        assert max(ages_ms[0], ages_ms[2]) <= 200


def test_an_instant_is_typed_and_the_end_is_the_last_frame():
    alignment = aligned(timed([1, 2], 5, "end"), [turn(1, LINES["door"]), turn(4.6, "Mind the step.")])
    assert [segment.is_typed for segment in alignment.lines.values()] == [False, True, True]
    assert (heard(alignment)[1], alignment.frames("shop.say")[0].time_ms) == ("", 11_800)


def test_a_line_that_was_spoken_at_another_time_is_the_scripts_fault():
    turns = [turn(1, LINES["door"]), turn(6, LINES["time"]), turn(8, LINES["shop"])]
    faults = [segment.fault for segment in aligned(timed([1, 2], [4, 5], [8, 9]), turns).lines.values()]
    assert faults == [None, "test source: the step 'time' is spoken at 6.0 s, and not at 4 s. Correct its 'at'.", None]


def test_the_script_of_another_video_is_refused():
    turns = [turn(at, text) for at, text in ((1, "Pass me the salt."), (4, "Lovely day."), (8, "Mind the step."))]
    with pytest.raises(wearbench.InputError, match="none of the script's lines at their times"):
        aligned(timed([1, 2], [4, 5], [8, 9]), turns)


def test_a_step_past_the_end_is_named():
    (take,) = scenario_takes(plain_take(12), timed([1, 2], [11.5, 14], 90), True, None)
    assert isinstance(take, BadTake)
    assert "the step 'time' of 'day' is at 14 s, which is past the video's end, and so are 1 later" in take.problem


def test_pictures_stand_for_the_view_and_the_last_one_holds(tmp_path):
    for seed in (1, 2):
        (tmp_path / f"{seed}.jpg").write_bytes(encode_jpeg(picture(seed)))
    secret = asks("own", picture="gone.jpg", private=True)
    path = write(tmp_path, asks("a", "x", picture="1.jpg"), asks("b"), secret, asks("c", "x", picture="2.jpg"))
    run = wearbench.run_scenarios(path, out=tmp_path / "run", model=(model := answering()))
    first, second, third = (request[-1].images for request in model.asked)
    assert first == second != third
    assert (run.manifest.scene, run.manifest.capture) == ("frames", None)
    with pytest.raises(wearbench.InputError, match="has no 'scene' to send as text"):
        wearbench.run_scenarios(path, out=tmp_path / "text", model=model, scene="text")


@pytest.mark.real
def test_real_footage_from_glasses_is_heard_seen_and_timed(tmp_path, data, ffmpeg):
    ffmpeg("-i", data / "glasses-tour" / "tour.mp4", "-t", 7.4, "-c", "copy", tmp_path / "worn.mp4")
    steps = (
        asks("sign", say="What does that sign say?", at=[0.6, 2.36], expect={"answer": "café", "within_ms": 60_000}),
        asks("lunch", at=[3, 4], speaker="bystander", expect={"silent": True}),
        asks("doors", say="What colour are these doors?", expect={"answer": "white", "within_ms": 1}),
    )
    path, model = write(tmp_path, *steps, media="worn.mp4"), answering(sign="A café.", doors="White.")
    unpaced = wearbench.run_replay(tmp_path / "worn.mp4", scenarios=path, out=tmp_path / "unpaced", model=model)
    paced = wearbench.run_replay([], scenarios=path, out=tmp_path / "paced", model=model, realtime=True)
    assert outcomes(unpaced) == {"sign": "pass", "lunch": "pass", "doors": "pass"}
    assert outcomes(paced) == {"sign": "pass", "lunch": "pass", "doors": "fail"}
    assert model.asked[:2] == model.asked[2:]
    assert [len(message.images) for message in model.asked[1]] == [0, 1, 0, 1]
