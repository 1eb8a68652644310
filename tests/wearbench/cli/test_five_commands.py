"""From a video with no script to a failing gate, with the labels given in a real browser."""

import queue
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

import wearbench
from tests.support.conversations import outcomes
from tests.support.reviewing import MARKUP
from tests.wearbench.cli.test_unscripted import filmed, here, model, traces  # noqa: F401
from wearbench.cli.commands import review as command
from wearbench.pipeline.review.opening import open_for_review, steps_to_label

BUILDS = f"""
import json

def build(door, wall, code):
    def reply(messages):
        line = messages[-1].text
        return door if "door" in line else wall if "wall" in line else code
    reply.revision = "1"
    return reply

def noting(code):
    return "Noted. " + json.dumps({{"name": "keep_note", "arguments": {{"code": code}}}})

main = build("The door is white.", "The wall is green. " + {MARKUP!r}, noting("swordfish"))
later = build("It is black.", "That wall looks blue.", noting("sword"))
"""


@contextmanager
def reviewing(monkeypatch, *names):
    """The address of a review, which must end by itself."""
    said = queue.Queue()
    monkeypatch.setattr(command, "announce", said.put)
    thread = threading.Thread(target=command.review, args=(list(names),), daemon=True)
    thread.start()
    yield said.get(timeout=30).split()[-1]
    thread.join(30)
    assert not thread.is_alive()


@pytest.mark.real
@pytest.mark.parametrize("is_phone", [False, True], ids=["desktop by keyboard", "phone by touch"])
def test_the_gate_names_exactly_the_two_regressions(cli, browser, monkeypatch, is_phone):
    Path("builds.py").write_text(BUILDS)
    assert cli("draft", "day.mkv", "--conversation", "--out", "day.yaml").status == 0
    for name, out in (("main", "a"), ("later", "b")):
        cli("replay", "--scenarios", "day.yaml", "--model", f"py:builds.py:{name}", "--label", name, "--out", out)
    size = {"width": 375, "height": 553} if is_phone else {"width": 1280, "height": 800}
    page, errors = browser().context.browser.new_page(viewport=size, has_touch=is_phone), []
    page.on("pageerror", lambda error: errors.append(error))

    def press(key, button):
        page.locator(button).tap() if is_phone else page.keyboard.press(key)
        expect(page.locator("body")).to_have_attribute("aria-busy", "false")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        expect(page.locator("#notice")).to_be_empty()

    with reviewing(monkeypatch, "a", "b") as url:
        page.goto(url)
        expect(page.locator("#step-frames img")).to_be_visible()
        expect(page.locator("#play")).to_be_enabled()
        expect(page.locator("[data-key=p]")).to_be_in_viewport(ratio=1)
        press(" ", "#play")
        press("c", "[data-key=c]")  # A slip.
        press("z", "#undo")
        press("1", "#replies button:first-child")
        expect(page.locator("#last-words")).to_contain_text("says “white”. main passes. later fails.")
        press("1", "#replies button:first-child")
        expect(page.locator("#replies")).to_contain_text(MARKUP)
        press("t", "[data-key=t]")
        page.locator("#typed").fill("blue; navy")
        press("Enter", "#typing .primary")
        expect(page.locator("#steps-title")).to_have_text("Every step has a label")
        press("f", "#steps-finish")
        expect(page.locator("#over-command")).to_have_text("wearbench compare a b --max-broken 0")
    assert (errors, page.title()) == ([], "wearbench review")

    door, code, wall = (
        f"day.{one['id']}" for one in yaml.safe_load(Path("day.yaml").read_text())["scenarios"][0]["steps"]
    )
    gate = cli("compare", "a", "b", "--max-broken", 0, "--json")
    changes = gate.json["gaps"][0]["changes"]
    assert (gate.status, changes["broke"], changes["fixed"]) == (1, [door, code], [wall])


def test_a_bare_run_is_labelled_by_its_draft_and_a_private_step_leaves_every_file(cli, tmp_path):
    run = wearbench.run_replay("day.mkv", None, "run", model=model())
    with pytest.raises(wearbench.InputError, match=r"wearbench draft \S*day.mkv --conversation --out day.yaml"):
        steps_to_label(*open_for_review(["run"]))
    cli("draft", "day.mkv", "--conversation", "--out", "day.yaml")
    alone, steps = (steps_to_label(*open_for_review(names)) for names in (["day.yaml"], ["run", "day.yaml"]))
    door, secret, _ = steps.wanting()
    media = alone.media(secret)
    assert (media.wav[:4], media.frames[-1][:2]) == (b"RIFF", b"\xff\xd8")
    held = [b"swordfish", (run.folder / run.trials[1].exchanges[0].heard[0].audio).read_bytes()]
    assert {"run", "media", "turns"} <= traces(tmp_path, held)

    with steps.scoring():
        steps.label(door, steps.shown(door)["version"], "answer", ["red"])
        steps.label(secret, steps.shown(secret)["version"], "private")
        assert traces(tmp_path, held) == set()
    assert "swordfish" not in Path("day.yaml").read_text()
    assert list(outcomes(wearbench.open_run("run")).values()) == ["pass", "answered"]
    with pytest.raises(wearbench.WearbenchError, match="made private"):
        alone.media(secret)
