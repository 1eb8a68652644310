"""Cutting audio of any rate and block size into even steps at 16 kHz."""

from collections.abc import Iterator

import numpy as np
import soxr

from wearbench.device.source import Samples

RATE = 16_000
STEP = 512  # Silero's window: 32 ms


def steps_in(seconds: float) -> int:
    return round(seconds * RATE / STEP)


class Reblocker:
    def __init__(self, size: int, channels: int) -> None:
        self._size = size
        self.remainder: Samples = np.zeros((0, channels), np.float32)

    def push(self, samples: Samples) -> list[Samples]:
        joined = np.concatenate([self.remainder, samples])
        whole = len(joined) - len(joined) % self._size
        self.remainder = joined[whole:]
        return [joined[start : start + self._size] for start in range(0, whole, self._size)]


class Framer:
    """Resamples (samples, channels) at `rate`, and yields (STEP, channels) at RATE.

    The resampler is always fed the same amounts, so its output is the same to the last bit
    however the input was cut up.
    """

    def __init__(self, rate: int, channels: int) -> None:
        self._before = Reblocker(rate // 100, channels)
        self._resampler = soxr.ResampleStream(rate, RATE, channels) if rate != RATE else None
        self._after = Reblocker(STEP, channels)

    def push(self, samples: Samples) -> Iterator[Samples]:
        for block in self._before.push(samples):
            yield from self._after.push(self._resample(block, last=False))

    def finish(self) -> Iterator[Samples]:
        """Yield what is left, filled up with silence to a whole step."""
        yield from self._after.push(self._resample(self._before.remainder, last=True))
        if len(tail := self._after.remainder):
            yield np.pad(tail, ((0, STEP - len(tail)), (0, 0)))

    def _resample(self, block: Samples, last: bool) -> Samples:
        return self._resampler.resample_chunk(block, last=last) if self._resampler else block
