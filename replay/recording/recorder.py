"""Writing a recording: exactly the samples and JPEG bytes that capture is given."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from fractions import Fraction
from pathlib import Path

import av
import soundfile

from wearbench.base.durable import append_row, claim_folder, write_whole
from wearbench.device.images import decode_jpeg
from wearbench.device.source import AudioBlock, AudioFormat, Dropout, Event, Frame, Playback, Samples
from wearbench.errors import WearbenchError, first_line
from wearbench.replay.recording import journal
from wearbench.replay.recording.reader import Recording
from wearbench.scenarios.script import Scenario

# A WAV file cannot pass 4 GB, so a long clip goes on in another.
AUDIO_FILE_BYTES = 2**30
_NEXT_TO_NOTHING = 2**20
_MILLISECOND = Fraction(1, 1000)


class _AudioWriter:
    def __init__(self, folder: Path, audio_format: AudioFormat) -> None:
        self._folder = folder
        self._format = audio_format
        self._parts = 0
        self._file = self._next_file()

    def write(self, samples: Samples) -> None:
        if self._file.frames * self._format.channels * samples.itemsize >= AUDIO_FILE_BYTES:
            self._file.close()
            self._file = self._next_file()
        try:
            self._file.write(samples)
        except AssertionError as error:  # How soundfile reports a short write.
            raise OSError("the audio could not all be written") from error

    def close(self) -> None:
        self._file.close()

    def _next_file(self) -> soundfile.SoundFile:
        self._parts += 1
        path = journal.audio_file(self._folder, self._parts)
        return soundfile.SoundFile(path, "x", self._format.rate, self._format.channels, subtype="FLOAT")


class _VideoWriter:
    """Writes Motion JPEG in Matroska, flushed at every frame so that a kill loses at most the last."""

    def __init__(self, path: Path, first: Frame) -> None:
        options = {"cluster_time_limit": "1", "flush_packets": "1"}
        self._container = av.open(str(path.absolute()), "w", container_options=options)
        self._stream = self._container.add_stream("mjpeg", rate=5, time_base=_MILLISECOND)
        assert isinstance(self._stream, av.VideoStream)
        codec = self._stream.codec_context
        codec.height, codec.width = decode_jpeg(first.jpeg).shape[:2]
        codec.pix_fmt = "yuvj420p"

    def write(self, frame: Frame) -> None:
        packet = av.Packet(frame.jpeg)
        packet.stream, packet.time_base = self._stream, _MILLISECOND
        packet.pts = packet.dts = frame.time_ms
        packet.is_keyframe = True
        self._container.mux(packet)

    def close(self) -> None:
        self._container.close()


class ClipWriter:
    def __init__(self, recorder: "Recorder", number: int, audio_format: AudioFormat) -> None:
        self.number = number
        self.samples = self.frames = 0
        self._recorder = recorder
        self._folder = journal.clip_folder(recorder.folder, number)
        self._folder.mkdir(parents=True)
        self._audio = _AudioWriter(self._folder, audio_format)
        self._video: _VideoWriter | None = None

    @property
    def video_file(self) -> Path:
        return journal.video_file(self._folder)

    def write(self, event: Event) -> None:
        match event:
            case AudioBlock(samples):
                self._audio.write(samples)
                self.samples += len(samples)
            case Frame():
                self._video = self._video or _VideoWriter(self.video_file, event)
                self._video.write(event)
                self.frames += 1
            case Dropout(start, length, stream):
                self._recorder.note(journal.GapEntry(clip=self.number, start=start, length=length, stream=stream))
            case Playback(start, length):
                self._recorder.note(journal.PlaybackEntry(clip=self.number, start=start, length=length))

    def close(self) -> None:
        self._audio.close()
        if self._video:
            self._video.close()


class Recorder:
    """Adds clips and takes to a recording. It never changes what is already there."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.earlier = Recording(folder)
        """The recording as it stood when this recorder opened it."""
        self._journal_lock = threading.Lock()
        self._clips = max(self.earlier.clip_numbers, default=0)
        self._takes = max(self.earlier.take_numbers, default=0)

    def note(self, entry: journal.JournalEntry) -> None:
        with self._journal_lock:
            append_row(self.folder / journal.JOURNAL, entry)

    @contextmanager
    def clip(self, audio_format: AudioFormat) -> Iterator[ClipWriter]:
        self._clips += 1
        try:
            self.note(journal.ClipStart(clip=self._clips, rate=audio_format.rate, channels=audio_format.channels))
            with closing(ClipWriter(self, self._clips, audio_format)) as writer:
                yield writer
            self.note(journal.ClipEnd(clip=writer.number, samples=writer.samples, frames=writer.frames))
        except (OSError, av.FFmpegError, soundfile.SoundFileError) as error:
            is_full = shutil.disk_usage(self.folder).free < _NEXT_TO_NOTHING
            raise WearbenchError(
                f"{self.folder}: cannot be written to, as {'the disk is full' if is_full else first_line(error)}. "
                "What was recorded is kept. Free some space, and give the same command again to go on."
            ) from error

    def next_take_number(self) -> int:
        self._takes += 1
        return self._takes

    def start_take(self, scenario: Scenario, files_digest: str | None = None) -> int:
        start = journal.TakeStart(
            take=self.next_take_number(),
            scenario_id=scenario.id,
            scenario_digest=scenario.digest,
            questions=tuple(line.say for line in scenario.questions),
            footage_digest=scenario.digest_without("do"),
            files_digest=files_digest,
            stops=tuple(section.id for section in scenario.sections) if scenario.shares_lines else None,
        )
        self.note(start)
        return self._takes


@contextmanager
def open_recorder(folder: Path, header: journal.Header) -> Iterator[Recorder]:
    """Start a recording, or go on with one that has the same header."""
    lock = claim_folder(folder, journal.HEADER, "a recording")
    try:
        if not (folder / journal.HEADER).exists():
            write_whole(folder / journal.HEADER, header.model_dump_json(indent=2).encode())
        recorder = Recorder(folder)
        recorder.earlier.check_matches(header)
        yield recorder
    finally:
        lock.release()
