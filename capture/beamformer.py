"""A streaming superdirective beam on the wearer's mouth."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wearbench.capture.acoustics import Spectra, diffuse_whitener, steering
from wearbench.capture.framing import STEP
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Samples

HOP = STEP // 2
DELAY = HOP
_WINDOW = np.sqrt(np.hanning(STEP + 1)[:-1])


class Analyser:
    """Turns each (STEP, microphones) step into two overlapping spectra, (2, frequencies, microphones)."""

    def __init__(self, microphones: int) -> None:
        self._tail: Samples = np.zeros((HOP, microphones), np.float32)

    def __call__(self, step: Samples) -> Spectra:
        windows = sliding_window_view(np.concatenate([self._tail, step]), STEP, axis=0)[::HOP]
        self._tail = step[HOP:]
        return np.fft.rfft(windows * _WINDOW).transpose(0, 2, 1)


class Beamformer:
    """Passes the mouth as its nearest microphone hears it, with the least noise from all around.

    It steers to a point and not a direction: this close, the fall in level across the glasses
    says as much as the delays do. The output runs DELAY samples late.
    """

    def __init__(self, profile: DeviceProfile) -> None:
        assert profile.mouth is not None
        whitener = diffuse_whitener(profile.positions)
        mouth = np.einsum("fij,fj->fi", whitener, steering(profile.positions, profile.mouth))
        weights = np.einsum("fij,fi->fj", whitener, mouth.conj())
        self._weights = weights / np.sum(np.abs(mouth) ** 2, axis=1, keepdims=True)
        self._overlap = np.zeros(HOP)

    def __call__(self, spectra: Spectra) -> Samples:
        """From (2, frequencies, microphones) to STEP samples."""
        first, second = np.fft.irfft(np.sum(spectra * self._weights, axis=2)) * _WINDOW
        beam = np.concatenate([self._overlap + first[:HOP], first[HOP:] + second[:HOP]])
        self._overlap = second[HOP:]
        return beam.astype(np.float32)
