"""Installed as a user would, outside the checkout. Only the dependencies are borrowed from this environment."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from functools import partial

import pytest

from tests.support.helpers import ROOT, program
from tests.support.services import http_service
from tests.support.stand_ins import STAND_IN_JUDGE
from wearbench.base.hub import find_model
from wearbench.pipeline.config.model_options import DEFAULT_MODEL
from wearbench.pipeline.judges.local import LocalJudge

pytestmark = pytest.mark.real

FOLDERS = ("wearbench", "capture", "device", "pipeline", "replay", "scenarios")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the working tree, without what git ignores, so that nothing stale can slip in."""
    folder, git = tmp_path_factory.mktemp("source"), program("git")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*author, "commit", "--message", "Add the source"]):
        subprocess.run([git, *step], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    out = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", out, source], check=True)
    return next(out.glob("*.whl"))


def install(requirement, folder):
    """Installs into `folder`/site, and returns a function that runs the installed command there for its output."""
    site = folder / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, requirement], check=True)

    def output(*command, **environment):
        settings = os.environ | {"PYTHONPATH": str(site), **environment}
        return subprocess.check_output(command, cwd=folder, env=settings, text=True)

    assert output(sys.executable, "-c", "import wearbench.scenarios as it; print(it.__file__)").startswith(str(site))
    return partial(output, site / "bin" / "wearbench")


def packed_files(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist() if ".dist-info/" not in name}


def test_the_wheel_holds_every_source_and_data_file_under_one_name(source, wheel):
    written = {
        path.relative_to(source).as_posix() for name in FOLDERS for path in (source / name).rglob("*") if path.is_file()
    }
    assert packed_files(wheel).keys() == {f"wearbench/{name.removeprefix('wearbench/')}" for name in written}


@pytest.mark.usefixtures("real_capture")
def test_the_demo_runs_from_the_wheel_on_the_default_models_without_asking_the_hub(wheel, tmp_path):
    find_model(DEFAULT_MODEL.removeprefix("hf:"))
    LocalJudge().close()
    wearbench = install(wheel, tmp_path)
    with http_service() as hub:
        short = ["--limit", "1", "--no-warm-up"]
        result = json.loads(wearbench("demo", *short, "--json", HF_ENDPOINT=hub.url))
        assert hub.connections == 0
    assert [run["primary"]["value"] for run in result["runs"].values()] == [100, 100, 100]
    full_media = result["runs"]["wearbench-demo/main"]
    assert (full_media["origin"], full_media["capture_misses"]) == ("simulated", 0)
    assert full_media["word_error_rate"] <= 10
    assert "Stefan van der Walt" in (tmp_path / result["report"]).read_text()


def test_a_git_url_installs_the_files_of_the_wheel_and_a_command_that_runs(source, wheel, tmp_path):
    wearbench, site = install(f"git+{source.as_uri()}", tmp_path), tmp_path / "site"
    files = [path for path in (site / "wearbench").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert {path.relative_to(site).as_posix(): path.read_bytes() for path in files} == packed_files(wheel)

    (tmp_path / "mine.py").write_text("def reply(messages):\n    return 'A cat.'\n")
    models = ["--model", "py:mine:reply", "--judge", STAND_IN_JUDGE]
    assert json.loads(wearbench("run", "starter", "--limit", "2", *models, "--out", "run", "--json"))["scored"] == 2
