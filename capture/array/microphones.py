"""An array's state for one stream: the microphones in use, and the beam and the mouth detector on them."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache, partial

import numpy as np

from wearbench.capture.array import beams
from wearbench.capture.array.acoustics import SoundField
from wearbench.capture.array.channels import Fault, FaultDetector, GainMeter
from wearbench.capture.array.mouth_finder import MouthFinder
from wearbench.capture.array.spectra import InverseStft, Stft
from wearbench.capture.array.wearer import MouthDetector
from wearbench.capture.choices import Beamformer
from wearbench.capture.endpointer import FromMouth
from wearbench.capture.framing import steps_in
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Samples
from wearbench.errors import InputError

log = logging.getLogger(__name__)

_BEAMS: Mapping[Beamformer, Callable[[SoundField], beams.Beam]] = {
    Beamformer.SINGLE: beams.single,
    Beamformer.DELAY_SUM: beams.delay_and_sum,
    Beamformer.SUPERDIRECTIVE: beams.superdirective,
    Beamformer.MVDR: beams.MvdrBeam,
    Beamformer.BLIND: beams.MvdrBeam,
}
# A mouth located from the sound is aimed at after this many estimates, and again as the evidence doubles.
_STEERS_AT = (3, 6, 12, 24, 48)
_LASTING_FAULT = steps_in(1)


class MicrophoneArray:
    def __init__(self, profile: DeviceProfile, beamformer: Beamformer, source_name: str) -> None:
        self._profile, self._beamformer, self._source_name = profile, beamformer, source_name
        count = len(profile.microphones)
        self._stft, self._inverse_stft = Stft(count), InverseStft()
        self._find_faults, self._meter = FaultDetector(count, profile.mouth_distances), GainMeter(count)
        self._fault_steps: Counter[tuple[int, Fault]] = Counter()
        self._steered = list(range(count))
        self.in_use = self._steered
        self._steered_with: Callable[[tuple[int, ...]], tuple[beams.Beam, MouthDetector]] | None = None
        self._finder: MouthFinder | None = None
        self._may_reject = True
        if field := _known_field(profile, beamformer):
            self._steer_at(field, self._steered)
        else:
            self._finder = MouthFinder(count)
            self._may_reject = count > 2  # A stereo pair is too easily led by whatever sounds on one side.
            log.info(
                "%s: has %d microphones and no geometry, so the mouth is located from the sound.", source_name, count
            )

    @property
    def is_steered(self) -> bool:
        return self._steered_with is not None

    def search(self, step: Samples) -> None:
        """Look for the mouth in a step, if its place is not given. Call it once a step, before `beamform`."""
        if self._finder and self._finder.push(step) and self._finder.sightings in _STEERS_AT:
            arrivals = self._finder.arrivals()
            self._steer_at(SoundField.from_arrivals(list(arrivals.values())), list(arrivals))
            if self._finder.sightings == _STEERS_AT[-1]:
                self._finder = None

    def beamform(self, step: Samples, in_speech: bool) -> tuple[Samples, FromMouth]:
        """Return the step's beam, and whether the step came from the mouth."""
        spectra = self._stft(step)
        faults = self._find_faults(spectra)
        self._report(faults)
        working = [one for one in range(step.shape[1]) if one not in faults]
        self.in_use = [one for one in working if one in self._steered]
        self._meter.add(spectra, working)
        if self._steered_with is None or len(self.in_use) < 2:
            return self._inverse_stft(spectra[:, working[0]]), FromMouth.UNKNOWN
        evened = (spectra * np.float32(10) ** (-self._meter.gains_db[:, None] / 20)).take(self.in_use, axis=1)
        combine, detector = self._steered_with(tuple(map(self._steered.index, self.in_use)))
        from_mouth = detector(evened)
        beam = self._inverse_stft(combine(evened, from_mouth.is_likely and in_speech))
        return beam, from_mouth if self._may_reject and detector.can_tell else FromMouth.UNKNOWN

    def _steer_at(self, field: SoundField, microphones: list[int]) -> None:
        self._steered = microphones
        self._steered_with = lru_cache(8)(partial(_steer, field, self._beamformer))
        if self._finder:
            return
        _, detector = self._steered_with(tuple(microphones))
        if not detector.can_tell:
            log.warning(
                "The microphones of '%s' cannot tell the wearer from a bystander, "
                "so all speech is marked 'unknown' and taken as the wearer's.",
                self._profile.name,
            )

    def _report(self, faults: Mapping[int, Fault]) -> None:
        for microphone, fault in faults.items():
            self._fault_steps[microphone, fault] += 1
            if self._fault_steps[microphone, fault] == _LASTING_FAULT:
                channel = self._profile.channel_map[microphone]
                log.warning("%s: channel %d is %s, and is left out while it is.", self._source_name, channel, fault)


def _steer(field: SoundField, beamformer: Beamformer, microphones: tuple[int, ...]) -> tuple[beams.Beam, MouthDetector]:
    field = field.only(list(microphones))
    return _BEAMS[beamformer](field), MouthDetector(field)


def _known_field(profile: DeviceProfile, beamformer: Beamformer) -> SoundField | None:
    if beamformer is Beamformer.BLIND:
        return None
    if profile.positions and profile.mouth:
        return SoundField.from_positions(profile.positions, profile.mouth)
    if beamformer is Beamformer.SUPERDIRECTIVE:
        raise InputError(
            f"--beamformer superdirective needs the microphones' positions, which the profile '{profile.name}' lacks. "
            "Pass a --device that has them, or use --beamformer mvdr."
        )
    return SoundField.from_arrivals(profile.arrivals) if profile.arrivals else None
