"""A test of a few seconds of live media, which finds what is wrong with a set-up before a session does."""

from dataclasses import asdict, dataclass
from itertools import combinations

import numpy as np

from wearbench.device.images import decode_jpeg
from wearbench.device.live.source import LiveSource
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import AudioBlock, Dropout, Frame, Samples

CLIPPED = 0.99
DEAD_DBFS = -100
DEAD_BELOW_LOUDEST_DB = 40
DUPLICATE_CORRELATION = 0.9999


def dbfs(samples: Samples) -> list[float]:
    """Return each channel's level in dBFS, from (samples, channels)."""
    return [round(float(level), 1) for level in 20 * np.log10(np.maximum(samples.std(axis=0), 1e-6))]


@dataclass(frozen=True)
class Checkup:
    rate: int
    levels_dbfs: list[float]
    dead: list[int]
    duplicated: list[tuple[int, int]]
    clipped: list[int]
    lost_s: float
    frame_size: tuple[int, int] | None
    frame_rate: float | None
    frame_age_ms: float | None
    """The median age of the newest frame, without whatever delay the camera itself adds."""
    problems: list[str]

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def check_up(source: LiveSource, profile: DeviceProfile, seconds: float) -> Checkup:
    rate, channels = source.audio_format.rate, source.audio_format.channels
    blocks, ages_ms = [np.zeros((1, channels), np.float32)], []
    newest: Frame | None = None
    position = lost = 0
    pictures_before = source.pictures_seen
    for event in source.events():
        if isinstance(event, Frame):
            newest = event
        elif isinstance(event, Dropout) and event.stream == "audio":
            lost += event.length
        elif isinstance(event, AudioBlock):
            blocks.append(event.samples)
            position += len(event.samples)
            ages_ms += [max(1000 * position / rate - newest.time_ms, 0)] if newest else []
            if position >= seconds * rate:
                break

    audio = np.concatenate(blocks)
    levels, used = dbfs(audio), profile.channel_map
    dead_below = max(DEAD_DBFS, max(levels[one] for one in used) - DEAD_BELOW_LOUDEST_DB)
    dead = [one for one in used if levels[one] < dead_below]
    duplicated = [
        (first, second)
        for first, second in combinations([one for one in used if one not in dead], 2)
        if abs(np.corrcoef(audio[:, first], audio[:, second])[0, 1]) > DUPLICATE_CORRELATION
    ]
    clipped = [one for one in used if np.abs(audio[:, one]).max() >= CLIPPED]
    problems = [
        *(f"Channel {one} is dead. Check that it is not muted, and the profile's channel map." for one in dead),
        *(f"Channels {one} and {twin} carry the same signal. Keep one in the profile." for one, twin in duplicated),
        *(f"Channel {one} clips. Turn its gain down." for one in clipped),
    ]
    if lost:
        problems.append(f"{lost / rate:.2f} s of audio was lost. Check the connection.")
    if source.has_video and newest is None:
        problems.append("No frame came. If the camera sends stills, test for longer with --seconds.")
    height, width = decode_jpeg(newest.jpeg).shape[:2] if newest else (0, 0)
    pictures = source.pictures_seen - pictures_before
    return Checkup(
        rate=rate,
        levels_dbfs=levels,
        dead=dead,
        duplicated=duplicated,
        clipped=clipped,
        lost_s=lost / rate,
        frame_size=(width, height) if newest else None,
        frame_rate=round(pictures * rate / position, 1) if newest and position else None,
        frame_age_ms=round(float(np.median(ages_ms))) if ages_ms else None,
        problems=problems,
    )
