"""Retakes, typing and a model that hangs, in a real browser: nothing good is lost, and nothing discarded is scored."""

import re
import shutil
import threading

import pytest
import yaml
from playwright.sync_api import expect

from tests.support.console_rig import is_on_screen
from tests.support.helpers import STARTER
from tests.support.rigs import wait_until
from wearbench import open_run
from wearbench.scenarios.loading import load_scenarios

pytestmark = pytest.mark.real

PET = STARTER.scenarios[0]
LINES = [line.say for line in PET.questions]
CAT, _, APPLE = load_scenarios("gallery").walks[0].stops[:3]
AT_THE_APPLE = [APPLE.current, APPLE.prior]


def outcomes(live):
    return [trial.outcome for trial in live.run.trials]


def test_a_take_survives_typing_and_a_mistaken_retake_and_is_not_scored_once_discarded(go_live, tmp_path):
    (path := tmp_path / "set.yaml").write_text(yaml.safe_dump(PET.model_dump(mode="json") | {"repair": None}))
    live = go_live(path, "--start", answer=lambda _: "A cat.")
    live.wearer.say(*LINES)
    live.agrees_with_the_run({PET.id: "pass"})

    field = live.desktop.get_by_label("Key for current")
    field.fill("cat")
    field.press("Enter")
    live.shows("#take-1 .state", "Corrected")
    live.desktop.keyboard.type(", squirrels")
    expect(field).to_have_value("cat, squirrels")
    field.fill("cat")
    live.desktop.evaluate("scrollTo(0, 0)")

    live.phone.get_by_role("button", name="Retake").click()
    live.shows("#tally", "1 unscored")
    live.shows("#latest-answer .chip", "replaced")
    live.wearer.say(LINES[0])
    assert all(is_on_screen(page, "#cue-remark") for page in live.pages)
    live.desktop.get_by_role("button", name="Cancel retake").click()
    live.shows("#cue-title", "All done")
    live.agrees_with_the_run({PET.id: "pass"})

    live.phone.get_by_role("button", name="Retake").click()
    live.shows("#skip-what", "Cancel retake")
    assert live.finish() == 1
    assert outcomes(live) == ["unscored"]

    later = go_live(path, "--start", answer=lambda _: "A dog.")
    later.shows("#cue-say", LINES[0])
    later.wearer.say(*LINES)
    later.agrees_with_the_run({PET.id: "fail"})
    assert later.finish() == 0


def test_a_stops_retake_is_cued_again_after_a_restart_and_its_first_try_is_never_scored(go_live, cli, tmp_path):
    stops = [stop.model_dump(mode="json", exclude={"picture"}) for stop in (CAT, APPLE)]
    (path := tmp_path / "walk.yaml").write_text(yaml.safe_dump([{"id": "w", "kind": "walk", "stops": stops}]))
    live = go_live(path, "--start", answer=lambda _: "An apple.")
    live.wearer.say(CAT.say)
    live.wearer.scene = 1
    live.wearer.say(*AT_THE_APPLE)
    passed = {"w.apple.current": "pass", "w.apple.prior": "fail"}
    live.agrees_with_the_run(passed)
    live.desktop.keyboard.press("r")
    live.shows("#skip-what", "Cancel retake")
    live.desktop.keyboard.press("s")
    live.shows("#cue-title", "All done")
    live.agrees_with_the_run(passed)

    live.desktop.keyboard.press("r")
    live.shows("#cue-say", APPLE.current)
    assert live.finish() == 1
    assert cli("score", live.out / "run", "--json").json["unscored"] == 2
    live.wearer.line = ""
    replayed = cli("replay", live.out / "recording", "--scenarios", path, "--out", tmp_path / "again")
    assert (replayed.status, "was not recorded" in replayed.err) == (2, True)

    later = go_live(path, "--start", answer=lambda _: "A cat.", heard_again=[CAT.say, *AT_THE_APPLE])
    later.shows("#skip-what", "Keep as filmed")
    later.wearer.say(CAT.say)
    later.wearer.scene = 2
    for line in AT_THE_APPLE:
        later.shows("#cue-say", line)
        later.wearer.say(line)
    later.agrees_with_the_run({"w.apple.current": "fail", "w.apple.prior": "pass"})
    assert later.finish() == 0


def test_every_request_to_a_model_that_hangs_is_counted_and_asked_again(go_live, tmp_path):
    released, requests = threading.Event(), [*LINES, APPLE.current]
    live = go_live(answer=lambda messages: "A drink." if len(messages) == 2 else released.wait(60) and "Too late.")
    live.wearer.say(*requests)
    wait_until(lambda: outcomes(live) == ["answered", "unscored", "unscored"], lambda: outcomes(live))
    killed = shutil.copytree(live.out / "run", tmp_path / "killed")
    live.desktop.keyboard.press("q")
    live.phone.get_by_role("button", name="Stop waiting").click()
    assert live.status() == 1
    released.set()
    live.shows("#score", "1 of 3 turns answered")
    live.shows(".exchange .chip", ["not answered", "not answered", "answered"])
    live.shows(".exchange .asked", requests[::-1])
    assert open_run(killed).trials == live.run.trials

    later = go_live(answer=lambda _: "Here it is.", heard_again=requests)
    later.shows("#stage", "Recording")
    assert later.finish() == 0
    later.shows("#score", re.compile("3 of 3"))
    assert [[message.text for message in asked[1::2]] for asked in later.model.asked] == [requests[:2], requests]
    assert [bool(trial.exchanges[0].marks) for trial in later.run.trials] == [True, False, False]
