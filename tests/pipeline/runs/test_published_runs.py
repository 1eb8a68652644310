import json

import pytest

from benchmarks.judge_agreement import judge_published, kappa
from tests.support.helpers import ROOT
from wearbench.pipeline.judges.local import AGREEMENT, PUBLISHED_KAPPA, SHORT_REPLY_KAPPA


@pytest.fixture
def runs(data):
    return data / "context-bench" / "published-runs"


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("baseline", [60.6, 54.1, 67.1]),
        ("baseline-alt", [77.7, 71.3, 84.0]),
        ("ablation-no-camera", [14.4, 9.1, 19.7]),
        ("baseline-deictic-repair", [60.6, 54.1, 67.1]),
    ],
)
def test_published_scores_come_out_to_the_digit(runs, cli, name, figures):
    result = cli("score", runs / f"{name}.jsonl", "--json")
    primary = result.json["primary"]
    assert result.status == 0
    assert [round(value, 1) for value in (primary["value"], *primary["ci95_per_trial"])] == figures
    assert primary["ci95"][0] < primary["ci95_per_trial"][0]


def test_classes_conditions_repairs_and_the_blind_drop(runs, cli):
    result = cli("score", runs / "baseline-deictic-repair.jsonl", "--json").json
    assert [result["recall"][name] for name in ("current", "prior")] == pytest.approx([14500 / 165, 2000 / 60])
    assert result["recall_ci95_per_trial"]["prior"] == pytest.approx([22.7, 45.9], abs=0.05)
    assert result["conditions"] == pytest.approx({"baseline": 60.6, "condition_a": 81.4, "condition_b": 97.0}, abs=0.05)
    assert result["repair"] == pytest.approx({"named": 30, "deictic": 100})
    (gap,) = cli("compare", runs / "baseline.jsonl", runs / "ablation-no-camera.jsonl", "--json").json["gaps"]
    assert round(gap["value"], 1) == -46.2
    assert gap["pairs"] == 50
    assert gap["verdict"] == "lower"


def test_parse_failures_are_counted_and_the_score_without_them_is_given(runs, cli):
    rows = [json.loads(line) for line in (runs / "ablation-no-camera.jsonl").read_text().splitlines()]
    failures = sum(row["condition"] == "baseline" and "no-verdict" in row["turn_2_judge_rationale"] for row in rows)
    result = cli("score", runs / "ablation-no-camera.jsonl", "--json")
    assert f"{failures} of the 250 labels were the judge's parse failures" in result.err
    assert result.json["primary_without_placeholders"] > result.json["primary"]["value"]


def test_later_key_names_and_a_second_judge_are_read(tmp_path, cli):
    labels = [("current", "current", "current"), ("prior", "prior", "prior"), ("prior", "current", "prior")]
    keys = ("target_context", "turn_2_judge_label", "turn_2_ranking_judge_label")
    rows = [
        dict(zip(keys, row, strict=True), scenario_id=str(index), change_type="location")
        for index, row in enumerate(labels)
    ]
    (path := tmp_path / "later.jsonl").write_text("\n".join(map(json.dumps, rows)))
    result = cli("score", path, "--json").json
    assert result["primary"]["value"] == 75
    assert result["judge_kappa"] == 0.4
    assert [*result["breakdown"]["shift"]] == ["location"]
    assert cli("report", path, "--out", tmp_path / "report.html").status == 0
    path.write_text(json.dumps({"scenario_id": "a", "target_context": "prior"}))
    assert "line 1: 'turn_2_judge_policy' is missing" in cli("score", path).err


@pytest.mark.real
def test_the_local_judge_agrees_as_well_as_reports_and_docs_say(data):
    held_out = [one for one in judge_published(data / "context-bench") if one.is_held_out and not one.case.repair]
    measured = {kind: round(kappa(one for one in held_out if one.kind == kind), 2) for kind in PUBLISHED_KAPPA}
    assert measured == PUBLISHED_KAPPA
    assert measured["long"] >= 0.5
    for text in (AGREEMENT, (ROOT / "docs/measurements.md").read_text(encoding="utf-8")):
        assert all(str(figure) in text for figure in (*measured.values(), SHORT_REPLY_KAPPA))


@pytest.mark.real
def test_a_transcript_file_is_judged_again_by_its_scenarios(runs, data, cli, tmp_path):
    (path := tmp_path / "part.jsonl").write_text("\n".join((runs / "baseline.jsonl").read_text().splitlines()[:150]))
    result = cli("score", path, "--judge", "local", "--scenarios", data / "context-bench" / "v1-layout", "--json")
    assert result.status == 0
    assert result.json["scored"] == 50
    assert result.json["judge_kappa"] > 0
