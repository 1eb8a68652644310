"""Learning how the mouth reaches each microphone, from speech alone."""

import math
from collections import deque

import numpy as np

from wearbench.capture.array.acoustics import NEAR_SPREAD_DB
from wearbench.capture.array.channels import FaultDetector, GainMeter
from wearbench.capture.array.spectra import FREQUENCIES, TINY, Spectra, Stft, band, covariance, diagonally_loaded, power
from wearbench.capture.audio.framing import steps_in
from wearbench.device.profile import VoiceArrival
from wearbench.device.source import Reals, Samples

BATCH_STEPS = steps_in(0.25)
_BAND = band(150, 5000)
_FREQUENCIES = FREQUENCIES[_BAND]
# Higher up, a head's shadow makes a bystander's levels differ too.
_UNSHADED = _FREQUENCIES <= 1000
_LOWEST = _FREQUENCIES <= 500
_DELAYS_US = np.arange(-1000.0, 1001, 5)
_MIN_CLEAR_FREQUENCIES = 5
_SURELY_FURTHER_DB = 4
# Microphones within 8 cm of each other, as on a table-top array, agree better than this at these frequencies.
_WIDE_AT, _WIDE_BELOW = (_FREQUENCIES > 500) & (_FREQUENCIES <= 700), 0.6
# Those on one head agree better than this at the lowest, and the tracks of a mixing desk do not.
_TOGETHER_AT, _TOGETHER_ABOVE = _FREQUENCIES <= 200, 0.2
_MIN_SCATTER_DB = 1
# Speech that is both fainter and shorter than this shows too little of where it came from.
_TELLING_RISE_DB, _TELLING_STEPS = 4, steps_in(1)


class MouthFinder:
    """Estimates the mouth's steering vector from the moments in which one close source stands out from the room."""

    def __init__(self, microphones: int, expects_bystanders: bool = True) -> None:
        self._expects_bystanders = expects_bystanders
        self._stft = Stft(microphones)
        self._find_faults, self._meter = FaultDetector(microphones), GainMeter(microphones)
        self._steps: list[Spectra] = []
        self._batches: deque[Spectra] = deque(maxlen=2)
        self._trusted = list(range(microphones))
        self._room: Spectra = np.zeros((len(_FREQUENCIES), microphones, microphones), complex)
        self._mouth: Spectra = np.zeros_like(self._room)
        self.sightings = 0
        self._since_sighting = math.inf

    def push(self, step: Samples) -> bool:
        """Take one (STEP, microphones) step, and return whether it added a sighting of the mouth."""
        spectra = self._stft(step)
        faults = self._find_faults(spectra)
        self._trusted = [one for one in range(spectra.shape[1]) if one not in faults]
        self._meter.add(spectra, self._trusted)
        self._steps.append(spectra[_BAND])
        self._since_sighting += 1
        if len(self._steps) < BATCH_STEPS:
            return False
        self._batches.append(covariance(np.concatenate(self._steps, axis=2).astype(complex)))
        self._steps.clear()
        is_sighting = len(self._trusted) > 1 and self._room.any() and self._add_sighting(np.sum(self._batches, axis=0))
        self._follow_room(self._batches[-1])
        return bool(is_sighting)

    def _add_sighting(self, recent: Spectra) -> bool:
        steering, clarity = self._strongest_source(recent)
        if np.sum(clarity[_UNSHADED] > 0.5) < _MIN_CLEAR_FREQUENCIES:
            return False
        if self._expects_bystanders and not self._is_near(steering, clarity):
            return False
        self._mouth += recent * (clarity / (_total(recent) + TINY))[:, None, None]
        self.sightings += 1
        self._since_sighting = 0
        return True

    def _is_near(self, steering: Spectra, clarity: Reals) -> bool:
        """Return whether the levels differ across the array as only a near source's do: alike at every frequency."""
        levels_db, scatter_db = self._levels_db(steering, clarity)
        lowest_db, _ = self._levels_db(steering, clarity * _LOWEST)
        return bool(levels_db.std() >= max(NEAR_SPREAD_DB, scatter_db) and lowest_db.std() >= NEAR_SPREAD_DB)

    def is_distant(self, steps: list[Samples], steps_ago: int) -> bool:
        """Return whether speech that began `steps_ago` surely came from across the room, with no mouth to compare.

        Such speech comes with its echoes, so its levels scatter from one frequency to the next.
        """
        if self._since_sighting < steps_ago or len(self._trusted) < 3 or not self._room.any():
            return False
        spectra = np.concatenate(list(map(Stft(self._room.shape[1]), steps)), axis=2)[_BAND]
        observed = covariance(spectra.astype(complex)) * BATCH_STEPS / len(steps)
        heard, room = (one[:, self._trusted][:, :, self._trusted] for one in (observed, self._room))
        rise_db = np.mean(10 * np.log10((_total(heard) + TINY) / (_total(room) + TINY))[_UNSHADED])
        if rise_db < _TELLING_RISE_DB and len(steps) < _TELLING_STEPS:
            return False
        is_worn = _agreement(heard[_WIDE_AT]) < _WIDE_BELOW and _agreement(heard[_TOGETHER_AT]) > _TOGETHER_ABOVE
        steering, clarity = self._strongest_source(observed)
        _, scatter_db = self._levels_db(steering, clarity)
        lowest_db, _ = self._levels_db(steering, clarity * _LOWEST)
        return bool(is_worn and scatter_db > max(_MIN_SCATTER_DB, lowest_db.std()))

    def _follow_room(self, observed: Spectra) -> None:
        """Move the room's covariance quickly towards what is quieter, and slowly towards what stands out."""
        if not self._room.any():
            self._room = observed.copy()
        against_room = np.linalg.solve(diagonally_loaded(self._room, 1e-3), observed)
        excess = _total(against_room) / observed.shape[1] + TINY
        rate = np.maximum(0.2 / excess**3, 0.02 / excess)
        self._room += np.minimum(rate, 0.7)[:, None, None] * (observed - self._room)

    def arrivals(self) -> dict[int, VoiceArrival]:
        """Return the voice's level and delay at each microphone that can be trusted."""
        steering, clarity = self._strongest_source(self._mouth)
        levels_db, _ = self._levels_db(steering, clarity)
        phases = np.exp(1j * np.angle(steering * steering[:, [levels_db.argmax()]].conj()))
        fit = (np.exp(2j * np.pi * np.outer(_DELAYS_US * 1e-6, _FREQUENCIES)) @ (phases * clarity[:, None])).real
        # With few clear frequencies, a delay that is a period too short fits too. But a weaker microphone is further.
        fit[np.ix_(_DELAYS_US < 0, levels_db < levels_db.max() - _SURELY_FURTHER_DB)] = -np.inf
        return {
            one: VoiceArrival(level_db=max(round(level_db - levels_db.max(), 1), -40), delay_us=delay_us)
            for one, level_db, delay_us in zip(self._trusted, levels_db, _DELAYS_US[fit.argmax(axis=0)], strict=True)
        }

    def _strongest_source(self, observed: Spectra) -> tuple[Spectra, Reals]:
        """Return the strongest source's steering vector, and from 0 to 1 how clearly each frequency shows it."""
        observed, room = (one[:, self._trusted][:, :, self._trusted] for one in (observed, self._room))
        colour = np.linalg.cholesky(diagonally_loaded(room, 1e-3))
        whiten = np.linalg.inv(colour)
        strengths, sources = np.linalg.eigh(whiten @ observed @ whiten.conj().transpose(0, 2, 1))
        clarity = np.maximum(strengths[:, -1] - 2 * strengths[:, -2], 0) / np.maximum(strengths[:, -1], TINY)
        return (colour @ sources[:, :, -1:])[:, :, 0], clarity**2

    def _levels_db(self, steering: Spectra, clarity: Reals) -> tuple[Reals, float]:
        """Return a source's level at each microphone, and how far single frequencies scatter about those levels."""
        levels = 10 * np.log10(power(steering[_UNSHADED]) + TINY) - self._meter.gains_db[self._trusted]
        centred = levels - levels.mean(axis=1, keepdims=True)
        weights = clarity[_UNSHADED] + TINY
        levels_db = np.average(centred, axis=0, weights=weights)
        return levels_db, math.sqrt(np.average((centred - levels_db).var(axis=1), weights=weights))


def _total(covariances: Spectra) -> Reals:
    return np.asarray(np.einsum("fii->f", covariances).real)


def _agreement(covariances: Spectra) -> float:
    """Return the correlation of the two microphones that are least alike, pooled over frequencies."""
    pooled = covariances.sum(axis=0).real
    levels = np.sqrt(pooled.diagonal()) + TINY
    return float(np.min(pooled / np.outer(levels, levels)))
