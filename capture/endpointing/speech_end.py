"""Finding the last sound of an utterance. Every pause is timed from it, and voice detection often stops short of it."""

import numpy as np
from numpy.typing import NDArray

from wearbench.capture.audio.framing import RATE
from wearbench.device.source import Reals, Samples

_HOP = RATE // 125  # 8 ms
_WINDOW = np.hanning(2 * _HOP)
# A voice fades in the lowest band, and a hiss is often alone in the highest.
_BANDS = np.searchsorted(np.fft.rfftfreq(len(_WINDOW), 1 / RATE), (125, 1000, 3000))
_NOISE_QUANTILE, _ABOVE_NOISE = 0.2, 10 ** (5 / 10)
# What is this far below the speech is the room's echo of it.
_BELOW_PEAK = 10 ** (-30 / 10)
# A last "t" is a silence, its closure, and then a short burst, its release.
_MAX_CLOSURE, _MAX_RELEASE, _RELEASE_RATIO = 18, 10, 10 ** (9 / 10)


def tail_length(audio: Samples, may_be_mouth: NDArray[np.bool_]) -> int:
    """Return for how many samples speech goes on into the padding that ends `audio`.

    `may_be_mouth` has a value for each sample of that padding, and tells a consonant from a clink nearby.
    """
    powers = _band_powers(audio)
    padding = powers[-(len(may_be_mouth) // _HOP) :]
    least = np.maximum(np.quantile(padding, _NOISE_QUANTILE, axis=0) * _ABOVE_NOISE, powers.max(axis=0) * _BELOW_PEAK)
    is_heard = (padding > least).any(axis=1)
    end = _leading(is_heard)
    is_burst = (padding[:, -1] > least[-1] * _RELEASE_RATIO) & may_be_mouth[::_HOP]
    if len(bursts := end + np.flatnonzero(is_burst[end : end + _MAX_CLOSURE])):
        release = _leading(is_heard[bursts[0] :])
        end = int(bursts[0]) + release if 0 < release <= _MAX_RELEASE else end
    return max(end - 1, 0) * _HOP


def _band_powers(audio: Samples) -> Reals:
    """Return (windows, bands). The last window ends where the audio does."""
    windows = np.lib.stride_tricks.sliding_window_view(audio[len(audio) % _HOP :], len(_WINDOW))[::_HOP]
    return np.asarray(np.add.reduceat(np.abs(np.fft.rfft(windows * _WINDOW)) ** 2, _BANDS, axis=1))


def _leading(is_heard: NDArray[np.bool_]) -> int:
    """Return how long a sound lasts, or 0 if it never stops, since it is then something else."""
    return int(np.argmin(is_heard))
