import pytest
import yaml

from wearbench.scenarios.lint import check
from wearbench.scenarios.loading import load_scenarios

THINGS = {
    "garlic": ("a papery white bulb made of cloves", ["garlic"]),
    "duck": ("a small yellow rubber bird", ["duck"]),
    "orange": ("a round, dimpled, orange fruit", ["orange"]),
    "soda": ("a red and orange metal cylinder with a ring pull", ["soda", "soft drink", "tin", "a can"]),
    "bulb": ("a clear glass globe on a screw base", ["bulb", "lightbulb"]),
    "pen": ("a thin blue stick", ["pen"]),
    "pencil": ("a thin pointed rod", ["pencil"]),
}
SAID = ["Do you think I need this?", "Would this make a good present?", "Is this worth keeping?"]
ASKED = ["And what have I got here?", "What am I looking at now?", "Can you name this?"]


def held(thing):
    return f"A hand holds {thing} in the middle of the view, in front of a plain grey wall and above a wooden counter."


@pytest.fixture
def findings(tmp_path):
    def of(**changes):
        stops = [
            {"id": name, "scene": held(thing), "key": key, "say": SAID[index % 3], "current": ASKED[index % 3]}
            | {"prior": "What did I show you a moment ago?"}
            | changes.get(name, {})
            for index, (name, (thing, key)) in enumerate(THINGS.items())
        ]
        (path := tmp_path / "walk.yaml").write_text(yaml.safe_dump([{"id": "home", "kind": "walk", "stops": stops}]))
        return check(load_scenarios(str(path)))

    return of


def test_a_sound_walk_passes_though_its_lines_and_its_background_recur(findings):
    assert findings() == []


@pytest.mark.parametrize(
    ("stop", "change", "kind", "named"),
    [
        ("duck", {"scene": held("a rubber duck")}, "name_in_description", "its key"),
        ("duck", {"scene": held("a toy as big as garlic")}, "name_in_description", "'garlic'"),
        ("soda", {"scene": held("a soft drink")}, "name_in_description", "soft drink"),
        ("orange", {"scene": held("an orange")}, "name_in_description", "its key"),
        ("duck", {"say": "Do I need more ducks?"}, "name_in_speech", "'say'"),
        ("duck", {"prior": "Was that garlic?"}, "name_in_speech", "'prior'"),
        ("duck", {"current": "I've switched. What is this?"}, "announced_shift", "'current'"),
        ("pencil", {"key": ["pencil", "Pens"]}, "overlapping_keys", "'pen'"),
        ("pencil", {"key": ["felt pen"]}, "overlapping_keys", "'pen'"),
        ("pencil", {"scene": held("a small, yellow rubber bird too")}, "near_duplicate", "'duck'"),
    ],
)
def test_a_fault_is_found_once_and_under_its_stop(findings, stop, change, kind, named):
    (finding,) = findings(**{stop: change})
    assert (finding.scenario_id, finding.kind) == (f"home.{stop}", kind)
    assert named in finding.message


def test_times_for_only_some_stops_are_one_finding(findings):
    (finding,) = findings(garlic={"at": 0}, orange={"at": 9})
    assert (finding.scenario_id, finding.kind) == ("home.duck", "partly_timed")
    assert findings(**{name: {"at": second} for second, name in enumerate(THINGS)}) == []
