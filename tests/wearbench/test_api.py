"""The public API, through its examples."""

import json
import runpy
import sys

import pytest
import soundfile

import wearbench
from tests.support.helpers import ROOT, STARTER, spoken
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.staging import simulate


@pytest.fixture
def example(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(ROOT / "examples" / name))
        return capsys.readouterr().out

    return run


@pytest.fixture
def model(tmp_path):
    (tmp_path / "always_a_cat.py").write_text("def reply(messages):\n    return 'A cat.'\n")
    return f"py:{tmp_path / 'always_a_cat.py'}:reply"


@pytest.mark.real
def test_replay_and_compare(example, model, tmp_path, aria):
    list(simulate(STARTER.select(limit=2), aria, Surroundings(), tmp_path / "takes"))
    assert example("replay_and_compare.py", "starter", tmp_path / "takes", tmp_path / "out", model).startswith(
        "2 pairs, gap 0.0"
    )
    assert "Inconclusive" in (tmp_path / "out" / "report.html").read_text()


@pytest.mark.real
def test_live_and_profile(example, model, tmp_path):
    soundfile.write(
        tmp_path / "speech.wav", spoken("Do you think she is hungry?", "Should I walk to work today?"), 16_000
    )
    assert "Should I walk to work today? -> A cat." in example(
        "live_session.py", tmp_path / "speech.wav", tmp_path / "out", model
    )
    for budget_ms, is_over in ((500, True), (10**6, False)):
        with pytest.raises(SystemExit) as stopped:
            example("latency_budget.py", tmp_path / "out" / "run", budget_ms)
        assert stopped.value.code == is_over


def test_every_public_name_loads_and_a_bad_choice_is_an_input_error(tmp_path):
    assert [getattr(wearbench, name).__name__ for name in wearbench.__all__] == wearbench.__all__
    with pytest.raises(wearbench.InputError, match="speech is 'text', and must be 'script'"):
        wearbench.run_scenarios("starter", tmp_path, speech="text")


CALLER = """
import json, os, sys, threading
import cv2, numpy, scipy.linalg, threadpoolctl, torch, transformers
import wearbench

def state():
    return {
        "pools": {pool["filepath"]: pool["num_threads"] for pool in threadpoolctl.threadpool_info()},
        "threads": [cv2.getNumThreads(), torch.get_num_threads()],
        "verbosity": transformers.logging.get_verbosity(),
        "environment": {name: value for name, value in os.environ.items() if "OMP" in name},
        "path": list(sys.path),
    }

before = state()
wearbench.run_live(None, "out", source=sys.argv[1], model=sys.argv[2])
after = state()
after["pools"] = {path: after["pools"][path] for path in before["pools"]}
others = [thread.name for thread in threading.enumerate() if thread.name != "MainThread" and "tqdm" not in thread.name]
print(json.dumps({"before": before, "after": after, "others": others, "line": input()}))
"""


@pytest.mark.real
def test_run_live_leaves_the_callers_process_as_it_was(model, start, tmp_path):
    soundfile.write(tmp_path / "speech.wav", spoken("Do you think she is hungry?"), 16_000)
    caller = start("python", "-c", CALLER, tmp_path / "speech.wav", model)
    caller.type("meant for the caller")
    assert caller.finish() == 0
    found = json.loads(caller.out.splitlines()[-1])
    assert found["after"] == found["before"]
    assert found["others"] == []
    assert found["line"] == "meant for the caller"
