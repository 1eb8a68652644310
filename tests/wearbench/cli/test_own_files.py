"""The user's files are the ones that are read, all of them, and no output takes the place of one."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from rapidfuzz import process

from tests.support.helpers import FIXTURES, scenario, scenario_set
from wearbench import open_run, run_scenarios
from wearbench.scenarios.lint import check


@pytest.mark.parametrize(("folder", "grid"), [("shadow", "grid.yaml"), (".", "shadow/grid.yaml")])
def test_a_grids_own_folder_is_not_taken_for_the_built_in_set_of_its_name(cases, cli, monkeypatch, folder, grid):
    monkeypatch.chdir(folder)
    assert [run["scored"] for run in cli("sweep", grid, "--json").json["runs"].values()] == [4]


def test_a_path_stays_a_path_and_a_bare_name_says_which_it_is(cases, cli, monkeypatch):
    monkeypatch.chdir("shadow")
    stand_ins = {"model": "py:../stand.py:perfect", "judge": "py:../stand.py:judge"}
    assert len(run_scenarios(Path("context"), "run", **stand_ins).trials) == 4
    assert "write ./context" in cli("check", "context").err


def test_every_scenario_file_in_a_folder_is_read_and_a_broken_one_is_reported(cases, cli):
    (cases / "folder" / "truth.json").write_text('{"kitchen-01": {"text": "Hello."}}')
    result = cli("check", "folder", "--json")
    assert result.json["scenarios"] == 8
    assert "truth.json: holds no scenarios" in result.err
    (cases / "folder" / "hall.json").write_text('[{"id": "a", "turn_1": {')
    assert "hall.json, line 1: is not JSON" in cli("check", "folder").out


def test_the_only_prompt_of_a_file_is_used_whatever_its_name(cases, run_case, cli):
    (cases / "mine.json").write_text(json.dumps([{"name": "Terse", "system_prompt": "Be terse."}]))
    assert run_case("py:stand.py:latest", "--prompts", "mine.json").json["conditions"] == {"Terse": 50}
    assert open_run("run").manifest.prompts == {"Terse": "Be terse."}
    assert cli("override", "run", "s000", "prior").status == 0


@pytest.mark.parametrize(
    "command",
    [
        "profile media --trace media/manifest.json",
        "profile media --csv text/../media/trials.jsonl",
        "profile media --csv media/verdicts.jsonl",
        "profile media --csv link/plans.jsonl",
        "profile media --csv other-text/manifest.json",
        "profile media --trace session/recording/recording.json",
        "profile media --csv scenarios.yaml",
        "profile media --csv same.txt --trace same.txt",
        "profile media --config mine.json --trace mine.json",
        "profile media --csv media",
        "export media --out text/manifest.json",
        "report media --out media/media/page.html",
    ],
)
def test_no_output_replaces_an_input(tmp_path, monkeypatch, cli, command):
    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    monkeypatch.chdir(folder := shutil.copytree(FIXTURES / "release-d4c9757", tmp_path / "copy"))
    (folder / "link").symlink_to("media")
    (folder / "mine.json").write_text("{}")
    before = contents()
    assert cli(*command.split()).status == 2
    assert contents() == before


def test_an_output_folder_of_the_published_benchmark_opens_and_its_empty_answers_are_flagged(data, tmp_path, cli):
    text = (data / "context-bench" / "published-runs" / "ablation-no-camera.jsonl").read_text()
    (tmp_path / "output").mkdir()
    (tmp_path / "output" / "transcripts.jsonl").write_text(text.replace("no-verdict fallback", "no-response fallback"))
    was, now = (
        cli("score", place, "--json").json
        for place in (data / "context-bench/published-runs/ablation-no-camera.jsonl", tmp_path / "output")
    )
    assert now["placeholders"] == was["placeholders"] > 0
    assert now["primary"] == was["primary"]


def test_the_work_of_finding_near_duplicates_grows_with_the_set_and_not_its_square(monkeypatch):
    def scene(number):
        return " ".join(hashlib.sha256(f"{number} {word}".encode()).hexdigest()[:6] for word in range(8))

    def counting(texts, *others, real=process.cdist, **options):
        compared[-1] += len(texts) ** 2
        return real(texts, *others, **options)

    compared = []
    monkeypatch.setattr(process, "cdist", counting)
    for size in (1100, 2200):
        compared.append(0)
        many = [scenario(f"s{number}", turn_1={"scene": scene(number), "say": "Is it ripe?"}) for number in range(size)]
        twin = scenario("twin", turn_1={"scene": f"zz {scene(7)}", "say": "Is it ripe?"})
        (finding,) = check(scenario_set(*many, twin))
        assert finding.scenario_id == "twin"
        assert "same as s7." in finding.message
    assert compared[1] < 2.1 * compared[0]
