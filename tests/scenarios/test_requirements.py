import pytest

from tests.helpers import scenario
from wearbench.errors import InputError
from wearbench.scenarios.requirements import Requirements, by_place, without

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
