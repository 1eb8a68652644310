"""Telling whether a sound comes from the wearer's mouth, by how it falls across the array."""

import numpy as np

from wearbench.capture.array.acoustics import NEAR_SPREAD_DB, SoundField
from wearbench.capture.array.spectra import TINY, NoiseFloor, Spectra, band, covariance
from wearbench.capture.endpointing.endpointer import FromMouth
from wearbench.device.source import Reals

_BAND = band(150, 4000)
# An array on which some bystander is more like the mouth than this cannot tell the two apart.
_MAX_LIKENESS = 0.85
# How far the mouth's share must rise from that of a noisy room towards 1, and how it must stand to the best rival's.
_THRESHOLDS = {FromMouth.SURELY: (0.15, 1.05), FromMouth.LIKELY: (0.06, 0.8)}
# These rivals differ from the mouth by level alone, so the two shares lie closer.
_THRESHOLDS_WITHOUT_GEOMETRY = {FromMouth.SURELY: (0.16, 1.03), FromMouth.LIKELY: (0.05, 1.0)}
_MEMORY = 0.6


class MouthDetector:
    """Tells the wearer's speech by the share of a step's sound that fits the mouth's steering vector.

    The share is near 1 for a lone talker in that place, and near 1/microphones for a noisy room.
    A step is the wearer's if the mouth's share is high, and higher than that of any place further off.
    """

    def __init__(self, field: SoundField) -> None:
        self._field = field
        self.expect(field.room)
        self._room_share = 1 / field.mouth.shape[1]
        self._thresholds = _THRESHOLDS if field.has_geometry else _THRESHOLDS_WITHOUT_GEOMETRY
        if field.has_geometry:
            self.can_tell = bool(np.max(self._rivals @ self._mouths[0]) / len(self._whitener) <= _MAX_LIKENESS)
        else:
            self.can_tell = bool(np.std(20 * np.log10(np.abs(field.mouth[0]))) >= NEAR_SPREAD_DB)
        self._floor = NoiseFloor()
        self._recent: Reals = np.zeros_like(self._mouths[0])

    def expect(self, noise: Spectra) -> None:
        """Judge the coming steps against this (frequencies, microphones, microphones) covariance of noise."""
        self._whitener = np.linalg.inv(np.linalg.cholesky(_paired(noise))).astype(np.complex64)
        places = (self._field.mouths, self._field.rivals)
        self._mouths, self._rivals = (_matchers(self._whitener @ _paired(one).astype(np.complex64)) for one in places)

    def __call__(self, spectra: Spectra) -> FromMouth:
        """Judge one step, shaped (frequencies, microphones, windows)."""
        whitened = self._whitener @ np.concatenate([spectra[_BAND][::2], spectra[_BAND][1::2]], axis=2)
        parts = whitened.view(np.float32).reshape(len(whitened), -1)
        powers = np.vecdot(parts, parts).astype(np.float64)
        self._floor.add(powers)
        # Frequencies that stand above the noise get the say, and no single one gets all of it.
        parts *= ((self._floor.level * powers + TINY**2) ** -0.25).astype(np.float32)[:, None]
        share_of_step = (1 - _MEMORY) / max(float(np.vdot(parts, parts)), TINY)
        self._recent *= _MEMORY
        self._recent += share_of_step * _flattened(covariance(whitened)).ravel()
        mouth = (self._mouths @ self._recent).max()
        rise = (mouth - self._room_share) / (1 - self._room_share)
        if not (risen := [(verdict, ratio) for verdict, (least, ratio) in self._thresholds.items() if rise > least]):
            return FromMouth.NO
        rival = (self._rivals @ self._recent).max()
        return next((verdict for verdict, ratio in risen if mouth > ratio * rival), FromMouth.NO)


def _paired(values: Spectra) -> Spectra:
    """Average the band's frequencies in pairs. Neighbours fall across the array alike, so this halves the work."""
    return (values[_BAND][::2] + values[_BAND][1::2]) / 2


def _matchers(steering: Spectra) -> Reals:
    """Turn (frequencies, microphones, places) into one row a place, whose product with a covariance is its share."""
    units = (steering / np.linalg.norm(steering, axis=1, keepdims=True)).transpose(2, 0, 1).copy()
    return _flattened(units[..., None] * units.conj()[..., None, :]).reshape(len(units), -1)


def _flattened(hermitian: Spectra) -> Reals:
    """Return Hermitian matrices as real ones with the same products, so that matching every place is one product."""
    return np.asarray(hermitian.real + hermitian.imag, np.float32)
