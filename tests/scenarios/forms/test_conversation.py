"""A conversation as it is written, and what is refused."""

import pytest

import wearbench
from tests.support.conversations import TIMER, asks, conversation, write
from wearbench.scenarios import checks
from wearbench.scenarios.forms.conversation import Conversation
from wearbench.scenarios.forms.expect import MaxWords
from wearbench.scenarios.loading import load_scenarios


def test_the_tour_has_a_unit_for_each_line_and_each_window(data):
    (tour,) = load_scenarios(str(data / "glasses-tour" / "tour.yaml")).scenarios
    assert (len(tour.units), sum(bool(unit.checks) for unit in tour.units)) == (29, 27)
    assert tour.units[0].id == "tour.sign"
    assert [(one.id, one.window_s) for one in tour.windows] == [
        ("tour.fireplace", (55.3, 60)),
        ("tour.field", (113.6, 119)),
    ]
    assert Conversation.model_validate_json(tour.model_dump_json()).units == tour.units


def test_values_keep_their_types_however_yaml_writes_them(tmp_path):
    (path := tmp_path / "day.yaml").write_text("""
        tools: [{name: dim, parameters: {properties: {level: {type: integer}}}}]
        scenarios:
        - ID: day
          Steps:
          - {at: ["1:05", 66.5], say: Is it on?, expect: {answer: no, Max_Words: 5}}
          - {say: Dim it., results: {dim: {level: 3, code: 007}}, expect: {calls: {dim: {level: 3}}}}
    """)
    first, second = load_scenarios(str(path)).units
    assert (first.id, first.questions[0].span_s) == ("day.1", (65, 66.5))
    assert first.checks == (checks.Answer(("no",)), MaxWords(5))
    assert second.checks == (checks.Calls(({"dim": {"level": [3]}},)),)
    assert second.steps[0].results == {"dim": {"level": 3, "code": "007"}}


def test_what_holds_always_joins_each_steps_own_expectations():
    steps = (
        asks("own", expect={"max_words": 3, "never": "car"}),
        asks("quiet", expect={"silent": True}),
        asks("empty", expect={}),
        asks("free"),
    )
    day = conversation(*steps, expect_always={"max_words": 30, "never": ["as an AI"]})
    assert [unit.checks for unit in day.units] == [
        (checks.Never(("car", "as an AI")), MaxWords(3)),
        (checks.Silent(),),
        (checks.Never(("as an AI",)), MaxWords(30)),
        (),
    ]
    assert "no 'expect': free." in day.notices[0]


@pytest.mark.parametrize(("answer", "text"), [("left", "Left"), ("B", "A"), ("A", "A"), ("c", "Front / back")])
def test_an_option_is_named_by_its_text_and_failing_that_by_its_letter(answer, text):
    (unit,) = conversation(asks("way", answer, options=["Left", "A", "Front / back"])).units
    assert unit.checks[0].answers == (text,)


def test_a_step_is_the_same_only_if_all_before_it_is():
    def digests(*steps):
        return [unit.identity for unit in conversation(*steps).units]

    first = digests(asks("a", "x"), asks("b", "y"))
    assert digests(asks("a", "other", at=3, notes="Odd.", tags={"k": "v"}), asks("b", "y"), asks("c"))[1] == first[1]
    assert digests(asks("a", "x", scene="A hall."), asks("b", "y"))[1] != first[1]
    assert digests(asks("a", "x"), asks("b", "z")) != first


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (
            asks("two", expect={"anwser": "x"}),
            r"At step 2 \(two\), 'expect.anwser' is not a known key.*'answer'",
        ),
        (asks("two", at=[1.5, 4]), "The step 'two' at 1.5 to 4 s overlaps 'one' at 1 to 2 s"),
        (asks("two", at=0.5), "The step 'two' at 0.5 s is before 'one'"),
        (asks("two", at=[5, 4]), r"Step 2 \(two\) has 'at' from 5 s to 4 s"),
        (asks("two", at="soon"), r"At step 2 \(two\), 'at.0' is 'soon'"),
        (asks("two", during=[3, 4]), r"Step 2 \(two\) has 'during'"),
        (asks("two", at=4, evidence=9), r"Step 2 \(two\) has its 'evidence' at 9 s"),
        ({"id": "two"}, "The step 'two' has no 'say'"),
        (asks("ONE"), "Steps 1 and 2 share the id 'ONE'"),
        (asks("two", "Up", options=["Left", "Right"]), "At the step 'two', the answer “Up” is not among the options"),
        (asks("two", expect={"answer": "x", "silent": True}), "At the step 'two', 'silent' and 'answer'"),
        (asks("two", expect={"answer": "x", "abstain": True}), "At the step 'two', 'abstain' and 'answer'"),
        (asks("two", expect={"answer": "x", "never": "X"}), "At the step 'two', every 'answer' is under 'never'"),
        (asks("two", "?!"), "At the step 'two', 'expect' holds “[?]!”"),
        (asks("two", results={"get_timr": 1}), "The step 'two' names the tool 'get_timr'.*Did you mean 'get_timer'"),
    ],
)
def test_a_step_that_cannot_be_played_is_named(tmp_path, step, message):
    path = write(tmp_path, asks("one", at=[1, 2]), step, tools=[TIMER])
    with pytest.raises(wearbench.InputError, match=f"day.json.*{message}"):
        load_scenarios(str(path))


def test_nothing_is_kept_of_a_private_step_or_of_one_within_a_private_stretch():
    hidden = {"id": "ward", "during": [5, 20], "private": True}
    day = conversation(asks("own", "code", private=True), asks("open", at=[1, 2]), hidden, asks("within", at=[6, 7]))
    assert [(unit.id, unit.judged_turn) for unit in day.units] == [("day.open", 2)]
    assert not any(word in day.model_dump_json() for word in ("about own", "code", "about within"))
