"""Finding an array's faulty microphones, and estimating how the gains of the rest differ."""

from collections import deque
from collections.abc import Sequence
from operator import itemgetter
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wearbench.capture.array.spectra import FREQUENCIES, TINY, Spectra, band, power
from wearbench.capture.audio.framing import steps_in
from wearbench.device.source import Reals

Fault = Literal["dead", "duplicated", "windy"]

_LOW, _AMBIENT, _MIDDLE, _HIGH = band(60, 400), band(90, 600), band(500, 4000), band(1000, 3400)
_DEAD_BELOW = 10 ** (-25 / 10)
_DUPLICATE_CORRELATION = 0.999999
_WIND_HOLD = steps_in(1.5)
_BATCH_STEPS = 4
_LASTING = 1 - _BATCH_STEPS / steps_in(5)
_GAIN_UPDATE = 8
_MAX_GAIN_ERROR_DB = 8


def _covariance(spectra: Spectra) -> Reals:
    """Return the (microphones, microphones) covariance, pooled over frequencies and windows."""
    rows = np.ascontiguousarray(spectra.transpose(1, 0, 2), np.complex64).reshape(spectra.shape[1], -1).view(np.float32)
    return np.asarray(rows @ rows.T, np.float64)


class FaultDetector:
    """Finds dead, duplicated and windy microphones. `mouth_distances` are in metres, where they are known."""

    def __init__(self, microphones: int, mouth_distances: Sequence[float] = ()) -> None:
        self._are_twins = np.zeros((microphones, microphones), bool)
        if mouth_distances:
            self._are_twins = np.abs(np.subtract.outer(mouth_distances, mouth_distances)) < 0.002
        self._low: Reals = np.zeros((microphones, microphones))
        self._middle: Reals = np.zeros((microphones, microphones))
        self._calm_in = np.zeros(microphones, int)
        self._pairs = np.tri(microphones, k=-1, dtype=bool)
        self._broken: dict[int, Fault] = {}
        self._steps = 0

    def __call__(self, spectra: Spectra) -> dict[int, Fault]:
        """Return the microphones to leave out after this step, which are never all of them."""
        self._low = 0.5 * self._low + _covariance(spectra[_LOW])
        if self._steps % _BATCH_STEPS == 0:
            self._middle = _LASTING * self._middle + _covariance(spectra[_MIDDLE])
            self._broken = self._find_broken()
        self._steps += 1
        working = [one for one in range(spectra.shape[1]) if one not in self._broken]
        windy = self._windy(working)
        return self._broken | dict.fromkeys(windy, "windy") if len(windy) < len(working) else self._broken

    def _find_broken(self) -> dict[int, Fault]:
        levels = self._middle.diagonal()
        # Set against the second loudest, so that one howling channel does not make the rest look dead.
        loud = np.sort(levels)[-2 if len(levels) > 2 else -1]
        is_dead = levels < _DEAD_BELOW * (loud or levels.max())
        dead: dict[int, Fault] = dict.fromkeys(np.flatnonzero(is_dead).tolist(), "dead")
        return dead | dict.fromkeys(self._duplicates(is_dead), "duplicated")

    def _duplicates(self, is_dead: NDArray[np.bool_]) -> list[int]:
        levels = self._middle.diagonal()
        same = self._pairs & (self._middle**2 > _DUPLICATE_CORRELATION**2 * np.outer(levels, levels))
        same &= ~is_dead
        copies = same.any(axis=1)
        # Nothing shows which of two is in its right place, so both go if that matters and the array can spare them.
        both = copies | (same & ~self._are_twins).any(axis=0)
        return [int(one) for one in np.flatnonzero(both if np.sum(~both & ~is_dead) >= 3 else copies)]

    def _windy(self, working: list[int]) -> list[int]:
        """Return the microphones with a rumble that the others cannot explain, as they would any real low sound."""
        self._calm_in -= 1
        levels = self._low.diagonal().take(working)
        ranked = sorted(levels.tolist())
        usual = ranked[(len(working) - 1) // 2]
        if ranked[-1] > 3 * usual:
            low = self._low[np.ix_(working, working)]
            unexplained = 1 / np.linalg.inv(low + np.diag(1e-6 * levels + TINY)).diagonal()
            self._calm_in[np.compress((unexplained > 2 * usual) & (unexplained > 0.4 * levels), working)] = _WIND_HOLD
        return [one for one, steps in enumerate(self._calm_in.tolist()) if steps > 0 and one in working]


class GainMeter:
    """Estimates the microphones' gains from a room's low hum, which is equally loud all over a pair of glasses."""

    def __init__(self, microphones: int) -> None:
        self._steps: list[Spectra] = []
        self._batches: deque[tuple[float, Reals]] = deque(maxlen=steps_in(20) // _BATCH_STEPS)
        self._added = 0
        self.gains_db: Reals = np.zeros(microphones, np.float32)
        self._evening = self._factors()

    def evened(self, spectra: Spectra) -> Spectra:
        return spectra * self._evening

    def _factors(self) -> Reals:
        """Return the factor for each value of a step, since broadcasting over short axes is slow."""
        return np.tile(np.float32(10) ** (-self.gains_db[:, None] / 20), (len(FREQUENCIES), 1, 2))

    def add(self, spectra: Spectra, trusted: list[int]) -> None:
        self._steps.append(spectra)
        if len(self._steps) < _BATCH_STEPS:
            return
        batch = np.concatenate([step[: _HIGH.stop] for step in self._steps], axis=2).take(trusted, axis=1)
        self._steps.clear()
        powers = power(batch[_AMBIENT]).sum(axis=2)
        if not powers.all() or _is_one_source(batch[_HIGH]):
            return
        decibels, differences = 10 * np.log10(powers).mean(axis=0), np.full(len(self.gains_db), np.nan)
        differences[trusted] = decibels - decibels.mean()
        self._batches.append((decibels.mean(), differences))
        self._added += 1
        if self._added < _GAIN_UPDATE or self._added % _GAIN_UPDATE == 0:
            self._update()

    def _update(self) -> None:
        # The quietest moments are the ones in which the wearer is silent.
        quietest = [one for _, one in sorted(self._batches, key=itemgetter(0))[: 1 + len(self._batches) // 4]]
        mean = np.nansum(quietest, axis=0) / (np.isfinite(quietest).sum(axis=0) + 0.2)
        self.gains_db = np.clip(mean, -_MAX_GAIN_ERROR_DB, _MAX_GAIN_ERROR_DB).astype(np.float32)
        self._evening = self._factors()


def _is_one_source(spectra: Spectra) -> bool:
    """Return whether the sound falls across the array alike in every window, as one source does and a room does not."""
    windows, half = spectra.transpose(2, 0, 1).astype(complex, order="C"), spectra.shape[2] // 2
    alike, strengths = power(np.vecdot(windows[:half], windows[half:])), np.vecdot(windows, windows).real
    return bool(np.mean(alike / (strengths[:half] * strengths[half:] + TINY**2)) > 0.85)
