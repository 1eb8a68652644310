"""Learning how the room's noise falls across the array."""

import numpy as np

from wearbench.capture.array.acoustics import DIAGONAL_LOADING
from wearbench.capture.array.spectra import FREQUENCIES, TINY, Spectra, covariance, diagonally_loaded
from wearbench.capture.audio.framing import steps_in

_BATCH_STEPS = steps_in(0.25)
_MEMORY = 1 - _BATCH_STEPS / steps_in(2.5)
# The soft ends of words are not known for the wearer's, and must not be learned as noise.
_HANGOVER = steps_in(0.5)


class RoomNoise:
    """The covariance of all that is not the wearer's voice.

    Low sound from afar is nearly the same at every microphone, and the mouth's is not. So against the measured
    noise a soft word stands out even where it is lost at each microphone alone.
    """

    def __init__(self, microphones: int) -> None:
        self._covariance: Spectra = np.zeros((len(FREQUENCIES), microphones, microphones), np.complex64)
        self.is_known = False
        self._steps: list[Spectra] = []
        self._since_wearer = _HANGOVER

    def add(self, spectra: Spectra, may_be_wearer: bool, in_speech: bool) -> bool:
        """Take one step, and return whether the covariance has changed."""
        self._since_wearer = 0 if may_be_wearer and in_speech else self._since_wearer + 1
        if self._since_wearer >= _HANGOVER or not (may_be_wearer or in_speech):
            self._steps.append(spectra)
        if len(self._steps) < _BATCH_STEPS:
            return False
        batch = covariance(np.concatenate(self._steps, axis=2))
        self._steps.clear()
        # Loud and quiet moments count alike. The median is not led by one windy microphone.
        level = np.median(np.einsum("fii->fi", batch).real, axis=1)
        if not np.all(level > TINY):
            return False
        self._covariance = _MEMORY * self._covariance + batch / level[:, None, None]
        self.is_known = True
        return True

    def at(self, microphones: list[int]) -> Spectra:
        """Return the (frequencies, microphones, microphones) covariance. Its scale grows with the evidence for it."""
        return diagonally_loaded(self._covariance[:, microphones][:, :, microphones], DIAGONAL_LOADING)
