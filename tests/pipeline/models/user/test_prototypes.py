"""The user's own code as a model: which code it is, what it may return, and what it remembers."""

import json
import sys

import pytest

from tests.support.services import http_service
from wearbench import open_run, run_scenarios, score

FORGETFUL = """
class Bot:
    def __init__(self, word="hammer"):
        self.heard, self.word = [], word

    def __call__(self, messages):
        import os
        if os.path.exists("down") and len(messages) > 2:
            raise OSError("down")
        self.heard.append(messages[-1].text)
        return f"A {self.word}, after {len(self.heard)}."

bot = Bot()
method = Bot().__call__
"""


def replies(folder, turn=2):
    return {trial.exchange(turn).reply for trial in open_run(folder).trials}


@pytest.mark.parametrize(("folder", "grid"), [("samename", "grid.yaml"), (".", "samename/grid.yaml")])
def test_a_sweep_tells_two_files_of_one_name_apart(cases, cli, monkeypatch, folder, grid):
    monkeypatch.chdir(folder)
    runs = cli("sweep", grid, "--workers", 1, "--json").json["runs"]
    assert [run["primary"]["value"] for run in runs.values()] == [100, 0]


@pytest.mark.parametrize(
    "source",
    [
        "from brain import WORD\ndef reply(m): return WORD",
        "def reply(m):\n    import brain\n    return brain.WORD",
        "from parts.words import WORD\ndef reply(m): return WORD",
    ],
)
def test_modules_beside_two_prototypes_do_not_collide_and_the_caller_keeps_its_own(cases, monkeypatch, source):
    for word in ("apple", "hammer"):
        (cases / word / "parts").mkdir(parents=True)
        for name, text in {"bot": source, "brain": f"WORD = '{word}'", "parts/words": f"WORD = '{word}'"}.items():
            (cases / word / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(cases / "helper")
    monkeypatch.delitem(sys.modules, "brain", raising=False)
    callers, path = __import__("brain"), list(sys.path)
    for word in ("apple", "hammer"):
        run_scenarios("s2.jsonl", f"{word}-run", model=f"py:{word}/bot.py:reply", judge="py:stand.py:judge")
        assert replies(f"{word}-run") == {word}
    assert sys.modules.pop("brain") is callers
    assert sys.path == path


def test_a_file_with_the_name_of_an_installed_module_is_still_the_users(cases, run_case):
    (cases / "json.py").write_text("def reply(messages):\n    return 'A hammer.'")
    assert run_case("py:json.py:reply").json["recall"]["current"] == 100


@pytest.mark.parametrize("source", [None, "def reply(m):\n    from brain import answer\n    return answer(m)"])
def test_a_run_does_not_resume_once_a_helper_has_changed(cases, run_case, source):
    if source:
        (cases / "helper" / "model.py").write_text(source)
    run_case("py:helper/model.py:reply", "--limit", 4)
    assert run_case("py:helper/model.py:reply", "--limit", 6).json["scored"] == 6
    (cases / "helper" / "brain.py").write_text("def answer(m): return 'No idea.'")
    refused = run_case("py:helper/model.py:reply")
    assert refused.status == 2
    assert "the model's file brain.py has changed" in refused.err


def test_a_run_does_not_resume_on_another_port_but_does_under_another_spelling(run_case):
    with http_service() as first, http_service() as second:
        run_case("openai:m", "--base-url", f"{first.url}/v1", "--limit", 2)
        refused = run_case("openai:m", "--base-url", f"{second.url}/v1")
        resumed = run_case("openai:m", "--base-url", f"{first.url.upper()}/v1/")
    assert f"model.endpoint was {first.url}/v1, not {second.url}/v1" in refused.err
    assert resumed.json["scored"] == 8


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("as_dict", "gave a dict with the unknown key 'role'"),
        ("as_tuple", "gave float, not text"),
        ("exits", "raised SystemExit"),
        ("half", "raised OSError"),
        ("none", "empty reply"),
    ],
)
def test_what_is_not_a_reply_is_unscored_with_its_cause(run_case, name, cause):
    result = run_case(f"py:stand.py:{name}")
    assert (result.status, result.json["unscored"]) == (1, 8)
    assert cause in result.err


@pytest.mark.parametrize("name", ["prints", "surrogate"])
def test_printing_and_half_a_character_do_not_spoil_a_run(run_case, name):
    assert run_case(f"py:stand.py:{name}").json["primary"]["value"] == 100


def test_json_stays_clean_whatever_a_model_writes_and_whenever(cases, start):
    (cases / "loud.py").write_text(
        "import atexit, os\nprint('loading')\natexit.register(print, 'bye')\n"
        "def reply(m):\n    os.write(1, b'from C')\n    return 'A hammer.'"
    )
    models = ["--model", f"py:{cases}/loud.py:reply", "--judge", f"py:{cases}/stand.py:judge"]
    process = start("wearbench", "run", cases / "s2.jsonl", *models, "--out", cases / "run", "--json")
    assert process.finish() == 0
    assert json.loads(process.out)["scored"] == 2
    assert "from C" in process.err


@pytest.mark.parametrize("name", ["Bot", "bot", "method"])
def test_each_trial_starts_with_a_fresh_object(cases, run_case, name):
    (cases / "bot.py").write_text(FORGETFUL)
    run_case(f"py:bot.py:{name}", "--trials", 2)
    assert replies("run") == {"A hammer, after 2."}


def test_a_fresh_object_that_resumes_a_trial_is_told_what_came_before(cases, run_case):
    (cases / "bot.py").write_text(FORGETFUL)
    (cases / "down").touch()
    assert run_case("py:bot.py:Bot").json["scored"] == 0
    (cases / "down").unlink()
    run_case("py:bot.py:Bot")
    assert replies("run") == {"A hammer, after 2."}


def test_an_object_that_cannot_be_copied_is_refused(cases, run_case):
    (cases / "bot.py").write_text(FORGETFUL + "import threading\nbot.lock = threading.Lock()")
    result = run_case("py:bot.py:bot")
    assert (result.status, "could remember one trial in the next" in result.err) == (2, True)


def test_options_come_as_keywords_and_one_with_no_place_is_refused(cases, run_case):
    (cases / "bot.py").write_text(FORGETFUL)
    run_case("py:bot.py:Bot", "--model-option", "word=saw")
    assert replies("run") == {"A saw, after 2."}
    assert "unexpected keyword argument 'reasoning'" in run_case("py:bot.py:Bot", "--reasoning", "low", out="other").err


def test_a_missing_package_is_named_with_its_install_command(cases, run_case):
    (cases / "bot.py").write_text("import not_here_at_all")
    assert "pip install not_here_at_all" in run_case("py:bot.py:reply").err


def test_a_second_call_in_one_process_runs_the_edited_code(cases):
    for number, word in enumerate(["apple.", "hammer"]):
        (cases / "bot.py").write_text(f"def reply(m): return '{word}'")
        run = run_scenarios("s2.jsonl", f"run{number}", model="py:bot:reply", judge="py:stand.py:judge")
        assert score(run).recall["current"] == 100 * number
