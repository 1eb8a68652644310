"""`compare` and `score` for a pull request: the gate on what broke, JUnit, the comment, pytest and the workflow."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest
import yaml
from markdown_it import MarkdownIt

import wearbench
from tests.support.conversations import TIMER, answering, asks, run_text, write
from tests.support.helpers import ROOT, run_with_outcomes
from wearbench.pipeline.compare.gap import score_all
from wearbench.report.disclosure import Disclosure
from wearbench.report.exports.comment import comment
from wearbench.report.exports.junit import junit_xml
from wearbench.report.words.change_notes import Notes
from wearbench.testing import each_step

WORKFLOW = ROOT / "examples" / "ci" / "wearbench.yml"
NASTY = "``` [bold]<img src=x> ]]> &amp; | @octocat #123\n\n# https://example.com **b** \x1b[2J\x00\u202e\ufffe`"
STEPS = [
    asks("wall", "red", at=[65, 66]),
    asks("door", "red"),
    asks("timer", expect={"calls": [{"get_timer": {}}]}),
    asks("roof", "red"),
    asks("shed", "red"),
    asks("chat"),
]


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """From `baseline` to `candidate`, one step is fixed and two break, one of them in a tool call alone."""
    folder, call = tmp_path_factory.mktemp("builds"), {"name": "get_timer", "arguments": {}}
    right = {"wall": "Red.", "timer": wearbench.Reply("Okay.", [call]), "shed": "Red."}
    models = {
        "baseline": answering(**right),
        "candidate": answering(wall=NASTY, door="Red.", shed="Red.", chat="Hello."),
        "outage": answering(**right | {"shed": ValueError("down")}),
    }
    for name, model in models.items():
        run_text(folder, STEPS, model, f"runs/{name}", {"tools": [TIMER]}, label=name)
    return folder


@pytest.fixture(autouse=True)
def here(builds, tmp_path, monkeypatch):
    shutil.copytree(builds, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def results(path):
    """Each test case's element, or `passed`."""
    cases = ET.parse(path).iter("testcase")
    return {case.get("name").removeprefix("day."): case[0].tag.replace("system-out", "passed") for case in cases}


def test_the_gate_names_what_broke_whatever_was_fixed(cli):
    files = ["--junit", "out/j.xml", "--markdown", "out/c.md"]
    result = cli("compare", "runs/baseline", "runs/candidate", "--max-broken", 1, *files)
    assert result.status == 1
    assert re.findall("error: .*", result.err) == [
        "error: runs/candidate: fails --max-broken, as 2 steps broke, and the limit is 1: day.wall, day.timer."
    ]
    assert result.out.startswith(
        "From baseline to candidate, of 6 steps: 2 broke, 1 fixed, 1 reworded, 1 failing in both.\n"
        "The score goes from 60.0% in baseline to 40.0% in candidate: −20.0 points (95% interval "
    )
    assert (
        "\n\nBroke (2)\n  day.wall  1:05  What about wall?\n    baseline passed: Red.\n"
        "    candidate failed: ``` [bold]<img"
    ) in result.out
    assert "baseline passed: Okay. [calls get_timer()]\n    candidate failed: Okay.\n" in result.out
    assert not set("\x1b\x00\u202e") & set(result.out)
    assert results("out/j.xml") == {
        **dict.fromkeys(["wall", "timer"], "failure"),
        **dict.fromkeys(["door", "shed"], "passed"),
        **dict.fromkeys(["roof", "chat"], "skipped"),
    }
    assert "<img src=x> ]]> &amp;" in ET.parse("out/j.xml").find(".//failure").text
    assert Path("out/c.md").read_text().startswith("## wearbench: the gate failed\n")
    assert cli("compare", "runs/baseline", "runs/candidate", "--max-broken", 2, "--json").status == 0


def test_a_reply_stays_text_in_the_comment(cli):
    cli("compare", "runs/baseline", "runs/candidate", "--markdown", "c.md")
    blocks = MarkdownIt("commonmark").enable("table").parse(Path("c.md").read_text())
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {"text", "code_inline"}
    assert not {block.type for block in blocks} & {"html_block", "fence", "table_open"}
    assert not re.search(r"[@#<|`]|http", "".join(token.content for token in inline if token.type == "text"))
    assert any("@octocat #123 # https://example.com **b**" in token.content for token in inline)


def test_a_long_comment_keeps_its_verdict_and_counts_what_it_cuts():
    run = wearbench.open_run("runs/candidate")
    (exchange,), unit = run.trials[0].exchanges, run.scenarios["day.wall"]
    trial = run.trials[0].model_copy(
        update={"exchanges": (exchange.model_copy(update={"reply": "`" * 99 + "\ud800" + "🙂" * 9999}),)}
    )
    (result,) = score_all([run])
    names = [f"s{number}" for number in range(100)]
    trials = [trial.model_copy(update={"slot": trial.slot.model_copy(update={"scenario_id": name})}) for name in names]
    many = replace(run, scenarios=dict.fromkeys(names, unit), trials=tuple(trials))
    notes = [Notes.of_run(replace(result, run=many), Disclosure([run]))]
    text = comment(notes, [], ["Too low."])
    assert 60_000 < len(text.encode()) <= 65_536
    assert text.startswith("## wearbench: the gate failed")
    assert text.count("\n- `s") + int(re.search(r"\*\*(\d+) more are left out", text)[1]) == 100
    assert ET.fromstring(junit_xml(notes).encode()).get("failures") == "100"


def test_an_outage_or_a_lost_step_cannot_pass(cli):
    result = cli("compare", "runs/baseline", "runs/outage", "--max-broken", 9, "--junit", "j.xml", "--markdown", "c.md")
    assert (result.status, "may have broken: day.shed." in result.err, results("j.xml")["shed"]) == (1, True, "error")
    assert cli("score", "runs/outage", "--junit", "j.xml", "--markdown", "c.md").status == 1
    assert [results("j.xml")[name] for name in ("wall", "door", "shed")] == ["passed", "failure", "error"]
    assert "some work is unscored" in Path("c.md").read_text().splitlines()[0]

    run_text(Path(), [asks("new", "red"), STEPS[0]], answering(wall="Red."), "short", {"tools": [TIMER]})
    command = ["compare", "runs/baseline", "short", "--max-broken", 0]
    assert "may have broken: day.timer, day.shed." in cli(*command).err
    assert cli(*command, "--scenarios", "day.json").status == 0


def test_other_kinds_of_scenario_are_gated_too(cli):
    first, later = (run_with_outcomes(Path(name), one).folder for name, one in (("a", "CcPP"), ("b", "cCPP")))
    assert "1 scenario broke, and the limit is 0: s0." in cli("compare", first, later, "--max-broken", 0).err


@pytest.mark.parametrize("name", ["runs/baseline/trials.jsonl", "day.json", "same"])
def test_no_file_takes_the_place_of_an_input(cli, name):
    files = ["--junit", name, "--markdown", "same", "--scenarios", "day.json"]
    assert cli("compare", "runs/baseline", "runs/candidate", *files).status == 2


def test_the_pytest_example(capsys):
    def failed():
        shutil.copy(ROOT / "examples" / "test_steps.py", name := f"test_{len(list(Path().iterdir()))}.py")
        assert pytest.main([name, "-q", "-rf", "-p", "no:cacheprovider", "--import-mode=importlib"]) == 1
        return re.findall(r"FAILED \S+\[day\.(\w+)\]", capsys.readouterr().out)

    assert failed() == ["wall", "timer"]
    shutil.rmtree("runs/candidate")
    shutil.rmtree("runs/baseline")
    Path("runs/outage").rename("runs/candidate")
    assert failed() == ["door", "roof", "shed"]
    with pytest.raises(wearbench.InputError, match="no test could fail"):
        each_step(run_text(Path(), [asks("chat")], answering(), "bare"))


def test_the_workflow_passes_actionlint():
    if not (actionlint := shutil.which("actionlint")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("actionlint is not installed.")
    checked = subprocess.run([actionlint, WORKFLOW], capture_output=True, text=True, check=False)
    assert (checked.returncode, checked.stdout) == (0, "")


def test_the_workflows_commands_run(cli, ffmpeg):
    shutil.rmtree("runs")
    ffmpeg("-f", "lavfi", "-i", "testsrc=size=96x64:rate=5:duration=1", "day.mkv")
    write(Path(), asks("wall", "red", at=0.5), media="day.mkv")
    steps = yaml.safe_load(WORKFLOW.read_text(encoding="utf-8"))["jobs"]["gate"]["steps"]
    script = "\n".join(step.get("run", "") for step in steps).replace("\\\n", " ").replace("$SCENARIOS", "day.json")
    lines = re.findall(r"(?m)^\s*wearbench ([^|#\n]*)", script)

    def statuses(build, answer, *places):
        Path(f"{build}.py").write_text(f"def reply(messages):\n    return {answer!r}\n")
        return [cli(*shlex.split(lines[at].replace("$MODEL", f"py:{build}.py:reply"))).status for at in places]

    assert len(lines) == 4
    assert statuses("main", "Red.", 0, 3) == [0, 0]
    Path("runs/candidate").rename("runs/baseline")
    assert statuses("branch", "Blue.", 0, 1, 2) == [0, 1, 0]
    assert results("results/junit.xml") == {"wall": "failure"}
