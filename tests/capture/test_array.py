import numpy as np
import pytest

from tests.helpers import ArraySource, fake_capture, spoken
from wearbench.capture.beamformer import DELAY, Analyser, Beamformer
from wearbench.capture.framing import RATE, STEP
from wearbench.device.profile import DeviceProfile


def in_free_air(sound, profile, place):
    """What each microphone gets from a point, with the nearest at full level and no delay."""
    distances = np.linalg.norm(np.subtract(profile.positions, place), axis=1)
    delays = np.outer(np.fft.rfftfreq(len(sound), 1 / RATE), distances - distances.min()) / 343
    spectra = np.fft.rfft(sound)[:, None] * np.exp(-2j * np.pi * delays) * distances.min() / distances
    return np.fft.irfft(spectra, len(sound), axis=0).astype(np.float32)


def beam(channels, profile):
    analyse, beamform = Analyser(channels.shape[1]), Beamformer(profile)
    steps = channels[: len(channels) // STEP * STEP].reshape(-1, STEP, channels.shape[1])
    return np.concatenate([beamform(analyse(step)) for step in steps])[DELAY:]


def speakers(channels, profile):
    return [turn.speaker for turn in fake_capture().open(ArraySource(channels), profile).turns()]


def test_the_beam_passes_the_mouth_unchanged(aria):
    speech = spoken("What am I looking at?")
    passed = beam(in_free_air(speech, aria, aria.mouth), aria)
    assert np.std(passed - speech[: len(passed)]) < 0.05 * np.std(speech)


@pytest.mark.parametrize("place", [(0, 0, 1.5), (1, 0, 0), (-0.5, -0.4, 0.7), (0, 0.2, -2)], ids=str)
def test_a_bystander_is_turned_down_and_told_apart_however_loud(aria, place):
    speech = spoken("What am I looking at?")
    bystander = in_free_air(3 * speech, aria, place)
    assert np.std(beam(bystander, aria)) < 0.7 * np.std(bystander[:, 0])
    both = np.concatenate([in_free_air(speech, aria, aria.mouth), bystander])
    assert speakers(both, aria) == ["wearer", "bystander"]


def test_an_array_that_cannot_tell_speakers_apart_says_so(caplog):
    microphones = [{"channel": 0, "position": (0.07, 0, 0)}, {"channel": 1, "position": (-0.07, 0, 0)}]
    temples = DeviceProfile(name="temples", channels=2, microphones=microphones, mouth=(0, -0.08, 0.02))
    assert speakers(in_free_air(spoken("Can I go in yet?"), temples, temples.mouth), temples) == ["unknown"]
    assert "cannot tell the wearer from a bystander" in caplog.text
