"""What counts as the same model: for resuming, for pooling and for ranking."""

import json
import shutil
from dataclasses import dataclass, replace
from itertools import permutations

import pytest

import wearbench
from tests.support.helpers import FIXTURES, FakeModel, fake_bench, scenario, scenario_set
from tests.support.made_up import asked_about, skilled, walked
from wearbench.capture.settings import CaptureSettings
from wearbench.pipeline.config.mode import TEXT_PROXY
from wearbench.pipeline.judges.base import JudgeInfo
from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.running.planning import plan_work
from wearbench.report.summary import Summary

JUDGE = "py:stand.py:judge"


def with_settings(run, **settings):
    return type(run)(**vars(run) | {"manifest": run.manifest.model_copy(update=settings)})


@pytest.mark.parametrize(
    "settings",
    [
        {"prompts": {"baseline": "Another prompt."}},
        {"judge": JudgeInfo(name="other", revision="1")},
        {"native_tools": True},
        {"capture": CaptureSettings(beamformer="single")},
        {"whisper_revision": "other"},
        {"channels": "raw"},
        {"processor": "another"},
        {},  # The service behind it was deployed again.
    ],
)
def test_runs_that_differ_in_anything_that_moves_a_score_are_not_pooled(settings):
    usual = {"capture": CaptureSettings(), "processor": "one"}
    good = with_settings(walked("good", asked_about, name="x"), **usual)
    bad = with_settings(walked("bad", lambda _: "No idea.", name="x"), **usual | settings)
    other = with_settings(walked("other", skilled(0.7), name="y"), **usual)
    for order in permutations([good, bad, other]):
        best, second, last = Summary(order).choice.models
        assert (best.value, best.pooled.run.folder.name, second.model, last.value) == (100, "good", "y", 0)


def test_a_text_run_stands_for_each_way_of_hearing_and_only_under_its_own_prompt():
    text = walked("text", mode=TEXT_PROXY)
    heard = [with_settings(walked(name), capture=CaptureSettings(beamformer=name)) for name in ("mvdr", "single")]
    prompted = with_settings(walked("prompted"), prompts={"baseline": "Another prompt."})
    models = Summary([text, *heard, prompted]).choice.models
    assert {one.pooled.run.folder.name: one.text for one in models} == {"mvdr": 100, "single": 100, "prompted": None}


@dataclass(slots=True)
class Bot:
    reply: str
    revision: str | None = None

    def __call__(self, messages):
        return self.reply


def run_object(out, model):
    return wearbench.run_scenarios("s8.jsonl", out, model=model, judge=JUDGE)


def test_an_object_with_no_revision_neither_resumes_nor_pools(cases):
    first, again = run_object("a", Bot("A hammer.")), run_object("b", Bot("A hammer."))
    with pytest.raises(wearbench.InputError, match="the model has no `revision` attribute"):
        run_object("a", Bot("No idea."))
    assert len(Summary([first, again]).choice.models) == 2
    assert any("Nothing shows that" in one for one in wearbench.compare(first, again).warnings)


def test_an_object_resumes_under_its_revision_alone(cases):
    first = run_object("a", Bot("A hammer.", "1"))
    assert run_object("a", Bot("A hammer.", "1")).trials == first.trials
    with pytest.raises(wearbench.InputError, match=r"model\.revision was 1, not 2"):
        run_object("a", Bot("No idea.", "2"))


def test_a_module_that_the_caller_has_set_up_is_an_object_too(cases, monkeypatch):
    (cases / "set_up_bot.py").write_text("REPLY = 'A hammer.'\ndef reply(messages): return REPLY")
    monkeypatch.syspath_prepend(cases)
    module = __import__("set_up_bot")
    run_object("a", "py:set_up_bot:reply")
    module.REPLY = "No idea."
    with pytest.raises(wearbench.InputError, match="no `revision` attribute"):
        run_object("a", "py:set_up_bot:reply")


def test_a_changed_function_as_the_judge_judges_again(cases):
    run = run_object("a", Bot("A hammer."))
    for label, passed in (("current", 50), ("neither", 0)):
        judged = wearbench.rejudge(wearbench.open_run(run.folder), judge=Bot(json.dumps({"label": label})))
        assert wearbench.score(judged).primary.value == passed


def test_stored_runs_with_one_hash_of_two_objects_are_not_pooled(tmp_path):
    runs = []
    for name in ("text", "reviewed"):
        folder = shutil.copytree(FIXTURES / "release-74014fe" / name, tmp_path / name)
        manifest = json.loads((folder / "manifest.json").read_text())
        manifest["model"] |= {"name": "py:__main__:Bot", "sources": None}
        (folder / "manifest.json").write_text(json.dumps(manifest))
        runs.append(wearbench.open_run(folder))
    assert list(runs[0].manifest.model.differences(runs[1].manifest.model)) == ["revision"]


def test_a_finished_command_says_first_that_nothing_was_asked(run_case):
    assert "Nothing was asked" not in run_case("py:stand.py:perfect").err
    again = run_case("py:stand.py:perfect")
    began = wearbench.open_run("run").started_at
    assert again.json["warnings"][0].startswith(
        f"Nothing was asked: run keeps the answers of a run begun on {began:%F}"
    )
    assert again.err.count("Nothing was asked") == 1
    assert wearbench.score(wearbench.open_run("run")).warnings == []


def test_a_run_takes_no_answers_from_another_version_when_it_is_resumed(tmp_path):
    def run(version, count):
        model = FakeModel(lambda _: ["A hammer.", Usage(version=version)])
        entries = [scenario(f"s{number}") for number in range(count)]
        return fake_bench(model).run(plan_work(scenario_set(*entries), TEXT_PROXY), tmp_path)

    run("may", 1)
    with pytest.raises(wearbench.InputError, match="holds the answers of may, and the server now answers as june"):
        run("june", 2)
    assert run("may", 2).model_versions == ["may"]


def test_the_processor_is_on_record_and_a_comparison_names_two(tmp_path):
    def made(name):
        model = FakeModel(name="hf:local")
        return fake_bench(model).run(plan_work(scenario_set(scenario()), TEXT_PROXY), tmp_path / name)

    here, moved = made("here"), made("moved")
    assert here.manifest.processor
    assert not any("processors" in one for one in wearbench.compare(here, moved).warnings)
    manifest = moved.folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"processor": "GenuineIntel x86_64 amxint8"}))
    assert "different processors" in wearbench.compare(here, wearbench.open_run(moved.folder)).warnings[0]
    with pytest.raises(wearbench.InputError, match="processor was GenuineIntel"):
        made("moved")


def test_a_warning_that_runs_share_is_given_once_with_their_names():
    text, media = walked("text", mode=TEXT_PROXY), walked("media")
    summary = Summary([replace(text, warnings=("A guess.",)), replace(media, warnings=("A guess.", "A dead channel."))])
    assert summary.merged(summary.warnings) == ["text proxy, full media: A guess.", "full media: A dead channel."]
