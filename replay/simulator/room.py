"""A wearer's voice and a noisy room, as a device's microphones would pick them up."""

import numpy as np
import pyroomacoustics
from scipy.signal import fftconvolve

from wearbench.capture.acoustics import Reals
from wearbench.capture.framing import RATE
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Samples

SIZE_M = (5.0, 2.6, 4.0)
HEAD_M = (2.1, 1.6, 1.7)
NOISE_SOURCES_M = ((0.5, 1.0, 0.6), (4.4, 2.1, 0.8), (4.2, 0.7, 3.5), (0.8, 1.9, 3.3))
REVERBERATION_S = 0.3
SPEECH_TO_NOISE_DB = 15
SPEECH_LEVEL = 0.05
# Where a profile gives no positions: a microphone at the bridge of the nose.
_MICROPHONE_M, _MOUTH_M = (0.0, 0.0, 0.0), (0.0, -0.08, 0.02)


class Room:
    """Microphones float in free air here: there is no head to shadow them."""

    def __init__(self, profile: DeviceProfile) -> None:
        self._profile = profile
        absorption, reflections = pyroomacoustics.inverse_sabine(REVERBERATION_S, SIZE_M)
        room = pyroomacoustics.ShoeBox(
            SIZE_M, fs=RATE, materials=pyroomacoustics.Material(absorption), max_order=reflections
        )
        room.add_microphone_array(np.add(HEAD_M, profile.positions or [_MICROPHONE_M]).T)
        for place in (np.add(HEAD_M, profile.mouth or _MOUTH_M), *NOISE_SOURCES_M):
            room.add_source(place)
        room.compute_rir()
        self._responses = room.rir

    def record(self, dry: Samples, random: np.random.Generator) -> Samples:
        """From mono speech at the mouth to (samples, channels)."""
        speech = self._from_source(0, dry)
        noise = np.sum(
            [self._from_source(1 + index, _pink_noise(len(dry), random)) for index in range(len(NOISE_SOURCES_M))],
            axis=0,
        )
        speech *= SPEECH_LEVEL / speech[dry != 0, 0].std()
        noise *= SPEECH_LEVEL / noise[:, 0].std() * 10 ** (-SPEECH_TO_NOISE_DB / 20)
        channels = np.zeros((len(dry), self._profile.channels), np.float32)
        channels[:, self._profile.channel_map] = speech + noise
        return channels

    def _from_source(self, source: int, sound: Samples | Reals) -> Reals:
        heard = [fftconvolve(sound, responses[source])[: len(sound)] for responses in self._responses]
        return np.stack(heard, axis=1)


def _pink_noise(length: int, random: np.random.Generator) -> Reals:
    frequencies = np.fft.rfftfreq(length, 1 / RATE)
    spectrum = np.fft.rfft(random.standard_normal(length)) / np.sqrt(np.maximum(frequencies, 100))
    return np.fft.irfft(spectrum, length)
