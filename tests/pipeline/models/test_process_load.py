"""A model in another process is charged its own processor time and memory, and none of ours."""

import os
import subprocess
import sys
import time

import pytest

from tests.support.helpers import FakeModel
from tests.support.stand_ins import STAND_IN_JUDGE
from wearbench.pipeline.models.process_load import Load, WatchedProcess
from wearbench.pipeline.running import loading

WORK = "import time; held = b'x' * 80_000_000; end = time.process_time() + 0.25\nwhile time.process_time() < end: pass"
SERVER = f"""
import subprocess, sys
print(flush=True)
for _ in sys.stdin:
    subprocess.run([sys.executable, "-S", "-c", {WORK!r}])
    print(flush=True)
"""


@pytest.fixture
def server():
    """A server that does each request in a new worker."""
    with subprocess.Popen([sys.executable, "-S", "-c", SERVER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as one:
        one.stdout.readline()
        yield one


def test_each_turn_has_the_load_of_the_servers_workers(server, cli, tmp_path, monkeypatch):
    def answer(_messages):
        os.write(server.stdin.fileno(), b"\n")
        server.stdout.readline()
        return ["A hammer."]

    monkeypatch.setattr(loading, "load_model", lambda *_: FakeModel(answer))
    cli("run", "starter", "--limit", 1, "--judge", STAND_IN_JUDGE, "--model-pid", server.pid, "--out", tmp_path)
    turns = cli("profile", tmp_path, "--json").json["turns"]
    assert len(turns) >= 2
    assert all(230 < turn["model_cpu_ms"] < 500 and 80 < turn["model_memory_mb"] < 130 for turn in turns)
    assert "the model's CPU time" in cli("profile", tmp_path).out


def test_our_own_work_is_not_charged_and_a_process_that_has_ended_has_no_figures(server, caplog):
    watched = WatchedProcess(server.pid)
    with watched.measuring() as load:
        end = time.process_time() + 0.1
        while time.process_time() < end:
            pass
    assert load.cpu_s < 0.03
    server.stdin.close()
    server.wait()
    with watched.measuring() as load:
        pass
    assert (load, "has ended" in caplog.text) == (Load(), True)


def test_a_process_that_is_not_running_is_refused(server, cli, tmp_path):
    server.stdin.close()
    server.wait()
    result = cli("run", "starter", "--model-pid", server.pid, "--out", tmp_path / "run")
    assert (result.status, "is not running" in " ".join(result.err.split())) == (2, True)
