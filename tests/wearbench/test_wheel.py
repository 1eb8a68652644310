import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.helpers import ROOT, SMALL_VISION_MODEL

pytestmark = pytest.mark.real

FOLDERS = ("wearbench", "capture", "device", "pipeline", "replay", "scenarios")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """A wheel built from a copy of the source, so that nothing stale in build/ can slip in."""
    folder = tmp_path_factory.mktemp("wheel")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / "source" / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder / "source")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, folder / "source"], check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder


def test_the_wheel_holds_every_source_and_data_file_under_one_name(unpacked):
    def files(root):
        return {path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()}

    source = {name.removeprefix("wearbench/") for name in files(unpacked / "source") if name.split("/")[0] in FOLDERS}
    assert files(unpacked / "site" / "wearbench") == source
    assert [path.name for path in (unpacked / "site").iterdir() if path.suffix != ".dist-info"] == ["wearbench"]


def test_the_demo_runs_from_the_wheel_outside_the_checkout(unpacked, tmp_path):
    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(unpacked / "site"), "PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    assert python("-c", "import wearbench.scenarios as it; print(it.__file__)").startswith(str(unpacked))
    small = ["--limit", "2", "--model", SMALL_VISION_MODEL, "--max-tokens", "12"]
    result = json.loads(python("-m", "wearbench", "demo", *small, "--json"))
    assert [gap["pairs"] for gap in result["gaps"]] == [2, 2, 2, 2]
    full_media = result["runs"]["wearbench-demo/whisper-frames"]
    assert (full_media["origin"], full_media["capture_misses"]) == ("simulated", 0)
    assert full_media["word_error_rate"] <= 10
    assert "Stefan van der Walt" in (tmp_path / result["report"]).read_text()
