"""What broke and what was fixed between two runs, and the labels of builds."""

from dataclasses import replace
from itertools import cycle

import pytest

import wearbench
from tests.support.conversations import TIMER, answering, asks, run_text
from wearbench.pipeline.compare.candidates import by_model
from wearbench.pipeline.compare.changes import changes_between
from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.runs.plan import Media
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.wording import run_names

CALL = {"name": "get_timer", "arguments": {}}


def kinds(gap):
    return {kind: [name.removeprefix("day.") for name in ids] for kind, ids in gap.to_json()["changes"].items() if ids}


def test_each_step_is_of_one_kind_in_the_scripts_order(tmp_path):
    timer = asks("timer", expect={"calls": [{"get_timer": {}}]})
    steps = [asks(name, "red") for name in ("wall", "door", "roof", "gate", "shed")]
    steps += [timer, asks("chat"), asks("idle"), asks("note")]
    before = answering(wall="Red.", roof="Red.", gate="Red.", timer=wearbench.Reply("Okay.", [CALL]), chat="Hi.")
    after = answering(wall="Blue.", door="Red.", gate=ValueError("down"), note=wearbench.Reply("Okay.", [CALL]))
    roof = cycle(["Red.", "Blue."])

    def later(messages):
        return next(roof) if "roof" in messages[-1].text else after(messages)

    options = {"fields": {"tools": [TIMER]}, "trials": 2}
    gap = wearbench.compare(*(run_text(tmp_path, steps, *one, **options) for one in ((before, "a"), (later, "b"))))
    assert kinds(gap) == {
        "broke": ["wall", "timer"],
        "fixed": ["door"],
        "flaky": ["roof"],
        "reworded": ["chat", "note"],
        "unscored": ["gate"],
    }
    wall, (roof,), (gate,) = gap.changes.broke[0], gap.changes.flaky, gap.changes.unscored
    assert (wall.question, wall.first.reply, wall.later.reply) == ("What about wall?", "Red.", "Blue.")
    assert (roof.became_flaky, roof.later.reply, gate.lost_its_score) == (True, "Blue.", True)
    assert "down" in gate.later.cause


@pytest.fixture(scope="module")
def one_step(tmp_path_factory):
    return run_text(tmp_path_factory.mktemp("one"), [asks("wall", "red")], answering())


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        ({"x": [1], "y": [0]}, {"x": [1], "y": [0]}, "same"),
        ({"x": [1], "y": [0]}, {"x": [0], "y": [1]}, "broke"),
        ({"x": [1, 1], "y": [1, 0]}, {"x": [0, 0], "y": [1, 1]}, "broke"),
        ({"x": [1]}, {"x": [0], "y": [1]}, "broke"),
        ({"x": [1]}, {"y": [1], "z": [0]}, "flaky"),
        ({"x": [1, 0]}, {"x": [0, 0]}, "flaky"),
        ({"x": [0.8]}, {"x": [0.7]}, "same"),
        ({"x": [0.9, 0.6]}, {"x": [0.2, 0.3]}, "broke"),
        ({"x": [0.9, 0.6]}, {"x": [0.55]}, "flaky"),
        ({"x": [0.2]}, {"x": [0.5]}, "fixed"),
    ],
)
def test_takes_are_compared_like_for_like_and_shares_beyond_their_spread(one_step, before, after, kind):
    def trial(take, credit):
        media = Media(name=take, digest=take, origin="recorded", device="mono")
        exchange = Exchange(turn=1, script="", verdict=Verdict(label="rated", reason="", credit=credit))
        slot = one_step.trials[0].slot.model_copy(update={"media": media})
        return Trial(slot=slot, outcome="rated", exchanges=(exchange,))

    runs = (
        replace(one_step, trials=tuple(trial(take, credit) for take in takes for credit in takes[take]))
        for takes in (before, after)
    )
    assert [change.kind for change in changes_between(*runs).all] == [kind]


def test_a_step_that_only_one_run_has_does_not_keep_the_others_from_pairing(tmp_path):
    wall, door, roof, gate = (asks(name, "red") for name in ("wall", "door", "roof", "gate"))
    first = run_text(tmp_path, [wall, gate, roof], answering(roof="Red."), "a")
    gap = wearbench.compare(first, run_text(tmp_path, [door, wall, roof], answering(), "b"))
    assert kinds(gap) == {"broke": ["roof"], "unscored": ["door", "gate"]}
    assert any("another history at day.wall, day.roof" in warning for warning in gap.warnings)

    later = run_text(tmp_path, [wall, gate, asks("roof", "blue")], answering(roof="Blue."), "c")
    with pytest.raises(wearbench.InputError, match=r"different versions of day.roof\. .* --scenarios"):
        wearbench.compare(first, later)
    assert kinds(wearbench.compare(wearbench.rescore(first, tmp_path / "day.json"), later)) == {"fixed": ["roof"]}


def test_a_label_names_a_run_and_is_part_of_its_identity(tmp_path):
    steps, model = [asks("wall", "red")], answering()
    one, plain = run_text(tmp_path, steps, model, "a", label="v1"), run_text(tmp_path, steps, model, "c")
    two = run_text(tmp_path, steps, model, "b", label="v2", history=0)
    assert run_names([one, two, plain]) == ["v1", "v2", str(plain.folder)]
    assert list(by_model([one, two, plain])) == ["v1", "v2", plain.manifest.model.name]
    assert not [warning for warning in wearbench.compare(one, two).warnings if "more than one cause" in warning]
    with pytest.raises(wearbench.InputError, match="label was v1, not v2"):
        run_text(tmp_path, steps, model, "a", label="v2")
    with pytest.raises(wearbench.InputError, match="is not a name"):
        run_text(tmp_path, steps, model, "d", label=" ")
