"""Sources made of the tracks of one ordinary file or of several."""

import logging
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from wearbench.device.files.tracks import AudioTrack, Tracks, read_tracks
from wearbench.device.source import MIN_RATE, AudioBlock, AudioEvent, AudioFormat, Frame, SeekableSource
from wearbench.errors import InputError

log = logging.getLogger(__name__)

FrameReader = Callable[[int], Iterator[Frame]]


class AssembledSource(SeekableSource):
    """A Source of audio tracks side by side as channels, and any frames. Time counts from the first track's start."""

    profile_name: str | None = None
    """The device that the file itself names."""

    def __init__(self, name: str, tracks: Sequence[AudioTrack], frames: FrameReader | None) -> None:
        self.name, self.tracks, self._frames = name, tracks, frames
        self.has_video = frames is not None
        if len(rates := sorted({track.audio_format.rate for track in tracks})) > 1:
            raise InputError(f"{name}: its microphones are at {rates[0]} and {rates[1]} Hz. Export all at one rate.")
        self.audio_format = AudioFormat(rates[0], sum(track.audio_format.channels for track in tracks))
        self.audio_format.check_limits(name)

    def audio_from(self, start: int) -> Iterator[AudioEvent]:
        # Each track has its own reader, so memory stays bounded however a file orders its packets.
        streams = [track.audio_from(self.tracks[0].starts_at_s, start) for track in self.tracks]
        return streams[0] if len(streams) == 1 else self._side_by_side(streams)

    def frames_from(self, start_ms: int) -> Iterator[Frame]:
        return self._frames(start_ms) if self._frames else iter(())

    def _side_by_side(self, streams: list[Iterator[AudioEvent]]) -> Iterator[AudioEvent]:
        """Join the tracks' audio as channels, until the shortest track ends."""
        held = [np.zeros((0, track.audio_format.channels), np.float32) for track in self.tracks]
        while True:
            for index, stream in enumerate(streams):
                while not len(held[index]):
                    if (event := next(stream, None)) is None:
                        return
                    if isinstance(event, AudioBlock):
                        held[index] = event.samples
                    else:
                        yield event
            length = min(map(len, held))
            yield AudioBlock(np.hstack([samples[:length] for samples in held]))
            held = [samples[length:] for samples in held]


class MediaFile(AssembledSource):
    def __init__(self, path: Path, channels: int | None = None, found: Tracks | None = None) -> None:
        """Open a file. `channels` is what the device's profile expects, which can tell several audio tracks apart."""
        found = found or read_tracks(path)
        tracks = microphones_among(found, channels)
        frames = None if found.video_starts_at_s is None else partial(found.frames_from, tracks[0].starts_at_s)
        super().__init__(str(path), tracks, frames)


class SilentFootage(SeekableSource):
    """A Source of a video or stills that have no sound. Time counts from the first frame, and audio cannot be read."""

    profile_name = None

    def __init__(self, path: Path, frames: FrameReader | None, channels: int | None) -> None:
        self.name, self._path, self._frames = str(path), path, frames
        self.has_video = frames is not None
        self.audio_format = AudioFormat(MIN_RATE, channels or 1)

    def audio_from(self, start: int) -> Iterator[AudioEvent]:
        raise no_audio(self._path)

    def frames_from(self, start_ms: int) -> Iterator[Frame]:
        return self._frames(start_ms) if self._frames else iter(())


def no_audio(path: Path) -> InputError:
    return InputError(
        f"{path}: has no audio track, so there is no speech. "
        f"Export it with its sound, or put {path.stem}.wav beside it."
    )


def microphones_among(found: Tracks, channels: int | None) -> list[AudioTrack]:
    path, tracks = found.path, found.audio
    if not tracks:
        raise no_audio(path)
    if len(tracks) == 1:
        return tracks
    counts = [track.audio_format.channels for track in tracks]
    if channels and counts.count(channels) == 1:
        index = counts.index(channels)
        log.info("%s: of its %d audio tracks, only number %d fits the device.", path, len(tracks), index + 1)
        return [tracks[index]]
    if channels == len(tracks) == sum(counts):
        log.info("%s: its %d mono tracks are taken as the device's microphones, in order.", path, len(tracks))
        return tracks
    raise InputError(
        f"{path}: has {len(tracks)} audio tracks, of {', '.join(map(str, counts))} channels, and nothing says which "
        "holds the microphones. Pass the --device that fits, or keep one: ffmpeg -i IN -map 0:v? -map 0:a:0 -c copy OUT"
    )
