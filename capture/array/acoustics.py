"""A free-field model of how sound reaches an array, at each frequency of the analysis window."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from wearbench.capture.array.spectra import FREQUENCIES, Spectra
from wearbench.device.profile import VoiceArrival
from wearbench.device.source import Reals

SPEED_OF_SOUND = 343.0
# Trades directivity for tolerance of microphones that are not quite as the profile says.
DIAGONAL_LOADING = 0.02
TYPICAL_SPACING_M = 0.1
# A mouth 7 cm from some microphones and 16 cm from others spreads their levels by 3 dB; a bystander, by under 1.
NEAR_SPREAD_DB = 1.6
# A head shades a talker in front of it much as it does the mouth, but only from sound shorter than itself.
_SHADE = np.interp(FREQUENCIES, (600, 3000), (0, 0.7))[:, None]
# Faces differ, and glasses slide down a nose.
_SLIPS_M = np.concatenate([np.zeros((1, 3)), 0.02 * np.eye(3), -0.02 * np.eye(3)])


def steering_vector(gains: Reals, delays_s: Reals) -> Spectra:
    """Return the (frequencies, microphones) response for one gain and one delay at each microphone."""
    return np.asarray(gains * np.exp(-2j * np.pi * np.outer(FREQUENCIES, delays_s)), complex)


def point_source(microphones: ArrayLike, source: ArrayLike) -> Spectra:
    """Return a point source's steering vector, relative to its nearest microphone."""
    distances = np.maximum(np.linalg.norm(np.subtract(microphones, source), axis=1), 0.005)
    return steering_vector(distances.min() / distances, (distances - distances.min()) / SPEED_OF_SOUND)


def direction(azimuth_deg: float, elevation_deg: float) -> Reals:
    """Return the unit vector of a direction. Azimuth runs from straight ahead towards the wearer's left."""
    azimuth, elevation = np.radians([azimuth_deg, elevation_deg])
    return np.array([np.cos(elevation) * np.sin(azimuth), np.sin(elevation), np.cos(elevation) * np.cos(azimuth)])


@dataclass(frozen=True, eq=False)
class SoundField:
    """The steering vectors of the mouth and of other talkers, and the covariance of the room's noise."""

    mouths: Spectra
    """(frequencies, microphones, places): where the mouth should be, and then where else it may be."""
    room: Spectra
    """(frequencies, microphones, microphones): the covariance of noise from all around."""
    rivals: Spectra
    """(frequencies, microphones, places)"""
    has_geometry: bool

    @property
    def mouth(self) -> Spectra:
        return self.mouths[:, :, 0]

    @classmethod
    def from_positions(cls, microphones: ArrayLike, mouth: ArrayLike) -> "SoundField":
        """Build the field from geometry, with other talkers a metre away all around and at several heights."""
        positions = np.asarray(microphones, float)
        places = [direction(azimuth, elevation) for elevation in (-40, -20, 0, 30) for azimuth in range(0, 360, 20)]
        mouths = np.stack([point_source(positions, np.add(mouth, slip)) for slip in _SLIPS_M], axis=2)
        room = _diffuse(np.linalg.norm(positions[:, None] - positions, axis=2)).astype(complex)
        rivals = np.stack([point_source(positions, place) for place in places], axis=2)
        return cls(mouths, room, rivals, has_geometry=True)

    @classmethod
    def from_arrivals(cls, arrivals: Sequence[VoiceArrival]) -> "SoundField":
        """Build the field from measured levels and delays, with far talkers whom the head may or may not shade."""
        gains = np.array([10 ** (one.level_db / 20) for one in arrivals])
        delays_s = np.array([one.delay_us * 1e-6 for one in arrivals])
        room = np.maximum(_diffuse(TYPICAL_SPACING_M * (1 - np.eye(len(gains)))), 0).astype(complex)
        rivals = [steering_vector(np.ones(len(gains)), tilt * delays_s) for tilt in np.linspace(-1.4, 1.4, 15)]
        rivals += [steering_vector(gains**_SHADE, tilt * delays_s) for tilt in np.linspace(0.6, 1.4, 5)]
        return cls(steering_vector(gains, delays_s)[:, :, None], room, np.stack(rivals, axis=2), has_geometry=False)

    def only(self, microphones: list[int]) -> "SoundField":
        room = self.room[:, microphones][:, :, microphones]
        return SoundField(self.mouths[:, microphones], room, self.rivals[:, microphones], self.has_geometry)


def _diffuse(spacing: Reals) -> Reals:
    coherence: Reals = np.sinc(2 * FREQUENCIES[:, None, None] * spacing / SPEED_OF_SOUND)
    return coherence + DIAGONAL_LOADING * np.eye(len(spacing))
