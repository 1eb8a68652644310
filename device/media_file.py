"""An ordinary audio or video file as a Source."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition

from wearbench.device.decoding import to_jpeg, to_samples
from wearbench.device.packets import Picture, Sound, candidate_frames, continuous_audio
from wearbench.device.source import AudioFormat, Event, interleave
from wearbench.errors import InputError

SHORTFALL_ALLOWED_S = 0.5
# FFmpeg guesses these formats' length from their size, so it cannot show a loss.
LENGTH_IS_A_GUESS = frozenset({"mp3", "aac"})


class MediaFile:
    """Opening checks that the file is whole and has audio, so that faults show before any work."""

    profile_name: str | None = None
    """The device that the file itself names."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        with self._open() as container:
            if not container.streams.audio:
                raise InputError(f"{path}: has no audio track, so there is no speech. Export it with its sound.")
            if len(container.streams.audio) > 1:
                raise InputError(
                    f"{path}: has {len(container.streams.audio)} audio tracks, and nothing says which holds "
                    "the microphones. Keep one: ffmpeg -i IN -map 0:v? -map 0:a:0 -c copy OUT"
                )
            self.has_video = _video_stream(container) is not None
            self._check_whole(container)
        with self._open() as container:
            first = next(container.decode(audio=0), None)
        if first is None:
            raise InputError(f"{path}: its audio track is empty or cut off. Copy or export it again.")
        self.audio_format = AudioFormat(first.sample_rate, first.layout.nb_channels)
        self._origin_s = first.time or 0.0

    def events(self) -> Iterator[Event]:
        # Each stream has its own reader, so memory stays bounded however the file orders its packets.
        audio = continuous_audio(self._sounds(), self.audio_format, self.name)
        return interleave(audio, candidate_frames(self._pictures()), self.audio_format.rate)

    def _sounds(self) -> Iterator[Sound]:
        time_s = 0.0
        with self._open() as container:
            for frame in container.decode(audio=0):
                time_s = time_s if frame.time is None else frame.time - self._origin_s
                yield Sound(time_s, to_samples(frame), frame.sample_rate)
                time_s += frame.samples / frame.sample_rate

    def _pictures(self) -> Iterator[Picture]:
        with self._open() as container:
            if (stream := _video_stream(container)) is not None:
                for frame in container.decode(stream):
                    if frame.time is not None:
                        yield Picture(frame.time - self._origin_s, partial(to_jpeg, frame))

    @contextmanager
    def _open(self) -> Iterator[InputContainer]:
        try:
            # An absolute path keeps FFmpeg from reading a colon in the name as a protocol.
            with av.open(str(self.path.absolute()), metadata_errors="replace") as container:
                yield container
        except av.FFmpegError as error:
            raise InputError(
                f"{self.path}: cannot be read as audio or video ({error.strerror}). "
                "It may be cut off or damaged: copy or export it again."
            ) from error

    def _check_whole(self, container: InputContainer) -> None:
        if container.format.name == "wav":
            self._check_wav_size()
        if container.duration is None or container.format.name in LENGTH_IS_A_GUESS:
            return
        declared_s = container.duration / av.time_base
        found_s = max(
            (
                float((packet.pts + (packet.duration or 0)) * packet.time_base)
                for packet in container.demux()
                if packet.pts is not None and packet.time_base
            ),
            default=0.0,
        )
        if found_s < declared_s - SHORTFALL_ALLOWED_S:
            raise self._cut_off(f"{declared_s:.1f} s", f"{found_s:.1f} s")

    def _check_wav_size(self) -> None:
        # FFmpeg shortens a WAV's length to fit the file, which hides the loss.
        with self.path.open("rb") as file:
            header = file.read(8)
        declared, found = int.from_bytes(header[4:], "little") + 8, self.path.stat().st_size
        written_as_a_stream = declared >= 0x7FFF0000
        if header.startswith(b"RIFF") and not written_as_a_stream and found + 8 < declared:
            raise self._cut_off(f"{declared:,} bytes", f"{found:,}")

    def _cut_off(self, declared: str, found: str) -> InputError:
        return InputError(
            f"{self.path}: is cut off. Its header promises {declared}, but it ends after {found}. "
            "Copy or export it again."
        )


def _video_stream(container: InputContainer) -> av.VideoStream | None:
    """The first video stream that is not cover art."""
    footage = (stream for stream in container.streams.video if not stream.disposition & Disposition.attached_pic)
    return next(footage, None)
