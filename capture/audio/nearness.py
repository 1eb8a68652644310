"""Telling the wearer from a talker farther off, on one microphone, by what the wearer has sounded like so far.

A mouth beside the microphone drowns the room's echo, so each sound stops short. From across a table, the echo fills
those gaps. Speaking softly changes the level and not the gaps, so a phrase must be both quieter and more blurred.
"""

import math
from collections import deque
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from wearbench.capture.array.spectra import TINY
from wearbench.capture.audio.framing import RATE, STEP, steps_in
from wearbench.capture.endpointing.whispered_speech import pitch_of
from wearbench.device.source import Reals, Samples

# Talkers can change at the first gap. By the second, the models are at work on the speech so far.
SHORT_GAP, LONG_GAP = 2, steps_in(0.19)
MIN_JUDGED, MIN_LEARNED, MIN_KNOWN = steps_in(0.8), steps_in(0.4), steps_in(1.2)
# Whatever was mistaken for the wearer must not shut the wearer out for good.
LAPSES_AFTER = steps_in(60)
GOES_ON_WITHIN = steps_in(0.6)
MIN_QUIETER_DB, MIN_QUIETER_IN_A_LIKE_VOICE_DB = 2.5, 6
LIKE_VOICE_SEMITONES, OTHER_VOICE_SEMITONES = 2.5, 8
# Shares of the wearer's crispness. A far talker has about 0.65, and a second of the wearer's speech as little as 0.73.
# A voice like the wearer's has to show more, since the wearer may have walked into a room that rings.
MAX_IN_A_LIKE_VOICE, MAX_CRISPNESS, MAX_IN_ANOTHER_VOICE = 0.62, 0.70, 0.85

_LAG = 2
_PHRASES_KEPT, _PHRASE_KEPT, _NOISE_KEPT = 12, 6 * RATE, steps_in(2)
_WINDOW, _HOP = np.hanning(256).astype(np.float32), 128
_BANDS = np.searchsorted(fft.rfftfreq(len(_WINDOW), 1 / RATE), (300, 800, 1600, 3200, 6000))
_FALL_HOPS, _SYLLABLE_HOPS = 5, 25  # 40 and 200 ms
_PEAK, _RANGE = 0.95, 10 ** (-25 / 10)
_MIN_VOICED = 0.4


@dataclass(frozen=True, eq=False)
class _Phrase:
    audio: Samples
    noise: Reals
    """The band powers of the pauses before it."""

    @cached_property
    def powers(self) -> Reals:
        return _band_powers(self.audio)

    @cached_property
    def syllables_db(self) -> Reals:
        """The level of each stretch of a syllable's length. The top band is left out, as a mouth beams it away."""
        means = sliding_window_view(self.powers, min(_SYLLABLE_HOPS, len(self.powers)), axis=0).mean(axis=2)
        return np.asarray(10 * np.log10(means[:, :-1]).mean(axis=1))

    @cached_property
    def level_db(self) -> float:
        return float(np.quantile(self.syllables_db, _PEAK))

    @cached_property
    def semitones(self) -> float:
        """Its pitch, or NaN if much of its louder half has none, as in a whisper or a creak."""
        windows = sorted(sliding_window_view(self.audio, 2 * STEP)[::STEP], key=lambda one: float(one.var()))
        pitches = [pitch_of(one) for one in windows[len(windows) // 2 :]]
        voiced = [pitch for pitch in pitches if pitch]
        return 12 * math.log2(median(voiced)) if len(voiced) >= _MIN_VOICED * len(pitches) else math.nan

    @cached_property
    def peaks(self) -> Reals:
        return np.asarray(np.maximum(np.quantile(self.powers, _PEAK, axis=0) - self.noise.mean(axis=0), TINY))

    def as_faint_as(self, other: "_Phrase") -> Reals:
        """Return its band powers as they would be at another's level and in its noise, which blurs speech too."""
        gains = other.peaks / self.peaks
        lacking = np.clip(1 - gains * self.noise.mean(axis=0) / other.noise.mean(axis=0), 0, 1)
        return np.asarray(gains * self.powers + lacking * np.resize(other.noise, self.powers.shape))


class NearnessGate:
    """Judges each phrase of a mono stream as it ends. It sets none aside until it has heard the wearer."""

    def __init__(self) -> None:
        self._passed: deque[_Phrase] = deque(maxlen=_PHRASES_KEPT)
        self._pause: deque[Samples] = deque(maxlen=_NOISE_KEPT)
        self._recent: deque[Samples] = deque(maxlen=_LAG + 1)
        self._open: list[Samples] = []
        self._other: _Phrase | None = None
        """The latest phrase, if it was set aside."""
        self._silence = self._since_wearer = self._since_other = LAPSES_AFTER

    def push(self, step: Samples, is_speech: bool) -> int:
        """Take a step. If it ends another talker's phrase, return how many steps ago that began, and otherwise 0."""
        self._recent.append(step)
        self._silence = 0 if is_speech else self._silence + 1
        self._since_wearer, self._since_other = self._since_wearer + 1, self._since_other + 1
        if self._open:
            self._open.append(step)
        elif is_speech:
            self._open = list(self._recent)  # Voice detection is late.
        elif self._silence > LONG_GAP and self._recent[0].any():
            self._pause.append(self._recent[0])
        return self._judge(self._silence == LONG_GAP) if self._silence in (SHORT_GAP, LONG_GAP) else 0

    def finish(self) -> int:
        """As `push`, for a phrase that the stream's end cuts off."""
        return self._judge(is_over=True)

    def start_over(self) -> None:
        """Drop the open phrase, whose steps are about to come again."""
        self._open = []

    def _judge(self, is_over: bool) -> int:
        if (length := len(self._open)) <= _LAG + 1:
            return 0
        if self._since_wearer > LAPSES_AFTER:
            self._passed.clear()
        phrase, wearer = _Phrase(np.concatenate(self._open), self._noise()), self._wearers_phrases()
        is_quiet = bool(wearer) and _quieter_db(phrase, wearer) >= MIN_QUIETER_DB
        is_short = length - self._silence < MIN_JUDGED
        if is_quiet and is_short and not is_over:
            return 0
        other = self._other if self._since_other - length < GOES_ON_WITHIN else None
        self._open, self._other = [], None
        if is_quiet and _crispness_beside(phrase, wearer) <= _max_crispness(phrase, wearer, other, is_short):
            self._other, self._since_other = phrase, 0
            return length - _LAG
        if not is_quiet:
            self._since_wearer = 0
        if length >= MIN_LEARNED:
            self._passed.append(_Phrase(phrase.audio[-_PHRASE_KEPT:], phrase.noise))
        return 0

    def _wearers_phrases(self) -> list[_Phrase]:
        """Return the louder half of what has been passed on, since some of that may have been others'."""
        wanted = max(sum(len(one.audio) for one in self._passed) * 0.4, MIN_KNOWN * STEP)
        louder: list[_Phrase] = []
        for phrase in sorted(self._passed, key=lambda one: -one.level_db):
            louder.append(phrase)
            if (wanted := wanted - len(phrase.audio)) <= 0:
                return louder
        return []

    def _noise(self) -> Reals:
        """Return the band powers of the latest pauses, without any clatter in them."""
        steps = np.array(self._pause or [np.zeros(STEP, np.float32)])
        levels = steps.var(axis=1)
        return _band_powers(steps[levels <= np.quantile(levels, 0.8)].ravel())


def _quieter_db(phrase: _Phrase, wearer: list[_Phrase]) -> float:
    # By its loudest syllable, so that a word of the wearer's keeps all that it is joined to.
    return median(one.level_db for one in wearer) - float(phrase.syllables_db.max())


def _max_crispness(phrase: _Phrase, wearer: list[_Phrase], other: _Phrase | None, is_short: bool) -> float:
    """Return how blurred a quiet phrase has to be, which is less the more its voice shows it to be another's."""
    own = [one.semitones for one in wearer if not math.isnan(one.semitones)]
    apart, quieter_db = abs(phrase.semitones - median(own or [math.nan])), _quieter_db(phrase, wearer)
    # Another has only just spoken, and this is more like that talker than like the wearer.
    if other and phrase.level_db - other.level_db < quieter_db and abs(phrase.semitones - other.semitones) < apart:
        return MAX_IN_ANOTHER_VOICE
    if is_short:
        return 0
    if apart >= LIKE_VOICE_SEMITONES:
        return MAX_IN_ANOTHER_VOICE if apart >= OTHER_VOICE_SEMITONES else MAX_CRISPNESS
    return MAX_IN_A_LIKE_VOICE if quieter_db >= MIN_QUIETER_IN_A_LIKE_VOICE_DB else 0


def _crispness_beside(phrase: _Phrase, wearer: list[_Phrase]) -> float:
    return _crispness(phrase.powers) / _crispness(np.concatenate([one.as_faint_as(phrase) for one in wearer]))


def _crispness(powers: Reals) -> float:
    """Return by how many decibels sound falls within 40 ms, where it falls fastest."""
    levels_db = 10 * np.log10(np.maximum(powers, np.quantile(powers, _PEAK, axis=0) * _RANGE))
    falls = np.sort(levels_db[:-_FALL_HOPS] - levels_db[_FALL_HOPS:], axis=0)
    return max(float(falls[int(len(falls) * _PEAK) :].mean()), TINY)


def _band_powers(audio: Samples) -> Reals:
    """Return (hops, bands)."""
    spectra = np.abs(fft.rfft(sliding_window_view(audio, len(_WINDOW))[::_HOP] * _WINDOW)) ** 2
    return np.asarray(np.add.reduceat(spectra, _BANDS, axis=1, dtype=np.float64)[:, :-1] + TINY)
