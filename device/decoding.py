"""From PyAV's decoded frames to a Source's audio and frames, placed by their timestamps."""

from collections.abc import Iterable, Iterator

import av
import numpy as np

from wearbench.device.images import encode_jpeg, turn_clockwise
from wearbench.device.source import AudioBlock, AudioFormat, Frame, Gap, Samples
from wearbench.errors import InputError

FRAME_PERIOD_MS = 200
# Containers round timestamps, so audio within this much of its place counts as continuous.
JITTER_S = 0.04


def continuous_audio(
    decoded: Iterable[av.AudioFrame], audio_format: AudioFormat, origin_s: float, source_name: str
) -> Iterator[AudioBlock | Gap]:
    """Keep audio on its timestamps: fill holes with silence, and drop what would play twice."""
    rate = audio_format.rate
    position = 0
    for frame in decoded:
        if AudioFormat(frame.sample_rate, frame.layout.nb_channels) != audio_format:
            raise InputError(
                f"{source_name}: the audio changes its rate or channel count at {position / rate:.1f} s. "
                "Export it again with one format throughout."
            )
        samples = _to_samples(frame)
        if not np.isfinite(samples).all():
            raise InputError(
                f"{source_name}: the audio holds values that are not numbers at {position / rate:.1f} s. "
                "Export it again."
            )
        late = 0 if frame.time is None else round((frame.time - origin_s) * rate) - position
        if late > JITTER_S * rate:
            yield Gap(position, late)
            for filled in range(0, late, rate):
                yield AudioBlock(np.zeros((min(rate, late - filled), audio_format.channels), np.float32))
            position += late
        elif late < -JITTER_S * rate:
            samples = samples[-late:]
        position += len(samples)
        yield AudioBlock(samples)


def candidate_frames(decoded: Iterable[av.VideoFrame], origin_s: float) -> Iterator[Frame]:
    """Keep the first frame of every FRAME_PERIOD_MS, turned as its rotation tag asks."""
    showing_at_start = None
    last_period = -1
    for frame in decoded:
        if frame.pts is None:
            continue
        time_ms = round((frame.time - origin_s) * 1000)
        if time_ms < 0:
            showing_at_start = frame
            continue
        if showing_at_start is not None and last_period < 0 < time_ms:
            last_period = 0
            yield _to_frame(showing_at_start, 0)
        if time_ms // FRAME_PERIOD_MS > last_period:
            last_period = time_ms // FRAME_PERIOD_MS
            yield _to_frame(frame, time_ms)
    if showing_at_start is not None and last_period < 0:
        yield _to_frame(showing_at_start, 0)


def _to_frame(frame: av.VideoFrame, time_ms: int) -> Frame:
    pixels = np.asarray(frame.to_ndarray(format="bgr24"), np.uint8)
    return Frame(time_ms, encode_jpeg(turn_clockwise(pixels, -frame.rotation)))


def _to_samples(frame: av.AudioFrame) -> Samples:
    # FFmpeg's converter would treat the microphones as a surround layout, and may mix them.
    raw = frame.to_ndarray()
    by_channel = raw.T if frame.format.is_planar else raw.reshape(-1, frame.layout.nb_channels)
    samples = np.ascontiguousarray(by_channel, np.float32)
    if raw.dtype.kind == "f":
        return samples
    full_scale = np.float32(2 ** (8 * raw.dtype.itemsize - 1))
    return samples / full_scale - np.float32(raw.dtype.kind == "u")
