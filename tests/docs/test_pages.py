"""The manual's links and names, and its generated page."""

import re
import tomllib

import pytest
import typer

from docs.write_commands import page as commands_page
from tests.docs.manual import PAGES, anchors, inline, links
from tests.support.helpers import ROOT
from wearbench.cli.app import app

COMMANDS = typer.main.get_command(app).commands
OTHERS_FLAGS = {"--mmproj", "--disable-usage-stats"}
MEASUREMENTS = ROOT / "docs" / "measurements.md"
each_page = pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem)


def flags_of(*commands):
    return {flag for command in commands for one in command.params for flag in (*one.opts, *one.secondary_opts)}


@each_page
def test_every_link_and_anchor_leads_somewhere(page):
    def is_sound(link):
        path, _, anchor = link.partition("#")
        target = (page.parent / path).resolve() if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in links(page) if not link.startswith("https://") and not is_sound(link)] == []


@each_page
def test_every_command_flag_and_extra_in_a_sentence_exists(page):
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    for code in (one.content for one in inline(page, "code_inline")):
        first, *rest = code.removeprefix("wearbench ").split()
        assert first in (*COMMANDS, "--help") or not code.startswith("wearbench "), code
        if first in COMMANDS or (first.startswith("--") and page != MEASUREMENTS):  # It has scripts' flags too.
            known = flags_of(COMMANDS[first]) if first in COMMANDS else flags_of(*COMMANDS.values()) | OTHERS_FLAGS
            assert {word for word in (first, *rest) if word.startswith("--")} <= known, code
        assert set(re.findall(r"'\.\[(\w+)\]'", code)) <= extras.keys(), code


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    linked = {(page.parent / link.partition("#")[0]).resolve() for page in PAGES for link in links(page)}
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(links(PAGES[0]))
    assert {path for path in (ROOT / "docs").iterdir() if path.suffix in (".png", ".svg")} <= linked


def test_the_pages_that_the_code_names_exist():
    folders = ("benchmarks", "capture", "device", "examples", "pipeline", "replay", "scenarios", "wearbench")
    sources = [path for one in folders for path in (ROOT / one).rglob("*") if path.suffix in (".py", ".js", ".yml")]
    named = {name for path in sources for name in re.findall(r"docs/[\w-]+\.md", path.read_text(encoding="utf-8"))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_reference_of_the_commands_is_current():
    assert (ROOT / "docs" / "commands.md").read_text(encoding="utf-8") == commands_page() + "\n", "Run: make commands"
