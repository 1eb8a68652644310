"""Stand-ins with known faults, on a walk of real photographs in which the wearer slips three times."""

import json
import re
from functools import cache

import cv2
import numpy as np
import pytest
import yaml

import wearbench
from wearbench.device.files.opening import open_file
from wearbench.device.images import decode_jpeg
from wearbench.scenarios.loading import load_scenarios

pytestmark = pytest.mark.real

UNSPOKEN = "objects.sunglasses.current"
# The stops of the slips, and some around them. `benchmarks/walk.py` takes the whole walk.
STRETCHES = [("apple", "scissors", "carrot"), ("sneaker",), ("potato", "sunglasses"), ("onion", "phone")]


@pytest.fixture
def shortened(data, ffmpeg, tmp_path):
    """The video and the script of those stops."""
    folder, cuts = data / "object-walk", []
    stops = {stop["id"]: stop for stop in json.loads((folder / "truth.json").read_text())["stops"]}
    for names in STRETCHES:
        cuts += ["-ss", stops[names[0]]["start_s"], "-to", stops[names[-1]]["end_s"], "-i", folder / "objects.mp4"]
    joined = ["-filter_complex", f"concat=n={len(STRETCHES)}:v=1:a=1", "-preset", "ultrafast", "-c:a", "flac"]
    ffmpeg(*cuts, *joined, tmp_path / "walk.mkv")
    (walk,) = yaml.safe_load((folder / "walk.yaml").read_text())["scenarios"]
    walk["stops"] = [stop for stop in walk["stops"] if any(stop["id"] in names for names in STRETCHES)]
    (tmp_path / "walk.yaml").write_text(yaml.safe_dump({"scenarios": [walk]}))
    return tmp_path / "walk.mkv", tmp_path / "walk.yaml"


def colours(jpeg):
    return cv2.resize(decode_jpeg(jpeg), (8, 6), interpolation=cv2.INTER_AREA).astype(int)


@cache
def views(folder):
    """A coarse picture of each stop, with the name of its thing."""
    (walk,) = load_scenarios(str(folder / "walk.yaml")).walks
    times_ms = [
        round(1000 * one["lines"][0]["end_s"]) for one in json.loads((folder / "truth.json").read_text())["stops"]
    ]
    source = open_file(folder / "objects.mp4")
    return {
        stop.key[0]: colours(next(source.frames_from(ms)).jpeg) for stop, ms in zip(walk.stops, times_ms, strict=True)
    }


def stand_in(folder, tracks=True, blind_to=()):
    def reply(messages):
        asked = [one for one in messages if one.role == "user"]
        looks_back = tracks and re.search("ago|previous|before", asked[-1].text)
        seen = colours(asked[0 if looks_back else -1].images[-1])
        name = min(views(folder), key=lambda name: np.abs(views(folder)[name] - seen).sum())
        return "No idea." if name in blind_to else f"It is the {name}."

    return reply


def test_each_fault_gets_its_true_cause_and_a_perfect_model_loses_only_the_unspoken_line(data, shortened, tmp_path):
    def failures(name, **faults):
        run = wearbench.run_replay(
            *shortened, tmp_path / name, model=stand_in(data / "object-walk", **faults), probe=True
        )
        assert (len(run.trials), run.is_finished) == (14, True)
        causes = {cause: count for cause, count in wearbench.score(run).failures.items() if count}
        return causes, [trial.slot.scenario_id for trial in run.trials if trial.outcome == "fail"]

    assert failures("perfect") == ({"not_heard": 1}, [UNSPOKEN])
    assert failures("latest", tracks=False)[0] == {"not_heard": 1, "wrong_scene": 7}
    assert failures("blind", blind_to=("carrot", "potato"))[0] == {"not_heard": 1, "not_recognised": 4}
