"""A live session in this process, with a wearer who talks faster than real time and its console open at two sizes."""

import json
import queue
import re
import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright
from websockets import ConnectionClosed
from websockets.sync.client import connect

from tests.support.helpers import QUIET_BROWSER, FakeModel, FakeWhisper, KeyJudge, frame, program, silence, spoken
from tests.support.rigs import wait_until
from wearbench import open_run
from wearbench.capture.asr.whisper import Transcript
from wearbench.capture.audio.framing import RATE
from wearbench.capture.turn import Turn
from wearbench.cli.app import main
from wearbench.device.live.websocket import HEADER
from wearbench.pipeline.running import loading
from wearbench.web.console import Console

DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 720}
BLOCK = RATE // 5


class Wearer:
    """Sends silence in real time, and each line at once. It also stands in for Whisper, and hears every line right."""

    revision, workers = "fake", 1

    def __init__(self, heard_again):
        """`heard_again` are the lines of earlier sittings, which are found when their clips are captured again."""
        self.line, self.scene, self.turns, self._earlier = "", 0, 0, FakeWhisper(*heard_again)
        self._blocks, self._leaving = queue.SimpleQueue(), threading.Event()

    def transcribe(self, audio, any_language=False):
        return Transcript(self.line) if self.line and audio.any() else self._earlier.transcribe(audio)

    def join(self, url):
        self._leaving = threading.Event()
        media = url.replace("http", "ws", 1).replace("/?", "/media?")
        threading.Thread(target=self._send, args=(media, self._leaving), daemon=True).start()

    def leave(self):
        self._leaving.set()

    def say(self, *lines):
        for line in lines:
            self.line, turns = line, self.turns
            for block in np.array_split(sound := spoken(line, pause_s=0.9), len(sound) // BLOCK):
                self._blocks.put(block)
            wait_until(lambda turns=turns: self.turns > turns and self._blocks.empty(), f"{line!r} to be heard")

    def _send(self, url, leaving):
        hello, sent = {"type": "hello", "version": 1, "audio": {"rate": RATE, "channels": 1}, "video": True}, 0
        with suppress(ConnectionClosed), connect(url, proxy=None, close_timeout=0.1) as socket:
            socket.send(json.dumps(hello))
            while not leaving.is_set():
                block, microseconds = silence(BLOCK / RATE), sent * 10**6 // RATE
                with suppress(queue.Empty):
                    block = self._blocks.get(timeout=BLOCK / RATE)
                socket.send(HEADER.pack(b"A", microseconds) + (block * 32767).astype("<i2").tobytes())
                socket.send(HEADER.pack(b"V", microseconds) + frame(0, self.scene).jpeg)
                sent += len(block)


class Sitting:
    """One `wearbench live` command. `model.answer` may be changed as it goes."""

    def __init__(self, chromium, patch, out, *arguments, answer, has_wearer=True, heard_again=()):
        self.out, self.wearer, self.model, self.errors = out, Wearer(heard_again), FakeModel(answer), []
        self._status, self._consoles = Future(), []
        self._stand_in(patch)
        command = ["live", *map(str, arguments), "--source", "browser", "--out", str(out), "--no-core-sharing"]
        threading.Thread(target=self._run, args=(command,), daemon=True).start()
        wait_until(lambda: self._consoles or self._status.done(), "the console")
        self.url = self._consoles[0].url
        self.pages = self.desktop, self.phone = [self._open(chromium, size) for size in (DESKTOP, PHONE)]
        if has_wearer:
            self.wearer.join(self.url)

    @property
    def run(self):
        return open_run(self.out / "run")

    def shows(self, selector, text):
        """Waits until both pages show a text, or a match for a pattern, there."""
        for page in self.pages:
            expect(page.locator(selector)).to_have_text(text)

    def agrees_with_the_run(self, outcomes):
        """Waits until the run holds these outcomes, and then until the pages show them and no others."""

        def stored():
            return {trial.slot.scenario_id: trial.outcome for trial in self.run.trials}

        wait_until(lambda: stored() == outcomes, lambda: f"{outcomes}, and not {stored()}")
        for page in self.pages:
            counting = page.locator(".exchange", has=page.locator(".title", has_text=re.compile("turn 2$")))
            counting = counting.filter(has_not=page.locator("[data-state=replaced]"))
            expect(counting).to_have_count(len(outcomes))
            for name, outcome in outcomes.items():
                expect(counting.filter(has_text=f"{name}, turn 2").locator(".chip")).to_have_text(outcome)

    def finish(self):
        self.desktop.keyboard.press("q")
        return self.status()

    def status(self):
        status = self._status.result(60)
        assert self.errors == []
        return status

    def close(self):
        """Ends a session that a failed test has left behind."""
        console, deadline = self._consoles[0], time.monotonic() + 10
        while not self._status.done() and time.monotonic() < deadline:
            with suppress(OSError, ConnectionClosed), connect(_cards_url(console), proxy=None) as cards:
                for command in ("stop", "abandon"):
                    cards.send(json.dumps({"command": command}))
                time.sleep(0.5)
        self.wearer.leave()
        for page in self.pages:
            page.context.close()

    def _stand_in(self, patch):
        def enter(console, enter=_ENTER):
            self._consoles.append(enter(console))
            return console

        def show(console, update, show=_SHOW):
            show(console, update)
            self.wearer.turns += isinstance(update, Turn)

        patch.setattr(loading, "load_model", lambda *_: self.model)
        patch.setattr(loading, "load_judge", lambda *_: KeyJudge())
        patch.setattr(loading, "Whisper", lambda *_, **__: self.wearer)
        patch.setattr("wearbench.pipeline.play.scheduler.GRACE_S", 0.3)
        patch.setattr("wearbench.capture.turn_builder.MAX_HURRY_S", 60)  # So that this wearer's turns are timed.
        patch.setattr(Console, "__enter__", enter)
        patch.setattr(Console, "show", show)

    def _run(self, command):
        try:
            main(command)
        except SystemExit as stopped:
            self._status.set_result(stopped.code)
        except BaseException as error:
            self._status.set_exception(error)

    def _open(self, chromium, size):
        page = chromium.new_context(viewport=size, has_touch=size is PHONE, ignore_https_errors=True).new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(self.url)
        return page


_ENTER, _SHOW = Console.__enter__, Console.show


def _cards_url(console):
    return console.url.replace("http", "ws", 1).replace("/?", "/cards?")


def is_on_screen(page, selector):
    """Whether all of something shows without scrolling, with nothing on top of it or cutting it off."""
    return page.locator(selector).evaluate(
        """element => {
            const { left, right, top, bottom } = element.getBoundingClientRect();
            const corners = [[left + 9, top + 3], [right - 9, bottom - 3]];
            return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
        }"""
    )


@pytest.fixture(scope="module")
def chromium():
    """One browser for a file's tests, with a made-up camera and microphone."""
    devices = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=[*QUIET_BROWSER, *devices])


@pytest.fixture
def go_live(chromium, monkeypatch, tmp_path):
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            closing(Sitting(chromium, monkeypatch, tmp_path / "session", *arguments, **options))
        )
