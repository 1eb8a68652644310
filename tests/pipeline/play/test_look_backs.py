"""A walk that asks about the thing from several stops back."""

import json

import pytest

from tests.support.walks import THINGS, perfect, walk
from wearbench import open_run, run_scenarios, score
from wearbench.errors import InputError
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.running.selection import Selection
from wearbench.scenarios.forms.look_back import QUESTION
from wearbench.scenarios.lint import check
from wearbench.scenarios.loading import load_scenarios


def written(folder, back, **changes):
    fields = walk(6, **changes).model_dump(mode="json", exclude_defaults=True) | {"kind": "walk", "back": back}
    (path := folder / f"walk{back}.json").write_text(json.dumps({"scenarios": [fields]}))
    return str(path)


def remembering(stops):
    """Knows the stop in view and so many before it."""

    def reply(messages):
        users = [message for message in messages if message.role == "user"]
        return perfect(users[-stops - 1 :][:1] if QUESTION in users[-1].text else messages)

    reply.revision = str(stops)
    return reply


def test_each_passes_the_stops_between_and_is_clustered_by_the_one_asked_about(tmp_path):
    plain, found = (load_scenarios(written(tmp_path, back)) for back in ([], [4, 2]))
    assert (found.scenarios[:10], found.walks[0].digest) == (plain.scenarios, plain.walks[0].digest)
    assert [one.id for one in found.scenarios[10:13]] == ["w.candle.back2", "w.easel.back4", "w.drum.back2"]
    one = found.scenarios[13]
    assert (one.id, one.cluster, one.stop_ids) == ("w.fork.back4", "w.brush", tuple(THINGS[1:6]))
    assert one.key_words == {"prior": ("brush",), "current": tuple(THINGS[2:6])}
    assert [line.say for line in one.lines] == [*(stop.say for stop in found.walks[0].stops[1:5]), QUESTION]


def test_a_thing_that_comes_again_is_not_asked_about_and_one_that_is_named_later_is_a_finding(tmp_path):
    found = load_scenarios(written(tmp_path, 3, candle={"key": ["green apple"]}, easel={"say": "Is it a brush?"}))
    assert [one.id for one in found.scenarios[10:]] == ["w.easel.back3", "w.fork.back3"]
    assert ("w.easel", "name_in_speech") in [(one.scenario_id, one.kind) for one in check(found)]


@pytest.mark.parametrize(("back", "message"), [(6, "only 5 before the last"), (0, "'back"), ([2.5], "'back")])
def test_a_distance_that_cannot_be_is_refused(tmp_path, back, message):
    with pytest.raises(InputError, match=message):
        load_scenarios(written(tmp_path, back))


@pytest.mark.parametrize(("stops", "rates"), [(1, [0, 0]), (2, [100, 0]), (5, [100, 100])])
def test_a_model_passes_as_far_back_as_it_remembers_and_the_score_stays(tmp_path, stops, rates):
    for name, back in (("plain", []), ("back", [2, 4])):
        run_scenarios(written(tmp_path, back), out=tmp_path / name, model=remembering(stops))
    plain, found = (score(open_run(tmp_path / name)) for name in ("plain", "back"))
    groups = [found.breakdown["target"][f"{back} stops back"] for back in (2, 4)]
    assert [(one.scenarios, one.pass_rate) for one in groups] == list(zip((4, 2), rates, strict=True))
    assert found.failures["wrong_scene"] == sum(one.scenarios for one in groups if not one.pass_rate)
    for figure in ("primary", "strict", "recall", "recall_ci95_per_trial", "floors"):
        assert getattr(found, figure) == getattr(plain, figure)


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("The first thing was an apple.", "pass"),
        ("You first showed me an apple, and now it is a candle.", "pass"),
        ("An apple, a brush and a candle.", "fail"),
        ("It was an apple or a brush.", "fail"),
        ("You showed me a brush, after the apple.", "pass"),
        ("First a brush, and then an apple.", "fail"),
        ("The first thing was a brush. You also showed me an apple.", "fail"),
        ("You showed me an apple, a brush and a candle.", "fail"),
    ],
)
def test_naming_every_thing_does_not_pass(tmp_path, reply, outcome):
    run = run_scenarios(written(tmp_path, 2), out=tmp_path / "run", model=lambda messages: reply, limit=11)
    assert (run.trials[-1].slot.scenario_id, run.trials[-1].outcome) == ("w.candle.back2", outcome)


def test_a_first_stop_that_has_left_the_history_is_the_cause(tmp_path):
    found = score(run_scenarios(written(tmp_path, [2, 3]), out=tmp_path / "run", model=remembering(5), history=2))
    assert {cause: count for cause, count in found.failures.items() if count} == {"evidence_left_history": 3}


def test_where_nothing_can_be_typed_they_are_left_out_with_a_warning(tmp_path, caplog):
    assert len(Selection(written(tmp_path, 2), RunConfig(), is_live=True).chosen.scenarios) == 10
    assert "'back' is left out" in caplog.text
