"""How sound reaches an array in free air, for each frequency of the analysis window."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wearbench.capture.framing import RATE, STEP

Spectra = NDArray[np.complex128]
Reals = NDArray[np.float64]

SPEED_OF_SOUND = 343.0
FREQUENCIES = np.fft.rfftfreq(STEP, 1 / RATE)
# Trades directivity for tolerance of microphones that are not quite as the profile says.
DIAGONAL_LOADING = 0.02


def steering(microphones: ArrayLike, source: ArrayLike) -> Spectra:
    """(frequencies, microphones): a point source's gain and phase, relative to its nearest microphone."""
    distances = np.linalg.norm(np.subtract(microphones, source), axis=1)
    delays = (distances - distances.min()) / SPEED_OF_SOUND
    response: Spectra = distances.min() / distances * np.exp(-2j * np.pi * np.outer(FREQUENCIES, delays))
    return response


def diffuse_whitener(microphones: ArrayLike) -> Reals:
    """(frequencies, microphones, microphones): makes noise from all around equal and unrelated by channel."""
    positions = np.asarray(microphones, float)
    spacing = np.linalg.norm(positions[:, None] - positions, axis=2)
    coherence = np.sinc(2 * FREQUENCIES[:, None, None] * spacing / SPEED_OF_SOUND)
    loaded = coherence + DIAGONAL_LOADING * np.eye(len(positions))
    return np.asarray(np.linalg.inv(np.linalg.cholesky(loaded)), np.float64)
