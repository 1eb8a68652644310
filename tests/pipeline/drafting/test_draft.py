import json
import shlex
import struct
from functools import cache
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
import soundfile

from tests.support.footage import SIZE, photo, walk_past
from wearbench.capture.video.steady_views import steady_views
from wearbench.device.images import decode_jpeg
from wearbench.pipeline.drafting import draft
from wearbench.scenarios.loading import load_scenarios

# It knows a thing by its strongest colour, and takes its replies from a file that the test writes.
STAND_IN = """
import json, pathlib, cv2, numpy

def look(messages):
    (message,) = messages
    told = json.loads(pathlib.Path("told.json").read_text())
    pixels = cv2.imdecode(numpy.frombuffer(message.images[0], numpy.uint8), cv2.IMREAD_COLOR)
    colour = ["blue", "green", "red"][pixels.mean(axis=(0, 1)).argmax()]
    if told[colour] is None:
        raise ConnectionError("down")
    with open("asked.txt", "a") as asked:
        print(colour, file=asked)
    return next((reply for word, reply in told[colour].items() if word in message.text), "")

def guess(messages):
    return "A mug."

def blind(messages):
    return "Hello."

blind.sees = False
"""
REPLIES = {
    "red": {"What is the main": "The main object is a red apple.", "Describe": "A round, glossy fruit with a stalk."},
    "green": {"What is the main": "Cucumber.", "": "A long, ridged cucumber lies on a board."},
    "blue": {"What is the main": "Mug.", "Without using": "A hollow blue cylinder with a loop.", "Describe": "A mug."},
}


def film(path, *colours):
    tints = {"blue": (1, 0.4, 0.4), "green": (0.4, 1, 0.4), "red": (0.4, 0.4, 1)}
    return write_video(path, [(photo("camera") * tints[colour]).astype(np.uint8) for colour in colours])


def write_video(path, scenes):
    with av.open(str(path), "w") as file:
        stream = file.add_stream("mpeg4", 5, width=SIZE[0], height=SIZE[1], bit_rate=2_000_000)
        for frame in walk_past(scenes, held_ms=2000, turn_ms=400):
            file.mux(stream.encode(av.VideoFrame.from_ndarray(decode_jpeg(frame.jpeg), "bgr24")))
        file.mux(stream.encode())
    return path


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return film(tmp_path_factory.mktemp("footage") / "my shelf.mp4", "red", "green", "blue")


@cache
def views_in(frames):
    """Most tests draft the same video, and finding its views takes most of their time."""
    return list(steady_views(frames))


@pytest.fixture
def drafting(cli, video, tmp_path, monkeypatch):
    monkeypatch.setattr(draft, "steady_views", lambda frames: views_in(tuple(frames)))
    monkeypatch.chdir(tmp_path)
    Path("eyes.py").write_text(STAND_IN)

    def run(*options, video=video, out="walk.yaml", model="py:eyes.py:look", **replies):
        Path("told.json").write_text(json.dumps(REPLIES | replies))
        Path("asked.txt").write_text("")
        return cli("draft", video, "--model", model, "--out", out, *options)

    return run


def stops():
    (walk,) = load_scenarios("walk.yaml").walks
    return walk.stops


def test_a_silent_video_becomes_a_sound_walk_that_is_marked_as_model_written(drafting):
    result = drafting("--json")
    assert (result.status, result.json["stops"], result.json["findings"]) == (0, 3, [])
    assert [(one.id, one.key, one.scene) for one in stops()] == [
        ("apple", ("apple",), "A round, glossy fruit with a stalk."),
        ("cucumber", ("cucumber",), "A long, ridged object lies on a board."),
        ("mug", ("mug",), "A hollow blue cylinder with a loop."),
    ]
    assert [one.at for one in stops()] == pytest.approx([0.9, 3.3, 5.7], abs=0.6)
    assert [cv2.imread(one.picture.file).mean(axis=(0, 1)).argmax() for one in stops()] == [2, 1, 0]
    first = load_scenarios("walk.yaml").scenarios[0]
    assert (first.id, first.tags) == ("my shelf.cucumber.current", {"written_by": "py:eyes.py:look"})


@pytest.mark.real
def test_the_printed_commands_reach_a_gap_that_says_who_wrote_the_keys(drafting, cli):
    commands = [shlex.split(line)[1:] for line in drafting().out.splitlines() if line.startswith("  wearbench")]
    model = ["--model", "py:eyes.py:guess"]
    results = [cli(*command, *model * (command[0] in ("run", "replay"))) for command in commands]
    assert [result.status for result in results] == [0, 0, 0, 0]
    assert cli("report", "walk-text", "walk-media", "--out", "report.html").status == 0
    assert "written by a model, py:eyes.py:look" in Path("report.html").read_text(encoding="utf-8")


def test_an_outage_loses_nothing_and_a_finished_walk_is_never_overwritten(drafting):
    stopped = drafting(blue=None)
    assert (stopped.status, Path("walk.yaml").exists()) == (1, False)
    assert "2 of 3 views are kept" in stopped.err
    assert drafting().status == 0
    assert set(Path("asked.txt").read_text().split()) == {"blue"}
    Path("walk.yaml").write_text("corrected")
    assert (drafting().status, Path("walk.yaml").read_text()) == (2, "corrected")


def test_a_model_that_only_ever_names_things_is_asked_for_their_traits(drafting):
    traits = {
        "What colour": "The main object is green.",
        "What shape": "Cucumber.",
        "Where": "Centre.",
        "": "Cucumber.",
    }
    result = drafting(green=traits)
    assert result.status == 0
    assert "only a list of traits" in result.err
    assert stops()[1].scene == "One object is in view. Colour: green. Position: centre."


def test_neighbours_of_one_name_are_merged(drafting):
    result = drafting(green={"": "A crab apple."})
    assert (result.status, [one.id for one in stops()]) == (0, ["apple", "mug"])
    assert "is merged" in result.err
    assert "is merged" in Path("walk.yaml").read_text(encoding="utf-8")


def test_a_view_that_gets_no_answer_is_left_out_and_the_status_says_so(drafting):
    result = drafting("--json", green={})
    assert (result.status, result.json["unnamed"], [one.id for one in stops()]) == (1, 1, ["apple", "mug"])


def test_a_model_that_sees_one_thing_everywhere_writes_no_walk(drafting):
    result = drafting(green=REPLIES["red"], blue=REPLIES["red"])
    assert (result.status, Path("walk.yaml").exists()) == (1, False)
    assert "1 distinct thing in 3 views" in result.err


def test_a_thing_that_comes_back_gets_its_own_id_and_findings_keep_the_file(drafting):
    result = drafting(blue=REPLIES["red"])
    assert (result.status, [one.id for one in stops()]) == (1, ["apple", "cucumber", "apple-2"])
    assert "my shelf.apple-2: Its scene is nearly the same as that of 'apple'" in result.out


def test_a_models_text_stays_text(drafting):
    scene = "It is {round}: [flat] & 'thin', !!python/none --- \\n."
    drafting(red={"What is the main": "null"}, green={"What is the main": "../..\\0 \x1b[2J", "Describe": scene})
    assert [one.key[0] for one in stops()] == ["null", "mug"]
    Path("walk.yaml").unlink()
    drafting(out="other/walk.yaml", green={"What is the main": "On", "Describe": scene})
    assert load_scenarios("other/walk.yaml").walks[0].stops[1].model_dump(include={"id", "key", "scene"}) == {
        "id": "on",
        "key": ("on",),
        "scene": scene,
    }


def test_frames_are_turned_upright_by_the_videos_tag_or_by_the_device(drafting, video):
    Path("side.yaml").write_text("{name: side, channels: 1, microphones: [{channel: 0}], rotation: 90}")
    # The track's display matrix, as a phone that is held upright writes it.
    level, turned = (struct.pack(">5i", *cells) for cells in ((65536, 0, 0, 0, 65536), (0, 65536, 0, -65536, 0)))
    before, _, after = video.read_bytes().rpartition(level)
    Path("phone.mp4").write_bytes(before + turned + after)
    assert drafting("--device", "side.yaml", out="glasses.yaml").status == 0
    assert drafting(video="phone.mp4", out="phone.yaml").status == 0
    glasses, phone = (cv2.imread(min(map(str, Path(one).glob("*.jpg")))) for one in ("glasses-frames", "phone-frames"))
    assert glasses.shape[:2] == phone.shape[:2] == SIZE
    assert np.corrcoef(cv2.resize(glasses, (6, 8)).ravel(), cv2.resize(phone, (6, 8)).ravel())[0, 1] > 0.6


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"video": "missing.mp4"}, "no such file"),
        ({"video": "sound.wav"}, "has only sound"),
        ({"video": "one.mp4"}, "has 1 steady view"),
        ({"model": "py:eyes.py:blind"}, "cannot see frames. Use a vision model."),
        ({"model": "smolvlm"}, "is not a model name"),
        ({"out": "walk.json"}, "ends in .yaml"),
        ({}, "more than 2 steady views"),
    ],
)
def test_what_cannot_be_drafted_is_refused_before_any_question(drafting, monkeypatch, change, message):
    monkeypatch.setattr(draft, "MAX_STOPS", 2)
    soundfile.write("sound.wav", np.zeros(16000), 16000)
    film("one.mp4", "red")
    result = drafting(**change)
    assert (result.status, Path("asked.txt").read_text(), list(Path().glob("walk*"))) == (2, "", [])
    assert message in result.err


@pytest.mark.real
def test_a_real_model_names_a_cat_and_describes_it_without_the_name(drafting, coarse_vision_model):
    write_video("pets.mp4", [photo("chelsea"), photo("coffee")])
    drafting("--max-tokens", 16, video="pets.mp4", model=coarse_vision_model)
    cat, _ = stops()
    assert "cat" in cat.key
    assert "cat" not in cat.scene.lower().replace(".", " ").split()
