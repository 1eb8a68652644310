"""An array's state for one stream: the microphones in use, and the beam and the mouth detector on them."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, partial

from wearbench.capture.array import beams
from wearbench.capture.array.acoustics import SoundField
from wearbench.capture.array.channels import Fault, FaultDetector, GainMeter
from wearbench.capture.array.mouth_finder import MouthFinder
from wearbench.capture.array.room_noise import RoomNoise
from wearbench.capture.array.spectra import InverseStft, Stft
from wearbench.capture.array.wearer import MouthDetector
from wearbench.capture.audio.framing import steps_in
from wearbench.capture.audio.stereo import ClearestChannel
from wearbench.capture.choices import Beamformer
from wearbench.capture.endpointing.endpointer import FromMouth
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
        self._clearest = ClearestChannel(count)
        self._noise: RoomNoise | None = None
        self._finder: MouthFinder | None = None
        self._may_reject, self._has_warned = True, False
        field = _known_field(profile, beamformer)
        # Two unknown channels are as often two talkers' as one wearer's, and a beam on one would shut out the other.
        self.is_stereo = field is None and count == 2 and beamformer is not Beamformer.BLIND
        if not (field and field.has_geometry):
            self._noise = RoomNoise(count)
        if field:
            self._steer_at(field, self._steered)
        elif not self.is_stereo:
            self._finder = MouthFinder(count)
            self._may_reject = count > 2  # A pair is too easily led by whatever sounds on one side.
            log.info(
                "%s: has %d microphones and no geometry, so the mouth is located from the sound.", source_name, count
            )

    @property
    def is_searching(self) -> bool:
        """Whether the mouth is still to be located."""
        return self._finder is not None and self._steered_with is None

    def search(self, step: Samples) -> None:
        """Look for the mouth in a step, if its place is not given. Call it once a step, before `beamform`."""
        if self._finder and self._finder.push(step) and self._finder.sightings in _STEERS_AT:
            arrivals = self._finder.arrivals()
            self._steer_at(SoundField.from_arrivals(list(arrivals.values())), list(arrivals))
            if self._finder.sightings == _STEERS_AT[-1]:
                self._finder = None

    def is_distant(self, steps: list[Samples], steps_ago: int) -> bool:
        """Return whether speech from before the mouth was located is surely a bystander's."""
        return self._finder is not None and self.is_searching and self._finder.is_distant(steps, steps_ago)

    def warn_of_distance(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            log.warning(
                "%s: the first voice comes from afar, so it is taken for a bystander's. If these microphones are not "
                "worn, pass --device a profile that lists only one of them.",
                self._source_name,
            )

    def beamform(self, step: Samples, in_speech: bool) -> tuple[Samples, FromMouth]:
        """Return the step's beam, and whether the step came from the mouth."""
        spectra = self._stft(step)
        if self.is_stereo:
            return self._inverse_stft(spectra[:, self._clearest(spectra)]), FromMouth.UNKNOWN
        faults = self._find_faults(spectra)
        working = [one for one in range(step.shape[1]) if one not in faults]
        self.in_use = [one for one in working if one in self._steered]
        self._meter.add(spectra, working)
        if self._steered_with is None:
            # Until a mouth shows them to be one array, a channel unlike the rest may be the only one with speech.
            return self._inverse_stft(spectra[:, self._clearest(spectra)]), FromMouth.UNKNOWN
        self._report(faults)
        if len(self.in_use) < 2:
            return self._inverse_stft(spectra[:, working[0]]), FromMouth.UNKNOWN
        evened = self._meter.evened(spectra)
        used = evened.take(self.in_use, axis=1)
        combine, detector = self._steered_with(tuple(self.in_use))
        from_mouth = detector(used)
        if self._noise and self._noise.add(evened, from_mouth.is_likely, in_speech):
            detector.expect(self._noise.at(self.in_use))
        beam = self._inverse_stft(combine(used, from_mouth.is_likely and in_speech))
        return beam, from_mouth if self._may_reject and detector.can_tell else FromMouth.UNKNOWN

    def _steer_at(self, field: SoundField, microphones: list[int]) -> None:
        self._steered = microphones
        self._steered_with = lru_cache(8)(partial(self._steer, field))
        if self._finder:
            return
        _, detector = self._steered_with(tuple(microphones))
        if not detector.can_tell:
            log.warning(
                "The microphones of '%s' cannot tell the wearer from a bystander, "
                "so all speech is marked 'unknown', as on one microphone.",
                self._profile.name,
            )

    def _steer(self, field: SoundField, microphones: tuple[int, ...]) -> tuple[beams.Beam, MouthDetector]:
        field = field.only([self._steered.index(one) for one in microphones])
        if self._noise and self._noise.is_known:
            field = replace(field, room=self._noise.at(list(microphones)))
        return _BEAMS[self._beamformer](field), MouthDetector(field)

    def _report(self, faults: Mapping[int, Fault]) -> None:
        for microphone, fault in faults.items():
            self._fault_steps[microphone, fault] += 1
            if self._fault_steps[microphone, fault] == _LASTING_FAULT:
                channel = self._profile.channel_map[microphone]
                log.warning("%s: channel %d is %s, and is left out while it is.", self._source_name, channel, fault)


@lru_cache(8)
def confuses_speakers(profile: DeviceProfile, beamformer: Beamformer) -> bool:
    """Return whether a profile describes an array on which a bystander can sound just like the wearer."""
    field = _known_field(profile, beamformer) if profile.is_array else None
    return field is not None and not MouthDetector(field).can_tell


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
