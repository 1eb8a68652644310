"""Decoding with PyAV: the tracks of an ordinary audio or video file, each read by its timestamps."""

import logging
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from functools import partial
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition

from wearbench.base.cores import usable_cores
from wearbench.device.conforming import Conformer
from wearbench.device.files.clock import SteadyClock, decoded, may_restart
from wearbench.device.files.display import to_jpeg
from wearbench.device.images import check_size
from wearbench.device.packets import FRAME_PERIOD_MS, AudioPacket, VideoPacket, candidate_frames, continuous_audio
from wearbench.device.source import AudioEvent, AudioFormat, Frame, Samples, skip_to
from wearbench.errors import InputError

log = logging.getLogger(__name__)

MAX_BYTES = 2**40
SHORTFALL_ALLOWED_S = 0.5
# These hold no times. FFmpeg guesses their length from their size, and their timestamps from their first rate.
UNSTAMPED_SOUND = frozenset({"mp3", "aac"})
# Some containers seek by a frame's decoding time, which is earlier than the time at which it is shown.
SEEK_LEAD_S = 0.5
THREADED_FROM_PIXELS = 640 * 480
# Cameras write tags that are not UTF-8. PyAV 19 takes those as they are, but it needs Python 3.12.
ANY_METADATA: dict[str, Any] = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
_SURROUND_CODECS = frozenset({"aac", "ac3", "eac3", "opus", "vorbis"})


@dataclass(frozen=True)
class AudioTrack:
    path: Path
    index: int
    audio_format: AudioFormat
    starts_at_s: float
    is_sample_exact: bool
    """Whether a seek gives the very samples of a read from 0. Lossy codecs and rounded timestamps do not."""
    clock_restarts: bool = False
    is_stamped: bool = True
    ends_at_s: float = math.inf
    """Where a chapter's sound gives way to the next one's. A lossy codec pads it past that."""
    later: tuple[tuple[float, "AudioTrack"], ...] = ()
    """The recording's later chapters, each with what to add to its timestamps."""

    def audio_from(self, origin_s: float, start: int = 0) -> Iterator[AudioEvent]:
        rate = self.audio_format.rate
        seek_s = start / rate if self.is_sample_exact and not (origin_s or self.later) else 0
        first = list(islice(packets := self._packets(origin_s, seek_s), 1))
        position = round(first[0].time_s * rate) if first and seek_s else 0
        audio = continuous_audio(chain(first, packets), self.audio_format, str(self.path), position)
        yield from skip_to(start, audio, position)

    def _packets(self, origin_s: float, seek_s: float) -> Iterator[AudioPacket]:
        time_s, conform = self.starts_at_s - origin_s, Conformer(self.audio_format, str(self.path))
        for frame in _decode_from(self.path, self.index, seek_s, self.clock_restarts):
            time_s = frame.time - origin_s if self.is_stamped and frame.time is not None else time_s
            kept = round(min(frame.samples, max(self.ends_at_s - origin_s - time_s, 0) * frame.sample_rate))
            yield conform(AudioPacket(time_s, to_samples(frame)[:kept], frame.sample_rate))
            time_s += frame.samples / frame.sample_rate
        for shift_s, chapter in self.later:
            yield from chapter._packets(origin_s - shift_s, 0)


@dataclass(frozen=True)
class Tracks:
    path: Path
    audio: list[AudioTrack]
    video_starts_at_s: float | None
    """None where there is no video."""
    duration_s: float | None
    video_index: int
    pixel_aspect: Fraction | None = None
    clock_restarts: bool = False
    frame_size: tuple[int, int] | None = None
    later: tuple[tuple[float, "Tracks"], ...] = ()
    """The recording's later chapters, each with what to add to its timestamps."""

    def is_like(self, other: "Tracks") -> bool:
        """Return whether two files have the same kinds of tracks, as the chapters of one recording do."""
        formats = [[track.audio_format for track in file.audio] for file in (self, other)]
        return self.frame_size == other.frame_size and formats[0] == formats[1]

    def frames_from(self, origin_s: float, start_ms: int) -> Iterator[Frame]:
        # A frame is a candidate if it is the first of its period, so all of that period has to be decoded.
        seek_s = origin_s + (start_ms - FRAME_PERIOD_MS) / 1000 if start_ms > FRAME_PERIOD_MS else 0
        pictures = (replace(one, time_s=one.time_s - origin_s) for one in self.pictures_from(seek_s))
        return candidate_frames(pictures, start_ms)

    def pictures_from(self, time_s: float) -> Iterator[VideoPacket]:
        """Yield every frame from a keyframe at or before `time_s`, on the file's own clock."""
        chapters = [(0.0, self), *self.later]
        begun = sum(shift_s + (one.video_starts_at_s or 0) <= time_s for shift_s, one in self.later)
        for shift_s, one in chapters[begun:]:
            for frame in _decode_from(one.path, one.video_index, time_s - shift_s, one.clock_restarts):
                if frame.time is not None:
                    yield VideoPacket(frame.time + shift_s, partial(to_jpeg, frame, one.pixel_aspect))


def to_samples(frame: av.AudioFrame) -> Samples:
    # FFmpeg's converter would treat the microphones as a surround layout, and may mix them.
    raw = frame.to_ndarray()
    by_channel = raw.T if frame.format.is_planar else raw.reshape(-1, frame.layout.nb_channels)
    samples = np.ascontiguousarray(by_channel, np.float32)
    if raw.dtype.kind == "f":
        return samples
    full_scale = np.float32(2 ** (8 * raw.dtype.itemsize - 1))
    return samples / full_scale - np.float32(raw.dtype.kind == "u")


def _decode_from(path: Path, index: int, time_s: float, clock_restarts: bool) -> Iterator[Any]:
    """Yield a stream's frames from a keyframe at or before `time_s`, or from its start if a seek finds none."""
    if clock_restarts:  # A seek could land in any piece.
        with _open(path) as container:
            packets = (one for one in SteadyClock().restamped(container.demux()) if one.stream.index == index)
            for packet in _from_keyframe(packets, time_s - SEEK_LEAD_S):
                with suppress(av.InvalidDataError):  # A piece may end in the middle of a packet.
                    yield from decoded(packet)
        return
    if time_s > SEEK_LEAD_S:
        with _open(path) as container:
            stream, first = _on_every_core(container.streams[index]), None
            frames: Iterator[Any] = container.decode(stream)
            with suppress(av.FFmpegError):
                container.seek(int((time_s - SEEK_LEAD_S) / (stream.time_base or 1)), stream=stream)
                first = next(frames, None)
            if first and first.key_frame and first.time is not None and first.time <= time_s:
                yield from chain([first], frames)
                return
    with _open(path) as container:
        yield from chain.from_iterable(map(decoded, container.demux(_on_every_core(container.streams[index]))))


def _on_every_core(stream: Any) -> Any:
    """Have large pictures decoded several at a time, which gives the same pixels."""
    if stream.type == "video" and stream.codec_context.width * stream.codec_context.height >= THREADED_FROM_PIXELS:
        stream.thread_type, stream.thread_count = "AUTO", min(usable_cores() + 1, 8)
    return stream


def _from_keyframe(packets: Iterator[Any], time_s: float) -> Iterator[Any]:
    held: list[Any] = []
    for packet in packets if time_s > 0 else ():
        is_due = packet.pts is not None and packet.pts * packet.time_base > time_s
        if packet.is_keyframe and not is_due:
            held.clear()
        held.append(packet)
        if is_due:
            break
    return chain(held, packets)


def check_present(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path}: no such file. Check the path.")
    if path.stat().st_size == 0:
        raise InputError(f"{path}: the file is empty. Copy or export it again.")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: is over the limit of 1 TiB. Split it.")


def read_tracks(path: Path) -> Tracks:
    """List a file's tracks, and check that it is whole and within the limits so that faults show before any work."""
    check_present(path)
    with _open(path) as container:
        video_starts_at_s, video_index, pixel_aspect, size = None, 0, None, None
        if video := _video_stream(container):
            if video.codec_context is None:
                raise InputError(f"{path}: its video is of a kind that cannot be decoded. Export it as H.264.")
            size = video.codec_context.width, video.codec_context.height
            check_size(*size, str(path))
            video_starts_at_s, video_index = float((video.start_time or 0) * (video.time_base or 0)), video.index
            pixel_aspect = video.sample_aspect_ratio
        # A phone may add a track of spatial sound that only its maker can decode.
        decodable = [stream.index for stream in container.streams.audio if stream.codec_context]
        duration_s, clock_restarts = _measure(container, path)
    audio = [_audio_track(path, index, clock_restarts) for index in decodable]
    return Tracks(path, audio, video_starts_at_s, duration_s, video_index, pixel_aspect, clock_restarts, size)


def read_chapters(paths: Sequence[Path]) -> Tracks:
    """List the tracks of a recording in one file or several. Each takes up where the last one's sound ends."""
    first, *later = files = list(map(read_tracks, paths))
    if not later:
        return first
    if unlike := next((one for one in later if not one.is_like(first)), None):
        raise InputError(
            f"{first.path} and {unlike.path}: are named as chapters of one recording, but differ in their tracks. "
            "Rename one, or export them alike."
        )
    log.info("%s: goes on in %s.", first.path, ", ".join(one.path.name for one in later))
    starts_s = [one.audio[0].starts_at_s if one.audio else one.video_starts_at_s or 0 for one in files]
    ends_s = list(map(_end_s, files))
    shifts_s = list(accumulate(end_s - start_s for end_s, start_s in zip(ends_s, starts_s[1:], strict=False)))
    audio = []
    for tracks in zip(*(one.audio for one in files), strict=True):
        head, *rest = (replace(track, ends_at_s=end_s) for track, end_s in zip(tracks, ends_s, strict=True))
        audio.append(replace(head, later=tuple(zip(shifts_s, rest, strict=True))))
    duration_s = shifts_s[-1] + ends_s[-1] - starts_s[0]
    return replace(first, audio=audio, duration_s=duration_s, later=tuple(zip(shifts_s, later, strict=True)))


def _end_s(file: Tracks) -> float:
    """Return when a file's sound ends on its own clock, or with no sound, its video."""
    index = file.audio[0].index if file.audio else file.video_index
    with _open(file.path) as container:
        packets = SteadyClock().restamped(container.demux()) if file.clock_restarts else container.demux()
        return _last_end_s(packet for packet in packets if packet.stream.index == index)


def _last_end_s(packets: Iterable[Any]) -> float:
    stamped = (packet for packet in packets if packet.pts is not None and packet.time_base)
    return max((float((one.pts + (one.duration or 0)) * one.time_base) for one in stamped), default=0.0)


def read_times(path: Path) -> tuple[datetime | None, float]:
    """Return when a file was made and how many seconds it lasts, from its header alone."""
    with _open(path) as container:
        tag, duration_s = container.metadata.get("creation_time", ""), (container.duration or 0) / av.time_base
    try:
        return datetime.fromisoformat(tag).replace(tzinfo=None), duration_s
    except ValueError:
        return None, duration_s


def _audio_track(path: Path, index: int, clock_restarts: bool) -> AudioTrack:
    with _open(path) as container:
        codec = container.streams[index].codec_context.codec.canonical_name
        is_sample_exact = container.format.name in ("wav", "flac") and codec.startswith(("pcm_", "flac"))
        is_stamped = container.format.name not in UNSTAMPED_SOUND
        first: Any = next(container.decode(container.streams[index]), None)
    if first is None:
        raise InputError(f"{path}: its audio track is empty or cut off. Copy or export it again.")
    audio_format = AudioFormat(first.sample_rate, first.layout.nb_channels)
    audio_format.check_limits(str(path))
    if codec in _SURROUND_CODECS and "LFE" in (names := [channel.name for channel in first.layout.channels]):
        log.warning(
            "%s: is %s surround sound, which may keep only the bass of channel %d. Store an array as WAV or FLAC.",
            *(path, codec, names.index("LFE")),
        )
    return AudioTrack(path, index, audio_format, first.time or 0.0, is_sample_exact, clock_restarts, is_stamped)


@contextmanager
def _open(path: Path) -> Iterator[InputContainer]:
    try:
        # An absolute path keeps FFmpeg from reading a colon in the name as a protocol.
        with av.open(str(path.absolute()), **ANY_METADATA) as container:
            yield container
    except av.FFmpegError as error:
        raise InputError(
            f"{path}: cannot be read as audio or video ({error.strerror}). "
            "It may be cut off or damaged: copy or export it again."
        ) from error


def _video_stream(container: InputContainer) -> av.VideoStream | None:
    """Return the first video stream that is not cover art."""
    footage = (stream for stream in container.streams.video if not stream.disposition & Disposition.attached_pic)
    return next(footage, None)


def _measure(container: InputContainer, path: Path) -> tuple[float | None, bool]:
    """Return a file's length and whether its clock restarts, or refuse it if it is shorter than its header says."""
    declared_s = container.duration / av.time_base if container.duration else None
    if container.format.name == "wav":
        _check_wav_size(path)
    if container.format.name in UNSTAMPED_SOUND or not (declared_s or may_restart(container)):
        return declared_s, False
    clock, start_s = SteadyClock(), (container.start_time or 0) / av.time_base
    packets: Iterator[Any] = clock.restamped(container.demux()) if may_restart(container) else container.demux()
    end_s = _last_end_s(packets)
    if clock.restarts_s:
        log.warning(
            "%s: its clock jumps at %.1f s. Its pieces are played in turn.", path, clock.restarts_s[0] - start_s
        )
        return end_s - start_s, True
    # FFmpeg makes the times before a clock wraps negative.
    if declared_s and (found_s := end_s - min(start_s, 0)) < declared_s - SHORTFALL_ALLOWED_S:
        raise _cut_off(path, f"{declared_s:.1f} s", f"{found_s:.1f} s")
    return declared_s, False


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
