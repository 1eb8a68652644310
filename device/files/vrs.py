"""A Project Aria VRS file as a Source."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np

from wearbench.device.images import encode_jpeg, turn_clockwise
from wearbench.device.packets import AudioPacket, VideoPacket, candidate_frames, continuous_audio
from wearbench.device.source import AudioEvent, AudioFormat, Frame, SeekableSource, skip_to
from wearbench.errors import InputError, first_line, missing_package

LIBRARY_HAS_WHEELS = sys.version_info < (3, 13) and sys.platform != "win32"


class VrsFile(SeekableSource):
    def __init__(self, path: Path) -> None:
        try:
            from projectaria_tools.core import data_provider, sensor_data, stream_id
        except ImportError as error:
            if LIBRARY_HAS_WHEELS:
                raise missing_package(f"{path}: reading VRS", "projectaria-tools", extra="aria") from error
            raise InputError(
                f"{path}: reading VRS needs projectaria-tools, which is built only for Python 3.11 and 3.12, on Linux "
                "and macOS. Install wearbench under one of those (on Windows, inside WSL), and there run: "
                "python -m pip install projectaria-tools"
            ) from error
        self.name = str(path)
        self._microphones, self._camera = stream_id.StreamId("231-1"), stream_id.StreamId("214-1")
        with _library_log() as library_log, self._explaining():
            self._file = data_provider.create_vrs_data_provider(str(path))
            library_log.seek(0)
            # The library opens a cut-off file, and says so only in its log.
            if self._file is None or b"beyond the end of the file" in library_log.read():
                raise InputError(f"{path}: is cut off, or is not a VRS file. Copy it from the glasses again.")
            streams = [str(stream) for stream in self._file.get_all_streams() if self._file.get_num_data(stream)]
            if str(self._microphones) not in streams:
                raise InputError(f"{path}: has no audio stream. Record with a profile that has the microphones on.")
            self.has_video = str(self._camera) in streams
            audio = self._file.get_audio_configuration(self._microphones)
            self.audio_format = AudioFormat(audio.sample_rate, audio.num_channels)
            self._origin_ns = self._file.get_audio_data_by_index(self._microphones, 0)[1].capture_timestamps_ns[0]
            device_time = sensor_data.TimeDomain.DEVICE_TIME
            self._picture_times_ns = self._file.get_timestamps_ns(self._camera, device_time) if self.has_video else []
        self._is_gen1 = self._file.get_device_version().name == "Gen1"
        self.profile_name = "aria-gen1" if self._is_gen1 else "aria-gen2"

    def __reduce__(self) -> tuple[type["VrsFile"], tuple[Path]]:
        """Pickle the path alone, since the library's handle cannot go to another process."""
        return VrsFile, (Path(self.name),)

    def audio_from(self, start: int) -> Iterator[AudioEvent]:
        # The timestamps drift against the samples, so only counting from the first finds a sample's place.
        with self._explaining():
            yield from skip_to(start, continuous_audio(self._sounds(), self.audio_format, self.name))

    def frames_from(self, start_ms: int) -> Iterator[Frame]:
        times_s = ((time_ns - self._origin_ns) / 1e9 for time_ns in self._picture_times_ns)
        pictures = (VideoPacket(time_s, partial(self._jpeg, index)) for index, time_s in enumerate(times_s))
        with self._explaining():
            yield from candidate_frames(pictures, start_ms)

    def _sounds(self) -> Iterator[AudioPacket]:
        full_scale = 2**31 if self._is_gen1 else 2**15
        for index in range(self._file.get_num_data(self._microphones)):
            audio, record = self._file.get_audio_data_by_index(self._microphones, index)
            if times_ns := record.capture_timestamps_ns:
                samples = (np.reshape(audio.data, (-1, self.audio_format.channels)) / full_scale).astype(np.float32)
                yield AudioPacket((times_ns[0] - self._origin_ns) / 1e9, samples, self.audio_format.rate)

    def _jpeg(self, index: int) -> bytes:
        red_first = self._file.get_image_data_by_index(self._camera, index)[0].to_numpy_array()
        # Gen 1's sensor lies on its side.
        return encode_jpeg(turn_clockwise(red_first[:, :, ::-1], 90 if self._is_gen1 else 0))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, IndexError) as error:
            raise InputError(f"{self.name}: is damaged ({first_line(error)}). Copy it again.") from error


@contextmanager
def _library_log() -> Iterator[IO[bytes]]:
    """Catch what the library writes straight to standard error."""
    with tempfile.TemporaryFile() as caught:
        original = os.dup(2)
        os.dup2(caught.fileno(), 2)
        try:
            yield caught
        finally:
            os.dup2(original, 2)
            os.close(original)
