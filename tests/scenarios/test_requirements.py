import pytest

from tests.support.helpers import scenario
from wearbench.errors import InputError
from wearbench.scenarios.forms.walk import Walk
from wearbench.scenarios.requirements import Requirements, by_place, played, without

SET = [
    scenario("a", place="Kitchen", props=["knife", "apple"]),
    scenario("b", place="garden", props=["spade"]),
    scenario("c", place="kitchen", props=["Knife"]),
    scenario("d"),
]


def ids(scenarios):
    return "".join(one.id for one in scenarios)


def test_needs_are_counted_whatever_their_case():
    assert Requirements.of(SET) == Requirements({"kitchen": 2, "garden": 1}, {"apple": 1, "knife": 2, "spade": 1})


def test_takes_are_ordered_by_place():
    assert ids(by_place(SET)) == "acbd"


def test_lacking_a_prop_or_a_place_leaves_its_scenarios_out():
    assert (ids(without(SET, ["KNIFE"])), ids(without(SET, ["garden", "apple"]))) == ("bd", "cd")
    with pytest.raises(InputError, match="Did you mean 'knife'"):
        without(SET, ["knive"])


def test_a_walk_loses_only_the_stops_that_need_what_is_lacking():
    lines = {"scene": "A thing.", "key": ["thing"], "say": "Look.", "current": "What is it?", "prior": "What was it?"}
    stops = [lines | {"id": name, "props": [name]} for name in ("mug", "fork", "sock")]
    walk = Walk(id="w", place="Kitchen", stops=[*stops, lines | {"id": "tap", "place": "bathroom"}])
    assert Requirements.of([walk]) == Requirements({"kitchen": 3, "bathroom": 1}, {"fork": 1, "mug": 1, "sock": 1})
    legs = {(one.leg.earlier, one.leg.stop) for one in played(without([walk], ["fork"]))}
    assert legs == {("mug", "sock"), ("sock", "tap")}
    assert without([walk], ["kitchen"]) == []
