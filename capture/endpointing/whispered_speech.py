"""Following whispered speech, which Silero is seldom sure of. It has no pitch, and stands well out of the noise."""

from typing import NamedTuple

import numpy as np
from scipy import fft

from wearbench.capture.array.spectra import NoiseFloor
from wearbench.capture.audio.framing import RATE, STEP, steps_in
from wearbench.device.source import Reals, Samples


class _Thresholds(NamedTuple):
    probability: float
    """Silero's. It gives most clatter and wind less."""
    above_noise: float
    """The power of the clearest band over that of its noise."""


# A faint voice loses its pitch in the noise, so a whisper must start out louder than one.
_STARTS, _GOES_ON = _Thresholds(0.18, 10 ** (15 / 10)), _Thresholds(0.03, 10 ** (9 / 10))
# Longer than the consonant or the breath that opens a voiced line.
_MIN_WHISPER = steps_in(0.22)
# Silero takes some notice of a whisper within this time. If it takes none, the room has grown louder.
_NEW_NOISE = steps_in(0.3)
_HANGOVER, _LAPSES_AFTER, _AFTER_A_VOICE = steps_in(0.06), steps_in(0.5), steps_in(1)

# One step holds too few periods of a deep voice.
_TAPER = np.hanning(2 * STEP).astype(np.float32)
_FREQUENCIES = fft.rfftfreq(2 * len(_TAPER), 1 / RATE)
_BANDS = np.searchsorted(_FREQUENCIES, (400, 1200, 3000))
_HARMONICS = (_FREQUENCIES > 80) & (_FREQUENCIES < 3000)
_PITCH_PERIODS = slice(RATE // 400, RATE // 70)
_MIN_PERIODICITY = 0.3


class WhisperedSpeech:
    """Says whether a step is whispered speech. In and around voiced speech it says no, and so moves no such turn."""

    def __init__(self) -> None:
        self._floor = NoiseFloor()
        self._previous: Samples = np.zeros(STEP, np.float32)
        self._loud_for, self._quiet_for, self._since_voice = 0, _LAPSES_AFTER, _AFTER_A_VOICE

    def __call__(self, step: Samples, probability: float) -> bool:
        spectrum = _spectrum(np.concatenate([self._previous, step]))
        powers = np.add.reduceat(spectrum**2, _BANDS, dtype=np.float64)
        if self._previous.any() and step.any():  # The edge of a gap is quieter than the room.
            self._floor.add(powers)
        self._previous = step

        above_noise = float(np.max(powers / self._floor.level))
        has_pitch = probability >= _GOES_ON.probability and _pitch(spectrum) is not None
        self._since_voice = 0 if has_pitch else self._since_voice + 1
        is_loud = above_noise > _STARTS.above_noise
        self._loud_for = min(self._loud_for + 1, _NEW_NOISE) if is_loud else max(self._loud_for - 1, 0)
        if self._loud_for == _NEW_NOISE and probability < _GOES_ON.probability:
            self._floor, self._loud_for = NoiseFloor(), 0
        self._quiet_for += 1
        if self._since_voice < _AFTER_A_VOICE:
            self._quiet_for = _LAPSES_AFTER
        elif self._quiet_for < _LAPSES_AFTER:
            if probability >= _GOES_ON.probability and above_noise > _GOES_ON.above_noise:
                self._quiet_for = 0
        elif probability >= _STARTS.probability and self._loud_for >= _MIN_WHISPER:
            self._quiet_for = 0
        return self._quiet_for <= _HANGOVER


def pitch_of(two_steps: Samples) -> float | None:
    """Return a sound's pitch in hertz, or None if it has none."""
    return _pitch(_spectrum(two_steps))


def _spectrum(two_steps: Samples) -> Reals:
    return np.asarray(np.abs(fft.rfft(two_steps * _TAPER, 2 * len(_TAPER))))


def _pitch(spectrum: Reals) -> float | None:
    # The spectrum is not squared, or a sharp formant would pass for a pitch.
    correlation = fft.irfft(spectrum * _HARMONICS)
    period = _PITCH_PERIODS.start + int(correlation[_PITCH_PERIODS].argmax())
    return RATE / period if correlation[period] > _MIN_PERIODICITY * correlation[0] else None
