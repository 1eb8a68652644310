import json

import pytest

from tests.support.helpers import FIXTURES, FakeModel, KeyJudge, fake_bench, scenario, scenario_set
from wearbench import InputError, open_run, score
from wearbench.pipeline.config.mode import BLIND, TEXT_PROXY
from wearbench.pipeline.judges.base import JudgeError
from wearbench.pipeline.models.base import ModelError
from wearbench.pipeline.running.planning import plan_work
from wearbench.pipeline.runs.storage.writer import write_run
from wearbench.scenarios.loading import Invalid, load_scenarios

THREE = [scenario(name) for name in ("one", "two", "three")]


def run(out, model=None, entries=THREE, mode=TEXT_PROXY, judge=None):
    return fake_bench(model, judge).run(plan_work(scenario_set(*entries), mode), out)


def failing_on_call(number, failure, reply="A hammer."):
    def answer(messages):
        if len(model.asked) != number:
            return reply
        if isinstance(failure, BaseException):
            raise failure
        return failure

    model = FakeModel(answer)
    return model


def outcomes(finished):
    return [trial.outcome for trial in finished.trials]


@pytest.mark.parametrize("failure", [ModelError("out of memory"), "", " \n"])
def test_a_failure_is_never_a_score_and_resuming_does_only_what_is_missing(tmp_path, failure):
    first = run(tmp_path, failing_on_call(4, failure))
    assert outcomes(first) == ["pass", "unscored", "pass"]
    assert (score(first).recall["current"], score(first).unscored) == (100, 1)
    model = FakeModel()
    assert outcomes(run(tmp_path, model)) == ["pass"] * 3
    assert [[message.role for message in asked] for asked in model.asked] == [["system", "user", "assistant", "user"]]


def test_a_failed_judge_is_asked_again_and_the_model_is_not(tmp_path):
    class Broken(KeyJudge):
        def judge(self, case):
            raise JudgeError("unreadable verdict")

    assert outcomes(run(tmp_path, judge=Broken())) == ["unscored"] * 3
    model = FakeModel()
    assert (outcomes(run(tmp_path, model)), model.asked) == (["pass"] * 3, [])


def test_a_failed_repair_does_not_take_the_miss_out_of_the_score(tmp_path):
    first = run(tmp_path, failing_on_call(3, "", "An apple."), THREE[:1])
    assert outcomes(first) == ["fail"]
    assert score(first).repair["named"] is None
    assert first.is_finished is False
    resumed = run(tmp_path, FakeModel(), THREE[:1])
    assert outcomes(resumed) == ["fail"]
    assert score(resumed).repair["named"] == 100
    assert resumed.is_finished is True


def test_an_interrupted_run_counts_what_it_lacks_and_survives_a_torn_line(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path, failing_on_call(3, KeyboardInterrupt()))
    with (tmp_path / "trials.jsonl").open("a") as file:
        file.write('{"slot": {"scenario_id": "tw')
    assert outcomes(open_run(tmp_path)) == ["pass", "unscored", "unscored"]
    assert outcomes(run(tmp_path)) == ["pass"] * 3


def test_a_mended_scenario_joins_the_run(tmp_path):
    assert outcomes(run(tmp_path, entries=[THREE[0], Invalid("line 2", "is not JSON")])) == ["pass", "unscored"]
    assert outcomes(run(tmp_path, entries=THREE[:2])) == ["pass", "pass"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model": FakeModel(name="other")}, "model.name was fake, not other"),
        ({"mode": BLIND}, "scene was text, not none"),
        ({"entries": THREE[:2]}, "'three', which this command leaves out"),
        ({"entries": [scenario("one", "prior"), *THREE[1:]]}, "'one', whose scenario or media have changed"),
    ],
)
def test_another_run_is_refused_and_nothing_is_overwritten(tmp_path, change, message):
    run(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.glob("*.json*")}
    with pytest.raises(InputError, match=message):
        run(tmp_path, **change)
    assert {path: path.read_bytes() for path in tmp_path.glob("*.json*")} == before


def test_two_writers_cannot_share_a_run(tmp_path):
    with write_run(tmp_path, fake_bench().manifest(TEXT_PROXY)), pytest.raises(InputError, match="another process"):
        run(tmp_path)


def test_a_damaged_line_is_named_and_not_skipped(tmp_path):
    run(tmp_path)
    path = tmp_path / "trials.jsonl"
    path.write_text(path.read_text().replace('"outcome":"pass"', '"outcome":"good"', 1))
    with pytest.raises(InputError, match=r"trials.jsonl, line 1: is damaged \(outcome"):
        open_run(tmp_path)


def test_format_version_1_opens_whole():
    folder = FIXTURES / "run-v1"
    opened = open_run(folder)
    stored = (folder / "trials.jsonl").read_text().splitlines()
    assert [trial.model_dump_json(exclude_unset=True) for trial in opened.trials] == stored
    assert opened.manifest.model_dump(mode="json", exclude_unset=True) == json.loads(
        (folder / "manifest.json").read_text()
    )
    assert (score(opened).recall["current"], score(opened).repair["named"]) == (0, 100)


def test_voice_scenarios_and_runs_of_format_version_1_open_whole():
    opened, written = open_run(FIXTURES / "voice-run-v1"), load_scenarios(str(FIXTURES / "voice-v1.yaml")).scenarios
    stored = (opened.folder / "trials.jsonl").read_text().splitlines()
    assert [trial.model_dump_json(exclude_unset=True) for trial in opened.trials] == stored
    assert list(opened.scenarios.values()) == written
    assert [trial.slot.scenario_digest for trial in opened.trials] == [one.digest for one in written]
    assert list(score(opened).to_json()["tasks"].values()) == [0, 100, 0, 100, 50]
