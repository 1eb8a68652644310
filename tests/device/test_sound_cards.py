"""PortAudio's habits on systems that the tests do not run on, played by a stand-in for the module."""

import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import cv2
import pytest

from wearbench.device import sound_cards
from wearbench.device.live import camera, sources
from wearbench.errors import InputError

HOST_APIS = ["MME", "Windows DirectSound", "Windows WASAPI", "ALSA"]
ARRAY = "Microphone Array (ReSpeaker 4 Mic Array)"


class PortAudio:
    """It lists what was plugged in when it was started."""

    default = SimpleNamespace(device={"input": 0})

    def __init__(self):
        self.plugged_in, self._listed = [], None

    def query_hostapis(self):
        return [{"name": name} for name in HOST_APIS]

    def query_devices(self):
        self._listed = self._listed or list(self.plugged_in)
        card = {"max_input_channels": 2, "default_samplerate": 16_000}
        return [card | {"index": index, "name": name, "hostapi": api} for index, (name, api) in enumerate(self._listed)]

    def _terminate(self):
        self._listed = None

    def _initialize(self):
        pass


@pytest.fixture
def portaudio(monkeypatch):
    stand_in = PortAudio()
    monkeypatch.setattr(sound_cards, "portaudio", lambda: stand_in)
    return stand_in


@pytest.mark.parametrize("name", ["respeaker", ARRAY])
def test_a_microphone_that_windows_lists_for_each_host_api_is_one_microphone(portaudio, name):
    portaudio.plugged_in = [(ARRAY[:31], 0), ("Webcam", 0), (ARRAY, 1), (ARRAY, 2)]
    assert sound_cards.find_card(name, "input").index == 3


@pytest.mark.parametrize("names", [["USB Mic", "USB Mic"], ["USB Mic left", "USB Mic right"]])
def test_two_microphones_that_fit_one_name_are_not_taken_for_one(portaudio, names):
    portaudio.plugged_in = [(name, 2) for name in names]
    with pytest.raises(InputError, match="fits more than one"):
        sound_cards.find_card("USB Mic", "input")


def test_a_microphone_that_is_plugged_in_again_is_found_anew_and_never_becomes_another(portaudio):
    portaudio.plugged_in = [("Glasses (hw:1,0)", 3), ("Webcam (hw:2,0)", 3)]
    card = sound_cards.find_card("glasses", "input")
    portaudio.plugged_in = [("Webcam (hw:1,0)", 3)]
    with pytest.raises(InputError, match="no longer connected"), sound_cards.in_use(card, "input", look_again=True):
        pass
    portaudio.plugged_in.append(("Glasses (hw:2,0)", 3))
    with sound_cards.in_use(card, "input", look_again=True) as index:
        assert index == 1
        with pytest.raises(InputError, match="another sound"), sound_cards.in_use(card, "input", look_again=True):
            pass


def test_a_camera_is_waited_for_while_macos_asks_whether_to_allow_it(monkeypatch):
    answers = iter([{}, {}, {0: "camera 0"}])
    monkeypatch.setattr(camera, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(camera, "list_cameras", lambda: next(answers))
    assert camera.Camera("0").name == "camera 'camera 0'"


@pytest.mark.parametrize(("platform", "back_end"), [("darwin", cv2.CAP_AVFOUNDATION), ("win32", cv2.CAP_MSMF)])
def test_cameras_have_their_names_and_are_opened_by_the_back_end_that_numbered_them(monkeypatch, platform, back_end):
    def open_camera(index, api):
        return SimpleNamespace(isOpened=lambda: api == back_end and index != 1, release=lambda: None)

    names = ["USB Camera 2", "In use", "Vuzix M400C", "USB Camera"]
    listed = {back_end: [SimpleNamespace(index=index, name=name) for index, name in enumerate(names)]}
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=listed.get))
    monkeypatch.setattr(camera, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(cv2, "VideoCapture", open_camera)
    assert camera.list_cameras() == {0: "USB Camera 2", 2: "Vuzix M400C", 3: "USB Camera"}
    assert [camera.Camera(name).name for name in ("vuzix", "usb camera")] == [f"camera '{one}'" for one in names[2:]]


@pytest.mark.parametrize("result", [0, 1, -0x7FFEFEFA], ids=["started", "running", "in another mode"])
def test_windows_has_com_on_the_thread_that_opens_a_stream(portaudio, monkeypatch, result):
    def note(what):
        calls.append((what, threading.get_ident()))
        return result

    def use():
        with sound_cards.in_use(card, "input"):
            note("open")

    calls, ole32 = [], SimpleNamespace(CoInitialize=lambda _: note("start"), CoUninitialize=lambda: note("end"))
    portaudio.plugged_in = [(ARRAY, 2)]
    card = sound_cards.find_card(ARRAY, "input")
    monkeypatch.setattr(sound_cards, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(sound_cards, "ctypes", SimpleNamespace(windll=SimpleNamespace(ole32=ole32)))
    with ThreadPoolExecutor(1) as feed:
        feed.submit(use).result()
        thread = feed.submit(threading.get_ident).result()
    assert calls == [(what, thread) for what in ["start", "open", "end"][: 3 if result >= 0 else 2]]


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("file:///C:/a.mp4", r"C:\a.mp4"),
        ("file://C:/My%20takes/a.mp4", r"C:\My takes\a.mp4"),
        ("file://localhost/D:/a.mp4", r"D:\a.mp4"),
        ("file://studio/takes/a.mp4", r"\\studio\takes\a.mp4"),
    ],
)
def test_a_file_url_becomes_a_windows_path(monkeypatch, url, path):
    with warnings.catch_warnings(action="ignore"):  # Python 3.14 deprecates its own code for Windows in this place.
        from nturl2path import url2pathname
    monkeypatch.setattr(sources, "url2pathname", url2pathname)
    monkeypatch.setattr(sources, "sys", SimpleNamespace(platform="win32"))
    assert sources.local_path(url) == path


def test_a_file_url_of_this_system_is_opened_whatever_its_name_holds(tmp_path, ffmpeg):
    ffmpeg("-f", "lavfi", "-i", "sine=d=0.1", path := tmp_path / "café #1.wav")
    with sources.Sources(path.as_uri(), None, None, False, 1).open(1, print) as source:
        assert source.name == str(path)
