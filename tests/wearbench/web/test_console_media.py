"""A browser's own camera and microphone as the source, over TLS."""

import time
from contextlib import contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.firefox import firefox
from tests.support.rigs import wait_until
from wearbench.device.live import websocket
from wearbench.device.source import AudioBlock, Dropout, Frame
from wearbench.replay.recording import journal
from wearbench.replay.recording.reader import Recording
from wearbench.web import tls

pytestmark = pytest.mark.real

SHARE = "Use this browser's camera and microphone"
# Notes what the page asks for, and refuses a context at a rate of the page's choosing, as older Firefoxes do.
WATCHER = """
const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
    if (window.isDenied) throw new DOMException("No.", "NotAllowedError");
    return (window.stream = await getUserMedia((window.wanted = wanted)));
};
window.AudioContext = class extends AudioContext {
    constructor(options) {
        if (options?.sampleRate) throw new DOMException("Not at another rate.", "NotSupportedError");
        super();
    }
};
"""


@pytest.fixture
def live(go_live, monkeypatch, tmp_path):
    monkeypatch.setattr(tls, "cache_folder", lambda: tmp_path / "cache")
    return go_live("--tls", "--model", "none", "--reconnect", 120, answer=None, has_wearer=False)


@pytest.fixture
def coming_back(live, caplog):
    """A block that breaks the media off, and lasts until they have been back for a few frames."""
    video = journal.video_file(journal.clip_folder(live.out / "recording", 1))

    def wait_for_frames():
        for _ in range(2):
            size = wait_until(lambda: video.exists() and video.stat().st_size, "a first frame")
            wait_until(lambda size=size: video.stat().st_size > size, "another frame")

    @contextmanager
    def block():
        wait_for_frames()
        caplog.clear()
        yield
        wait_until(lambda: "is back" in caplog.text, lambda: f"the page to be back in:\n{caplog.text}")
        wait_for_frames()

    return block


def stretches(live):
    """The loudest sample and the number of frames in each unbroken stretch of the recording."""
    found = [[0, 0]]
    for event in Recording(live.out / "recording").play(1).events():
        if isinstance(event, Dropout) and event.stream == "audio" and any(found[-1]):
            found.append([0, 0])
        elif isinstance(event, AudioBlock):
            found[-1][0] = max(found[-1][0], np.abs(event.samples).max(initial=0))
        elif isinstance(event, Frame):
            found[-1][1] += 1
    return found


def test_a_phone_sends_its_rear_camera_and_comes_back_by_itself(live, monkeypatch, coming_back):
    phone = live.phone
    phone.add_init_script(WATCHER)
    phone.reload()
    phone.evaluate("window.isDenied = true")
    phone.get_by_role("button", name=SHARE).click()
    expect(phone.locator("#sharing")).to_contain_text("could not be opened: allow them")
    phone.evaluate("window.isDenied = false")
    phone.get_by_role("button", name=SHARE).click()
    live.shows("#stage", "Recording")
    expect(live.desktop.locator("#preview")).to_be_visible()
    assert phone.evaluate("wanted.video.facingMode.ideal") == "environment"

    with coming_back():
        phone.reload()
    with coming_back():
        closed, phone = phone, phone.context.new_page()
        closed.close()
        phone.add_init_script(WATCHER)
        phone.goto(live.url)
        live.pages = live.desktop, phone
    with coming_back(), monkeypatch.context() as patch:
        patch.setattr(websocket, "AUDIO_TIMEOUT_S", 0.5)
        time.sleep(0.2)  # The read that is under way still has the long time-out.
        phone.evaluate("() => { for (const until = Date.now() + 1000; Date.now() < until; ); }")
    with coming_back():
        phone.evaluate("stream.getTracks().forEach((track) => track.stop())")
    with coming_back():
        live.desktop.get_by_role("button", name=SHARE).click()
    expect(phone.locator("#sharing")).to_have_text("Another sender took over.")
    assert phone.evaluate("stream.active") is False
    assert live.finish() == 0
    assert sum(frames > 0 for _, frames in stretches(live)) >= 5
    stored = b"".join(path.read_bytes() for path in live.out.rglob("*") if path.is_file())
    assert b"PRIVATE KEY" not in stored


def test_firefox_sends_sound_and_pictures_and_comes_back_after_a_reload(live, start, sound_card, tmp_path, coming_back):
    with firefox(start, tmp_path / "profile", **sound_card.environment) as tab:  # With no sound card it runs no audio.
        tab.goto(live.url)
        tab.wait_for("#stage", "Waiting for media")
        tab.evaluate("document.querySelector('#share').click()")
        tab.wait_for("#stage", "Recording")
        expect(live.desktop.locator("#preview")).to_be_visible()
        with coming_back():
            tab.goto(live.url)
        assert live.finish() == 0
        tab.wait_for("#score", "Recorded, with no model")
    first, *_, last = stretches(live)
    assert min(first[0], last[0]) > 0.01
    assert min(first[1], last[1]) > 0
