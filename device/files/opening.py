"""Opening media of any kind: one file, or a video, sound files and stills that belong together."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from wearbench.device.files.media_file import AssembledSource, FrameReader, MediaFile, SilentFootage, microphones_among
from wearbench.device.files.syncing import find_offset_s, is_silent
from wearbench.device.files.tracks import AudioTrack, Tracks, check_present, read_chapters
from wearbench.device.files.vrs import VrsFile
from wearbench.device.images import read_still
from wearbench.device.packets import VideoPacket, candidate_frames
from wearbench.device.source import Frame
from wearbench.errors import InputError

log = logging.getLogger(__name__)

VIDEO_SUFFIXES = frozenset({".mkv", ".mp4", ".mov", ".m4v", ".webm", ".avi", ".ts", ".mts", ".m2ts", ".flv", ".vrs"})
SOUND_SUFFIXES = frozenset({".wav", ".flac", ".m4a", ".mka", ".mp3", ".aac", ".ogg", ".opus"})
STILL_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"})
MEDIA_SUFFIXES = VIDEO_SUFFIXES | SOUND_SUFFIXES
MAX_LENGTH_DIFFERENCE_S = 1.0

Footage = MediaFile | SilentFootage | VrsFile


def open_file(path: Path, channels: int | None = None) -> MediaFile | VrsFile:
    check_present(path)
    return VrsFile(path) if path.suffix.lower() == ".vrs" else MediaFile(path, channels)


def open_footage(path: Path, channels: int | None = None, later: Sequence[Path] = ()) -> Footage:
    """Open a file as `open_file` does, or a video that has no sound. `later` are the chapters that it goes on in."""
    if path.suffix.lower() == ".vrs":
        return open_file(path)
    found = read_chapters([path, *later])
    if found.audio or found.video_starts_at_s is None:
        return MediaFile(path, channels, found)
    return SilentFootage(path, partial(found.frames_from, found.video_starts_at_s), channels)


def open_stills(first: Path, stills: Mapping[float, Path], channels: int | None) -> SilentFootage:
    """Open stills that come with no sound. Only those that have times in seconds are frames of the source."""
    return SilentFootage(first, partial(_still_frames, stills) if stills else None, channels)


def open_together(
    sounds: Sequence[Sequence[Path]],
    video: Sequence[Path],
    stills: Mapping[float, Path],
    channels: int | None,
    must_share_sound: bool = False,
) -> AssembledSource:
    """Open files as one source. Each of the `sounds`, in the order of their channels, and the `video` are chapters.

    `stills` are by time in seconds. With `must_share_sound`, a video that has sound of its own must have the same.
    """
    files = [read_chapters(paths) for paths in sounds]
    tracks = [track for file in files for track in microphones_among(file, channels)]
    name = str(sounds[0][0]) + f" and {len(sounds) - 1} more" * (len(sounds) > 1)
    if _differ_in_length(files):
        raise InputError(f"{name}: differ in length, so they are not one recording's microphones. Export them again.")
    frames: FrameReader | None = partial(_still_frames, stills) if stills else None
    if video:
        footage = read_chapters(video)
        if footage.video_starts_at_s is None:
            raise InputError(f"{video[0]} and {name}: are both only sound. Keep one, or put each in its own folder.")
        frames = partial(footage.frames_from, _start_in(footage, files[0], tracks[0], must_share_sound))
    return AssembledSource(name, tracks, frames)


def _start_in(footage: Tracks, sound: Tracks, track: AudioTrack, must_share_sound: bool) -> float:
    """Return when the separate sound starts, on the video's clock."""
    if footage.audio and (offset_s := find_offset_s(footage.audio[0], track)) is not None:
        log.info("%s: takes the place of the sound in %s, from %.2f s into it.", sound.path, footage.path, offset_s)
        return footage.audio[0].starts_at_s + offset_s
    if _differ_in_length([footage, sound]):
        raise InputError(
            f"{footage.path} and {sound.path}: last {footage.duration_s:.1f} and {sound.duration_s:.1f} s, and share "
            "no sound to line them up by. Trim them to start and end together."
        )
    if must_share_sound and footage.audio and not is_silent(footage.audio[0]):
        raise InputError(f"{footage.path} and {sound.path}: hold different sound. Name both if they belong together.")
    log.info("%s and %s: are taken to start together.", footage.path, sound.path)
    return footage.video_starts_at_s or 0.0


def _differ_in_length(files: Sequence[Tracks]) -> bool:
    lengths = [file.duration_s for file in files if file.duration_s]
    return bool(lengths) and max(lengths) - min(lengths) > MAX_LENGTH_DIFFERENCE_S


def _still_frames(stills: Mapping[float, Path], start_ms: int) -> Iterator[Frame]:
    return candidate_frames((VideoPacket(at, partial(read_still, stills[at])) for at in sorted(stills)), start_ms)
