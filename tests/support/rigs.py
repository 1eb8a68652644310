"""Real servers and virtual devices for live sessions. All of them are private to a test and on loopback."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest

from benchmarks.sound_card import virtual_sound_card
from tests.support.helpers import frame, program

PATIENCE_S = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.05)
    return result


def is_listening(port):
    """Seen from outside, since a trial connection would be taken for the device."""
    return any(link.status == "LISTEN" and link.laddr == ("127.0.0.1", port) for link in psutil.net_connections("tcp"))


class Process:
    def __init__(self, command, folder, environment):
        self._out, self._err = (Path(tempfile.mkstemp(dir=folder)[1]) for _ in range(2))
        with self._out.open("w") as out, self._err.open("w") as err:
            self.popen = subprocess.Popen(
                list(map(str, command)),
                stdin=subprocess.PIPE,
                stdout=out,
                stderr=err,
                env=os.environ | environment,
                cwd=folder,
            )

    @property
    def out(self):
        return self._out.read_text()

    @property
    def err(self):
        return self._err.read_text()

    @property
    def turns(self):
        return [json.loads(line) for line in self.out.split("\n")[:-1]]

    def wait_for(self, text, count=1):
        def has_said():
            is_over = self.popen.poll() is not None
            said = (self.out + self.err).count(text) >= count
            assert said or not is_over, f"it ended without saying {text!r}:\n{self.out}\n{self.err}"
            return said

        wait_until(has_said, lambda: f"{text!r} in:\n{self.out}\n{self.err}")

    def type(self, *lines):
        self.popen.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.popen.stdin.flush()

    def finish(self, timeout_s=PATIENCE_S):
        status = self.popen.wait(timeout_s)
        assert "Traceback" not in self.err, self.err
        return status

    def kill(self):
        self.popen.kill()
        self.popen.wait()
        self.popen.stdin.close()


@pytest.fixture
def start(tmp_path_factory):
    """Starts a program, by its name, and kills it after the test."""
    folder = tmp_path_factory.mktemp("processes")
    with ExitStack() as stack:

        def start_program(name, *arguments, **environment):
            own = {"wearbench": [sys.executable, "-m", "wearbench"], "python": [sys.executable]}
            process = Process([*(own.get(name) or [program(name)]), *arguments], folder, environment)
            stack.callback(process.kill)
            return process

        yield start_program


@pytest.fixture
def sound_card():
    program("pulseaudio")
    with virtual_sound_card(channels=4, rate=16_000) as card:
        yield card


@pytest.fixture
def rtsp_server(start, tmp_path):
    port = free_port()
    only_rtsp = dict.fromkeys(["rtmp", "hls", "webrtc", "srt"], False) | {"rtspTransports": ["tcp"]}
    settings = only_rtsp | {"rtspAddress": f"127.0.0.1:{port}", "paths": {"all_others": {}}}
    (tmp_path / "mediamtx.yml").write_text(json.dumps(settings))
    start("mediamtx", tmp_path / "mediamtx.yml").wait_for("listener opened")
    return f"rtsp://127.0.0.1:{port}"


class _Camera(BaseHTTPRequestHandler):
    """Multipart JPEG at ten frames a second, as an ESP32 sends it."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace;boundary=frame")
        self.end_headers()
        try:
            while self.server.is_on.is_set():
                jpeg = frame(0, self.server.scene).jpeg
                self.wfile.write(
                    b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
                )
                time.sleep(0.1)
        except ConnectionError:
            pass

    def log_message(self, *_):
        pass


@pytest.fixture
def mjpeg_camera():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Camera) as server:
        server.scene, server.is_on, server.url = 1, threading.Event(), f"http://127.0.0.1:{server.server_port}/stream"
        server.is_on.set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.is_on.clear()
        server.shutdown()
