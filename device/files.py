"""Opening media of any kind: one file, or a video, sound files and stills that belong together."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from wearbench.device.images import read_still
from wearbench.device.media_file import AssembledSource, FrameReader, MediaFile, SilentVideo, microphones_among
from wearbench.device.packets import VideoPacket, candidate_frames
from wearbench.device.source import Frame
from wearbench.device.syncing import find_offset_s
from wearbench.device.tracks import AudioTrack, Tracks, check_present, read_tracks
from wearbench.device.vrs import VrsFile
from wearbench.errors import InputError

log = logging.getLogger(__name__)

VIDEO_SUFFIXES = frozenset({".mkv", ".mp4", ".mov", ".m4v", ".webm", ".avi", ".ts", ".mts", ".m2ts", ".flv", ".vrs"})
SOUND_SUFFIXES = frozenset({".wav", ".flac", ".m4a", ".mka", ".mp3", ".aac", ".ogg", ".opus"})
STILL_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"})
MEDIA_SUFFIXES = VIDEO_SUFFIXES | SOUND_SUFFIXES
MAX_LENGTH_DIFFERENCE_S = 1.0


def open_file(path: Path, channels: int | None = None) -> MediaFile | VrsFile:
    check_present(path)
    return VrsFile(path) if path.suffix.lower() == ".vrs" else MediaFile(path, channels)


def open_footage(path: Path, channels: int | None = None) -> MediaFile | SilentVideo | VrsFile:
    """Open a file as `open_file` does, or a video that has no sound."""
    if path.suffix.lower() == ".vrs":
        return open_file(path)
    found = read_tracks(path)
    is_silent = not found.audio and found.video_starts_at_s is not None
    return SilentVideo(found, channels) if is_silent else MediaFile(path, channels, found)


def open_together(
    sounds: Sequence[Path], video: Path | None, stills: Mapping[float, Path], channels: int | None
) -> AssembledSource:
    """Open files as one source. `sounds` are in the order of their channels, and `stills` are by time in seconds."""
    files = [read_tracks(path) for path in sounds]
    tracks = [track for file in files for track in microphones_among(file, channels)]
    name = str(sounds[0]) + f" and {len(sounds) - 1} more" * (len(sounds) > 1)
    if _differ_in_length(files):
        raise InputError(f"{name}: differ in length, so they are not one recording's microphones. Export them again.")
    frames: FrameReader | None = partial(_still_frames, stills) if stills else None
    if video:
        footage = read_tracks(video)
        if footage.video_starts_at_s is None:
            raise InputError(f"{video} and {name}: are both only sound. Keep one, or put each in its own folder.")
        frames = partial(footage.frames_from, _start_in(footage, files[0], tracks[0]))
    return AssembledSource(name, tracks, frames)


def _start_in(footage: Tracks, sound: Tracks, track: AudioTrack) -> float:
    """Return when the separate sound starts, on the video's clock."""
    if footage.audio and (offset_s := find_offset_s(footage.audio[0], track)) is not None:
        log.info("%s: takes the place of the sound in %s, from %.2f s into it.", sound.path, footage.path, offset_s)
        return footage.audio[0].starts_at_s + offset_s
    if _differ_in_length([footage, sound]):
        raise InputError(
            f"{footage.path} and {sound.path}: last {footage.duration_s:.1f} and {sound.duration_s:.1f} s, and share "
            "no sound to line them up by. Trim them to start and end together."
        )
    log.info("%s and %s: are taken to start together.", footage.path, sound.path)
    return footage.video_starts_at_s or 0.0


def _differ_in_length(files: Sequence[Tracks]) -> bool:
    lengths = [file.duration_s for file in files if file.duration_s]
    return bool(lengths) and max(lengths) - min(lengths) > MAX_LENGTH_DIFFERENCE_S


def _still_frames(stills: Mapping[float, Path], start_ms: int) -> Iterator[Frame]:
    return candidate_frames((VideoPacket(at, partial(read_still, stills[at])) for at in sorted(stills)), start_ms)
