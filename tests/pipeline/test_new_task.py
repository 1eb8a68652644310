"""A kind of scenario that wearbench does not know, added by one module and one call of `register`."""

import json
from unittest.mock import patch

import pytest
import soundfile

import wearbench
from tests.helpers import FakeWhisper, spoken
from tests.stand_ins.counting_task import CountingTask
from wearbench.pipeline.running import loading
from wearbench.pipeline.tasks.registry import TASKS, register
from wearbench.scenarios.kinds import SCHEMAS

QUESTION = "Should I walk to work today?"


def reads_the_description(messages):
    return f"I count {messages[-1].text.count('spoon')}."


def always_one(messages):
    return "I count 1."


@pytest.fixture
def spoons(tmp_path):
    rows = [
        {"id": f"spoons-{count}", "kind": "counting", "scene": "A spoon. " * count, "say": QUESTION, "count": count}
        for count in range(1, 13)
    ]
    (tmp_path / "spoons.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "spoons.jsonl"


@pytest.fixture
def registered():
    with patch.dict(TASKS), patch.dict(SCHEMAS):
        register(CountingTask())
        yield


@pytest.mark.usefixtures("registered")
def test_it_is_run_scored_compared_and_reported(spoons, tmp_path, cli):
    good = wearbench.run_scenarios(spoons, tmp_path / "good", model=reads_the_description)
    poor = wearbench.run_scenarios(spoons, tmp_path / "poor", model=always_one)

    assert cli("check", spoons, "--json").json["scenarios"] == 12
    assert cli("score", good.folder, "--json").json["primary"]["value"] == 100
    assert wearbench.score(poor).primary.value == pytest.approx(100 / 12)
    gap = wearbench.compare(good, poor)
    assert (gap.pairs, gap.value, gap.verdict) == (12, pytest.approx(-1100 / 12), "lower")
    assert "lower" in cli("compare", good.folder, poor.folder).out.lower()

    page = wearbench.write_report([good, poor], tmp_path / "report.html").read_text()
    for words in (CountingTask.about, "exactly 12", "There are 12.", "8.3", "Pass rate and its 95% interval"):
        assert words in page
    assert "prior n/a" not in page
    assert cli("override", poor.folder, "spoons-2", "correct").status == 0
    assert wearbench.score(wearbench.open_run(poor.folder)).primary.value == pytest.approx(200 / 12)


@pytest.mark.usefixtures("registered")
def test_it_is_recorded_live_and_replayed(spoons, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(QUESTION))
    soundfile.write(tmp_path / "speech.wav", spoken(QUESTION), 16_000)
    options = {"model": always_one, "limit": 1, "scene": "none"}
    live = wearbench.run_live(spoons, tmp_path / "live", source=tmp_path / "speech.wav", **options)
    replayed = wearbench.run_replay(tmp_path / "live" / "recording", spoons, tmp_path / "replayed", **options)
    for run in (live, replayed):
        assert [(trial.outcome, trial.exchanges[0].prompt) for trial in run.trials] == [("pass", QUESTION)]


def test_without_its_task_a_set_or_a_run_is_refused_by_name(spoons, tmp_path, cli):
    with patch.dict(TASKS), patch.dict(SCHEMAS):
        register(CountingTask())
        wearbench.run_scenarios(spoons, tmp_path / "run", model=always_one)
    for refused in (cli("check", spoons), cli("score", tmp_path / "run")):
        assert refused.status != 0
        assert "counting" in refused.out + refused.err
