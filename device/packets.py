"""Sound and pictures with their own timestamps, as a file or a device gives them, and how a file's become events."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from wearbench.device.source import AudioBlock, AudioFormat, Dropout, Frame, Samples, silence_for
from wearbench.errors import InputError

FRAME_PERIOD_MS = 200
# Containers round timestamps, so audio within this much of its place counts as continuous.
JITTER_S = 0.04
# Audio that has strayed this far is eased back, by at most this share of each packet. Two clocks seldom agree.
MAX_STRAY_S, MAX_DRIFT = 0.02, 0.01
MAX_HOLE_S = 600


@dataclass(frozen=True, eq=False)
class AudioPacket:
    """A piece of (samples, channels) audio, with the timestamp of its first sample."""

    time_s: float
    samples: Samples
    rate: int

    def check(self, expected: AudioFormat, source_name: str) -> None:
        if (given := AudioFormat(self.rate, self.samples.shape[1])) != expected:
            raise InputError(
                f"{source_name}: the audio changes from {expected} to {given} at {self.time_s:.1f} s. "
                "Keep to one format throughout."
            )
        if not np.isfinite(self.samples).all():
            raise InputError(
                f"{source_name}: the audio holds values that are not numbers at {self.time_s:.1f} s. Make it again."
            )


@dataclass(frozen=True)
class VideoPacket:
    """A picture with its timestamp. Most are passed over, so each is made into JPEG only when asked."""

    time_s: float
    to_jpeg: Callable[[], bytes]

    def encoded(self) -> "VideoPacket":
        return VideoPacket(self.time_s, partial(bytes, self.to_jpeg()))


def continuous_audio(
    sounds: Iterable[AudioPacket], audio_format: AudioFormat, source_name: str, position: int = 0
) -> Iterator[AudioBlock | Dropout]:
    """Keep audio on its timestamps: follow any drift, fill holes with silence, and drop what would play twice."""
    for sound in sounds:
        sound.check(audio_format, source_name)
        samples = sound.samples
        late = round(sound.time_s * sound.rate) - position
        if late > MAX_HOLE_S * sound.rate:
            raise InputError(
                f"{source_name}: its audio jumps ahead by over {MAX_HOLE_S // 60} minutes at "
                f"{position / sound.rate:.1f} s. Split it there, or export it again."
            )
        if late > JITTER_S * sound.rate:
            yield (gap := Dropout(position, late))
            yield from silence_for(gap, audio_format)
            position += late
        elif late < -JITTER_S * sound.rate:
            samples = samples[-late:]
        elif (stray := abs(late) - round(MAX_STRAY_S * sound.rate)) > 0:
            change = min(stray, int(MAX_DRIFT * len(samples)))
            samples = _stretched(samples, len(samples) + (change if late > 0 else -change))
        position += len(samples)
        yield AudioBlock(samples)


def _stretched(samples: Samples, length: int) -> Samples:
    """Return nearly as many samples. Both ends stay as they are, so that packets still join without a click."""
    if length == len(samples):
        return samples
    given, wanted = np.arange(len(samples)), np.linspace(0, len(samples) - 1, length)
    return np.stack([np.interp(wanted, given, channel) for channel in samples.T], axis=1).astype(np.float32)


def candidate_frames(pictures: Iterable[VideoPacket], start_ms: int = 0) -> Iterator[Frame]:
    """Keep the first picture of every FRAME_PERIOD_MS. Of those before the audio starts, keep the last."""
    return (Frame(time_ms, picture.to_jpeg()) for time_ms, picture in _thinned(pictures) if time_ms >= start_ms)


def _thinned(pictures: Iterable[VideoPacket]) -> Iterator[tuple[int, VideoPacket]]:
    showing_at_start, last_period = None, -1
    for picture in pictures:
        if (time_ms := round(picture.time_s * 1000)) < 0:
            showing_at_start = picture
        if showing_at_start and last_period < 0 < time_ms:
            last_period = 0
            yield 0, showing_at_start
        if time_ms // FRAME_PERIOD_MS > last_period:
            last_period = time_ms // FRAME_PERIOD_MS
            yield time_ms, picture
    if showing_at_start and last_period < 0:
        yield 0, showing_at_start
