"""A recorded clip as a Source."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import av
import soundfile

from wearbench.device.source import AudioBlock, AudioEvent, AudioFormat, Dropout, Frame, Playback, SeekableSource
from wearbench.errors import InputError, first_line
from wearbench.replay.recording import journal


class ClipPlayer(SeekableSource):
    """A Source that gives back a clip's samples and frames exactly as they were recorded."""

    def __init__(self, folder: Path, entries: Sequence[journal.JournalEntry]) -> None:
        start = next(entry for entry in entries if isinstance(entry, journal.ClipStart))
        self._end = next((entry for entry in entries if isinstance(entry, journal.ClipEnd)), None)
        gaps = [Dropout(one.start, one.length, one.stream) for one in entries if isinstance(one, journal.GapEntry)]
        playback = [Playback(one.start, one.length) for one in entries if isinstance(one, journal.PlaybackEntry)]
        self._stretches: list[Dropout | Playback] = [*gaps, *playback]
        self._stretches.sort(key=lambda stretch: stretch.start)
        # A kill or a full disk can leave a last file with no header.
        self._audio_files = sorted(path for path in folder.glob("audio-*.wav") if path.stat().st_size)
        self._video_file = journal.video_file(folder)
        self.name = str(folder)
        self.audio_format = AudioFormat(start.rate, start.channels)
        self.audio_format.check_limits(self.name)
        with self._explaining():
            self._lengths = {path: soundfile.info(path).frames for path in self._audio_files}
        samples, frames = sum(self._lengths.values()), sum(1 for _ in self.frames_from(0))
        if self._end and (samples, frames) != (self._end.samples, self._end.frames):
            raise InputError(
                f"{folder}: is cut off or altered. It was recorded with {self._end.samples:,} samples and "
                f"{self._end.frames:,} frames, and holds {samples:,} and {frames:,}. Copy it again."
            )
        self.has_video = frames > 0
        self.files = [*self._audio_files, self._video_file] if self.has_video else self._audio_files

    def audio_from(self, start: int) -> Iterator[AudioEvent]:
        stretches = deque(one for one in self._stretches if one.start + one.length > start)
        position, size = 0, self.audio_format.rate // 10
        with self._explaining():
            for path, length in self._lengths.items():
                position += (skipped := min(max(start - position, 0), length))
                for block in soundfile.blocks(path, size, start=skipped, dtype="float32", always_2d=True):
                    position += len(block)
                    while stretches and stretches[0].start < position:
                        yield stretches.popleft()
                    yield AudioBlock(block)

    def frames_from(self, start_ms: int) -> Iterator[Frame]:
        with self._explaining():
            yield from recorded_frames(self._video_file, start_ms, is_whole=self._end is not None)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (av.FFmpegError, soundfile.SoundFileError) as error:
            raise InputError(f"{self.name}: its media are damaged ({first_line(error)}). Copy it again.") from error


def recorded_frames(video: Path, start_ms: int, is_whole: bool = False) -> Iterator[Frame]:
    """Yield a clip's frames. Unless it `is_whole`, its video breaks off where the recorder is, or was killed."""
    if not video.exists():
        return
    with nullcontext() if is_whole else suppress(av.FFmpegError), av.open(str(video.absolute())) as container:
        for stream in container.streams.video[:1]:
            if start_ms:
                container.seek(start_ms, stream=stream)
            for packet in container.demux(stream):
                if packet.pts is not None and packet.pts >= start_ms:
                    yield Frame(packet.pts, bytes(packet))
