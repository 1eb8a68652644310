"""Tracks, from one ordinary file or from several, as a Source."""

import logging
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from wearbench.device.packets import VideoPacket, candidate_frames, continuous_audio
from wearbench.device.source import AudioBlock, AudioFormat, Dropout, Event, interleave
from wearbench.device.tracks import AudioTrack, Tracks, read_tracks
from wearbench.errors import InputError

log = logging.getLogger(__name__)

Pictures = Callable[[], Iterator[VideoPacket]]


class Assembled:
    """Audio tracks side by side as channels, and any pictures. Time counts from the first track's first sample."""

    profile_name: str | None = None
    """The device that the file itself names."""

    def __init__(self, name: str, tracks: Sequence[AudioTrack], pictures: Pictures | None) -> None:
        self.name, self.tracks, self._pictures = name, tracks, pictures
        self.has_video = pictures is not None
        if len(rates := sorted({track.audio_format.rate for track in tracks})) > 1:
            raise InputError(f"{name}: its microphones are at {rates[0]} and {rates[1]} Hz. Export all at one rate.")
        self.audio_format = AudioFormat(rates[0], sum(track.audio_format.channels for track in tracks))
        self.audio_format.check_limits(name)

    def events(self) -> Iterator[Event]:
        # Each track has its own reader, so memory stays bounded however a file orders its packets.
        origin_s = self.tracks[0].starts_at_s
        streams = [continuous_audio(one.sounds(origin_s), one.audio_format, str(one.path)) for one in self.tracks]
        audio = streams[0] if len(streams) == 1 else self._side_by_side(streams)
        return interleave(audio, candidate_frames(self._pictures() if self._pictures else ()), self.audio_format.rate)

    def _side_by_side(self, streams: list[Iterator[AudioBlock | Dropout]]) -> Iterator[AudioBlock | Dropout]:
        """Until the shortest ends."""
        held = [np.zeros((0, track.audio_format.channels), np.float32) for track in self.tracks]
        while True:
            for index, stream in enumerate(streams):
                while not len(held[index]):
                    if (event := next(stream, None)) is None:
                        return
                    if isinstance(event, Dropout):
                        yield event
                    else:
                        held[index] = event.samples
            length = min(map(len, held))
            yield AudioBlock(np.hstack([samples[:length] for samples in held]))
            held = [samples[length:] for samples in held]


class MediaFile(Assembled):
    def __init__(self, path: Path, channels: int | None = None) -> None:
        """`channels` is what the device's profile expects, which can tell several audio tracks apart."""
        found = read_tracks(path)
        tracks = microphones_among(found, channels)
        pictures = None if found.video_starts_at_s is None else partial(found.pictures, tracks[0].starts_at_s)
        super().__init__(str(path), tracks, pictures)


def microphones_among(found: Tracks, channels: int | None) -> list[AudioTrack]:
    path, tracks = found.path, found.audio
    if not tracks:
        raise InputError(
            f"{path}: has no audio track, so there is no speech. "
            f"Export it with its sound, or put {path.stem}.wav beside it."
        )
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
