"""Estimating a far talker's direction of arrival."""

import numpy as np
from numpy.typing import ArrayLike

from wearbench.capture.array.acoustics import SPEED_OF_SOUND, direction
from wearbench.capture.array.spectra import FREQUENCIES, TINY, Stft, band, covariance
from wearbench.device.source import Samples

_BAND = np.arange(len(FREQUENCIES))[band(300, 4000)][::2]
_AZIMUTHS = range(0, 360, 2)
_DIRECTIONS = np.array([direction(azimuth, elevation) for elevation in (-30, 0, 30) for azimuth in _AZIMUTHS])
_MAX_STEPS = 100


def azimuth_of(steps: list[Samples], positions: ArrayLike) -> float | None:
    """Return the talker's azimuth by SRP-PHAT, in degrees from straight ahead towards the wearer's left.

    None for microphones on one line, which cannot tell the line's two sides apart.
    """
    places = np.asarray(positions, float)
    level = places[:, [0, 2]] - places[:, [0, 2]].mean(axis=0)
    if len(places) < 3 or np.linalg.matrix_rank(level, tol=0.005) < 2:
        return None
    stft = Stft(len(places))
    spectra = np.concatenate([stft(step)[_BAND] for step in steps[:_MAX_STEPS]], axis=2)
    phases = covariance(spectra / (np.abs(spectra) + TINY))
    leads_s = places @ _DIRECTIONS.T / SPEED_OF_SOUND
    turns = (2 * np.pi * FREQUENCIES[_BAND, None, None] * leads_s).astype(np.float32)
    steering = np.cos(turns) + 1j * np.sin(turns)
    fit = np.sum(steering.conj() * (phases @ steering), axis=(0, 1)).real
    return float(_AZIMUTHS[fit.argmax() % len(_AZIMUTHS)])
