"""Telling the wearer from talk in the background by loudness, where there is no array to do it by place."""

from collections import deque

import numpy as np

from wearbench.capture.array.spectra import TINY
from wearbench.capture.audio.framing import steps_in
from wearbench.capture.endpointing.endpointer import FromMouth
from wearbench.device.source import Samples

# The voice's level is the one that it keeps up for this long, which a cough or a shout does not.
_SUSTAINED = steps_in(0.6)
# Nobody goes on for this long this far below their own voice.
_BACKGROUND_STEPS, _BACKGROUND_DB = steps_in(1), 18
_WITHIN_DB = {FromMouth.SURELY: 10, FromMouth.LIKELY: 14}
_REMEMBERED = steps_in(10)
# Whatever was mistaken for the wearer must not shut the wearer out for good.
_LAPSES_AFTER = steps_in(30)


class BackgroundGate:
    """Gives no verdict until one utterance has held both a loud voice and a far quieter one, such as a television's."""

    def __init__(self) -> None:
        self._levels_db: deque[float] = deque(maxlen=_REMEMBERED)
        self._voice_db: float | None = None
        self._since_voice = 0

    def __call__(self, step: Samples) -> FromMouth:
        if self._voice_db is None:
            return FromMouth.UNKNOWN
        below_db = self._voice_db - _level_db(step)
        return next((one for one, within_db in _WITHIN_DB.items() if below_db < within_db), FromMouth.NO)

    def learn(self, step: Samples, is_speech: bool, is_in_utterance: bool) -> bool:
        """Take a step, and return whether it has just shown that there are two voices."""
        if self._voice_db is not None:
            self._follow_voice(step, is_speech)
        elif not is_in_utterance:
            self._levels_db.clear()
        elif is_speech:
            self._levels_db.append(_level_db(step))
            if self._holds_two_voices():
                self._voice_db, self._since_voice = self._sustained_db(), 0
                return True
        return False

    def _holds_two_voices(self) -> bool:
        if len(self._levels_db) < _SUSTAINED + _BACKGROUND_STEPS:
            return False
        is_loud = np.array(self._levels_db) > self._sustained_db() - _BACKGROUND_DB
        return bool(np.diff(np.flatnonzero(np.r_[True, is_loud, True])).max() > _BACKGROUND_STEPS)

    def _follow_voice(self, step: Samples, is_speech: bool) -> None:
        self._since_voice += 1
        if is_speech and self(step).is_likely:
            self._levels_db.append(_level_db(step))
            self._voice_db, self._since_voice = self._sustained_db(), 0
        elif self._since_voice > _LAPSES_AFTER:
            self._voice_db = None
            self._levels_db.clear()

    def _sustained_db(self) -> float:
        return sorted(self._levels_db)[-_SUSTAINED]


def _level_db(step: Samples) -> float:
    return float(10 * np.log10(step @ step + TINY))
