"""The short-time Fourier transform of steps of audio, its inverse, and sums over spectra."""

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from wearbench.capture.audio.framing import RATE, STEP
from wearbench.device.source import Reals, Samples

Spectra = NDArray[np.complexfloating]

HOP = STEP // 2
DELAY = HOP
FREQUENCIES = np.fft.rfftfreq(STEP, 1 / RATE)
TINY = 1e-20
_WINDOW = np.sqrt(np.hanning(STEP + 1)[:-1]).astype(np.float32)


def band(low_hz: float, high_hz: float) -> slice:
    return slice(int(np.searchsorted(FREQUENCIES, low_hz)), int(np.searchsorted(FREQUENCIES, high_hz, "right")))


def power(spectra: Spectra) -> Reals:
    return np.asarray(spectra.real**2 + spectra.imag**2)


def covariance(spectra: Spectra) -> Spectra:
    """Sum (frequencies, microphones, windows) into a (frequencies, microphones, microphones) covariance."""
    return np.asarray(spectra @ spectra.conj().transpose(0, 2, 1))


def diagonally_loaded(covariances: Spectra, share: float) -> Spectra:
    """Add this share of the mean power to the diagonal, so that the covariances can be inverted."""
    mean = np.einsum("fii->f", covariances).real / covariances.shape[1]
    return np.asarray(covariances + (share * mean + TINY)[:, None, None] * np.eye(covariances.shape[1]))


class Stft:
    """Turns each (STEP, microphones) step into two overlapping spectra, (frequencies, microphones, 2)."""

    def __init__(self, microphones: int) -> None:
        self._windows: Samples = np.zeros((microphones, 2, STEP), np.float32)

    def __call__(self, step: Samples) -> Spectra:
        windows = self._windows
        windows[:, 0, :HOP] = windows[:, 1, HOP:]
        windows[:, 1] = step.T
        windows[:, 0, HOP:] = windows[:, 1, :HOP]
        return np.ascontiguousarray(fft.rfft(windows * _WINDOW).transpose(2, 0, 1))


class InverseStft:
    """Turns (frequencies, 2) back into STEP samples, which run DELAY samples late."""

    def __init__(self) -> None:
        self._overlap: Samples = np.zeros(HOP, np.float32)

    def __call__(self, spectra: Spectra) -> Samples:
        first, second = fft.irfft(spectra.T).astype(np.float32, copy=False) * _WINDOW
        step = np.concatenate([self._overlap + first[:HOP], first[HOP:] + second[:HOP]])
        self._overlap = second[HOP:]
        return step


class NoiseFloor:
    """Tracks each frequency's power when nobody speaks. It falls at once, and rises by about 3 dB a second."""

    def __init__(self) -> None:
        self._recent: Reals | None = None
        self.level: Reals = np.array([1e9])

    def add(self, powers: Reals) -> None:
        if powers.any():  # Digital silence says nothing of the room.
            self._recent = powers if self._recent is None else 0.75 * self._recent + 0.25 * powers
            self.level = np.minimum(self.level * 1.022, self._recent + TINY)
