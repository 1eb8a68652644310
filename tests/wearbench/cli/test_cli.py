import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

import wearbench
from tests.support.helpers import ROOT, FakeModel, KeyJudge, run_with_outcomes
from tests.support.stand_ins import STAND_INS
from wearbench.pipeline.config.mode import BLIND
from wearbench.pipeline.running import loading


@pytest.fixture
def fake_models(monkeypatch):
    monkeypatch.setattr(loading, "load_model", lambda *_: FakeModel(lambda messages: "[bold]A cat.\x1b[2J"))
    monkeypatch.setattr(loading, "load_judge", lambda *_: KeyJudge())


def test_help_imports_nothing_heavy():
    script = "import sys, wearbench.cli.app; print(sorted({'numpy', 'pydantic', 'torch', 'av'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_changelog_opens_with_this_version(cli):
    newest = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").split("\n## ")[1].split()[0]
    assert newest in cli("--version").out.split()


def test_json_output_has_the_promised_keys(tmp_path, cli):
    text, blind = run_with_outcomes(tmp_path / "a", "CCPp"), run_with_outcomes(tmp_path / "b", "ccpp", BLIND)
    score = cli("score", text.folder, "--json").json
    assert score.keys() >= {"scored", "unscored", "primary", "recall", "repair", "judge_kappa", "task_mean", "tasks"}
    assert score["primary"].keys() == {"value", "ci95", "ci95_per_trial"}
    assert score["primary"]["value"] == 75
    (gap,) = cli("compare", text.folder, blind.folder, "--json").json["gaps"]
    assert gap["pairs"] == 4
    assert gap["value"] == -75
    assert gap["p"] == 0.25
    assert gap["verdict"] == "inconclusive"
    assert len(gap["ci95"]) == 2
    profile = cli("profile", text.folder, "--json").json
    assert profile["timing"] == "unpaced"
    assert len(profile["turns"]) == 8
    warm_ms = [turn["total_ms"] for turn in profile["turns"][1:]]
    assert [profile["p50_ms"], profile["p95_ms"]] == pytest.approx(np.percentile(warm_ms, [50, 95]))
    stored = [exchange.marks.first_token for trial in text.trials for exchange in trial.exchanges]
    assert [sum(turn["spans_ms"].values()) for turn in profile["turns"]] == pytest.approx(stored, abs=0.01)


def test_tables_say_what_was_lost_and_what_kind_of_time_they_show(tmp_path, cli):
    text, blind = run_with_outcomes(tmp_path / "a", "CCPp"), run_with_outcomes(tmp_path / "b", "cxpp", BLIND)
    compared = cli("compare", text.folder, blind.folder)
    assert "Inconclusive: 3 scenarios" in compared.out
    assert "0 scenarios in text proxy and 1 in blind control" in compared.err
    assert cli("score", blind.folder).status == 1
    assert "not the pause that a wearer would feel" in cli("profile", text.folder).out


def test_a_config_file_gives_defaults_and_flags_win(tmp_path, cli, fake_models):
    (tmp_path / "mine.yaml").write_text("limit: 2\ntrials: 5\nscene: none\nmax_tokens: 9\ndevice: aria-gen1")
    result = cli(
        "run", "starter", "--out", tmp_path / "run", "--config", tmp_path / "mine.yaml", "--trials", 2, "--json"
    )
    assert result.status == 0
    assert result.json["scored"] == 4
    assert wearbench.open_run(tmp_path / "run").manifest.mode == BLIND
    (tmp_path / "mine.yaml").write_text("limt: 2")
    assert "Did you mean 'limit'" in cli("run", "starter", "--out", tmp_path, "--config", tmp_path / "mine.yaml").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run startr --out run", "Did you mean 'starter'"),
        ("run starter --scene frames --out run", "Use `wearbench replay`"),
        ("run starter --judge jury --out run", "Use --judge local"),
        ("replay gone --scenarios starter --out run", "gone: no such file"),
        ("replay . --scenarios starter --out run", "holds no take of 'starter-01'"),
        ("turns [red]gone.wav", "[red]gone.wav: no such file"),
        ("turns .", "is a folder, but not a recording"),
        ("score .", "is not a run"),
        ("compare .", "at least two runs"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(tmp_path, monkeypatch, cli, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = cli(*arguments.split())
    assert result.status == 2
    assert result.out == ""
    assert list(tmp_path.iterdir()) == []
    assert message in result.err


@pytest.mark.real
def test_each_bad_take_is_named_the_others_run_and_mending_resumes(tmp_path, data, cli, ffmpeg):
    kitchen, takes = data / "kitchen-takes", tmp_path / "takes"
    takes.mkdir()
    for number in ("01", "07", "09"):
        shutil.copyfile(kitchen / f"kitchen-{number}.mkv", takes / f"kitchen-{number}.mkv")
    (takes / "kitchen-03.mkv").touch()
    (takes / "kitchen-04.mkv").write_bytes((kitchen / "kitchen-04.mkv").read_bytes()[:2_000_000])
    ffmpeg("-i", kitchen / "kitchen-05.mkv", "-an", "-c", "copy", takes / "kitchen-05.mkv")
    ffmpeg("-i", kitchen / "kitchen-06.mkv", "-c:v", "copy", "-ac", 2, takes / "kitchen-06.mkv")
    ffmpeg("-i", kitchen / "kitchen-08.mkv", "-vn", takes / "kitchen-08.flac")
    rows = [json.loads(line) for line in (kitchen / "scenarios.jsonl").read_text().splitlines()[:9]]
    rows[6]["target_context"] = "present"
    (takes / "set.jsonl").write_text("\n".join(map(json.dumps, rows)))
    small = ["--scenarios", takes / "set.jsonl", *STAND_INS, "--json"]

    result = cli("replay", takes, "--device", "aria-gen1", "--out", tmp_path / "media", *small)
    assert result.status == 1
    assert result.json["scored"] == 2
    assert result.json["unscored"] == 7
    for message in (
        "holds no take of 'kitchen-02'. Add one",
        "kitchen-03.mkv: the file is empty. Copy or export it again",
        "kitchen-04.mkv: is cut off",
        "kitchen-05.mkv: has no audio track",
        "kitchen-06.mkv: has 2 audio channels, but the device profile 'aria-gen1' expects 7. Use --device",
        "line 7 (kitchen-07): 'target_context' is 'present', and must be 'current'",
        "kitchen-08.flac: has no video",
    ):
        assert message in result.err

    shutil.copyfile(kitchen / "kitchen-02.mkv", takes / "kitchen-02.mkv")
    assert cli("replay", takes, "--device", "aria-gen1", "--out", tmp_path / "media", *small).json["scored"] == 3
    assert len((tmp_path / "media" / "trials.jsonl").read_text().splitlines()) == 3
    assert cli("run", *small[1:], "--out", tmp_path / "text").json["scored"] == 8
    (gap,) = cli("compare", tmp_path / "text", tmp_path / "media", "--json").json["gaps"]
    assert gap["pairs"] == 3
    assert gap["lost"] == {"first": 1, "later": 6}
    assert gap["warnings"][0].startswith("Left out for want of a score")
