"""Beamformers. Each passes the mouth as its nearest microphone hears it, and as little else as it can."""

from collections.abc import Callable

import numpy as np
from scipy.ndimage import uniform_filter1d

from wearbench.capture.array.acoustics import SoundField
from wearbench.capture.array.spectra import TINY, Spectra, covariance, loaded, power
from wearbench.capture.framing import steps_in

_ADAPTS_EVERY = steps_in(0.25)
_NOISE_MEMORY = 1 - _ADAPTS_EVERY / steps_in(3)
_MOUTH_MEMORY = 0.97
_SMOOTHED_FREQUENCIES = 21

Beam = Callable[[Spectra, bool], Spectra]
"""Combines (frequencies, microphones, windows) into (frequencies, windows), told whether the wearer speaks."""


def least_noise_weights(pattern: Spectra, noise: Spectra) -> Spectra:
    """(frequencies, 1, microphones): passes `pattern` unchanged, and the least of noise with this covariance."""
    solved = np.linalg.solve(noise, pattern[:, :, None]).conj().transpose(0, 2, 1)
    return np.asarray(solved / (solved @ pattern[:, :, None]), np.complex64)


def fixed_beam(weights: Spectra) -> Beam:
    return lambda spectra, wearer_speaks: (weights @ spectra)[:, 0]


def single(field: SoundField) -> Beam:
    return fixed_beam(np.eye(1, field.mouth.shape[1], dtype=np.complex64))


def delay_and_sum(field: SoundField) -> Beam:
    return fixed_beam(least_noise_weights(field.mouth, np.eye(field.mouth.shape[1], dtype=complex)))


def superdirective(field: SoundField) -> Beam:
    return fixed_beam(least_noise_weights(field.mouth, field.room.astype(complex)))


class AdaptiveBeam:
    """MVDR that starts as the superdirective beam, and then learns both the noise and the mouth."""

    def __init__(self, field: SoundField) -> None:
        self._expected = self._pattern = field.mouth
        self._noise: Spectra = 10 * field.room.astype(complex)
        self._weights = least_noise_weights(self._pattern, self._noise)
        self._mouth: Spectra = np.zeros_like(field.mouth)
        self._steps: list[tuple[Spectra, bool]] = []

    def __call__(self, spectra: Spectra, wearer_speaks: bool) -> Spectra:
        passed = (self._weights @ spectra)[:, 0]
        self._steps.append((spectra, wearer_speaks))
        if len(self._steps) == _ADAPTS_EVERY:
            self._learn_noise(np.concatenate([step for step, _ in self._steps], axis=2))
            if spoken := [step for step, is_spoken in self._steps if is_spoken]:
                self._learn_mouth(np.concatenate(spoken, axis=2))
            self._weights = least_noise_weights(self._pattern, loaded(self._noise, 3e-4))
            self._steps.clear()
        return passed

    def _learn_noise(self, heard: Spectra) -> None:
        """Sound counts for less the more of it the beam passes, so noise is learnt even under the wearer's words."""
        passed = power(self._weights @ heard) + 0.1 * power(heard).mean(axis=1, keepdims=True) + TINY
        self._noise = _NOISE_MEMORY * self._noise + covariance(heard / np.sqrt(passed))

    def _learn_mouth(self, heard: Spectra) -> None:
        """Correct the expected pattern, smoothly over frequency, by how each microphone follows the beam."""
        passed, strength = self._weights @ heard, power(self._expected).sum(axis=1, keepdims=True)
        # Each window counts by the mouth's share of it, which is at most 1.
        scale = np.maximum(power(heard).sum(axis=1, keepdims=True) / strength[:, :, None], power(passed)) + TINY
        self._mouth = _MOUTH_MEMORY * self._mouth + np.sum(heard * (passed.conj() / scale), axis=2)
        correction = uniform_filter1d(self._mouth / self._expected, _SMOOTHED_FREQUENCIES, axis=0) + 0.5
        gain = np.sum(correction * power(self._expected), axis=1, keepdims=True) / strength
        self._pattern = self._expected * correction / gain
