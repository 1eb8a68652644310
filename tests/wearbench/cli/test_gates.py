"""Gates for CI."""

import re
from pathlib import Path

import pytest

from tests.support.helpers import run_with_outcomes, scenario
from tests.support.stand_ins import STAND_IN_JUDGE


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """Makes a run for each string of outcomes, and gives their folders."""
    monkeypatch.chdir(tmp_path)
    return lambda *outcomes: [run_with_outcomes(Path(f"r{n}"), one).folder for n, one in enumerate(outcomes)]


@pytest.mark.parametrize(
    ("outcomes", "limit", "reason"),
    [
        ("CCPp", 75, None),
        ("CCCccPPPPp", 70, None),
        ("cp", 0, None),
        ("CCPp", 75.01, "its score of 75% is under 75.01%"),
        ("CCPy", 0, "1 of 4 trials left work unscored"),
        ("CC", 0, "its score is undefined"),
    ],
)
def test_min_score(runs, cli, outcomes, limit, reason):
    result = cli("score", *runs(outcomes), "--min-score", limit, "--json")
    assert result.status == (1 if reason else 0)
    assert re.findall(r"error: r0: fails --min-score, as (.*?)\.\s", result.err) == ([reason] if reason else [])
    assert "primary" in result.json


@pytest.mark.parametrize(
    ("outcomes", "limit", "failed"),
    [
        (["CCPP", "CCPp"], 25, []),
        (["CCCCCPPPPP", "CCCccPPPPp"], 30, []),
        (["ccpp", "CCPP", "ccpp"], 0, []),
        (["CCPP", "CCPp"], 24.9, ["r1"]),
        (["CCPP", "ccPp", "CCPP", "CcPp"], 25, ["r1", "r3"]),
        (["CCPy", "CCPP"], 100, ["r0"]),
        (["CCPP", "CCPy"], 100, ["r1"]),
        (["CC", "CC"], 100, ["r1"]),
    ],
)
def test_max_drop(runs, cli, outcomes, limit, failed):
    result = cli("compare", *runs(*outcomes), "--max-drop", limit, "--json")
    assert result.status == (1 if failed else 0)
    assert re.findall(r"error: (r\d): fails --max-drop", result.err) == failed
    assert len(result.json["gaps"]) == len(outcomes) - 1


@pytest.mark.parametrize("limit", ["nan", "-1", "101"])
def test_a_limit_that_means_nothing_is_refused(runs, cli, limit):
    first, later = runs("CP", "cp")
    assert cli("score", later, f"--min-score={limit}").status == 2
    assert cli("compare", first, later, f"--max-drop={limit}").status == 2


@pytest.mark.parametrize(
    ("answer", "statuses"), [("RIGHT", [0, 0, 0]), ("'hammer'", [0, 0, 1]), ("'spoon'", [0, 1, 1])]
)
def test_a_script_that_gates_a_release(tmp_path, monkeypatch, cli, answer, statuses):
    commands = [
        ["run", "scenarios.yaml", "--model", "py:assistant.py:reply", "--out", "runs/candidate"],
        ["score", "runs/candidate", "--min-score", 40, "--json"],
        ["compare", "runs/released", "runs/candidate", "--max-drop", 10],
    ]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WEARBENCH_JUDGES", STAND_IN_JUDGE)
    earlier = scenario("b", "prior", turn_2={"scene": "A steel head.", "say": "What was it before?"})
    Path("scenarios.yaml").write_text(f"[{scenario('a').model_dump_json()}, {earlier.model_dump_json()}]")
    code = "def reply(messages):\n    RIGHT = 'apple' if 'before' in messages[-1].text else 'hammer'\n    return "
    Path("released.py").write_text(code + "RIGHT")
    Path("assistant.py").write_text(code + answer)
    assert cli("run", "scenarios.yaml", "--model", "py:released.py:reply", "--out", "runs/released").status == 0
    assert [cli(*command).status for command in commands] == statuses
