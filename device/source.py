"""What every source of media provides, be it a file, a recording or a device."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]


@dataclass(frozen=True)
class AudioFormat:
    rate: int
    channels: int


@dataclass(frozen=True, eq=False)
class AudioBlock:
    """The next stretch of audio, shaped (samples, channels), with full scale at 1."""

    samples: Samples


@dataclass(frozen=True)
class Frame:
    """A candidate picture for a turn, timed from the first audio sample.

    Frames travel as JPEG and in whole milliseconds, so that a recording can hold them unchanged.
    """

    time_ms: int
    jpeg: bytes = field(repr=False)


@dataclass(frozen=True)
class Gap:
    """Audio that was lost, counted in samples. Silence stands in for it, so time keeps running."""

    start: int
    length: int


Event = AudioBlock | Frame | Gap


class Source(Protocol):
    """Audio with no holes in it, and frames, on one clock that starts at the first audio sample."""

    @property
    def name(self) -> str:
        """What to call this source in a message."""

    @property
    def audio_format(self) -> AudioFormat: ...

    @property
    def has_video(self) -> bool: ...

    def events(self) -> Iterator[Event]:
        """Yield the media in order. A frame or a gap comes before the audio that passes its time."""


def interleave(audio: Iterable[AudioBlock | Gap], frames: Iterable[Frame], rate: int) -> Iterator[Event]:
    """Merge audio and frames in the order that `Source.events` promises, until the audio ends."""
    upcoming = iter(frames)
    frame = next(upcoming, None)
    position = 0
    for event in audio:
        if isinstance(event, AudioBlock):
            position += len(event.samples)
            while frame is not None and frame.time_ms * rate <= position * 1000:
                yield frame
                frame = next(upcoming, None)
        yield event
