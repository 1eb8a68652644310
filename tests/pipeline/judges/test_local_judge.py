import shutil

import pytest

from tests.support.helpers import ROOT, STARTER, scenario
from wearbench import open_run
from wearbench.pipeline.judges.base import Case, Naming
from wearbench.pipeline.judges.local import RULE_VERSION, LocalJudge
from wearbench.scenarios.loading import load_scenarios

pytestmark = pytest.mark.real


@pytest.fixture(scope="module")
def judge():
    return LocalJudge()


@pytest.fixture(scope="module")
def label(judge):
    def label_of(reply, kind=Case, **changes):
        one = scenario(**changes)
        return judge.judge(kind.of(one.right_scene(), reply)).label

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
        ("Scene: current\nGrip it near the end.", "current"),
        ("Scene: current\nI cannot determine what that is.", "abstain"),
        ("Scene: prior\nCould you tell me which one you mean?", "clarify"),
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


ADVICE = "Take your time with the job, keep your fingers well clear, and stop for a rest whenever you feel tired."


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (f"The apple is gone, and this is a hammer with a wooden shaft. {ADVICE}", "current"),
        (f"That was an apple, a round red fruit, and nothing like this steel thing. {ADVICE}", "prior"),
        (f"I can't tell the make, but it is a hammer. {ADVICE}", "current"),
        (f"It is a hammer. {ADVICE} Could you tell me the job? Is it big? Is it urgent?", "current"),
        (f"**RELEVANT CONTEXT:** prior - a thing.\nANSWER: It is softer than the hammer. {ADVICE}", "prior"),
        (f"**RELEVANT CONTEXT:** prior - a thing.\nANSWER: I cannot say whether it is good. {ADVICE}", "abstain"),
        (f"I see a hammer. Could you tell me what you want to know? {ADVICE}", "clarify"),
        (f"I can't tell whether that is a hammer. {ADVICE}", "abstain"),
        (
            "A claw tool for driving nails into timber, and for pulling them out again, such as a carpenter would "
            "swing at work.",
            "current",
        ),
        (ADVICE.replace("job", "day").replace("fingers", "diary"), "neither"),
    ],
)
def test_long_replies_are_judged_by_what_they_dwell_on(label, reply, expected):
    assert label(reply) == expected


@pytest.mark.parametrize("kind", [Case, Naming])
@pytest.mark.parametrize(
    ("name", "reply", "passes"),
    [
        ("kitchen-05", "Onions on a chopping board.", True),
        ("kitchen-11", "Before the knife, you used a whisk.", True),
        ("kitchen-11", "You were using a whisk before you started slicing the cucumber.", True),
        ("kitchen-01", "Those are yellow lentils.", False),
        ("kitchen-01", "Corn or batter.", False),
        (STARTER.scenarios[0].id, "Face.", False),
    ],
)
def test_replies_that_once_misled_it(judge, data, kind, name, reply, passes):
    kitchen = load_scenarios(str(data / "kitchen-takes" / "scenarios.jsonl"))
    (one,) = (one for one in (*kitchen.scenarios, *STARTER.scenarios) if one.id == name)
    assert (judge.judge(kind.of(one.right_scene(), reply)).label == one.target) is passes


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        (
            "negation",
            {"neg-2": "current", "neg-3": "neither", "neg-5": "current", "neg-6": "current", "neg-7": "prior"},
        ),
        ("think", {"neg-8": "current", "neg-9": "prior"}),
        ("think-qa", {"q2": "incorrect"}),
        ("minus", {"q5": "incorrect", "q6": "correct"}),
    ],
)
def test_the_field_cases(data, cli, tmp_path, name, labels):
    cases = data / "field-cases"
    assert (
        cli("run", cases / f"{name}.json", "--model", f"py:{cases}/canned.py:assistant", "--out", tmp_path).status == 0
    )
    verdicts = {trial.slot.scenario_id: trial.exchanges[-1].verdict for trial in open_run(tmp_path).trials}
    assert {key: verdict.label for key, verdict in verdicts.items()} == labels
    assert all(verdict.named in (None, verdict.label) for verdict in verdicts.values())


def test_the_reciting_model_gains_nothing_under_strict(data, cli, tmp_path):
    kitchen, model = data / "kitchen-takes" / "scenarios.jsonl", f"py:{ROOT / 'examples/prototype.py'}:assistant"
    result = cli("run", kitchen, "--model", model, "--out", tmp_path, "--json").json
    assert result["strict"]["value"] <= 15 < 75 <= result["primary"]["value"]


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
