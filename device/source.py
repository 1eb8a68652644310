"""The Source protocol and its events, which files, recordings and devices all provide."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from wearbench.errors import InputError

Samples = NDArray[np.float32]
Reals = NDArray[np.floating]

MAX_CHANNELS = 64
MIN_RATE, MAX_RATE = 4000, 384_000

# Cameras lag behind microphones. This is less than the shortest endpoint, so a turn still has all its frames.
FRAME_LATENESS_MS = 250


@dataclass(frozen=True)
class AudioFormat:
    rate: int
    channels: int

    def __str__(self) -> str:
        return f"{ {1: 'mono', 2: 'stereo'}.get(self.channels, f'{self.channels} channels') } at {self.rate:,} Hz"

    def check_limits(self, name: str) -> None:
        if not 0 < self.channels <= MAX_CHANNELS:
            raise InputError(f"{name}: has {self.channels} channels, and the limit is {MAX_CHANNELS}. Export fewer.")
        if not MIN_RATE <= self.rate <= MAX_RATE:
            raise InputError(
                f"{name}: its audio is at {self.rate:,} Hz, outside {MIN_RATE:,} to {MAX_RATE:,}. Resample it."
            )


@dataclass(frozen=True, eq=False)
class AudioBlock:
    """The next stretch of audio, shaped (samples, channels), with full scale at 1."""

    samples: Samples
    captured_at: float | None = None
    """From a live source: when its last sample was taken, on the monotonic clock. Only for timing."""


@dataclass(frozen=True)
class Frame:
    """A candidate picture for a turn, timed from the first audio sample.

    Frames travel as JPEG and in whole milliseconds, so that a recording can hold them unchanged.
    """

    time_ms: int
    jpeg: bytes = field(repr=False)
    wait_ms: int = 0
    """How long it was on a slow uplink. `time_ms` is then when it arrived, so nothing can use it sooner."""
    behind_ms: int = 0
    """How much older its picture is than its stamp says, where a degradation has stalled or delayed it."""

    @property
    def stamped_ms(self) -> int:
        """The time that the camera gives for it. A model may be told no other."""
        return self.time_ms - self.wait_ms

    @property
    def taken_ms(self) -> int:
        return self.stamped_ms - self.behind_ms


@dataclass(frozen=True)
class Dropout:
    """A stretch in which one stream was lost, counted in samples. Silence stands in for lost audio."""

    start: int
    length: int
    stream: Literal["audio", "video"] = "audio"


@dataclass(frozen=True)
class Playback:
    """A stretch in which wearbench itself could be heard, counted in samples."""

    start: int
    length: int


AudioEvent = AudioBlock | Dropout | Playback
Event = AudioEvent | Frame


class Source(Protocol):
    """A stream of audio with no holes in it, and frames, on one clock that starts at the first audio sample."""

    name: str
    """What to call this source in a message."""
    audio_format: AudioFormat
    has_video: bool

    def events(self) -> Iterator[Event]:
        """Yield the media in order.

        A gap or a playback comes before the audio that it covers. A frame may come early, and at most
        FRAME_LATENESS_MS after the audio of its time.
        """


@runtime_checkable
class SeekableSource(Source, Protocol):
    """A source of stored media, which can be read again and from any time. Times still count from its start."""

    def audio_from(self, start: int) -> Iterator[AudioEvent]:
        """Yield the audio from sample `start` on, with the gaps and playback that are not over by then."""

    def frames_from(self, start_ms: int) -> Iterator[Frame]:
        """Yield the frames from `start_ms` on. No audio is read, so they may outlast it."""

    def events(self, start_ms: int = 0) -> Iterator[Event]:
        start = start_ms * self.audio_format.rate // 1000
        return interleave(self.audio_from(start), self.frames_from(start_ms), self.audio_format.rate, start)


def audio_blocks(events: Iterable[Event], enough: float = math.inf) -> Iterator[Samples]:
    """Yield the audio alone, up to the block that brings it to `enough` samples."""
    length = 0
    for event in events:
        if isinstance(event, AudioBlock):
            yield event.samples
            length += len(event.samples)
            if length >= enough:
                return


def skip_to(start: int, audio: Iterable[AudioEvent], position: int = 0) -> Iterator[AudioEvent]:
    """Drop what lies before sample `start` from audio that begins at sample `position`."""
    for event in audio:
        if isinstance(event, AudioBlock):
            if len(kept := event.samples[max(start - position, 0) :]):
                yield AudioBlock(kept)
            position += len(event.samples)
        elif event.start + event.length > start:
            yield event


def silence_for(gap: Dropout, audio_format: AudioFormat) -> Iterator[AudioBlock]:
    """Yield silence to fill a gap, a second at a time so that a long gap takes no more memory than a short one."""
    for filled in range(0, gap.length, audio_format.rate):
        length = min(audio_format.rate, gap.length - filled)
        yield AudioBlock(np.zeros((length, audio_format.channels), np.float32))


def interleave(audio: Iterable[AudioEvent], frames: Iterable[Frame], rate: int, position: int = 0) -> Iterator[Event]:
    """Merge audio and frames in the order that `Source.events` promises, until the audio ends."""
    upcoming = iter(frames)
    frame = next(upcoming, None)
    for event in audio:
        if isinstance(event, AudioBlock):
            position += len(event.samples)
            while frame is not None and frame.time_ms * rate <= position * 1000:
                yield frame
                frame = next(upcoming, None)
        yield event
