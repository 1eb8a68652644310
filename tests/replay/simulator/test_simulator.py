import cv2
import numpy as np
import pytest
import soundfile
import yaml
from pyroomacoustics.experimental import measure_rt60

from tests.support.helpers import STARTER, fake_capture, picture, spoken
from wearbench.base.word_errors import word_errors
from wearbench.device.images import decode_jpeg
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.recording.reader import Recording
from wearbench.replay.simulator.camera import film, load_picture
from wearbench.replay.simulator.room import Room
from wearbench.replay.simulator.staging import simulate
from wearbench.replay.takes.finding import find_takes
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
    assert list(simulate(only(scenario), aria.model_copy(update={"rotation": rotation}), Surroundings(), tmp_path)) == [
        None
    ]
    (take,) = find_takes([tmp_path], [scenario.id], None).takes
    assert (take.clip.origin, take.clip.source.audio_format.channels) == ("simulated", 7)

    captured = TakeCapturer(fake_capture(*(line.say for line in scenario.lines))).capture_take(take, scenario)
    turns = [turn for heard in captured.lines.values() for turn in heard.turns]
    assert [turn.speaker for turn in turns] == ["wearer"] * 4
    assert shows(captured.opening[0], scenario.before)
    assert shows(turns[0].frames[0], scenario.turn_1)
    assert shows(turns[1].frames[0], scenario.turn_2)


def test_simulating_again_adds_only_what_is_new_and_gives_the_same_sound(tmp_path, mono):
    list(simulate(STARTER.select(limit=1), mono, Surroundings(), tmp_path / "a"))
    for name in "ab":
        list(simulate(STARTER.select(limit=2), mono, Surroundings(), tmp_path / name))
    assert Recording(tmp_path / "a").take_numbers == [1, 2]
    np.testing.assert_array_equal(*(soundfile.read(tmp_path / name / "clips/0002/audio-001.wav")[0] for name in "ab"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"picture": None}, "'turn_2' has no 'picture'"),
        ({"picture": Picture(photo="cofee")}, "Did you mean 'coffee'"),
        ({"picture": Picture(file="gone.jpg")}, "gone.jpg: cannot be read as a picture"),
    ],
)
def test_a_scenario_that_cannot_be_staged_does_not_stop_the_rest(tmp_path, mono, change, message):
    first, second = STARTER.scenarios[:2]
    broken = first.model_copy(update={"turn_2": first.turn_2.model_copy(update=change)})
    failure, success = simulate(only(broken, second), mono, Surroundings(), tmp_path)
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


@pytest.mark.parametrize(("noise", "snr_db"), [("pink", 20), ("white", 0), ("rumble", -5), ("babble", 5), ("wind", 10)])
def test_noise_is_as_loud_as_asked(mono, noise, snr_db):
    dry = spoken("What am I looking at?", pause_s=3)
    speech, heard = (
        Room(mono, Surroundings(noise=noise, snr_db=level, reverberation_s=0)).record(dry, np.random.default_rng(0))[
            :, 0
        ]
        for level in (200, snr_db)
    )
    heard *= (speech @ speech) / (heard @ speech)
    assert 20 * np.log10(speech[dry != 0].std() / (heard - speech).std()) == pytest.approx(snr_db, abs=1)


@pytest.mark.parametrize("reverberation_s", [0.2, 0.6])
def test_the_room_rings_for_about_as_long_as_asked(mono, reverberation_s):
    click = np.eye(1, 16_000, dtype=np.float32)[0]
    room = Room(mono, Surroundings(snr_db=300, reverberation_s=reverberation_s))
    late = room.record(np.r_[click[:1], -click[:1], click[2:]], np.random.default_rng(0))[400:, 0]
    assert measure_rt60(late, 16_000, decay_db=20) == pytest.approx(reverberation_s, rel=0.4)


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--noise", "bable"], "Did you mean 'babble'"), (["--reverb", "0.05"], "no walls absorb that much")],
)
def test_bad_surroundings_leave_no_folder(tmp_path, cli, options, message):
    result = cli("simulate", "starter", "--out", tmp_path / "recording", *options)
    assert result.status == 2
    assert not (tmp_path / "recording").exists()
    assert message in result.err


@pytest.mark.real
@pytest.mark.parametrize("bystander", ["between", "over"])
def test_a_set_with_no_speech_or_pictures_is_voiced_in_real_noise_beside_a_bystander(tmp_path, cli, data, bystander):
    noise = ["--noise", data / "noise" / "doing_the_dishes.wav", "--snr", 10, "--bystander", bystander]
    made = cli("simulate", "tabletop", "--limit", 1, "--out", tmp_path / "recording", *noise)
    assert made.status == 0
    assert "--scene text" in made.err
    turns = cli("turns", tmp_path / "recording", "--json").json_lines
    said = " ".join(line.say for line in load_scenarios("tabletop").scenarios[0].lines)
    assert word_errors([(said, " ".join(turn["text"] for turn in turns))]).percent < 35
    assert bystander == "over" or [turn["speaker"] for turn in turns[:2]] == ["bystander", "wearer"]
