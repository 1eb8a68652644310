"""The source tree as a newcomer meets it."""

import ast
import re
from collections import Counter

from tests.helpers import ROOT

FOLDERS = ("wearbench", "pipeline", "replay", "capture", "device", "scenarios")


def test_no_two_classes_share_a_name():
    modules = [ast.parse(path.read_bytes()) for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]
    names = Counter(one.name.lstrip("_") for module in modules for one in module.body if isinstance(one, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_path_that_the_architecture_names_exists():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(rf"`((?:{'|'.join(FOLDERS)}|tests)/[\w./]*)`", page)
    assert len(paths) > 40
    assert [path for path in paths if not (ROOT / path).exists()] == []
