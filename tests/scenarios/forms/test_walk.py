import json

import pytest

from tests.support.walks import walk
from wearbench.errors import InputError
from wearbench.scenarios.loading import load_scenarios


@pytest.fixture
def load(tmp_path):
    def load(change=lambda stops: None):
        fields = walk(4).model_dump(mode="json", exclude_defaults=True) | {"kind": "Walk"}
        change(fields["stops"])
        (tmp_path / "walk.yaml").write_text(json.dumps({"scenarios": [fields]}))
        return load_scenarios(str(tmp_path / "walk.yaml"))

    return load


def test_each_pair_of_neighbours_gives_two_scenarios_clustered_by_the_stop_asked_about(load):
    scenarios = load().scenarios
    assert [(one.id, one.cluster) for one in scenarios[:4]] == [
        ("w.brush.current", "w.brush"),
        ("w.brush.prior", "w.apple"),
        ("w.candle.current", "w.candle"),
        ("w.candle.prior", "w.brush"),
    ]
    apple, brush = walk().stops[:2]
    assert [(line.scene, line.say) for line in scenarios[1].lines] == [
        (apple.scene, apple.say),
        (brush.scene, brush.prior),
    ]
    assert scenarios[1].key_words == {"current": ("brush",), "prior": ("apple",)}


def test_a_stop_that_is_left_out_makes_neighbours_of_those_around_it(load):
    loaded = load()
    shorter = loaded.with_walk(loaded.walks[0].only(["apple", "candle", "drum"]))
    assert [one.key.prior for one in shorter.scenarios] == [("apple",)] * 2 + [("candle",)] * 2
    assert [stop.id for stop in loaded.select(limit=3).scripts[0].stops] == ["apple", "brush", "candle"]


def test_times_and_keys_are_read_as_people_type_them_and_times_leave_a_scenario_the_same(load):
    typed = load(lambda stops: stops[1].update(at="1:05.5", key="brush, broom")).scenarios[0]
    assert (typed.turn_2.at, typed.key.current) == (65.5, ("brush", "broom"))
    assert load(lambda stops: stops[1].update(key="筆、ブラシ")).scenarios[0].key.current == ("筆", "ブラシ")
    assert load(lambda stops: stops[1].update(at=3)).scenarios[0].identity == load().scenarios[0].identity


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda stops: stops[3].update(id="Brush"), "Stops 2 and 4 share the id 'Brush'"),
        (lambda stops: stops[2].pop("say"), "The stop 'candle' has no 'say'"),
        (lambda stops: stops[2].update(current=None, prior=None), "The stop 'candle' asks nothing"),
        (lambda stops: stops[2].pop("key"), r"At stop 3 \(candle\), 'key' is missing"),
        (lambda stops: stops[2].update(at=-1), r"At stop 3 \(candle\), 'at' is"),
        (lambda stops: (stops[1].update(at=9), stops[3].update(at=4)), "'drum' is at 4 s, which is not after 'brush'"),
        (lambda stops: stops.__delitem__(slice(1, None)), "at least two stops"),
        (lambda stops: stops.extend(stops[:1] * 300), "304 entries, and the limit is 300"),
    ],
)
def test_a_fault_in_a_walk_names_the_file_and_the_stop(load, change, message):
    with pytest.raises(InputError, match=rf"walk.yaml, line 1 \(w\): .*{message}"):
        load(change)
