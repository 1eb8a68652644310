"""Taking a DC offset and rumble out of audio. Audio that has neither passes through bit for bit."""

import numpy as np
from scipy.fft import idct

from wearbench.capture.audio.framing import RATE, STEP, steps_in
from wearbench.device.source import Reals, Samples

_NEGLIGIBLE_OFFSET = 0.001
_OFFSET_STEPS = steps_in(1)
_AVERAGE = np.full(STEP, 1 / STEP, np.float32)
_RAMP = np.linspace(0, 1, STEP, dtype=np.float32)[:, None]

_RUMBLE_BELOW_HZ = 220
_REACH = 128
_LOW_PASS = np.sinc(2 * _RUMBLE_BELOW_HZ / RATE * np.arange(-_REACH, _REACH + 1)) * np.hamming(2 * _REACH + 1)
_HIGH_PASS = ((np.arange(-_REACH, _REACH + 1) == 0) - _LOW_PASS / _LOW_PASS.sum()).astype(np.float32)
# The cosines of a step up to 170 Hz. Even a deep voice has a smaller share of its power in them than this.
_SLOW_SHAPES = idct(np.eye(2 * 170 * STEP // RATE + 1, STEP, dtype=np.float32), norm="ortho")
_RUMBLE_SHARE = 0.8
_RUMBLE_MEMORY = 1 - 1 / steps_in(2)


class OffsetRemover:
    """Subtracts each channel's mean from (STEP, channels) steps. Digital silence, as in a gap, stays silent."""

    def __init__(self, channels: int) -> None:
        self._mean: Reals = np.zeros(channels, np.float32)
        self._steps = 0

    def __call__(self, step: Samples) -> Samples:
        before = self._mean
        if step[0].any() and step[-1].any():  # No gap reaches into it.
            self._steps = min(self._steps + 1, _OFFSET_STEPS)
            self._mean = before + (_AVERAGE @ step - before) / self._steps
        if max(map(abs, self._mean.tolist())) < _NEGLIGIBLE_OFFSET:
            return step
        offset = self._mean if self._steps == 1 else before + _RAMP * (self._mean - before)
        return np.where(step == 0, step, step - offset)


class RumbleFilter:
    """A high-pass filter for mono steps, which is in use only while low sound far outweighs the rest."""

    def __init__(self) -> None:
        self._history: Samples = np.zeros(2 * _REACH, np.float32)
        self._low = self._all = 0.0

    def __call__(self, step: Samples) -> Samples:
        history, self._history = self._history, step[-2 * _REACH :]
        low = _SLOW_SHAPES @ step
        self._low = _RUMBLE_MEMORY * self._low + float(low @ low)
        self._all = _RUMBLE_MEMORY * self._all + float(step @ step)
        if self._low <= _RUMBLE_SHARE * self._all:
            return step
        return np.convolve(np.concatenate([history, step]), _HIGH_PASS, "valid")
