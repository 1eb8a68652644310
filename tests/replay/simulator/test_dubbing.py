import av
import numpy as np
import pytest
import soundfile
import yaml

from tests.support.helpers import STARTER, spoken
from tests.support.stand_ins import STAND_IN_JUDGE
from wearbench.device.images import decode_jpeg
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.recording.reader import Recording
from wearbench.replay.simulator.staging import simulate
from wearbench.scenarios.loading import load_scenarios

LINES = {"say": "Is this worth keeping?", "current": "What am I looking at?", "prior": "What was the previous object?"}
STAY_S, STEP = 2, 30


def write_video(path, views=4, rate=10):
    """Shows each view for STAY_S, as a grey that gives its number, with a white corner at the top left."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream("mpeg4", rate=rate, width=96, height=64)
        for number in range(round(views * STAY_S * rate)):
            pixels = np.full((64, 96, 3), STEP * (1 + int(number / rate / STAY_S)), np.uint8)
            pixels[:16, :16] = 255
            container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, format="bgr24")))
        container.mux(stream.encode())
    return path


def view_in(jpeg):
    return round(np.median(decode_jpeg(jpeg)) / STEP) - 1


def write_set(folder, scenario):
    (folder / "speech").symlink_to(STARTER.folder / "speech")
    (folder / "set.yaml").write_text(yaml.safe_dump(scenario))
    return folder / "set.yaml"


def write_walk(folder, times):
    stops = [{"id": name, "scene": "Grey.", "key": [name], "at": at, **LINES} for name, at in times.items()]
    return write_set(folder, {"id": "round", "stops": stops})


def write_scenario(folder, first_at, second_at):
    turns = {
        "turn_1": {"scene": "Dark.", "say": LINES["say"], "at": first_at},
        "turn_2": {"scene": "Pale.", "say": LINES["current"], "at": second_at},
        "repair": {"named": "I mean this one, right here."},
    }
    return write_set(folder, {"id": "one", "target": "current", "key": {"current": ["wall"]}, **turns})


def views_by_cue(folder, lead_ms=2000):
    """The views that are seen during each line, and for as long before it as capture looks back."""
    recording = Recording(folder)
    ((part,),) = (take.parts for take in recording.takes().values())
    frames = list(recording.play(part.clip).frames_from(0))
    assert [frame.time_ms for frame in frames] == list(range(0, part.stop_ms, 200))
    return {
        cue: {view_in(frame.jpeg) for frame in frames if start - lead_ms <= frame.time_ms <= stop + 600}
        for cue, (start, stop) in part.lines_ms.items()
    }


@pytest.mark.parametrize(
    ("rate", "times"),
    [(10, [0, 2, 4, 6]), (10, [1.99, 3.95, 5.9, 8]), (25, [1.97, 2.01, 4.5, 7.3]), (1, [1.8, 3.9, 4, 7.9])],
)
def test_a_line_is_heard_only_over_its_own_stop_wherever_its_time_lies_in_the_stay(tmp_path, mono, rate, times):
    scenarios = load_scenarios(str(write_walk(tmp_path, dict(zip("0123", times, strict=True)))))
    video = write_video(tmp_path / "walk.mp4", rate=rate)
    assert list(simulate(scenarios, mono, Surroundings(reverberation_s=0), tmp_path / "out", video)) == [None]
    assert views_by_cue(tmp_path / "out") == {cue: {int(cue[0])} for cue in scenarios.walks[0].cues}


def test_the_way_between_stops_is_played_and_turned_as_the_device_has_it(tmp_path, mono):
    scenarios = load_scenarios(str(write_walk(tmp_path, {"mug": 1, "pan": 9})))
    video, sideways = write_video(tmp_path / "walk.mp4", views=5), mono.model_copy(update={"rotation": 90})
    list(simulate(scenarios, sideways, Surroundings(reverberation_s=0), tmp_path / "out", video))
    frames = list(Recording(tmp_path / "out").play(1).frames_from(0))
    views = [view_in(frame.jpeg) for frame in frames]
    assert (list(dict.fromkeys(views)), views.count(3)) == ([0, 2, 3, 4], 10)
    assert decode_jpeg(frames[0].jpeg)[-8, 8].min() > 240


@pytest.mark.real
def test_a_scenario_is_dubbed_in_place_of_the_videos_sound_and_its_runs_say_so(tmp_path, cli, ffmpeg):
    soundfile.write(tmp_path / "talk.wav", spoken("Can I go in yet?", pause_s=3), 16_000)
    ffmpeg("-i", write_video(tmp_path / "a.mp4"), "-i", tmp_path / "talk.wav", "-c", "copy", tmp_path / "<b>.mkv")
    path, out = write_scenario(tmp_path, 5, 1), tmp_path / "out"
    made = cli("simulate", path, "--over", tmp_path / "<b>.mkv", "--out", out)
    assert (made.status, "sound only" in made.err) == (0, False)
    assert views_by_cue(out) == {"turn_1": {2}, "turn_2": {0}, "named": {0}}
    header = Recording(out).header
    assert (header.origin, header.surroundings.over) == ("simulated", "<b>.mkv")
    assert cli("simulate", path, "--over", tmp_path / "a.mp4", "--out", out).status == 2

    (tmp_path / "mine.py").write_text("def reply(messages):\n    return 'A wall.'\n")
    models = ["--model", f"py:{tmp_path / 'mine.py'}:reply", "--judge", STAND_IN_JUDGE]
    replayed = cli("replay", out, "--scenarios", path, "--speech", "script", *models, "--out", tmp_path / "run")
    assert "simulated sound over recorded video" in " ".join(replayed.out.split())
    assert cli("score", tmp_path / "run", "--json").json["origin"] == "simulated"
    assert cli("report", tmp_path / "run", "--out", tmp_path / "report.html").status == 0
    page = (tmp_path / "report.html").read_text()
    assert "simulated sound over recorded video" in page
    assert "These media are simulated." not in page


@pytest.mark.parametrize(
    ("times", "message"),
    [
        ({"mug": 1, "pan": None, "tap": 5}, "the stop 'pan' has no 'at'"),
        ({"mug": 1, "pan": 3, "tap": 8.5}, "the stop 'tap' is at 8.5 s, but"),
        ({"mug": 1, "pan": 900, "tap": 9000}, "the stop 'pan' is at 900 s, but"),
    ],
)
def test_a_stop_that_is_not_in_the_video_is_named_before_any_work(tmp_path, cli, times, message):
    video = write_video(tmp_path / "walk.mp4")
    result = cli("simulate", write_walk(tmp_path, times), "--over", video, "--out", tmp_path / "out")
    assert (result.status, (tmp_path / "out").exists()) == (2, False)
    assert message in " ".join(result.err.split())


@pytest.mark.parametrize(
    ("scenarios", "name", "message"),
    [
        ("starter", "walk.mp4", "(starter-01): 'turn_1' has no 'at'"),
        ("voice", "walk.mp4", "has no scenes"),
        ("gallery", "talk.wav", "is only sound"),
        ("gallery", "gone.mp4", "gone.mp4"),
    ],
)
def test_what_cannot_be_dubbed_is_refused(tmp_path, cli, scenarios, name, message):
    write_video(tmp_path / "walk.mp4")
    soundfile.write(tmp_path / "talk.wav", spoken("Can I go in yet?"), 16_000)
    result = cli("simulate", scenarios, "--over", tmp_path / name, "--out", tmp_path / "out")
    assert (result.status, (tmp_path / "out").exists()) == (2, False)
    assert message in " ".join(result.err.split())


def test_a_video_that_was_edited_under_its_name_is_dubbed_again(tmp_path, cli):
    script, video = write_scenario(tmp_path, 1, 3), write_video(tmp_path / "film.mp4")

    def takes():
        assert cli("simulate", script, "--over", video, "--device", "mono", "--out", tmp_path / "dubbed").status == 0
        return Recording(tmp_path / "dubbed").take_numbers

    assert takes() == takes() == [1]
    write_video(video, views=3)
    assert takes() == [1, 2]
