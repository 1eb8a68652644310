"""What the console shows at a desktop's size and a phone's, held against the stored run."""

import re
import shlex
import threading

import cv2
import numpy as np
import pytest
import yaml
from playwright.sync_api import expect

from tests.support.console_rig import is_on_screen
from tests.support.conversations import write
from tests.support.helpers import STARTER
from wearbench.pipeline.models.base import ModelError, TryAgainError
from wearbench.replay.recording.reader import Recording
from wearbench.replay.recording.source import RecordingSource
from wearbench.scenarios.loading import load_scenarios

pytestmark = pytest.mark.real

MARKUP = "<img src=x onerror=\"document.title='changed'\"></script>"
FIRST, SECOND, THIRD = STARTER.scenarios[:3]
WALK = load_scenarios("gallery").walks[0]
FIRST_SCREEN = ["#stage", "#cue-do", "#cue-say", "#view", "#listening", "[data-key=skip]", "#stop"]


def lines(scenario):
    return [line.say for line in scenario.questions]


@pytest.fixture
def scenarios(tmp_path):
    """Three starter scenarios without their repairs. The first holds markup wherever it can."""
    listed = [one.model_dump(mode="json", exclude_defaults=True) | {"repair": None} for one in (FIRST, SECOND, THIRD)]
    listed[0] |= {"place": MARKUP}
    listed[0]["turn_1"] |= {"do": f"Look. {MARKUP}", "scene": f"A drink. {MARKUP}"}
    (path := tmp_path / "my set.yaml").write_text(yaml.safe_dump(listed))
    return path


def correct(page, form, label, text):
    take = page.locator(f"#take-{form}")
    take.evaluate("take => take.open = true")
    take.get_by_label(label).fill(text)
    return take


def test_a_session_from_its_first_cue_to_its_score(go_live, scenarios, cli):
    live = go_live(scenarios, "--start", "--limit", 2, "--temperature", 0.5, answer=lambda _: f"A cat. {MARKUP}")
    live.shows("#stage", "Recording")
    live.shows("#cue-do", f"Look. {MARKUP}")
    for page in live.pages:
        assert [part for part in [*FIRST_SCREEN, "#cue-picture"] if not is_on_screen(page, part)] == []
        expect(page.locator("#cue-picture img")).not_to_have_js_property("naturalWidth", 0)
    for part, least_px in (("#stage", 40), ("#cue-say", 60), ("#listening", 28)):
        assert live.desktop.locator(part).evaluate("part => parseFloat(getComputedStyle(part).fontSize)") >= least_px

    live.wearer.say(*lines(FIRST), *lines(SECOND))
    live.agrees_with_the_run({FIRST.id: "pass", SECOND.id: "pass"})
    live.shows("#latest .reply", f"A cat. {MARKUP}")
    correct(live.phone, 1, "Key for current", "dog").get_by_role("button", name="Save the correction").click()
    live.agrees_with_the_run({FIRST.id: "fail", SECOND.id: "pass"})
    live.shows("#exchange-2 .remark", "Judged again after a correction. Before, it was a pass.")
    live.shows("#tally", "1 pass · 1 fail")

    assert live.finish() == 0
    live.shows("#stage", "Finished")
    assert cli("score", live.out / "run", "--json").json["primary"]["value"] == 50
    live.shows("#score", "Score 50.0%")
    for page in live.pages:
        assert is_on_screen(page, "#score")
        assert page.title() == "wearbench live"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        expect(page.locator("#take-1 textarea").first).not_to_be_editable()
    as_text, compare = (shlex.split(line)[1:] for line in live.phone.locator("pre").first.inner_text().splitlines())
    assert "--temperature" in as_text
    assert cli(*as_text).status == 0
    (gap,) = cli(*compare, "--json").json["gaps"]
    assert gap["pairs"] == 2
    assert gap["value"] == 0


def test_no_edit_is_lost_or_written_over(go_live, scenarios):
    live = go_live(scenarios, "--start", "--limit", 1, answer=lambda _: "A dog.")
    live.wearer.say(*lines(FIRST))
    live.agrees_with_the_run({FIRST.id: "fail"})

    for page in live.pages:
        correct(page, 1, "Key for current", " , ").get_by_role("button").click()
        expect(page.locator("#take-1 .problem")).to_contain_text("Not saved. The correction to starter-01")
        assert is_on_screen(page, "#take-1 .problem")
    correct(live.phone, 1, "Key for current", ", ".join(FIRST.key.current))
    correct(live.phone, 1, "Turn 2", "A wet nose.")

    # The first take is corrected while its retake is under way, and the retake is then only confirmed.
    live.desktop.get_by_role("button", name="Retake starter-01").click()
    live.shows("#cue-remark", re.compile("You went back for a retake"))
    live.wearer.say(lines(FIRST)[0])
    correct(live.desktop, 1, "Key for current", "dog").get_by_role("button").click()
    expect(live.desktop.locator("#take-1 .state")).to_have_text("Corrected")
    live.wearer.say(lines(FIRST)[1])
    live.shows("#take-1 b", "Take 2: starter-01")
    live.shows("#exchange-2 .chip", "replaced")
    live.desktop.locator("#take-1").get_by_role("button", name="Confirm").click()
    expect(live.desktop.locator("#take-1 .state")).to_have_text("Corrected")
    live.agrees_with_the_run({FIRST.id: "pass"})

    live.phone.reload()
    expect(live.phone.locator("#take-1 .state")).to_have_text("Not saved")
    live.phone.get_by_role("button", name="Finish").click()
    live.phone.get_by_role("button", name="Save and finish").click()
    assert live.status() == 0
    (stored,) = live.run.scenarios.values()
    assert (stored.key.current, stored.turn_2.scene) == (("dog",), "A wet nose.")

    later = go_live(scenarios, "--limit", 1, answer=lambda _: "A dog.", heard_again=lines(FIRST) * 2)
    later.shows("#stage", "Not recording")
    later.agrees_with_the_run({FIRST.id: "pass"})
    expect(later.phone.locator("#take-1 img").first).to_have_js_property("naturalWidth", 160)
    correct(later.phone, 1, "Key for current", "wolf").get_by_role("button").click()
    later.shows("#exchange-2 .chip", "to judge again")
    assert later.finish() == 0
    later.agrees_with_the_run({FIRST.id: "fail"})
    assert later.model.asked == []


def test_a_model_that_fails_or_hangs_and_a_source_that_drops_are_shown_as_they_are(go_live, scenarios, retry_clock):
    def down(_):
        raise TryAgainError(f"It is down. {MARKUP}")

    live, released = go_live(scenarios, "--start", "--reconnect", 60, answer=down), threading.Event()
    live.wearer.say(lines(FIRST)[0])
    live.shows(".exchange .chip", ["not answered"])
    live.shows(".exchange .reason", [f"It is down. {MARKUP}"])
    assert len(live.model.asked) > 1

    live.wearer.leave()
    live.shows("#stage", "No signal")
    live.shows("#listening", "Not listening")
    live.wearer.join(live.url)
    live.shows("#stage", "Recording")

    live.model.answer = lambda _: released.wait(60) and "Too late."
    live.wearer.say(lines(FIRST)[1])
    live.shows(".exchange .chip", ["Answering…"])
    live.desktop.keyboard.press("q")
    live.shows("#stage", "Finishing")
    correct(live.desktop, 1, "Turn 2", "A wet nose.").get_by_role("button").click()
    live.shows("#take-1 .state", "Corrected")
    live.phone.get_by_role("button", name="Stop waiting").click()
    assert live.status() == 1
    released.set()
    live.shows("#score", "No score yet")
    live.shows("#findings", re.compile("0 trials scored, and 1 unscored.*still to record"))
    live.shows(".exchange .chip", ["not answered"])
    assert [trial.outcome for trial in live.run.trials] == ["unscored"]
    assert live.run.scenarios[FIRST.id].turn_2.scene == "A wet nose."


def test_a_double_click_skips_one_and_a_source_that_stays_away_stops_the_session(go_live, scenarios):
    live = go_live(scenarios, "--start", "--reconnect", 0.2, answer=lambda _: "A cat.")
    expect(live.phone.locator("[data-key=retake]")).to_be_disabled()
    for page, left in zip(live.pages, (2, 1), strict=True):
        page.get_by_role("button", name="Skip").dblclick(delay=120)
        expect(page.get_by_role("button", name="Skip")).to_be_enabled()
        live.shows("#cue-left", f"{left} to go")
    live.wearer.leave()
    assert live.status() == 1
    live.shows("#stage", "Stopped")
    live.shows("#why", "The source dropped, and did not come back.")
    assert (live.out / "recording" / "journal.jsonl").read_text().count('"key":"skip"') == 2


def test_a_walk_follows_its_ticks_and_is_corrected_stop_by_stop(go_live, tmp_path):
    cat, bicycle, apple, _ = stops = WALK.stops[:4]
    listed = [stop.model_dump(mode="json", exclude={"picture"}) | {"props": [stop.id]} for stop in stops]
    listed[2]["do"] = "Go on. " * 40
    (path := tmp_path / "walk.yaml").write_text(yaml.safe_dump([{"id": "w", "kind": "walk", "stops": listed}]))
    live = go_live(path, answer=lambda _: "An apple.")
    live.shows("#start", "Start, with 6 of 6 scenarios")
    live.phone.get_by_label(bicycle.id).uncheck()
    live.phone.get_by_role("button", name="Start, with 4 of 6").click()

    live.shows("#cue-title", "Stop 1 of 3")
    live.wearer.say(cat.say)
    live.shows("#cue-where", "w.apple · apple")
    for page in live.pages:
        assert [part for part in FIRST_SCREEN if not is_on_screen(page, part)] == []
    live.wearer.scene = 1
    live.wearer.say(apple.say, apple.current, apple.prior)
    live.agrees_with_the_run({"w.apple.current": "pass", "w.apple.prior": "fail"})
    live.shows("#retake-what", "Retake apple")
    correct(live.phone, 2, "Key", "pear").get_by_role("button").click()
    live.agrees_with_the_run({"w.apple.current": "fail", "w.apple.prior": "fail"})
    assert live.finish() == 0
    live.shows("#score", "Score 0.0%")

    later = go_live(
        path, "--start", answer=lambda _: "An apple.", heard_again=[cat.say, apple.say, apple.current, apple.prior] * 2
    )
    assert Recording(later.out / "recording").lacking == (bicycle.id,)
    later.shows(".take b", ["w.apple", "w.cat"])
    later.shows(".take .state", ["Corrected", "Not checked"])
    correct(later.desktop, 2, "Key", "apple, fruit").get_by_role("button").click()
    later.shows("#exchange-2 .chip", "to judge again")
    assert later.finish() == 0
    later.agrees_with_the_run({"w.apple.current": "pass", "w.apple.prior": "fail"})
    assert [review.stop for review in Recording(later.out / "recording").reviews] == [apple.id, apple.id]


def test_an_open_conversation_shows_each_failure_and_its_address_as_a_qr_code(go_live, cli):
    def fails_second(messages):
        if len(messages) > 2:
            raise ModelError("It refused.")
        return "A drink."

    live = go_live(answer=fails_second)
    live.wearer.say(*lines(FIRST))
    live.shows(".exchange .chip", ["not answered", "answered"])
    live.desktop.get_by_role("button", name="Phone", exact=True).click()
    shot = cv2.imdecode(np.frombuffer(live.desktop.locator("#address img").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    # The token is random, and OpenCV's older QRCodeDetector misses about one valid code in fifty.
    assert cv2.QRCodeDetectorAruco().detectAndDecode(shot)[0] == live.url
    live.desktop.get_by_role("button", name="Close").click()
    live.phone.locator("#exchange-1").get_by_role("button", name="Wrong").tap()
    live.shows("#exchange-1 [aria-pressed=true]", "Wrong")
    assert live.finish() == 1
    live.shows("#score", "1 of 2 turns answered")
    assert [trial.outcome for trial in live.run.trials] == ["answered", "unscored"]
    assert cli(*shlex.split(live.phone.locator("pre").first.inner_text())[1:]).status == 0
    steps = yaml.safe_load((live.out / "conversation.yaml").read_text())["scenarios"][0]["steps"]
    assert [step.get("notes") for step in steps] == ["Marked wrong: “A drink.”", None]


def test_a_short_phone_shows_the_marks_a_slow_capture_and_with_no_signal_the_line(go_live, tmp_path, monkeypatch):
    steps = [{"say": say, "scene": FIRST.turn_1.scene, "expect": {"max_words": 20}} for say in lines(FIRST)]
    live = go_live(write(tmp_path, *steps), "--start", answer=lambda _: "It is a cat, asleep on the sofa.")
    live.phone.set_viewport_size({"width": 375, "height": 553})
    mark = live.desktop.locator("#latest [data-mark=right]")
    assert mark.is_disabled()
    live.wearer.say(lines(FIRST)[0])
    expect(mark).to_be_enabled()
    live.desktop.keyboard.press("g")
    live.shows("#latest [aria-pressed=true]", "Right G")
    assert [part for part in [*FIRST_SCREEN, "#latest .marks"] if not is_on_screen(live.phone, part)] == []
    live.phone.locator("#latest [data-mark=right]").tap()
    live.shows("#latest [aria-pressed=true]", [])
    monkeypatch.setattr(RecordingSource, "position_ms", property(lambda _: -9000, lambda *_: None), raising=False)
    live.shows("#listening", re.compile(r"\d+ s behind"))
    live.shows("#notice", re.compile("Capture has fallen"))
    live.wearer.leave()
    live.shows("#stage", "No signal")
    assert [part for part in ("#cue-do", "#cue-say", "[data-key=skip]") if not is_on_screen(live.phone, part)] == []
