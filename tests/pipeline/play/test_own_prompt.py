"""--system-prompt: text or a file, and how it goes with conditions and voice tasks."""

import json
from pathlib import Path

import pytest

from tests.support.helpers import FakeModel, fake_bench, scenario_set
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import VOICE_TEXT
from wearbench.pipeline.config.own_prompt import read_own_prompt
from wearbench.pipeline.play.prompts import choose_prompts
from wearbench.pipeline.running.planning import plan_work
from wearbench.scenarios.forms.context import CONTEXT
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.task import ROLE


@pytest.mark.parametrize(
    "text", ["Be brief.", "Answer yes/no", "请用一句话回答。", "You are Ada.\nSee notes.txt", "Be kind. " * 900 + "Ok."]
)
def test_words_are_the_prompt(text):
    assert read_own_prompt(text) == text


@pytest.mark.parametrize(
    "name",
    [
        "promt.txt",
        "prompt",
        "my prompt.tx",
        "./my prompt",
        "~/a b/c",
        "C:\\my prompts\\a",
        "提示.txt",
        "docs/my prompt",
    ],
)
def test_a_mistyped_file_name_is_not_the_prompt(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "docs").mkdir()
    with pytest.raises(InputError, match="no such file"):
        read_own_prompt(name)


def test_a_path_object_is_never_words_and_nothing_is_not_a_prompt(tmp_path):
    (tmp_path / "empty.txt").write_text("\n")
    for given in (Path("be brief"), tmp_path / "empty.txt", " "):
        with pytest.raises(InputError, match="--system-prompt"):
            read_own_prompt(given)


def test_it_takes_the_baselines_place_and_is_never_passed_over():
    assert choose_prompts(CONTEXT, ["all"], None, "Be brief.") == CONTEXT.prompts | {"baseline": "Be brief."}
    with pytest.raises(InputError, match="--condition baseline,condition_a"):
        choose_prompts(CONTEXT, ["condition_a"], None, "Be brief.")


def test_a_files_prompt_reaches_the_model_and_the_record(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("echo.py").write_text("def reply(messages):\n    return messages[0].text\n")
    Path("mine").write_text("Sé breve.\n", encoding="utf-16")
    command = "run", "voice", "--task", "closed_book_qa", "--limit", 1, "--model", "py:echo.py:reply", "--out", "run"
    assert cli(*command, "--system-prompt", "mine").status == 0
    assert json.loads(Path("run/manifest.json").read_text())["prompts"]["baseline"].startswith("Sé breve.\n")
    reply = json.loads(Path("run/trials.jsonl").read_text())["exchanges"][0]["reply"]
    assert reply == "Sé breve. Answer the user's question in one short sentence."
    assert cli(*command, "--system-prompt", "Be long.").status == 2


def test_a_voice_task_keeps_its_own_instruction(tmp_path):
    side_talk = next(one for one in load_scenarios("voice").scenarios if one.kind == "side_talk")
    bench = fake_bench(model := FakeModel(), prompts=choose_prompts(side_talk.task, None, None, "You are Ada."))
    bench.run(plan_work(scenario_set(side_talk), VOICE_TEXT), tmp_path)
    system = model.asked[0][0].text
    assert system.startswith("You are Ada. ")
    assert "[Mute]" in system
    assert ROLE not in system
