from collections import Counter

import pytest

from tests.support.helpers import scenario, scenario_set
from wearbench.scenarios.lint import check
from wearbench.scenarios.loading import Invalid, built_in_names, load_scenarios


def counts(scenarios, field):
    return Counter(getattr(one, field) for one in scenarios)


@pytest.mark.parametrize("name", built_in_names())
def test_the_built_in_sets_pass(name, cli):
    result = cli("check", name, "--json")
    assert (result.status, result.json["findings"]) == (0, [])


def test_context_has_the_published_mix(data):
    ours, theirs = (
        load_scenarios("context").scenarios,
        load_scenarios(str(data / "context-bench")).select("bank").scenarios,
    )
    assert all(counts(ours, field) == counts(theirs, field) for field in ("target", "shift", "difficulty"))
    assert len(counts(ours, "domain")) == 16


def test_tabletop_is_balanced_and_needs_little():
    tabletop = load_scenarios("tabletop").scenarios
    assert counts(tabletop, "target") == {"current": 32, "prior": 32}
    assert (len({prop for one in tabletop for prop in one.props}), len(counts(tabletop, "place"))) == (20, 2)


@pytest.mark.parametrize("name", ["context", "tabletop"])
def test_every_scenario_can_be_staged(name):
    for one in load_scenarios(name).scenarios:
        assert all([one.place, one.props, one.repair, *(view.do for view in one.views.values())])
        assert bool(one.repair.deictic) == (one.target == "current")


def test_the_first_published_layout_gives_the_same_scenarios(data):
    first, later = (load_scenarios(str(data / "context-bench" / name)).select("bank") for name in ("v1-layout", "."))
    assert (first.invalid, [one.id for one in first.scenarios]) == ([], [one.id for one in later.scenarios])
    assert first.scenarios[0] == later.scenarios[0]


@pytest.mark.parametrize(
    ("turn_2", "kinds"),
    [
        ({"say": "Are Hammers heavy?"}, ["name_in_speech"]),
        ({"scene": "A hand holds a hammer."}, ["name_in_description"]),
        ({"scene": 'A label reads "hammer".'}, []),
        ({"say": "I’ve switched, what is this?"}, ["announced_shift"]),
        ({"say": "Now I'm holding another. What is it?"}, ["announced_shift"]),
        ({"say": "Is this a sledgehammer?"}, []),
    ],
)
def test_leaks_and_announcements_are_found(turn_2, kinds):
    changed = scenario(turn_2=scenario().turn_2.model_dump() | turn_2)
    assert [finding.kind for finding in check(scenario_set(changed))] == kinds


def test_schema_faults_and_near_duplicates_are_found():
    twin = scenario("twin", turn_2={"scene": "A steel head on a long wooden shaft.", "say": "What am I holding?"})
    findings = check(scenario_set(Invalid("bad", "is not JSON"), scenario(), twin))
    assert [(one.scenario_id, one.kind) for one in findings] == [("bad", "schema"), ("twin", "near_duplicate")]
