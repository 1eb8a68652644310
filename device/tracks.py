"""The tracks of an ordinary audio or video file, each read by its timestamps."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition

from wearbench.device.decoding import to_jpeg, to_samples
from wearbench.device.images import check_size
from wearbench.device.packets import AudioPacket, VideoPacket
from wearbench.device.source import AudioFormat
from wearbench.errors import InputError

log = logging.getLogger(__name__)

MAX_BYTES = 2**40
SHORTFALL_ALLOWED_S = 0.5
# FFmpeg guesses these formats' length from their size, so it cannot show a loss.
LENGTH_IS_A_GUESS = frozenset({"mp3", "aac"})
_SURROUND_CODECS = frozenset({"aac", "ac3", "eac3", "opus", "vorbis"})


@dataclass(frozen=True)
class AudioTrack:
    path: Path
    index: int
    audio_format: AudioFormat
    starts_at_s: float

    def sounds(self, origin_s: float) -> Iterator[AudioPacket]:
        time_s = self.starts_at_s - origin_s
        with _open(self.path) as container:
            for frame in container.decode(audio=self.index):
                time_s = time_s if frame.time is None else frame.time - origin_s
                yield AudioPacket(time_s, to_samples(frame), frame.sample_rate)
                time_s += frame.samples / frame.sample_rate


@dataclass(frozen=True)
class Tracks:
    path: Path
    audio: list[AudioTrack]
    video_starts_at_s: float | None
    """None where there is no video."""
    duration_s: float | None

    def pictures(self, origin_s: float) -> Iterator[VideoPacket]:
        with _open(self.path) as container:
            if (stream := _video_stream(container)) is not None:
                for frame in container.decode(stream):
                    if frame.time is not None:
                        yield VideoPacket(frame.time - origin_s, partial(to_jpeg, frame))


def check_present(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path}: no such file. Check the path.")
    if path.stat().st_size == 0:
        raise InputError(f"{path}: the file is empty. Copy or export it again.")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: is over the limit of 1 TiB. Split it.")


def read_tracks(path: Path) -> Tracks:
    """Checks that the file is whole and within the limits, so that faults show before any work."""
    check_present(path)
    with _open(path) as container:
        video_starts_at_s = None
        if video := _video_stream(container):
            if video.codec_context is None:
                raise InputError(f"{path}: its video is of a kind that cannot be decoded. Export it as H.264.")
            check_size(video.width, video.height, str(path))
            video_starts_at_s = float((video.start_time or 0) * (video.time_base or 0))
        # A phone may add a track of spatial sound that only its maker can decode.
        decodable = [index for index, stream in enumerate(container.streams.audio) if stream.codec_context]
        duration_s = container.duration / av.time_base if container.duration else None
        _check_whole(container, path, duration_s)
    return Tracks(path, [_audio_track(path, index) for index in decodable], video_starts_at_s, duration_s)


def _audio_track(path: Path, index: int) -> AudioTrack:
    with _open(path) as container:
        codec = container.streams.audio[index].codec_context.codec.canonical_name
        first = next(container.decode(audio=index), None)
    if first is None:
        raise InputError(f"{path}: its audio track is empty or cut off. Copy or export it again.")
    audio_format = AudioFormat(first.sample_rate, first.layout.nb_channels)
    audio_format.check_limits(str(path))
    if codec in _SURROUND_CODECS and "LFE" in (names := [channel.name for channel in first.layout.channels]):
        log.warning(
            "%s: is %s surround sound, which may keep only the bass of channel %d. Store an array as WAV or FLAC.",
            *(path, codec, names.index("LFE")),
        )
    return AudioTrack(path, index, audio_format, first.time or 0.0)


@contextmanager
def _open(path: Path) -> Iterator[InputContainer]:
    try:
        # An absolute path keeps FFmpeg from reading a colon in the name as a protocol.
        with av.open(str(path.absolute()), metadata_errors="replace") as container:
            yield container
    except av.FFmpegError as error:
        raise InputError(
            f"{path}: cannot be read as audio or video ({error.strerror}). "
            "It may be cut off or damaged: copy or export it again."
        ) from error


def _video_stream(container: InputContainer) -> av.VideoStream | None:
    """The first video stream that is not cover art."""
    footage = (stream for stream in container.streams.video if not stream.disposition & Disposition.attached_pic)
    return next(footage, None)


def _check_whole(container: InputContainer, path: Path, declared_s: float | None) -> None:
    if container.format.name == "wav":
        _check_wav_size(path)
    if declared_s is None or container.format.name in LENGTH_IS_A_GUESS:
        return
    found_s = max(
        (
            float((packet.pts + (packet.duration or 0)) * packet.time_base)
            for packet in container.demux()
            if packet.pts is not None and packet.time_base
        ),
        default=0.0,
    )
    if found_s < declared_s - SHORTFALL_ALLOWED_S:
        raise _cut_off(path, f"{declared_s:.1f} s", f"{found_s:.1f} s")


def _check_wav_size(path: Path) -> None:
    # FFmpeg shortens a WAV's length to fit the file, which hides the loss.
    with path.open("rb") as file:
        header = file.read(8)
    declared, found = int.from_bytes(header[4:], "little") + 8, path.stat().st_size
    written_as_a_stream = declared >= 0x7FFF0000
    if header.startswith(b"RIFF") and not written_as_a_stream and found + 8 < declared:
        raise _cut_off(path, f"{declared:,} bytes", f"{found:,}")


def _cut_off(path: Path, declared: str, found: str) -> InputError:
    return InputError(
        f"{path}: is cut off. Its header promises {declared}, but it ends after {found}. Copy or export it again."
    )
