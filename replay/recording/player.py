"""A recorded clip as a Source."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import av
import soundfile

from wearbench.device.source import AudioBlock, AudioFormat, Dropout, Event, Frame, Playback, interleave
from wearbench.errors import InputError, first_line
from wearbench.replay.recording import journal


class ClipPlayer:
    """Gives back the samples and frames that were recorded, unchanged."""

    def __init__(self, folder: Path, entries: Sequence[journal.JournalEntry]) -> None:
        start = next(entry for entry in entries if isinstance(entry, journal.ClipStart))
        self._end = next((entry for entry in entries if isinstance(entry, journal.ClipEnd)), None)
        stretches: list[Dropout | Playback] = [
            *(
                Dropout(entry.start, entry.length, entry.stream)
                for entry in entries
                if isinstance(entry, journal.GapEntry)
            ),
            *(Playback(entry.start, entry.length) for entry in entries if isinstance(entry, journal.PlaybackEntry)),
        ]
        self._stretches = sorted(stretches, key=lambda stretch: stretch.start)
        # A kill or a full disk can leave a last file with no header.
        self._audio_files = sorted(path for path in folder.glob("audio-*.wav") if path.stat().st_size)
        self._video_file = journal.video_file(folder)
        self.name = str(folder)
        self.audio_format = AudioFormat(start.rate, start.channels)
        self.audio_format.check_limits(self.name)
        with self._explaining():
            samples = sum(soundfile.info(path).frames for path in self._audio_files)
            frames = sum(1 for _ in self._frames())
        if self._end and (samples, frames) != (self._end.samples, self._end.frames):
            raise InputError(
                f"{folder}: is cut off or altered. It was recorded with {self._end.samples:,} samples and "
                f"{self._end.frames:,} frames, and holds {samples:,} and {frames:,}. Copy it again."
            )
        self.has_video = frames > 0
        self.files = [*self._audio_files, self._video_file] if self.has_video else self._audio_files

    def events(self) -> Iterator[Event]:
        with self._explaining():
            yield from interleave(self._audio(), self._frames(), self.audio_format.rate)

    def _audio(self) -> Iterator[AudioBlock | Dropout | Playback]:
        stretches = deque(self._stretches)
        position = 0
        for path in self._audio_files:
            for block in soundfile.blocks(path, self.audio_format.rate // 10, dtype="float32", always_2d=True):
                position += len(block)
                while stretches and stretches[0].start < position:
                    yield stretches.popleft()
                yield AudioBlock(block)

    def _frames(self) -> Iterator[Frame]:
        if not self._video_file.exists():
            return
        try:
            with av.open(str(self._video_file.absolute())) as container:
                for packet in container.demux(video=0) if container.streams.video else ():
                    if packet.pts is not None:
                        yield Frame(packet.pts, bytes(packet))
        except av.FFmpegError:
            if self._end:  # Without an end, this is where the recorder was killed.
                raise

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (av.FFmpegError, soundfile.SoundFileError) as error:
            raise InputError(f"{self.name}: its media are damaged ({first_line(error)}). Copy it again.") from error
