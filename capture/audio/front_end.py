"""The audio front end, which turns a device's raw channels into utterances for Whisper."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from wearbench.capture.array.locating import azimuth_of
from wearbench.capture.array.microphones import MicrophoneArray
from wearbench.capture.array.spectra import DELAY
from wearbench.capture.audio.background import BackgroundGate
from wearbench.capture.audio.conditioning import OffsetRemover
from wearbench.capture.audio.framing import STEP, Framer, steps_in
from wearbench.capture.audio.nearness import NearnessGate
from wearbench.capture.audio.stereo import OtherChannelWatch
from wearbench.capture.endpointing.endpointer import Endpointer, FromMouth, Span, Speaker
from wearbench.capture.endpointing.speech_end import tail_length
from wearbench.capture.endpointing.vad import above_the_noise, open_vad
from wearbench.capture.settings import CaptureSettings
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Samples

log = logging.getLogger(__name__)

# Whisper mishears speech that is cut tight. This is less than the shortest endpoint, so it has arrived.
PADDING = steps_in(0.25)
# Voice detection is this late, at both ends of speech.
LAG = 2
# It misses a soft first syllable too, so sound from the mouth that comes this much sooner is part of the speech.
LEAD = steps_in(0.2)
# A mouth located from the sound has been talking for a while, so this much goes again through the new beam.
REPROCESSED = steps_in(2.5)


@dataclass(frozen=True, eq=False)
class Utterance:
    """A finished stretch of speech. Times count samples at 16 kHz, and `audio` is mono with padding on both sides."""

    start: int
    stop: int
    known_at: int
    """How far the stream had come when the utterance was found to be over."""
    speaker: Speaker
    audio: Samples
    azimuth_deg: float | None = None
    tail: int = 0
    """For how long its last sound goes on after voice detection's `stop`."""


class Ongoing(NamedTuple):
    """An utterance that is not yet known to be over. Times count samples at 16 kHz."""

    start: int
    stop: int
    speaker: Speaker
    is_paused: bool
    """Whether its padding has come too, so that its audio is final unless the speech goes on."""


class _AudioStep(NamedTuple):
    microphones: Samples
    beam: Samples
    from_mouth: FromMouth


class FrontEnd:
    """Finds the utterances of one stream. Unless it `keeps_all`, it holds little more than the one in progress."""

    def __init__(
        self,
        rate: int,
        profile: DeviceProfile,
        settings: CaptureSettings,
        name: str = "the audio",
        keeps_all: bool = False,
        is_over: Callable[[int], bool] | None = None,
    ) -> None:
        """`is_over` says whether so many steps of silence end the `ongoing` utterance, in place of a fixed number."""
        self._is_over, self._silence = is_over, steps_in(settings.endpoint_s)
        self._profile, self._settings, self._keeps_all = profile, settings, keeps_all
        self._channel_map = profile.channel_map
        self._framer = Framer(rate, len(profile.microphones))
        self._array = MicrophoneArray(profile, settings.beamformer, name) if profile.is_array else None
        self._gate = BackgroundGate() if self._array is None or self._array.is_stereo else None
        self._nearness = NearnessGate() if self._gate and settings.nearness else None
        self._name, self._has_set_aside = name, False
        self._without_offset = OffsetRemover(len(profile.microphones))
        self._other_channel = OtherChannelWatch(rate, profile, name)
        self._delay = DELAY if self._array else 0
        self._held: deque[_AudioStep] = deque()
        self._held_from = self._given_until = 0
        self._reset_detectors()

    @property
    def open_since(self) -> int:
        """The earliest sample at which an utterance that is still to come can start."""
        return self._to_sample(self._first_open_step - LEAD)

    @property
    def hears_speech(self) -> bool:
        """Whether an utterance has begun and is not yet over."""
        return self._endpointer.open_since < self._now

    @property
    def speech_until(self) -> int:
        """The sample at which the latest speech so far ends."""
        return self._to_sample(self._now if self.hears_speech else self._given_until)

    def push(self, samples: Samples) -> Iterator[Utterance]:
        """Take (samples, channels) as the device gives them, and yield the utterances that they end."""
        self._other_channel.push(samples)
        for step in self._framer.push(samples.take(self._channel_map, axis=1)):
            yield from self._advance(step)

    def ongoing(self) -> Ongoing | None:
        if (span := self._endpointer.so_far()) is None:
            return None
        span = self._without_vad_lag(span)
        is_paused = self._now >= span.stop + PADDING
        if is_paused and self._is_distant(span):
            return None
        return Ongoing(self._to_sample(span.start), self._to_sample(span.stop), span.speaker, is_paused)

    def ongoing_audio(self) -> Samples:
        span = self._endpointer.so_far()
        assert span
        return self._audio_of(self._without_vad_lag(span))

    def whole_beam(self) -> Samples:
        return np.concatenate([step.beam for step in self._held])[self._delay :]

    def finish(self) -> Iterator[Utterance]:
        for step in self._framer.finish():
            yield from self._advance(step)
        if self._nearness:
            yield from self._set_aside(self._nearness.finish())
        yield from map(self._cut, self._endpointer.finish())

    @property
    def _now(self) -> int:
        return self._held_from + len(self._held)

    @property
    def _in_use(self) -> list[int]:
        return self._array.in_use if self._array else [0]

    @property
    def _first_open_step(self) -> int:
        if self._array is None or not self._array.is_searching:
            return self._endpointer.open_since
        return min(self._endpointer.open_since, max(self._now - REPROCESSED, self._given_until))

    def _reset_detectors(self) -> None:
        self._is_speech, self._is_aside = open_vad(self._settings.vad), above_the_noise(open_vad(self._settings.vad))
        self._in_speech = False
        if self._nearness:
            self._nearness.start_over()
        self._endpointer = Endpointer(self._silence, self._now, self._ends if self._is_over else None)

    def _ends(self, silence: int) -> bool:
        """Ask `is_over`, unless the speech has turned out to be a bystander's."""
        return self._is_over(silence) if self._is_over and self.ongoing() else silence >= self._silence

    def _advance(self, step: Samples) -> Iterator[Utterance]:
        steps, first = [self._without_offset(step)], self._first_open_step
        if self._finds_wearer(steps[0]):
            steps = [self._held.pop().microphones for _ in range(self._now - first)][::-1] + steps
            self._reset_detectors()
        for one in steps:
            yield from self._process(one)
        while not self._keeps_all and self._held_from < self._first_open_step - LEAD - PADDING:
            self._held.popleft()
            self._held_from += 1

    def _finds_wearer(self, step: Samples) -> bool:
        """Return whether there is now a way to tell the wearer's voice, so that open speech is to be judged again."""
        if self._array and not self._array.is_stereo:
            was_searching = self._array.is_searching
            self._array.search(step)
            return was_searching and not self._array.is_searching
        return bool(
            self._gate and self._held and self._gate.learn(self._held[-1].beam, self._in_speech, self.hears_speech)
        )

    def _process(self, step: Samples) -> Iterator[Utterance]:
        beam, from_mouth = (
            self._array.beamform(step, self._in_speech) if self._array else (step[:, 0], FromMouth.UNKNOWN)
        )
        if self._gate:
            from_mouth = self._gate(beam)
        self._held.append(_AudioStep(step, beam, from_mouth))
        self._in_speech = self._is_speech(beam)
        # The beam all but silences bystanders, and they belong in the log.
        is_shut_out = from_mouth is FromMouth.NO and not (self._in_speech or self._gate)
        aside = is_shut_out and self._is_aside(step[:, self._in_use[0]])
        yield from map(self._cut, self._endpointer.push(self._in_speech, from_mouth, aside))
        if self._nearness:
            yield from self._set_aside(self._nearness.push(beam, self._in_speech))

    def _set_aside(self, steps_ago: int) -> Iterator[Utterance]:
        if not steps_ago:
            return
        if not self._has_set_aside:
            self._has_set_aside = True
            log.info(
                "%s: a voice that is farther off than the nearest is taken for a bystander's. "
                "If this microphone is not worn, pass --no-nearness.",
                self._name,
            )
        yield from map(self._cut, self._endpointer.set_aside(steps_ago))

    def _cut(self, span: Span) -> Utterance:
        span = self._without_vad_lag(span)
        if self._array and self._is_distant(span):
            self._array.warn_of_distance()
            span = replace(span, speaker="bystander")
        self._given_until = span.stop
        start, stop, now = map(self._to_sample, (span.start, span.stop, self._now))
        audio = self._audio_of(span)
        return Utterance(start, stop, now, span.speaker, audio, self._azimuth(span), self._tail(span, audio))

    def _tail(self, span: Span, audio: Samples) -> int:
        padding = [step.from_mouth is not FromMouth.NO for step in self._between(span.stop, span.stop + PADDING)]
        is_whole = span.speaker != "bystander" and len(padding) == PADDING
        return tail_length(audio, np.repeat(padding, STEP)) if is_whole else 0

    def _is_distant(self, span: Span) -> bool:
        if not (self._array and self._array.is_searching):
            return False
        steps = [step.microphones for step in self._between(span.start, span.stop)]
        return self._array.is_distant(steps, self._now - span.start)

    def _without_vad_lag(self, span: Span) -> Span:
        before = list(self._between(span.start - LEAD, span.start)) if span.speaker == "wearer" else []
        lead = next((len(before) - index for index, step in enumerate(before) if step.from_mouth.is_likely), 0)
        return Span(max(span.start - max(lead, LAG), self._given_until), span.stop - LAG, span.speaker)

    def _audio_of(self, span: Span) -> Samples:
        steps = self._between(span.start - PADDING, span.stop + PADDING)
        if span.speaker == "bystander" and self._settings.bystanders and not self._gate:  # The beam shuts them out.
            return np.concatenate([step.microphones[:, self._in_use[0]] for step in steps])
        return np.concatenate([step.beam for step in steps])

    def _azimuth(self, span: Span) -> float | None:
        if span.speaker == "wearer" or not self._profile.positions:
            return None
        used = self._in_use
        steps = [step.microphones[:, used] for step in self._between(span.start, span.stop)]
        return azimuth_of(steps, [self._profile.positions[one] for one in used])

    def _between(self, start: int, stop: int) -> Iterator[_AudioStep]:
        return islice(self._held, max(start - self._held_from, 0), stop - self._held_from)

    def _to_sample(self, step: int) -> int:
        return max(step * STEP - self._delay, 0)
