"""A degradation can only take away. This refuses one that asks for more than the media have."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median

from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.pictures import kept_sides
from wearbench.device.degrade.video import FULL_FPS
from wearbench.device.images import MAX_SIDE, decode_jpeg
from wearbench.device.profile import DeviceProfile, read_profile_file
from wearbench.device.source import Frame
from wearbench.errors import InputError

FULL_RATE = 16_000
"""The rate that capture works at."""
FRAMES_CHECKED = 6
# A camera's clock is seldom even.
FPS_TOLERANCE = 1.25


def asked_degradation(texts: Iterable[str] | None, device: str | None) -> Degradation:
    """Return what `--degrade` asks for, over what the glasses of `--as-device` deliver. Raises InputError."""
    degradation = Degradation.parse(texts or (), _delivered_by(device) if device else None)
    if (degradation.fps or 0) > FULL_FPS:
        raise InputError(f"--degrade: capture looks at {FULL_FPS:g} frames a second at most. Give 'fps' that or less.")
    if (degradation.side or 0) > MAX_SIDE:
        raise InputError(f"--degrade: capture keeps {MAX_SIDE} pixels a side at most. Give 'side' that or less.")
    return degradation


def _delivered_by(device: str) -> Degradation:
    """Return what a profile says that its glasses deliver, as far as capture would use it."""
    if not (delivers := read_profile_file(device).delivers):
        raise InputError(
            f"--as-device {device}: this profile does not say what its glasses deliver. "
            "Use --degrade, or add 'delivers' to a copy of the profile."
        )
    most = {"fps": FULL_FPS, "side": MAX_SIDE, "rate": FULL_RATE}
    return delivers.model_copy(update={key: min(value, most[key]) for key, value in delivers if value and key in most})


def check_sound(degradation: Degradation, name: str, rate: int, profile: DeviceProfile) -> None:
    if (degradation.rate or 0) > rate:
        raise _too_much(name, f"its sound is at {rate} Hz", "rate", degradation)
    if not set(degradation.mics or ()) <= set(channels := profile.channel_map):
        where = f"channel{'s' * (len(channels) > 1)} {', '.join(map(str, channels))}"
        raise _too_much(name, f"as '{profile.name}', it has a microphone only on {where}", "mics", degradation)


def check_frames(degradation: Degradation, name: str, first: Sequence[Frame]) -> None:
    """Check a video by its first frames."""
    if first:
        check_picture(degradation, name, decode_jpeg(first[0].jpeg).shape[:2])
    gaps_ms = [later.time_ms - earlier.time_ms for earlier, later in pairwise(first)]
    if gaps_ms and (degradation.fps or 0) > (fps := 1000 / median(gaps_ms)) * FPS_TOLERANCE:
        raise _too_much(name, f"has {fps:.2g} frames a second", "fps", degradation)


def check_still(degradation: Degradation, name: str, sides: Sequence[int]) -> None:
    check_picture(degradation, name, sides)
    timed = ["fps", "uplink_kbps", "freeze", "lag_ms", *["codec"] * bool(degradation.video_codec)]
    if key := next((key for key in timed if key in degradation.settings), None):
        raise InputError(
            f"{name}: is a still with no time, so {key}={degradation.settings[key]} cannot apply to it. "
            f"Name the stills for their times, as ID_7.5s.jpg, or pass --degrade {key}=off."
        )


def check_picture(degradation: Degradation, name: str, sides: Sequence[int]) -> None:
    if degradation.side and degradation.side > (side := max(kept_sides(sides, degradation))):
        crops = [f"{key}={value}" for key, value in degradation.settings.items() if key in ("fov", "aspect")]
        within = f" within {','.join(crops)}" if crops else ""
        raise _too_much(name, f"its longest side{within} has {side} pixels", "side", degradation)


def _too_much(name: str, has: str, key: str, degradation: Degradation) -> InputError:
    return InputError(
        f"{name}: {has}, so it cannot give {key}={degradation.settings[key]}. "
        f"Ask for no more than it has, or keep it as it is with --degrade {key}=off."
    )
