"""Telling whether a sound comes from the wearer's mouth, by how it falls across the array."""

import numpy as np

from wearbench.capture.array.acoustics import NEAR_SPREAD_DB, SoundField
from wearbench.capture.array.spectra import TINY, NoiseFloor, Spectra, band, covariance, power
from wearbench.capture.endpointer import FromMouth
from wearbench.device.source import Reals

_BAND = band(150, 4000)
# An array on which some bystander is more like the mouth than this cannot tell the two apart.
_MAX_LIKENESS = 0.85
# How far the mouth's share must rise from that of a noisy room towards 1, and how it must stand to the best rival's.
_THRESHOLDS = {FromMouth.SURELY: (0.15, 1.05), FromMouth.LIKELY: (0.06, 0.8)}
# These rivals differ from the mouth by level alone, so the two shares lie closer.
_THRESHOLDS_WITHOUT_GEOMETRY = {FromMouth.SURELY: (0.18, 1.03), FromMouth.LIKELY: (0.12, 1.0)}
_MEMORY = 0.6


class MouthDetector:
    """Tells the wearer's speech by the share of a step's sound that fits the mouth's steering vector.

    The share is near 1 for a lone talker in that place, and near 1/microphones for a noisy room.
    A step is the wearer's if the mouth's share is high, and higher than that of any place further off.
    """

    def __init__(self, field: SoundField) -> None:
        self._whitener = np.linalg.inv(np.linalg.cholesky(field.room[_BAND])).astype(np.complex64)
        mouths, rivals = (self._whitener @ steering[_BAND] for steering in (field.mouths, field.rivals))
        self._mouths, self._rivals = _matchers(mouths), _matchers(rivals)
        self._room_share = 1 / field.mouth.shape[1]
        self._thresholds = _THRESHOLDS if field.has_geometry else _THRESHOLDS_WITHOUT_GEOMETRY
        if field.has_geometry:
            self.can_tell = bool(np.max(self._rivals @ self._mouths[0]) / len(mouths) <= _MAX_LIKENESS)
        else:
            self.can_tell = bool(np.std(20 * np.log10(np.abs(field.mouth[0]))) >= NEAR_SPREAD_DB)
        self._floor = NoiseFloor()
        self._recent: Reals = np.zeros_like(self._mouths[0])

    def __call__(self, spectra: Spectra) -> FromMouth:
        """Judge one step, shaped (frequencies, microphones, windows)."""
        whitened = self._whitener @ spectra[_BAND]
        powers = power(whitened).sum(axis=(1, 2), dtype=np.float64)
        self._floor.add(powers)
        # Frequencies that stand above the noise get the say, and no single one gets all of it.
        whitened *= ((self._floor.level * powers + TINY**2) ** -0.25).astype(np.float32)[:, None, None]
        share_of_step = (1 - _MEMORY) / max(float(np.vdot(whitened, whitened).real), TINY)
        self._recent = _MEMORY * self._recent + share_of_step * _flat_covariance(whitened)
        mouth = np.max(self._mouths @ self._recent)
        rise = (mouth - self._room_share) / (1 - self._room_share)
        if not (risen := [(verdict, ratio) for verdict, (least, ratio) in self._thresholds.items() if rise > least]):
            return FromMouth.NO
        rival = np.max(self._rivals @ self._recent)
        return next((verdict for verdict, ratio in risen if mouth > ratio * rival), FromMouth.NO)


def _matchers(steering: Spectra) -> Reals:
    """Turn (frequencies, microphones, places) into one row a place, whose product with a covariance is its share."""
    units = steering / np.linalg.norm(steering, axis=1, keepdims=True)
    return np.stack([_flat_covariance(place[:, :, None]) for place in units.transpose(2, 0, 1)])


def _flat_covariance(sound: Spectra) -> Reals:
    """Return the Hermitian covariance as one real vector, so that matching every place is a single product."""
    pairs = covariance(sound)
    return np.asarray(pairs.real + pairs.imag, np.float32).ravel()
