"""Worse sound: fewer microphones, a lower rate, a real codec, and lost packets. Every sample stays at its time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Protocol

import av
import numpy as np
import soxr

from wearbench.device.degrade.codecs import Codec
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.source import AudioBlock, AudioEvent, AudioFormat, Dropout, Samples

# Codecs that take any number of samples are given this much at a time, so that the size of a block changes nothing.
PACKET_S = 0.02
# Enough silence to push the last sound through any of the codecs.
FLUSH_S = 0.25
LOSS_SEED = 0


class SoundStage(Protocol):
    audio_format: AudioFormat
    """The format of what comes out."""

    def push(self, samples: Samples, is_last: bool) -> Samples: ...


class RateChange:
    def __init__(self, given: AudioFormat, rate: int) -> None:
        self.audio_format = AudioFormat(rate, given.channels)
        self._stream = soxr.ResampleStream(given.rate, rate, given.channels)

    def push(self, samples: Samples, is_last: bool) -> Samples:
        return np.asarray(self._stream.resample_chunk(np.ascontiguousarray(samples), last=is_last))


class CodecRoundTrip:
    """Encodes and decodes each channel on its own, and drops the first `delay` samples that come out."""

    def __init__(self, given: AudioFormat, codec: Codec, delay: int) -> None:
        self._channels = [_open(codec, given.rate) for _ in range(given.channels)]
        encoder, decoder = self._channels[0]
        self.audio_format = AudioFormat(decoder.sample_rate, given.channels)  # Opus is decoded at 48 kHz.
        self._rate, self._packet = given.rate, encoder.frame_size or round(PACKET_S * given.rate)
        self._waiting = np.zeros((0, given.channels), np.float32)
        self._taken, self._given = 0, -delay

    def push(self, samples: Samples, is_last: bool) -> Samples:
        self._taken += len(samples)
        silence = np.zeros((round(FLUSH_S * self._rate) * is_last, samples.shape[1]), np.float32)
        waiting = np.concatenate([self._waiting, samples, silence])
        whole, self._waiting = np.split(waiting, [len(waiting) - len(waiting) % self._packet])
        decoded = np.stack([self._carry(one, *pair) for one, pair in zip(whole.T, self._channels, strict=True)], axis=1)
        first, self._given = self._given, self._given + len(decoded)
        return decoded[max(-first, 0) : self._taken * self.audio_format.rate // self._rate - first]

    def _carry(self, samples: Samples, encoder: av.AudioCodecContext, decoder: av.AudioCodecContext) -> Samples:
        is_integer, pieces = encoder.format.name == "s16", [np.zeros(0, np.float32)]
        values = np.rint(np.clip(samples * 2**15, -(2**15), 2**15 - 1)).astype(np.int16) if is_integer else samples
        for piece in np.ascontiguousarray(values).reshape(-1, 1, self._packet):
            frame = av.AudioFrame.from_ndarray(piece, encoder.format.name, "mono")
            frame.sample_rate = self._rate
            pieces += [_as_floats(one) for packet in encoder.encode(frame) for one in decoder.decode(packet)]
        return np.concatenate(pieces)


@cache
def _delay_of(codec: Codec, rate: int) -> int:
    """Measure by how many samples a codec's decoded sound lags, which differs between releases of FFmpeg."""
    from scipy.signal import chirp, correlate

    # At its best bit rate a codec keeps the waveform, and its delay is the same.
    best = codec._replace(kbps=codec.kbps_range[1]) if codec.kbps_range else codec
    trip = CodecRoundTrip(AudioFormat(rate, 1), best, delay=0)
    sweep = np.pad(0.3 * chirp(np.arange(rate // 4) / rate, 300, 0.25, 3000), rate // 4).astype(np.float32)
    decoded = trip.push(sweep[:, None], is_last=True)[:, 0]
    sent = soxr.resample(sweep, rate, trip.audio_format.rate)
    return int(correlate(decoded, sent)[len(sent) - 1 :].argmax())


def _open(codec: Codec, rate: int) -> tuple[av.AudioCodecContext, av.AudioCodecContext]:
    encoder = av.AudioCodecContext.create(codec.encoder, "w")
    decoder = av.AudioCodecContext.create(codec.encoder, "r")
    assert isinstance(encoder, av.AudioCodecContext)
    assert isinstance(decoder, av.AudioCodecContext)
    encoder.sample_rate = decoder.sample_rate = rate
    encoder.layout = decoder.layout = "mono"
    encoder.format = next(iter(encoder.codec.audio_formats or ()))
    encoder.bit_rate, encoder.options = codec.kbps * 1000, dict(codec.options)
    encoder.open()
    decoder.extradata = encoder.extradata
    decoder.open()
    return encoder, decoder


def _as_floats(frame: av.AudioFrame) -> Samples:
    values = frame.to_ndarray()[0]
    return np.asarray(values / (2**15 if values.dtype == np.int16 else 1), np.float32)


def lost_packets(share: float, rate: int, start: int, stop: int) -> Iterator[Dropout]:
    """Yield the lost packets that lie between two samples, in whole or in part.

    Each second has its own draws, so they are the same wherever reading starts, and a greater share loses more of them.
    """
    per_s = round(1 / PACKET_S)
    for second in range(start // rate, -(-stop // rate)):
        for packet in np.flatnonzero(np.random.default_rng([LOSS_SEED, second]).random(per_s) < share).tolist():
            first, last = (second * rate + one * rate // per_s for one in (packet, packet + 1))
            if first < stop and last > start:
                yield Dropout(first, last - first)


def degraded_format(given: AudioFormat, degradation: Degradation) -> AudioFormat:
    codec = degradation.sound_codec
    rate = min(filter(None, (given.rate, degradation.rate, codec and codec.rate)))
    return AudioFormat(rate, len(degradation.mics) if degradation.mics else given.channels)


class SoundDegrader:
    """Degrades the audio of one stream. What comes out lags behind what goes in, until `finish`."""

    def __init__(self, given: AudioFormat, degradation: Degradation, from_s: int = 0) -> None:
        self._given, self._mics = given, list(degradation.mics or range(given.channels))
        self._rate = degraded_format(given, degradation).rate
        self._loss, self._first_sample = degradation.loss, from_s * self._rate
        self._stages: list[SoundStage] = []
        self._samples_in = self._samples_out = 0
        self._resample_to(self._rate)
        if (codec := degradation.sound_codec) and codec.rate:
            self._resample_to(codec.rate)
            self._stages.append(CodecRoundTrip(self._format_so_far, codec, _delay_of(codec, codec.rate)))
            self._resample_to(self._rate)

    def degrade(self, events: Iterable[AudioEvent]) -> Iterator[AudioEvent]:
        for event in events:
            if isinstance(event, AudioBlock):
                yield from self._push(event.samples[:, self._mics], event.captured_at, is_last=False)
            else:
                start, stop = (one * self._rate for one in (event.start, event.start + event.length))
                start, stop = start // self._given.rate, -(-stop // self._given.rate)
                yield replace(event, start=start, length=stop - start)

    def finish(self) -> Iterator[AudioEvent]:
        return self._push(np.zeros((0, len(self._mics)), np.float32), None, is_last=True)

    def _push(self, samples: Samples, captured_at: float | None, is_last: bool) -> Iterator[AudioEvent]:
        self._samples_in += len(samples)
        for stage in self._stages:
            samples = stage.push(samples, is_last)
        start = self._first_sample + self._samples_out
        for gap in lost_packets(self._loss, self._rate, start, start + len(samples)) if self._loss else ():
            samples[max(gap.start - start, 0) : gap.start + gap.length - start] = 0
            if gap.start >= start:
                yield gap
        self._samples_out += len(samples)
        if len(samples):
            lag_s = self._samples_in / self._given.rate - self._samples_out / self._rate
            yield AudioBlock(samples, None if captured_at is None else captured_at - lag_s)

    @property
    def _format_so_far(self) -> AudioFormat:
        return self._stages[-1].audio_format if self._stages else AudioFormat(self._given.rate, len(self._mics))

    def _resample_to(self, rate: int) -> None:
        if rate != self._format_so_far.rate:
            self._stages.append(RateChange(self._format_so_far, rate))
