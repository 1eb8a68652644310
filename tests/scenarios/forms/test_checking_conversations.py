import json

from tests.replay.simulator.test_dubbing import write_video
from tests.support.conversations import asks, write


def checked(cli, path):
    report = json.loads(cli("check", path, "--json").out)
    return report, [(one["scenario_id"], one["kind"]) for one in report["findings"]]


def test_each_fault_of_a_conversation_is_found(tmp_path, cli):
    write_video(tmp_path / "day.mp4", views=1)
    steps = [
        asks("kite", "kite", at=0.5),
        asks("no", "no", at=1),
        asks("aside", at=1.5),
        asks("late", at=9, expect={"rubric": "It is kind."}),
    ]
    report, found = checked(cli, write(tmp_path, *steps, media="day.mp4"))
    assert found == [("day.kite", "name_in_speech"), ("day", "past_the_end")]
    assert (report["steps"], report["scored_steps"]) == (4, 3)
    assert [remark.rpartition(" ")[2] for remark in report["notices"]] == ["day.aside.", "day.late."]

    _, found = checked(cli, write(tmp_path, asks("one", picture="gone.jpg"), media="gone.mp4"))
    assert [kind for _, kind in found] == ["bad_file", "bad_file", "nothing_scored"]


def test_a_letter_that_is_mostly_right_is_found_unless_luck_explains_it(tmp_path, cli):
    def kinds(letters):
        steps = [asks(f"q{n}", letter, options=["ant", "bee", "cow", "doe"]) for n, letter in enumerate(letters)]
        return [kind for _, kind in checked(cli, write(tmp_path, *steps))[1]]

    assert kinds("C" * 13 + "ABDABDA") == ["favoured_letter"]
    assert kinds("CCA") == kinds("ABCD" * 5) == []


def test_the_tour_has_no_fault(data, cli):
    report, found = checked(cli, data / "glasses-tour" / "tour.yaml")
    assert (found, report["steps"], report["scored_steps"]) == ([], 31, 29)
