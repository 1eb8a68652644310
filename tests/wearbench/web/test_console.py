"""The console in a real browser, whose fake camera and microphone stand in for glasses."""

import re
import signal

import cv2
import numpy as np
import pytest
import soundfile
import yaml
from playwright.sync_api import expect

from tests.support.helpers import ROOT, STARTER, silence, spoken
from wearbench import open_run
from wearbench.replay.simulator.camera import load_picture
from wearbench.scenarios.schema import Picture

pytestmark = pytest.mark.real

MARKUP = "<img src=x onerror=\"document.title='changed'\">"
# Real models answer a live session in test_live_session.py. What the page shows does not depend on which one does.
STAND_INS = """
def model(messages):
    yield from ["A ", "cat."]

def judge(messages):
    return '{"reason": "It names the cat.", "label": "current"}'
"""


@pytest.fixture
def scenarios(tmp_path):
    pet, other, third = (one.model_dump(mode="json", exclude_defaults=True) for one in STARTER.scenarios[:3])
    pet["turn_1"]["do"] = f"Look at the drink. {MARKUP}"
    pet["repair"].pop("deictic")
    needs = [("kitchen", ["cup", "cat"]), ("garden", ["rocket"]), ("kitchen", ["tablet"])]
    listed = [
        one | {"place": place, "props": props} for one, (place, props) in zip([pet, other, third], needs, strict=True)
    ]
    (tmp_path / "set.yaml").write_text(yaml.safe_dump(listed))
    return tmp_path / "set.yaml"


@pytest.fixture
def fake_media(tmp_path, ffmpeg):
    lines = [line.say for line in STARTER.scenarios[0].lines[:3]]
    soundfile.write(tmp_path / "speech.wav", np.concatenate([silence(2), spoken(*lines, pause_s=1.2)]), 16_000)
    cv2.imwrite(str(tmp_path / "cat.png"), load_picture(Picture(photo="chelsea"), ROOT))
    ffmpeg("-loop", 1, "-r", 10, "-i", tmp_path / "cat.png", "-t", 0.5, "-pix_fmt", "yuv420p", tmp_path / "cat.y4m")
    return [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={tmp_path / 'speech.wav'}%noloop",
        f"--use-file-for-fake-video-capture={tmp_path / 'cat.y4m'}",
    ]


def test_a_guided_session_from_the_list_of_props_to_a_corrected_text_run(
    start, browser, scenarios, fake_media, cli, tmp_path
):
    (code := tmp_path / "stand_ins.py").write_text(STAND_INS)
    models, out = ["--model", f"py:{code}:model", "--judge", f"py:{code}:judge"], tmp_path / "session"
    source = ["--source", "browser", "--end-of-turn", "silence"]
    live = start("wearbench", "live", scenarios, *source, "--out", out, *models, "--json")
    live.wait_for("Console: ")
    url = re.search(r"http://127.0.0.1\S+", live.err)[0]
    page, errors = browser(*fake_media), []
    page.on("pageerror", lambda error: errors.append(error))
    expect.set_options(timeout=120_000)
    assert page.request.get(url.partition("?")[0]).status == 403
    page.goto(url)

    page.get_by_label("rocket").uncheck()
    page.screenshot(path=tmp_path / "1-needs.png")
    page.get_by_role("button", name="Start, with 2 of 3").click()
    page.get_by_role("button", name="Use this browser's camera").click()
    expect(page.locator("#cue-say")).to_have_text("Does this look too strong to you?")
    expect(page.locator("#cue-do")).to_contain_text(MARKUP)
    expect(page.locator("#preview")).to_be_visible()
    expect(page.locator("#levels i")).to_have_count(1)

    # No key is pressed: the three lines alone lead to the next scenario of the same place.
    expect(page.locator("#cue-where")).to_contain_text("starter-03")
    answer = page.locator("#exchange-2")
    expect(answer.locator(".reason")).to_contain_text("judged")
    # The browser's timing differs from run to run, and with it Whisper's take on the first, clipped word.
    assert live.turns[1]["text"].endswith(" am I looking at?")
    expect(answer.locator(".asked")).to_have_text(live.turns[1]["text"])
    expect(answer.locator(".reply")).to_have_text("A cat.")
    expect(answer.locator("img")).to_be_visible()
    expect(answer.locator(".waterfall")).to_contain_text("transcribe")

    take = page.locator("#take-1")
    take.locator("textarea[name=turn_1]").fill("A furry face, and no drink.")
    take.get_by_label("Key for current").fill("cat, camera, animal")
    take.get_by_role("button", name="Save the correction").click()
    expect(take.locator(".state")).to_have_text("Corrected")
    page.screenshot(path=tmp_path / "2-session.png", full_page=True)
    page.keyboard.press("n")
    expect(page.locator("#cue-title")).to_have_text("Turn 2")
    page.keyboard.press("r")
    expect(page.locator("#cue-title")).to_have_text("Turn 1")
    page.keyboard.press("s")
    expect(page.locator("#cue-title")).to_have_text("All done")
    live.popen.send_signal(signal.SIGSTOP)
    expect(page.locator("#stage")).to_have_text("Not connected")
    expect(page.locator("#listening")).to_be_hidden()
    live.popen.send_signal(signal.SIGCONT)
    expect(page.locator("#stage")).to_have_text("Recording")
    page.keyboard.press("q")
    expect(page.locator("#stage")).to_have_text("Finished")

    assert live.finish() == 0
    assert errors == []
    assert page.title() == "wearbench live"
    assert cli("turns", out / "recording", "--json").json_lines == live.turns
    assert url.rpartition("=")[2] not in "".join(path.read_text() for path in out.glob("*/*.json*"))
    (corrected,) = open_run(out / "run").scenarios.values()
    assert corrected.key.current == ("cat", "camera", "animal")

    cli("run", scenarios, "--corrections", out / "recording", "--limit", 1, "--out", tmp_path / "text", *models)
    assert open_run(tmp_path / "text").trials[0].exchanges[0].prompt.startswith("[Camera: A furry face, and no drink.]")
    assert cli("compare", tmp_path / "text", out / "run", "--json").json["gaps"][0]["pairs"] == 1
