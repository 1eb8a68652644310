"""Whether a sound comes from the wearer's mouth, from how it falls across the array."""

import numpy as np

from wearbench.capture.acoustics import FREQUENCIES, Reals, Spectra, diffuse_whitener, steering
from wearbench.device.profile import DeviceProfile

_SPEECH_BAND = (FREQUENCIES >= 150) & (FREQUENCIES <= 4000)
# How far the mouth's share must rise, on the way from that of a noisy room to 1.
_LEAST_RISE = 0.2
# An array on which some bystander is more like the mouth than this cannot tell the two apart.
_MOST_LIKENESS = 0.85


class MouthDetector:
    """Measures the share of a step's sound that has one place's pattern of gains and delays.

    The share is near 1 for a lone talker in that place, and near 1/microphones for a noisy room.
    A step is the wearer's if the mouth's share is high, and higher than that of any place further off.
    """

    def __init__(self, profile: DeviceProfile) -> None:
        assert profile.mouth is not None
        self._whitener = diffuse_whitener(profile.positions)[_SPEECH_BAND]
        places = [profile.mouth, *_places_of_bystanders()]
        patterns = self._whiten(np.stack([steering(profile.positions, place) for place in places]))
        patterns /= np.linalg.norm(patterns, axis=1, keepdims=True)
        self._matchers = patterns.conj().transpose(0, 2, 1)
        room_share = 1 / len(profile.microphones)
        self._threshold = room_share + _LEAST_RISE * (1 - room_share)
        self.can_tell = bool(_shares(self._matchers[:, 1:], patterns[:, :, :1]).max() <= _MOST_LIKENESS)

    def __call__(self, spectra: Spectra) -> bool:
        """Judge one step, shaped (windows, frequencies, microphones)."""
        whitened = self._whiten(spectra)
        mouth = _shares(self._matchers[:, :1], whitened)[0]
        return bool(mouth > self._threshold and mouth > _shares(self._matchers[:, 1:], whitened).max())

    def _whiten(self, spectra: Spectra) -> Spectra:
        """From (any, frequencies, microphones) to (speech frequencies, microphones, any)."""
        return self._whitener @ spectra[:, _SPEECH_BAND].transpose(1, 2, 0)


def _shares(matchers: Spectra, sound: Spectra) -> Reals:
    """One share a place, from (frequencies, places, microphones) and (frequencies, microphones, windows)."""
    matched: Reals = np.sum(np.abs(matchers @ sound) ** 2, axis=(0, 2))
    return matched / max(float(np.sum(np.abs(sound) ** 2)), 1e-30)


def _places_of_bystanders() -> list[tuple[float, float, float]]:
    """A metre away all around, from the height of a child to that of someone taller."""
    return [
        (np.cos(elevation) * np.sin(azimuth), np.sin(elevation), np.cos(elevation) * np.cos(azimuth))
        for elevation in np.radians([-40, -20, 0, 30])
        for azimuth in np.radians(range(0, 360, 20))
    ]
