"""PortAudio's habits on systems that the tests do not run on, played by a stand-in for the module."""

from types import SimpleNamespace

import pytest

from wearbench.device import sound_cards
from wearbench.device.live import camera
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
