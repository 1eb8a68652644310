import re
import tracemalloc

import cv2
import numpy as np
import pytest
import soundfile
import yaml

from tests.support.helpers import fake_capture, picture
from wearbench.device.images import decode_jpeg
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.recording.reader import Recording
from wearbench.replay.simulator.camera import film, load_picture
from wearbench.replay.simulator.speech import SPEECH_FOLDER, speech_file
from wearbench.replay.simulator.staging import simulate
from wearbench.scenarios.loading import load_scenarios

GALLERY, HOME = load_scenarios("gallery"), load_scenarios("home")


def test_a_walk_is_one_take_in_which_each_line_is_a_turn_over_its_own_stop(tmp_path, aria):
    chosen = GALLERY.select(limit=4)
    (walk,) = chosen.scripts
    assert list(simulate(chosen, aria, Surroundings(), tmp_path)) == [None]
    recording = Recording(tmp_path)
    (part,) = recording.takes()["gallery"].parts
    assert (part.cue, list(part.lines_ms)) == (None, walk.cues)

    turns = list(fake_capture().open(recording.play(part.clip), aria).turns())
    assert [turn.speaker for turn in turns] == ["wearer"] * 7
    for turn, (cue, (start_ms, stop_ms)) in zip(turns, part.lines_ms.items(), strict=True):
        assert start_ms - 300 < turn.start / 16 < turn.stop / 16 < stop_ms + 400
        (frame,) = turn.frames
        expected = film(load_picture(walk.views[cue].picture, GALLERY.folder), frame.time_ms / 1000, turning=False)
        assert np.abs(decode_jpeg(frame.jpeg).astype(int) - expected).mean() < 4


def test_the_noise_runs_on_from_one_stop_to_the_next(tmp_path, mono):
    list(simulate(HOME.select(limit=6), mono, Surroundings(noise="white", snr_db=-20, reverberation_s=0), tmp_path))
    sound = soundfile.read(tmp_path / "clips/0001/audio-001.wav")[0][480:]
    levels = sound[: len(sound) // 160 * 160].reshape(-1, 160).std(axis=1)
    assert levels.min() > 0.7 * np.median(levels)


def test_a_long_walk_takes_no_more_memory_than_a_short_one(tmp_path, mono):
    peaks = []
    for limit in (4, 40):
        tracemalloc.start()
        list(simulate(HOME.select(limit=limit), mono, Surroundings(reverberation_s=0), tmp_path / str(limit)))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_a_walk_is_made_again_only_to_reach_more_stops(tmp_path, cli):
    for limit, stops in [(2, 2), (2, 2), (4, 3), (2, 3)]:
        result = cli("simulate", "home", "--limit", limit, "--reverb", 0, "--out", tmp_path, "--json")
        assert result.json == {"recording": str(tmp_path), "takes": 1, "failed": 0}
        assert len(Recording(tmp_path).takes()["home"].start.stops) == stops
    assert Recording(tmp_path).take_numbers == [1, 2]


def own_walk(folder, last_picture):
    cv2.imwrite(str(folder / "a.png"), picture(1))
    stop = {"scene": "Squares.", "key": ["tiles"], "say": "Is this heavy?", "current": "What is it?"}
    stops = [
        stop | {"id": "mug", "picture": {"file": "a.png"}},
        stop | {"id": "pan", "key": ["pan"], "say": "Is it hot?"} | last_picture,
    ]
    (folder / "walk.yaml").write_text(yaml.safe_dump({"id": "mine", "stops": stops}))
    return folder / "walk.yaml"


@pytest.mark.parametrize("last_picture", [{}, {"picture": {"file": "gone.png"}}])
def test_a_stop_that_cannot_be_filmed_is_named_before_any_is(tmp_path, cli, last_picture):
    result = cli("simulate", own_walk(tmp_path, last_picture), "--out", tmp_path / "recording")
    assert (result.status, Recording(tmp_path / "recording").clip_numbers) == (2, [])
    assert "the stop 'pan'" in result.err
    assert "0 of 1 takes" in " ".join(result.out.split())


@pytest.mark.real
@pytest.mark.parametrize("bystander", ["between", "over"])
def test_a_walk_of_ones_own_is_voiced_whole_and_simulated_beside_a_bystander(tmp_path, cli, bystander):
    path = own_walk(tmp_path, {"picture": {"file": "a.png"}})
    assert "3 new" in " ".join(cli("voice", path).out.split())
    for name in ("none", bystander):
        assert cli("simulate", path, "--bystander", name, "--snr", 60, "--out", tmp_path / name).status == 0
    alone, beside = (soundfile.read(tmp_path / name / "clips/0001/audio-001.wav")[0] for name in ("none", bystander))
    assert np.square(beside).sum() > 1.2 * np.square(alone).sum()


@pytest.mark.real
def test_whisper_hears_every_line_of_the_built_in_walks_exactly(tmp_path, cli):
    chosen = GALLERY.select(limit=10)
    assert cli("simulate", "gallery", "--limit", 10, "--out", tmp_path).status == 0
    said = [line.say for line in chosen.scripts[0].lines]
    assert set(said) == {line.say for built_in in (GALLERY, HOME) for line in built_in.walks[0].lines}
    assert [turn["text"] for turn in cli("turns", tmp_path, "--json").json_lines] == said


@pytest.mark.parametrize(("built_in", "fewest"), [(GALLERY, 24), (HOME, 36)], ids=["gallery", "home"])
def test_any_two_stops_of_a_built_in_walk_can_be_neighbours(built_in, fewest):
    (walk,) = built_in.walks
    assert len(walk.stops) >= fewest
    for stop in walk.stops:
        lines = [stop.say, stop.current, stop.prior]
        assert all(speech_file(built_in.folder / SPEECH_FOLDER, line).is_file() for line in lines)
        for other in walk.stops:
            words = " ".join([stop.scene, *lines, *(() if other is stop else stop.key)])
            assert not [name for name in other.key if re.search(rf"\b{name}(e?s)?\b", words, re.IGNORECASE)], stop.id


def test_home_goes_through_each_room_once_with_one_prop_a_stop():
    stops = HOME.walks[0].stops
    assert all(stop.do and stop.place and len(stop.props) == 1 for stop in stops)
    places = [stop.place for stop in stops]
    assert places == sorted(places, key=places.index)
