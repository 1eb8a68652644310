"""Keeping a stream of audio in the format that it began in, when its rate changes or mono turns to stereo."""

import logging

import av
import numpy as np

from wearbench.device.packets import AudioPacket
from wearbench.device.source import AudioFormat, Samples

log = logging.getLogger(__name__)


class Conformer:
    def __init__(self, wanted: AudioFormat, source_name: str) -> None:
        self._wanted, self._name = wanted, source_name
        self._given = wanted
        self._resampler = av.AudioResampler(rate=wanted.rate)

    def __call__(self, sound: AudioPacket) -> AudioPacket:
        """Return the sound in the wanted format. An array that changes its channels is left as it is, to be refused."""
        samples, given = sound.samples, AudioFormat(sound.rate, sound.samples.shape[1])
        if given.channels != self._wanted.channels:
            if max(given.channels, self._wanted.channels) > 2:
                return sound
            samples = samples.mean(axis=1, keepdims=True).repeat(self._wanted.channels, axis=1)
        if given != self._given:
            self._change_to(given)
        if given.rate != self._wanted.rate and len(samples):
            samples = self._resampled(samples)
        return AudioPacket(sound.time_s, samples, self._wanted.rate)

    def _change_to(self, given: AudioFormat) -> None:
        given.check_limits(self._name)
        # FFmpeg's resampler holds back only 16 samples, so the timestamps stay true.
        self._given, self._resampler = given, av.AudioResampler(rate=self._wanted.rate)
        if given != self._wanted:
            log.warning("%s: its audio changes from %s to %s, and is converted back.", self._name, self._wanted, given)

    def _resampled(self, samples: Samples) -> Samples:
        channels = samples.shape[1]
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples).reshape(1, -1), "flt", f"{channels} channels")
        frame.sample_rate = self._given.rate
        pieces = [one.to_ndarray().reshape(-1, channels) for one in self._resampler.resample(frame)]
        return np.concatenate([samples[:0], *pieces], dtype=np.float32)
