"""Installed as a user would, outside the checkout. Only the dependencies are borrowed from this environment."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.helpers import ROOT, SMALL_VISION_MODEL, program
from tests.pipeline.services import http_service
from wearbench.base.hub import find_model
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


def demo_from(requirement, folder, *options, environment=()):
    site = folder / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, requirement], check=True)

    def output(*command):
        settings = os.environ | {"PYTHONPATH": str(site), **dict(environment)}
        return subprocess.check_output(command, cwd=folder, env=settings, text=True)

    assert output(sys.executable, "-c", "import wearbench.scenarios as it; print(it.__file__)").startswith(str(site))
    return json.loads(output(site / "bin" / "wearbench", "demo", "--limit", "2", "--json", *options))


def test_the_wheel_holds_every_source_and_data_file_under_one_name(source, wheel):
    written = {
        path.relative_to(source).as_posix() for name in FOLDERS for path in (source / name).rglob("*") if path.is_file()
    }
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {f"wearbench/{name.removeprefix('wearbench/')}" for name in written}


@pytest.mark.usefixtures("real_capture")
def test_the_demo_runs_from_the_wheel_without_asking_the_hub(wheel, tmp_path):
    find_model(SMALL_VISION_MODEL.removeprefix("hf:"))
    LocalJudge()
    with http_service() as hub:
        small = ["--model", SMALL_VISION_MODEL, "--max-tokens", "4"]
        result = demo_from(wheel, tmp_path, *small, environment={"HF_ENDPOINT": hub.url})
        assert hub.connections == 0
    assert [gap["pairs"] for gap in result["gaps"]] == [2, 2, 2, 2]
    full_media = result["runs"]["wearbench-demo/whisper-frames"]
    assert full_media["origin"] == "simulated"
    assert full_media["capture_misses"] == 0
    assert full_media["word_error_rate"] <= 10
    assert "Stefan van der Walt" in (tmp_path / result["report"]).read_text()


def test_the_demo_runs_from_a_git_url(source, tmp_path):
    (tmp_path / "mine.py").write_text("def reply(messages):\n    return 'A cat.'\n")
    result = demo_from(f"git+{source.as_uri()}", tmp_path, "--model", "py:mine:reply")
    assert [gap["pairs"] for gap in result["gaps"]] == [2, 2, 2, 2]
