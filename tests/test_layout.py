"""The source tree as a newcomer meets it."""

import re

from tests.support.helpers import ROOT
from wearbench.scenarios.kinds import SCHEMAS

FOLDERS = ("wearbench", "pipeline", "replay", "capture", "device", "scenarios")


def test_every_path_that_the_architecture_names_exists():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(rf"`((?:{'|'.join(FOLDERS)}|tests)/[\w./]*)`", page)
    assert len(paths) > 40
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_only_forms_and_readers_ask_what_kind_a_scenario_is():
    forms = "|".join({schema.__name__ for schema in SCHEMAS.values()} | {"Stop", "VoiceScenario", "ConversationStep"})
    kinds = "|".join([*SCHEMAS, "voice"])
    asks = re.compile(
        rf"isinstance\([^)]*\b({forms})\b|case ({forms})\(|\.leg\b|(kind|task\.name) (==|!=|in) \(?.({kinds})\b"
    )
    sources = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".html")]
    others = [path for path in sources if not {"forms", "readers"} & set(path.relative_to(ROOT).parts)]
    assert asks.search("isinstance(script, Walk)")
    assert [str(path.relative_to(ROOT)) for path in others if asks.search(path.read_text(encoding="utf-8"))] == []
