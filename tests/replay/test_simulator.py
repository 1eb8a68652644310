import cv2
import numpy as np
import pytest
import soundfile
import yaml

from tests.helpers import STARTER, fake_capture, picture
from wearbench.capture.word_errors import word_errors
from wearbench.device.images import decode_jpeg
from wearbench.replay.finding import find_takes
from wearbench.replay.performance import Listener
from wearbench.replay.recording import Recording
from wearbench.replay.simulator.camera import film, load_picture
from wearbench.replay.simulator.staging import simulate
from wearbench.scenarios.loading import ScenarioSet, load_scenarios
from wearbench.scenarios.schema import Picture, View


def shows(frame, view):
    expected = film(load_picture(view.picture, STARTER.folder), frame.time_ms / 1000, turning=False)
    return np.abs(decode_jpeg(frame.jpeg).astype(int) - expected).mean() < 4


def only(*scenarios):
    return ScenarioSet("starter", STARTER.folder, scenarios)


@pytest.mark.parametrize("rotation", [0, 90])
def test_each_line_is_spoken_by_the_wearer_over_its_own_scene(tmp_path, aria, rotation):
    scenario = STARTER.scenarios[0].model_copy(update={"before": View(scene="Blocks.", picture={"photo": "brick"})})
    assert list(simulate(only(scenario), aria.model_copy(update={"rotation": rotation}), tmp_path)) == [None]
    (take,) = find_takes([tmp_path], [scenario.id], None).takes
    assert (take.clip.origin, take.clip.source.audio_format.channels) == ("simulated", 7)

    performance = Listener(fake_capture(*(line.say for line in scenario.lines))).hear(take, scenario)
    turns = [turn for heard in performance.lines.values() for turn in heard.turns]
    assert [turn.speaker for turn in turns] == ["wearer"] * 4
    assert shows(performance.opening[0], scenario.before)
    assert shows(turns[0].frames[0], scenario.turn_1)
    assert shows(turns[1].frames[0], scenario.turn_2)


def test_simulating_again_adds_only_what_is_new_and_gives_the_same_sound(tmp_path, mono):
    list(simulate(STARTER.select(limit=1), mono, tmp_path / "a"))
    for name in "ab":
        list(simulate(STARTER.select(limit=2), mono, tmp_path / name))
    assert Recording(tmp_path / "a").take_numbers == [1, 2]
    np.testing.assert_array_equal(*(soundfile.read(tmp_path / name / "clips/0002/audio-001.wav")[0] for name in "ab"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"picture": None}, "'turn_2' has no 'picture'"),
        ({"picture": Picture(photo="cofee")}, "Did you mean 'coffee'"),
        ({"picture": Picture(file="gone.jpg")}, "gone.jpg cannot be read as a picture"),
        ({"say": "Never voiced."}, "wearbench voice"),
    ],
)
def test_a_scenario_that_cannot_be_staged_does_not_stop_the_rest(tmp_path, mono, change, message):
    first, second = STARTER.scenarios[:2]
    broken = first.model_copy(update={"turn_2": first.turn_2.model_copy(update=change)})
    failure, success = simulate(only(broken, second), mono, tmp_path)
    assert message in failure.problem
    assert success is None
    assert list(Recording(tmp_path).takes()) == [second.id]


@pytest.mark.real
def test_a_set_of_ones_own_is_voiced_simulated_and_heard(tmp_path, cli):
    cv2.imwrite(str(tmp_path / "desk.png"), picture(1))
    lines = ["Where did I leave my keys?", "What is on the table?"]
    beats = {
        f"turn_{n}": {"scene": "Squares.", "say": say, "picture": {"file": "desk.png"}}
        for n, say in enumerate(lines, 1)
    }
    path = tmp_path / "mine.yaml"
    path.write_text(yaml.safe_dump({"id": "mine", "target": "current", "key": {"current": ["keys"]}, **beats}))
    assert len(load_scenarios(str(path)).scenarios) == 1
    assert cli("voice", path).status == cli("simulate", path, "--out", tmp_path / "recording").status == 0
    turns = cli("turns", tmp_path / "recording", "--json").json_lines
    assert word_errors(zip(lines, (turn["text"] for turn in turns), strict=True)).percent < 30
    assert all(turn["speaker"] == "wearer" and turn["frames_s"][0] <= turn["end_s"] for turn in turns)
