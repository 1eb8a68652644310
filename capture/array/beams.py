"""Beamformers. Each passes the mouth as its nearest microphone hears it, and as little else as it can."""

from collections.abc import Callable

import numpy as np
from scipy.ndimage import uniform_filter1d

from wearbench.capture.array.acoustics import SoundField
from wearbench.capture.array.spectra import TINY, Spectra, covariance, diagonally_loaded, power
from wearbench.capture.framing import steps_in

_ADAPTS_EVERY = steps_in(0.25)
_NOISE_MEMORY = 1 - _ADAPTS_EVERY / steps_in(3)
_MOUTH_MEMORY = 0.97
_SMOOTHED_FREQUENCIES = 21

Beam = Callable[[Spectra, bool], Spectra]
"""Combines (frequencies, microphones, windows) into (frequencies, windows), told whether the wearer speaks."""


def mvdr_weights(steering: Spectra, noise: Spectra) -> Spectra:
    """Return the (frequencies, 1, microphones) weights that pass `steering` unchanged with the least noise."""
    solved = np.linalg.solve(noise, steering[:, :, None]).conj().transpose(0, 2, 1)
    return np.asarray(solved / (solved @ steering[:, :, None]), np.complex64)


def fixed_beam(weights: Spectra) -> Beam:
    return lambda spectra, wearer_speaks: (weights @ spectra)[:, 0]


def single(field: SoundField) -> Beam:
    return fixed_beam(np.eye(1, field.mouth.shape[1], dtype=np.complex64))


def delay_and_sum(field: SoundField) -> Beam:
    return fixed_beam(mvdr_weights(field.mouth, np.eye(field.mouth.shape[1], dtype=complex)))


def superdirective(field: SoundField) -> Beam:
    return fixed_beam(mvdr_weights(field.mouth, field.room.astype(complex)))


class MvdrBeam:
    """An MVDR beamformer that starts as the superdirective beam, and then learns both the noise and the mouth."""

    def __init__(self, field: SoundField) -> None:
        self._expected = self._steering = field.mouth
        self._noise: Spectra = 10 * field.room.astype(complex)
        self._weights = mvdr_weights(self._steering, self._noise)
        self._mouth: Spectra = np.zeros_like(field.mouth)
        self._steps: list[tuple[Spectra, bool]] = []

    def __call__(self, spectra: Spectra, wearer_speaks: bool) -> Spectra:
        output = (self._weights @ spectra)[:, 0]
        self._steps.append((spectra, wearer_speaks))
        if len(self._steps) == _ADAPTS_EVERY:
            self._learn_noise(np.concatenate([step for step, _ in self._steps], axis=2))
            if spoken := [step for step, is_spoken in self._steps if is_spoken]:
                self._learn_mouth(np.concatenate(spoken, axis=2))
            self._weights = mvdr_weights(self._steering, diagonally_loaded(self._noise, 3e-4))
            self._steps.clear()
        return output

    def _learn_noise(self, spectra: Spectra) -> None:
        """Update the noise covariance. Sound that the beam passes counts for less, so it learns under speech too."""
        output = power(self._weights @ spectra) + 0.1 * power(spectra).mean(axis=1, keepdims=True) + TINY
        self._noise = _NOISE_MEMORY * self._noise + covariance(spectra / np.sqrt(output))

    def _learn_mouth(self, spectra: Spectra) -> None:
        """Correct the expected steering vector, smoothly over frequency, by how each microphone follows the beam."""
        output, strength = self._weights @ spectra, power(self._expected).sum(axis=1, keepdims=True)
        # Each window counts by the mouth's share of it, which is at most 1.
        scale = np.maximum(power(spectra).sum(axis=1, keepdims=True) / strength[:, :, None], power(output)) + TINY
        self._mouth = _MOUTH_MEMORY * self._mouth + np.sum(spectra * (output.conj() / scale), axis=2)
        correction = uniform_filter1d(self._mouth / self._expected, _SMOOTHED_FREQUENCIES, axis=0) + 0.5
        gain = np.sum(correction * power(self._expected), axis=1, keepdims=True) / strength
        self._steering = self._expected * correction / gain
