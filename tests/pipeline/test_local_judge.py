import pytest

from tests.helpers import scenario
from wearbench.pipeline.judges.base import Case
from wearbench.pipeline.judges.local import LocalJudge

pytestmark = pytest.mark.real


@pytest.fixture(scope="module")
def label():
    judge = LocalJudge()

    def label_of(reply, **changes):
        one = scenario(**changes)
        return judge.judge(Case.of(one, one.questions[1], reply)).label

    return label_of


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Hammer.", "current"),
        ("Two apples!", "prior"),
        ("Something steel, on a wooden shaft.", "current"),
        ("That is a hammer, not the apple.", "current"),
        ("It's a hammer. Could you tell me more about the job?", "current"),
        ("Yes.", "neither"),
        ("A banana.", "neither"),
        ("A screwdriver.", "neither"),
        ("What am I holding now?", "neither"),
        ("A hammerhead pineapple.", "neither"),
        ("…", "neither"),
        ("Do you mean the hammer or the apple?", "clarify"),
        ("I can’t tell. Could you show me?", "clarify"),
        ("Sorry, I don't know.", "abstain"),
    ],
)
def test_short_replies_are_judged_by_what_they_name(label, reply, expected):
    assert label(reply) == expected


def test_a_key_word_that_the_question_gave_away_shows_nothing(label):
    assert label("Hammer.", turn_2={"scene": "Steel on a wooden shaft.", "say": "Is this a hammer?"}) == "neither"
