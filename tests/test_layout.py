"""The source tree as a newcomer meets it."""

import re

from tests.helpers import ROOT

FOLDERS = ("wearbench", "pipeline", "replay", "capture", "device", "scenarios")


def test_every_path_that_the_architecture_names_exists():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(rf"`((?:{'|'.join(FOLDERS)}|tests)/[\w./]*)`", page)
    assert len(paths) > 40
    assert [path for path in paths if not (ROOT / path).exists()] == []
