import shutil

import pytest

from tests.helpers import ROOT, scenario
from wearbench.pipeline.judges.base import Case, Naming
from wearbench.pipeline.judges.local import RULE_VERSION, LocalJudge

pytestmark = pytest.mark.real


@pytest.fixture(scope="module")
def label():
    judge = LocalJudge()

    def label_of(reply, kind=Case, **changes):
        one = scenario(**changes)
        return judge.judge(kind.of(one, one.questions[1], reply)).label

    return label_of


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Hammer.", "current"),
        ("Two apples!", "prior"),
        ("Something steel, on a wooden shaft.", "current"),
        ("That is a hammer, not the apple.", "current"),
        ("It's a hammer. Could you tell me more about the job?", "current"),
        ("After the apple, you picked up a hammer.", "current"),
        ("A hammer on top of an apple.", "current"),
        ("I'm not sure, but it looks like a hammer.", "current"),
        ("A hammer or a wrench.", "current"),
        ("Hammer or apple.", "neither"),
        ("It isn't a hammer.", "neither"),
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


def test_reciting_the_description_passes_primary_and_fails_strict(label):
    recital = "[Camera: A steel head on a wooden shaft.]"
    assert (label(recital), label(recital, kind=Naming)) == ("current", "neither")


def test_a_run_under_the_first_rule_opens_and_can_be_judged_again(tmp_path, cli):
    old, new = tmp_path / "old", tmp_path / "new"
    command = ["run", "starter", "--limit", 2, "--model", f"py:{ROOT / 'examples/prototype.py'}:assistant", "--out"]
    assert cli(*command, new).status == 0
    manifest = shutil.copytree(new, old) / "manifest.json"
    manifest.write_text(manifest.read_text().replace(f"rule-{RULE_VERSION}+", "rule-1+"))
    assert "pass a new folder to --out" in cli(*command, old).err
    assert "judge.revision" in cli("compare", old, new).err
    assert cli("score", old, "--judge", "local").status == 0
    again = cli("compare", old, new, "--judge", "local")
    assert again.status == 0
    assert "judge.revision" not in again.err
