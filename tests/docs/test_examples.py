"""Every example in the README and the manual, in order, in one folder for each page."""

import logging
import re
import shlex
import shutil
import tomllib
from contextlib import chdir
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path

import pytest
import typer

from tests.docs import newcomer
from tests.docs.manual import PAGES, blocks
from tests.support.helpers import ROOT, KeyJudge
from wearbench.cli.app import app, main
from wearbench.pipeline.grading.checks import Evidence, apply_checks
from wearbench.pipeline.scores.fixed_replies import best_fixed_reply
from wearbench.scenarios.steps import Step

FIRST_PAGE = ROOT / "docs" / "getting-started.md"
PROGRAM = typer.main.get_command(app)
COMMANDS = PROGRAM.commands

ONLY_PARSED = {
    r"^live |^(devices|calibrate) .*--(video|audio)": "needs a device, or a browser as the camera",
    r"^devices$": "needs PortAudio, and lists this machine's own devices",
    r"^review ": "needs a browser, so a stand-in gives the labels",
    r"--model (openai|gemini|gemini-live|realtime|pipecat):": "needs a hosted service",
}
"""Commands of ours that are parsed and not run, and why. So are all those that measure on real data."""
MEASURING = "measurements.md"


def check_without_running(words):
    """A command that installs, builds or measures must at least name things that exist."""
    match words:
        case ["make", target, *_]:
            assert re.search(rf"^{target}:", (ROOT / "Makefile").read_text(), re.MULTILINE)
        case ["pip", "install", package, *_]:
            project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
            assert package == "." or any(one.startswith(package) for one in project["dependencies"])
        case ["python" | "python3", "-m", module, *_]:
            assert find_spec(module)
        case _:
            assert words == ["source", ".venv/bin/activate"]


def give(line, page):
    words = shlex.split(line, comments=True)
    program, *arguments = takewhile(lambda word: word != ">", words[1:] if words[0] == "time" else words)
    if program != "wearbench":
        check_without_running([program, *arguments])
    elif page.name == MEASURING:  # Its files are not here, so no value can be checked.
        command = COMMANDS[arguments[0]]
        command.make_parser(typer.Context(command)).parse_args(arguments[1:])
    elif any(re.search(pattern, " ".join(arguments)) for pattern in ONLY_PARSED):
        COMMANDS[arguments[0]].make_context(arguments[0], arguments[1:]).close()
        if arguments[0] == "review":
            newcomer.review(arguments[1:])
    else:
        with pytest.raises(SystemExit) as stopped:
            main(arguments)
        assert stopped.value.code == (1 if "exits with 1" in line else 0), line


def follow(page):
    for block in blocks(page):
        if block.file_name:
            Path(block.file_name).write_text(block.code, encoding="utf-8")
        elif block.language == "python":
            exec(compile(block.code, page.name, "exec"), {"__name__": "__main__"})
        elif block.language == "sh":
            for line in filter(None, block.code.replace("\\\n", " ").splitlines()):
                give(line, page)
        else:
            assert block.language == "text", f"Nothing would try this block. Name it, or give its language: {block}"


@pytest.fixture(scope="module")
def media(tmp_path_factory, ffmpeg):
    newcomer.bring_media(folder := tmp_path_factory.mktemp("media"), ffmpeg)
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("WEARBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        monkeypatch.setattr(typer.main, "get_command", lambda _: PROGRAM)  # Each command would build all anew.
        newcomer.stand_in(monkeypatch)
        yield folder


@pytest.fixture(scope="module")
def started(media, tmp_path_factory):
    """The folder as the first page leaves it, which other pages go on from."""
    folder = shutil.copytree(media, tmp_path_factory.mktemp("reader") / "started")
    with chdir(folder):
        follow(FIRST_PAGE)
    return folder


@pytest.fixture(autouse=True)
def own_log(monkeypatch):
    """A sweep's worker filters the handlers of its process."""
    monkeypatch.setattr(logging.getLogger("wearbench"), "handlers", [])


def test_getting_started_ends_in_a_score_and_a_broken_build(started, cli):
    gap = cli("compare", started / "runs/main", started / "runs/next", "--json").json["gaps"][0]
    assert (gap["value"], len(gap["changes"]["broke"])) == (-100, len(newcomer.TUESDAY))


@pytest.mark.parametrize("page", [page for page in PAGES if page != FIRST_PAGE], ids=lambda page: page.stem)
def test_a_pages_examples_run(page, media, started, tmp_path, monkeypatch, virtual_time):
    goes_on = re.search(r"(files|video)\sfrom\s\[Getting started\]", page.read_text(encoding="utf-8"))
    monkeypatch.chdir(shutil.copytree(started if goes_on else media, tmp_path / "here"))
    if page.name == "README.md":  # It refers to the two builds that the first page shows.
        for build in started.glob("*.py"):
            shutil.copy(build, ".")
    follow(page)


def test_the_architectures_new_rule_is_graded_and_has_a_floor():
    (block,) = (one for one in blocks(ROOT / "docs" / "architecture.md") if one.language == "python")
    exec(block.code, defined := {"__name__": "__main__"})
    steps = [Step(1, checks=(defined["StartsWith"](opening),)) for opening in ("I can", "Sure")]
    labels = [apply_checks(Evidence(step, "Sure, it is red."), KeyJudge()).label for step in steps]
    assert labels == ["incorrect", "correct"]
    assert best_fixed_reply(steps) == (50, "always “I can't tell”")
