"""Beamformers. Each passes the mouth as its nearest microphone hears it, and as little else as it can."""

from collections.abc import Callable

import numpy as np
from scipy.ndimage import uniform_filter1d

from wearbench.capture.array.acoustics import SoundField
from wearbench.capture.array.spectra import TINY, Spectra, covariance, diagonally_loaded, power
from wearbench.capture.audio.framing import steps_in
from wearbench.device.source import Reals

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
    return fixed_beam(mvdr_weights(field.mouth, field.room))


class MvdrBeam:
    """An MVDR beamformer that starts as the superdirective beam, and then learns both the noise and the mouth."""

    def __init__(self, field: SoundField) -> None:
        self._expected = self._steering = field.mouth
        self._noise: Spectra = 10 * field.room
        self._weights = mvdr_weights(self._steering, self._noise)
        self._mouth: Spectra = np.zeros_like(field.mouth)
        self._steps: list[tuple[Spectra, Spectra, bool]] = []

    def __call__(self, spectra: Spectra, wearer_speaks: bool) -> Spectra:
        output = (self._weights @ spectra)[:, 0]
        self._steps.append((spectra, output, wearer_speaks))
        if len(self._steps) == _ADAPTS_EVERY:
            self._adapt()
            self._steps.clear()
        return output

    def _adapt(self) -> None:
        steps, outputs, is_spoken = zip(*self._steps, strict=True)
        spectra, output = np.concatenate(steps, axis=2), np.concatenate(outputs, axis=1)
        heard = np.einsum("fmw->fw", power(spectra))
        self._learn_noise(spectra, power(output), heard)
        if any(is_spoken):
            self._learn_mouth(spectra, output * np.repeat(is_spoken, 2), heard)
        self._weights = mvdr_weights(self._steering, diagonally_loaded(self._noise, 3e-4))

    def _learn_noise(self, spectra: Spectra, passed: Reals, heard: Reals) -> None:
        """Update the noise covariance. Sound that the beam passes counts for less, so it learns under speech too."""
        output = passed + 0.1 / spectra.shape[1] * heard + TINY
        self._noise = _NOISE_MEMORY * self._noise + covariance(spectra * output[:, None] ** -0.5)

    def _learn_mouth(self, spectra: Spectra, output: Spectra, heard: Reals) -> None:
        """Correct the expected steering vector, smoothly over frequency, by how each microphone follows the beam."""
        strength = power(self._expected).sum(axis=1, keepdims=True)
        # Each window counts by the mouth's share of it, which is at most 1.
        scale = np.maximum(heard / strength.astype(np.float32), power(output)) + TINY
        self._mouth = _MOUTH_MEMORY * self._mouth + np.vecdot((output / scale)[:, None], spectra)
        correction = uniform_filter1d(self._mouth / self._expected, _SMOOTHED_FREQUENCIES, axis=0) + 0.5
        gain = np.sum(correction * power(self._expected), axis=1, keepdims=True) / strength
        self._steering = self._expected * correction / gain
