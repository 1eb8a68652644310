import csv
import json
import re
import subprocess
import tempfile
import textwrap

import psutil
import pytest

from tests.support.helpers import ROOT, STARTER, program
from tests.support.rigs import free_port, wait_until
from tests.support.stand_ins import STAND_IN_JUDGE, STAND_INS
from tests.support.walks import walk
from wearbench import open_run
from wearbench.base.hub import cache_folder
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.staging import simulate

# It notes each load and each reply. While the file `hold` exists, it stalls on Turn 2.
MODELS = """
    import os, pathlib, time
    HERE = pathlib.Path(__file__).parent

    def note(what):
        with (HERE / "notes.txt").open("a") as file:
            file.write(f"{what} {os.getpid()}\\n")

    note("loaded")

    class Cat:
        answer = "A cat."

        def __call__(self, messages):
            if len(messages) == 4 and (HERE / "hold").exists():
                note("stalled")
                while (HERE / "hold").exists():
                    time.sleep(0.1)
            return self.answer

    class Cup(Cat):
        answer = "A cup of coffee."

    def dying(messages):
        return os._exit(1) if "Canada" in messages[-1].text else "Six."
"""


@pytest.fixture
def grid(tmp_path, aria):
    (tmp_path / "models.py").write_text(textwrap.dedent(MODELS))
    list(simulate(STARTER.select(limit=2), aria, Surroundings(), tmp_path / "takes"))
    axes = {"models": [f"py:{tmp_path / 'models.py'}:{name}" for name in ("Cat", "Cup")], "recordings": ["takes"]}
    axes |= {"modes": ["script+text", "whisper+frames", "whisper+text"], "conditions": ["baseline", "condition_a"]}
    axes |= {"settings": {"strip": {"side": 64, "frames": "last:2"}}}
    (tmp_path / "grid.yaml").write_text(
        json.dumps({"scenarios": "starter", "limit": 2, "judge": STAND_IN_JUDGE, **axes})
    )
    return tmp_path / "grid.yaml"


def noted(folder, what):
    path = folder / "notes.txt"
    return re.findall(rf"{what} (\d+)", path.read_text()) if path.exists() else []


def stored(out):
    """Each run's rows as they lie on disk, less their times."""
    rows = {
        path.parent.relative_to(out): list(map(json.loads, path.read_text().splitlines()))
        for path in out.glob("*/*/trials.jsonl")
    }
    return {
        folder: sorted(
            (
                row["slot"]["scenario_id"],
                row["slot"]["condition"],
                row["outcome"],
                [(one["prompt"], one["frames"], one["reply"]) for one in row["exchanges"]],
            )
            for row in listed
        )
        for folder, listed in rows.items()
    }


@pytest.fixture
def cluster(start, tmp_path, monkeypatch):
    from huggingface_hub.constants import HF_HOME

    # Ray keeps to loopback under this setting. Without a cluster's config file, it would ask which cloud it is in.
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_REPORT_URL", f"http://127.0.0.1:{free_port()}")  # It reports that they are off.
    monkeypatch.setenv("RAY_AUTH_MODE", "disabled")
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    caches = {"HOME": str(tmp_path), "HF_HOME": HF_HOME, "WEARBENCH_CACHE": str(cache_folder())}
    with tempfile.TemporaryDirectory() as short:  # Ray's socket paths must be short.
        running = start("python", ROOT / "tests" / "support" / "ray_cluster.py", RAY_TMPDIR=short, **caches)
        running.wait_for("Address: ")
        yield running
        running.popen.stdin.close()
        running.popen.wait(60)


@pytest.mark.real
def test_a_ray_cluster_that_loses_a_node_stores_what_local_processes_do(grid, tmp_path, cli, start, cluster):
    local = cli("sweep", grid, "--out", tmp_path / "local", "--workers", 1, "--no-capture-cache", "--json")
    assert local.status == 0
    assert len(local.json["runs"]) == 8
    assert local.json["ranking"]["same_order"]
    assert len(noted(tmp_path, "loaded")) == 3  # Each is checked first, and the first stays loaded from that.
    runs = [open_run(folder) for folder in local.json["runs"]]
    times = {
        trial.exchanges[0].marks.endpoint
        for run in runs
        if run.manifest.capture and not run.manifest.degradation
        for trial in run.trials
    }
    assert len(times) == 2  # So each of the two takes was captured once, for all eight of its trials.
    assert "Do text and media rank the models alike?" in (tmp_path / "local" / "report.html").read_text()

    (tmp_path / "hold").touch()
    address = re.search(r"Address: (\S+)", cluster.out)[1]
    sweep = start("wearbench", "sweep", grid, "--out", tmp_path / "ray", "--ray", address, "--json")
    wait_until(lambda: len(set(noted(tmp_path, "stalled"))) == 2 or sweep.popen.poll() is not None, lambda: sweep.err)
    cluster.type("kill")
    sweep.wait_for("A worker was lost")
    (tmp_path / "hold").unlink()
    assert sweep.finish() == 0
    assert stored(tmp_path / "ray") == stored(tmp_path / "local")
    assert [len(rows) for rows in stored(tmp_path / "ray").values()] == [4] * 8
    assert [one["primary"] for one in json.loads(sweep.out)["runs"].values()] == [
        one["primary"] for one in local.json["runs"].values()
    ]


def voice_grid(folder, model):
    (folder / "models.py").write_text(textwrap.dedent(MODELS))
    (folder / "grid.yaml").write_text(
        f"scenarios: voice\nmodes: script\ntask: closed_book_qa\nlimit: 3\nmodels: py:{folder}/models.py:{model}"
    )
    return folder / "grid.yaml"


@pytest.mark.real
def test_one_command_varies_each_key_of_a_walk_alone_and_resumes(tmp_path, cli):
    script = walk(stops=3)
    timed = [{**stop.model_dump(exclude_defaults=True), "at": 2 * place + 1} for place, stop in enumerate(script.stops)]
    (tmp_path / "walk.yaml").write_text(json.dumps({"scenarios": [{"id": "walk", "kind": "walk", "stops": timed}]}))
    video = ["-f", "lavfi", "-i", "testsrc=size=320x240:rate=5:duration=7", tmp_path / "walk.mp4"]
    subprocess.run([program("ffmpeg"), "-v", "error", *video], check=True)
    command = ["sweep", tmp_path / "walk.mp4", "--scenarios", tmp_path / "walk.yaml", "--speech", "script"]
    command += [*STAND_INS, "--out", tmp_path / "out", "--workers", 1, "--json"]

    refused = cli(*command, "--vary", "side=160,640")
    assert (refused.status, (tmp_path / "out").exists()) == (2, False)
    assert "cannot give side=640" in refused.err

    assert cli(*command, "--vary", "side=64").status == 0
    before = {path: path.read_bytes() for path in (tmp_path / "out").glob("*/*/trials.jsonl")}
    least = "least:side=64,jpeg=5,freeze=1/5"
    result = cli(*command, "--vary", "side=64,160", "--vary", "frames=last:2", "--setting", least)
    assert len(list((tmp_path / "out").glob("*/*_freeze-1-5/trials.jsonl"))) == 1
    assert [path.read_bytes() for path in before] == list(before.values())
    (found,) = result.json["trade_offs"]
    sent = {one["name"]: one["bytes_per_turn"] for one in found["settings"]}
    assert sorted(sent, key=sent.get) == ["least", "side=64", "side=160", "clean", "frames=last:2"]
    assert {one["pause_p50_ms"] for one in found["settings"]} == {None}


def test_a_trial_that_kills_every_worker_is_unscored_and_exports_hold_every_trial(tmp_path, cli):
    result = cli("sweep", voice_grid(tmp_path, "dying"), "--out", tmp_path / "out", "--workers", 2, "--json")
    ((folder, scores),) = result.json["runs"].items()
    assert result.status == 1
    assert scores["scored"] == 2
    assert scores["unscored"] == 1
    assert "3 workers died on it" in result.err
    for name in ("all.csv", "all.json"):
        assert cli("export", folder, "--out", tmp_path / name).status == 0
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text().splitlines()))
    assert [(row["outcome"], row["credit"], row["reply"]) for row in rows] == [
        ("unscored", "", ""),
        ("pass", "1.0", "Six."),
        ("fail", "0.0", "Six."),
    ]
    (run,) = json.loads((tmp_path / "all.json").read_text())["runs"]
    scores["source"]["model"]["name"] = "py:models.py:dying"  # An export holds no paths.
    assert run["score"] == scores
    assert len(run["trials"]) == 3


def test_a_killed_sweep_leaves_no_worker_and_shuts_out_a_second_until_then(tmp_path, start, cli):
    grid = voice_grid(tmp_path, "Cat")
    (tmp_path / "models.py").write_text(
        textwrap.dedent(MODELS).replace("len(messages) == 4", "'planet' in messages[-1].text")
    )
    (tmp_path / "hold").touch()
    command = ["sweep", grid, "--out", tmp_path / "out", "--workers", 1]
    first = start("wearbench", *command)
    (worker,) = wait_until(lambda: noted(tmp_path, "stalled"), lambda: first.err)
    assert "another process is writing to it" in cli(*command).err
    process = psutil.Process(int(worker))
    first.kill()
    wait_until(lambda: not process.is_running() or process.status() == "zombie", "the worker to leave")
    (tmp_path / "hold").unlink()
    assert cli(*command).status == 0
    assert [len(rows) for rows in stored(tmp_path / "out").values()] == [3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{scenarios: starter, recordngs: [a]}", "Did you mean 'recordings'"),
        ("{scenarios: starter, modes: [eyes]}", "Write SPEECH+SCENE"),
        ("{scenarios: starter, models: [gpt]}", "is not a model name"),
        ("{scenarios: starter}", "no 'recordings'"),
        ("{scenarios: starter, vary: {sides: [320]}}", "Did you mean 'side'"),
        ("{scenarios: starter, vary: {jpeg: [50, 0]}}", "--vary jpeg=50,0: 'jpeg' is '0'"),
        ("{scenarios: starter, vary: {frames: ['last:0']}}", "past the limit"),
        ("{scenarios: starter, vary: {side: []}}", "lacks a value"),
        ("{scenarios: starter, vary: 'side=320,fps=1'}", "takes one key"),
        ("{scenarios: starter, settings: ['low:side=64', 'low:fps=1']}", "called 'low' too"),
        ("{scenarios: starter, modes: script, vary: {side: 320}}", "changes nothing that the model gets"),
        ("{scenarios: starter, modes: script, price: free}", "is not a price"),
        ("{modes: script}", "'scenarios' is missing"),
        ("{scenarios: starter, modes: script, ray: '127.0.0.1:PORT'}", "no cluster answers"),
    ],
)
def test_a_faulty_grid_is_refused_before_any_work(tmp_path, cli, text, message):
    (tmp_path / "grid.yaml").write_text(text.replace("PORT", str(free_port())))
    result = cli("sweep", tmp_path / "grid.yaml", "--out", tmp_path / "out")
    assert result.status == 2, result.err
    assert message in result.err
    assert not (tmp_path / "out").exists()
