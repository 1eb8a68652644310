import gc
import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import cv2
import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from tests.support.helpers import QUIET_BROWSER, ROOT, SMALL_VISION_MODEL, lacks_real_part, program
from wearbench.base import cores
from wearbench.base.hub import cache_folder, find_model
from wearbench.capture.asr.whisper import Whisper
from wearbench.capture.choices import EndOfTurn
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.cli.app import main
from wearbench.device.files.vrs import LIBRARY_HAS_WHEELS
from wearbench.device.profile import load_profile
from wearbench.pipeline.models import retrying
from wearbench.pipeline.running import loading
from wearbench.replay.simulator.speech import SPEECH_FOLDER

pytest_plugins = ["tests.support.rigs", "tests.support.console_rig", "tests.support.sessions"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and would pass that on to the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests that run side by side would otherwise spend much of their time spinning on each other's cores.
if workers := int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 0)):
    cores.keep_to(cores.usable_cores() // workers)
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    threadpool_limits(cores.usable_cores(), "blas")
    cv2.setNumThreads(cores.usable_cores())


LONGEST_FILES = ("test_live_sources", "test_real_speech", "test_hf_model", "test_wheel", "test_live_session")


def pytest_collection_modifyitems(items):
    """Starts with the longest files, then the others that use real parts. The quick ones even out the workers."""
    ranks = {item.path.stem: len(LONGEST_FILES) for item in items if item.get_closest_marker("real")}
    ranks |= {name: rank for rank, name in enumerate(LONGEST_FILES)}
    items.sort(key=lambda item: ranks.get(item.path.stem, len(LONGEST_FILES) + 1))


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk through all that torch and transformers made on import.


def pytest_sessionfinish(session):
    if hasattr(session.config, "workeroutput") and sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        session.config.workeroutput["peak_bytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


PEAK_BYTES = pytest.StashKey[list[int]]()


def pytest_testnodedown(node):
    if peak := getattr(node, "workeroutput", {}).get("peak_bytes"):
        node.config.stash.setdefault(PEAK_BYTES, []).append(peak)


def pytest_terminal_summary(terminalreporter, config):
    if peaks := config.stash.get(PEAK_BYTES, None):
        terminalreporter.line(f"Peak memory of each worker: {', '.join(f'{peak / 1e9:.1f} GB' for peak in peaks)}")


@pytest.fixture(scope="module", autouse=True)
def own_turn_cache(tmp_path_factory):
    """No file's tests find the turns of another's, or the user's. Models and voiced lines are shared."""
    folder = tmp_path_factory.mktemp("cache")
    for name in ("downloaded", "whisper", SPEECH_FOLDER):
        (cache_folder() / name).mkdir(parents=True, exist_ok=True)
        (folder / name).symlink_to(cache_folder() / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WEARBENCH_CACHE", str(folder))
        yield


@pytest.fixture(autouse=True)
def silence_ends_turns(monkeypatch):
    """A new session's rule would otherwise depend on whether this machine's hub serves Smart Turn."""
    monkeypatch.setattr(loading, "best_available_rule", lambda: EndOfTurn.SILENCE)


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("WEARBENCH_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        lacks_real_part(f"the test recordings are not at {folder}; set WEARBENCH_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def vrs_files(data):
    if not LIBRARY_HAS_WHEELS:
        pytest.skip("projectaria-tools has no wheel for Python 3.13 or later, or for Windows")
    if not find_spec("projectaria_tools"):
        lacks_real_part("projectaria-tools is not installed; run make setup")
    return data / "aria"


@pytest.fixture(scope="session")
def aria():
    return load_profile("aria-gen1")


@pytest.fixture(scope="session")
def mono():
    return load_profile("mono")


@pytest.fixture(scope="session")
def real_capture():
    return Capture(CaptureSettings(), Whisper(CaptureSettings()))


@pytest.fixture(scope="session")
def turn_model():
    folder = ROOT / "build" / "smart-turn"
    if not any(folder.glob("*.onnx")):
        lacks_real_part(f"Smart Turn is not in {folder}; run make setup")
    return folder


@pytest.fixture(scope="session")
def coarse_vision_model(tmp_path_factory):
    """The name of the small vision model, set to see frames at half their width. They take a quarter of the time."""
    folder = tmp_path_factory.mktemp("coarse-vision-model")
    changes = {
        "preprocessor_config.json": {"size": {"longest_edge": 256}, "max_image_size": {"longest_edge": 256}},
        "processor_config.json": {"image_seq_len": 16},
    }
    for path in find_model(SMALL_VISION_MODEL.removeprefix("hf:")).folder.iterdir():
        if path.name in changes:
            (folder / path.name).write_text(json.dumps(json.loads(path.read_text()) | changes[path.name]))
        else:
            (folder / path.name).symlink_to(path)
    return f"hf:{folder}"


@pytest.fixture(scope="session")
def ffmpeg():
    path = program("ffmpeg")
    return lambda *arguments: subprocess.run([path, "-v", "error", "-y", *map(str, arguments)], check=True)


@pytest.fixture
def browser():
    from playwright.sync_api import sync_playwright

    path = program("chromium")
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=[*QUIET_BROWSER, *flags]).new_page()


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs the command in this process. An error that would be a traceback fails the test."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main(list(map(str, arguments)))
        return Result(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def retry_clock(monkeypatch):
    """Retries wait in virtual time. `waits` lists how long each did."""

    class Clock:
        def __init__(self):
            self.waits = []

        def monotonic(self):
            return sum(self.waits)

    monkeypatch.setattr(retrying, "time", clock := Clock())
    monkeypatch.setattr(retrying.Retrier, "_sleep", lambda _, seconds: clock.waits.append(seconds))
    return clock


@pytest.fixture
def cases(data, tmp_path, monkeypatch):
    """Works in a scratch copy of the stand-in models and scenario files that show faults of scoring."""
    folder = shutil.copytree(data / "score-cases", tmp_path / "cases", copy_function=shutil.copyfile)
    for inner in (folder, *folder.glob("**/")):
        inner.chmod(0o755)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run_case(cases, cli):
    """Runs a `py:` stand-in as text, under the exact stand-in judge."""

    def run(model, *options, out="run", scenarios="s8.jsonl"):
        return cli("run", scenarios, "--model", model, "--judge", "py:stand.py:judge", "--out", out, "--json", *options)

    return run
