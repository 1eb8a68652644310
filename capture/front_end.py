"""From a device's raw channels to utterances: everything that comes before Whisper."""

import logging
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from wearbench.capture.beamformer import DELAY, Analyser, Beamformer
from wearbench.capture.endpointer import Endpointer, Span, Speaker
from wearbench.capture.framing import STEP, Framer, steps_in
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.vad import SileroVad
from wearbench.capture.wearer import MouthDetector
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Samples

log = logging.getLogger(__name__)

# Whisper mishears speech that is cut tight. This is less than the shortest endpoint, so it has arrived.
PADDING = steps_in(0.25)


@dataclass(frozen=True, eq=False)
class Utterance:
    """Times count samples at 16 kHz. `audio` is mono, with padding on both sides."""

    start: int
    stop: int
    known_at: int
    """How far the stream had come when the utterance was found to be over."""
    speaker: Speaker
    audio: Samples


class _Array:
    def __init__(self, profile: DeviceProfile) -> None:
        self._analyse = Analyser(len(profile.microphones))
        self._beamform = Beamformer(profile)
        self._from_mouth = MouthDetector(profile)
        self.knows_speaker = self._from_mouth.can_tell
        if not self.knows_speaker:
            log.warning(
                "The microphones of '%s' cannot tell the wearer from a bystander, "
                "so all speech is marked 'unknown' and taken as the wearer's.",
                profile.name,
            )

    def __call__(self, step: Samples) -> tuple[Samples, bool]:
        spectra = self._analyse(step)
        return self._beamform(spectra), self.knows_speaker and self._from_mouth(spectra)


class FrontEnd:
    """One stream's state. It holds no more audio than the utterance in progress."""

    def __init__(self, rate: int, profile: DeviceProfile, settings: CaptureSettings) -> None:
        self._channel_map = profile.channel_map
        self._framer = Framer(rate, len(profile.microphones))
        self._array = _Array(profile) if profile.is_array else None
        self._delay = DELAY if self._array else 0
        self._is_speech = SileroVad()
        self._endpointer = Endpointer(
            steps_in(settings.endpoint_s), knows_speaker=bool(self._array and self._array.knows_speaker)
        )
        self._held: deque[Samples] = deque()
        self._held_from = 0

    @property
    def open_since(self) -> int:
        """No utterance that is still to come starts before this sample."""
        return self._to_sample(self._endpointer.open_since)

    @property
    def hears_speech(self) -> bool:
        """Whether an utterance has begun and is not yet over."""
        return self._endpointer.open_since < self._held_from + len(self._held)

    def push(self, samples: Samples) -> Iterator[Utterance]:
        """Take (samples, channels) as the device gives them."""
        for step in self._framer.push(samples[:, self._channel_map]):
            yield from self._advance(step)

    def finish(self) -> Iterator[Utterance]:
        for step in self._framer.finish():
            yield from self._advance(step)
        yield from map(self._cut, self._endpointer.finish())

    def _advance(self, step: Samples) -> Iterator[Utterance]:
        mono, from_mouth = self._array(step) if self._array else (step[:, 0], False)
        self._held.append(mono)
        yield from map(self._cut, self._endpointer.push(self._is_speech(mono), from_mouth))
        while self._held_from < self._endpointer.open_since - PADDING:
            self._held.popleft()
            self._held_from += 1

    def _cut(self, span: Span) -> Utterance:
        first = max(span.start - PADDING - self._held_from, 0)
        audio = np.concatenate(list(islice(self._held, first, span.stop + PADDING - self._held_from)))
        start, stop, now = map(self._to_sample, (span.start, span.stop, self._held_from + len(self._held)))
        return Utterance(start, stop, now, span.speaker, audio)

    def _to_sample(self, step: int) -> int:
        return max(step * STEP - self._delay, 0)
