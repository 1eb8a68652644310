"""A device's sound as an unbroken stream, for a listener that finds the turns itself."""

import numpy as np
import soxr

from wearbench.capture.array.microphones import MicrophoneArray
from wearbench.capture.array.spectra import DELAY
from wearbench.capture.audio.framing import RATE, Framer
from wearbench.capture.endpointing.vad import open_vad
from wearbench.capture.settings import CaptureSettings
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import AudioBlock, AudioEvent, Playback, Samples


class SoundStream:
    """Turns a source's audio into its beam, or its raw microphones, at another rate.

    What comes out lags a little behind what goes in, but each sample keeps its place in time.
    """

    def __init__(
        self, rate: int, profile: DeviceProfile, settings: CaptureSettings, is_raw: bool, to_rate: int, start: int = 0
    ) -> None:
        self.rate = to_rate
        self._channel_map, self._position, self._is_raw = profile.channel_map, start, is_raw
        self._beam = _StreamedBeam(rate, profile, settings) if profile.is_array and not is_raw else None
        self._channels = len(profile.microphones) if is_raw else 1
        from_rate = RATE if self._beam else rate
        # The better qualities hold back a tenth of a second or more, which a live wearer would wait for.
        self._resampler = (
            soxr.ResampleStream(from_rate, to_rate, self._channels, quality="LQ") if from_rate != to_rate else None
        )
        self._playbacks: list[Playback] = []

    def push(self, event: AudioEvent) -> Samples:
        """Return the next sound, shaped (samples, channels) if it is raw and (samples,) otherwise."""
        samples = np.zeros((0, self._channels), np.float32)
        if isinstance(event, Playback):
            self._playbacks.append(event)
        elif isinstance(event, AudioBlock):
            samples = self._without_playback(event.samples[:, self._channel_map])
            samples = self._beam.push(samples)[:, None] if self._beam else samples
            samples = self._resampler.resample_chunk(np.ascontiguousarray(samples)) if self._resampler else samples
        return samples if self._is_raw else samples[:, 0]

    def _without_playback(self, samples: Samples) -> Samples:
        for playback in self._playbacks:
            first = playback.start - self._position
            samples[max(first, 0) : max(first + playback.length, 0)] = 0
        self._position += len(samples)
        self._playbacks = [one for one in self._playbacks if one.start + one.length > self._position]
        return samples


class _StreamedBeam:
    def __init__(self, rate: int, profile: DeviceProfile, settings: CaptureSettings) -> None:
        self._framer = Framer(rate, len(profile.microphones))
        self._array = MicrophoneArray(profile, settings.beamformer, "The assistant's sound")
        self._is_speech, self._in_speech = open_vad(settings.vad), False
        self._to_drop = DELAY

    def push(self, samples: Samples) -> Samples:
        pieces = [np.zeros(0, np.float32)]
        for step in self._framer.push(samples):
            self._array.search(step)
            beam, _ = self._array.beamform(step, self._in_speech)
            self._in_speech = self._is_speech(beam)
            pieces.append(beam[self._to_drop :])
            self._to_drop = 0
        return np.concatenate(pieces, dtype=np.float32)
