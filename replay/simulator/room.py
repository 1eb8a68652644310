"""A wearer, a bystander and a noisy room, as a device's microphones would pick them up."""

import numpy as np
import pyroomacoustics
from scipy.signal import fftconvolve

from wearbench.capture.audio.framing import RATE
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Reals, Samples
from wearbench.errors import InputError
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.noise import WIND, load_noise

SIZE_M = (5.0, 2.6, 4.0)
HEAD_M = (2.1, 1.6, 1.7)
BYSTANDER_M = (2.7, 1.55, 2.8)
NOISE_SOURCES_M = ((0.5, 1.0, 0.6), (4.4, 2.1, 0.8), (4.2, 0.7, 3.5), (0.8, 1.9, 3.3))
SPEECH_LEVEL = 0.05
# No real pair of glasses is quite as its profile says, and one that was would flatter the beamformers.
GAIN_ERROR_DB, POSITION_ERROR_M, MOUTH_ERROR_M = 0.7, 0.002, 0.005
# For a profile with one microphone: at the bridge of the nose.
_MICROPHONE_M, _MOUTH_M = (0.0, 0.0, 0.0), (0.0, -0.08, 0.02)
_WEARER, _BYSTANDER, _FIRST_NOISE = range(3)


class Room:
    """A simulated room. Its microphones float in free air, with no head to shadow them."""

    def __init__(self, profile: DeviceProfile, surroundings: Surroundings) -> None:
        if profile.is_array and not profile.positions:
            raise InputError(f"The profile '{profile.name}' has no positions to simulate. Use one that has them.")
        self._profile, self._surroundings = profile, surroundings
        self._noise = load_noise(surroundings.noise)
        random = np.random.default_rng(surroundings.seed)
        microphones = np.add(HEAD_M, profile.positions or [_MICROPHONE_M])
        mouth = np.add(HEAD_M, profile.mouth or _MOUTH_M) + random.normal(0, MOUTH_ERROR_M, 3)
        self._gains = 10 ** (random.normal(0, GAIN_ERROR_DB, len(microphones)) / 20)
        room = _shoebox(surroundings.reverberation_s)
        if not all(map(room.is_inside, (mouth, *microphones))):
            raise InputError(f"The profile '{profile.name}' does not fit in the simulated room. Bring 'mouth' closer.")
        room.add_microphone_array((microphones + random.normal(0, POSITION_ERROR_M, microphones.shape)).T)
        for place in (mouth, BYSTANDER_M, *NOISE_SOURCES_M):
            room.add_source(place)
        room.compute_rir()
        self._responses = room.rir

    def record(self, wearer: Samples, random: np.random.Generator, bystander: Samples | None = None) -> Samples:
        """Return the (samples, channels) picked up from mono speech at each mouth, which is zero where it is silent."""
        noise = self._noise_at_microphones(len(wearer), random)
        picked_up = noise * 10 ** (-self._surroundings.snr_db / 20) / max(noise[:, 0].std(), 1e-12)
        if wearer.any():
            picked_up += self._talker(_WEARER, wearer)
        if bystander is not None and bystander.any():
            picked_up += self._talker(_BYSTANDER, bystander) * 10 ** (self._surroundings.bystander_db / 20)
        picked_up *= self._gains
        channels = np.zeros((len(wearer), self._profile.channels), np.float32)
        channels[:, self._profile.channel_map] = picked_up * min(SPEECH_LEVEL, 0.9 / np.abs(picked_up).max())
        return channels

    def _talker(self, source: int, dry: Samples) -> Reals:
        picked_up = self._from_source(source, dry)
        return picked_up / float(picked_up[dry != 0, 0].std())

    def _noise_at_microphones(self, length: int, random: np.random.Generator) -> Reals:
        if self._surroundings.noise == WIND:  # It is turbulence at each microphone, and not a sound in the room.
            return np.stack([self._noise(length, random) for _ in self._gains], axis=1)
        sources = range(_FIRST_NOISE, _FIRST_NOISE + len(NOISE_SOURCES_M))
        return np.asarray(np.sum([self._from_source(one, self._noise(length, random)) for one in sources], axis=0))

    def _from_source(self, source: int, sound: Reals) -> Reals:
        picked_up = [fftconvolve(sound, responses[source])[: len(sound)] for responses in self._responses]
        return np.stack(picked_up, axis=1)


def _shoebox(reverberation_s: float) -> pyroomacoustics.ShoeBox:
    if not reverberation_s:
        return pyroomacoustics.ShoeBox(SIZE_M, fs=RATE, max_order=0)
    if reverberation_s < 0.1:
        raise InputError(f"--reverb {reverberation_s:g}: no walls absorb that much. Use 0 for none, or 0.1 and up.")
    absorption, reflections = pyroomacoustics.inverse_sabine(reverberation_s, SIZE_M)
    walls = pyroomacoustics.Material(absorption)
    return pyroomacoustics.ShoeBox(SIZE_M, fs=RATE, materials=walls, max_order=reflections)
