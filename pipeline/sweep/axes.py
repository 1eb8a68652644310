"""The settings that a sweep compares with the clean recording, read from `--vary` and `--setting`."""

import re
from collections.abc import Callable, Iterator, Sequence

from wearbench.device.degrade.limits import asked_degradation
from wearbench.errors import InputError, did_you_mean
from wearbench.pipeline.config.frame_policy import ONE, FramePolicy
from wearbench.pipeline.config.media_setting import FRAMES, KEYS, MediaSetting, as_typed
from wearbench.pipeline.config.mode import Mode, Scene
from wearbench.pipeline.running.degrading import reaching_the_model

AS_DEVICE = "as-device"
MAX_SETTINGS = 200

_NAMED = re.compile(r"(?:(?P<name>[^=:]+):)?(?P<pairs>.*)", re.DOTALL)


def read_settings(
    varied: Sequence[str], combined: Sequence[str], clean: MediaSetting, find_profile: Callable[[str], str]
) -> dict[MediaSetting, str | None]:
    """Each setting but the clean one, with its name if it has one. Raises InputError."""
    asked = [*(one for text in varied for one in _varied(text)), *map(_combined, combined)]
    if len(asked) > MAX_SETTINGS:
        raise InputError(f"The sweep has {len(asked)} settings, and the limit is {MAX_SETTINGS}. Split it up.")
    settings: dict[MediaSetting, str | None] = {}
    for place, name, keys in asked:
        try:
            setting = _setting(keys, clean, find_profile)
        except InputError as error:
            raise InputError(f"{place}: {str(error).removeprefix('--degrade: ')}") from error
        if name and any(name == other and setting != its for its, other in settings.items()):
            raise InputError(f"{place}: another setting is called '{name}' too. Give each its own name.")
        if setting != clean:
            settings[setting] = settings.get(setting) or name
    return settings


def in_mode(setting: MediaSetting, mode: Mode) -> MediaSetting:
    """The part of a setting that changes what the model gets."""
    return MediaSetting(
        reaching_the_model(setting.degradation, mode), setting.frames if mode.scene is Scene.FRAMES else ONE
    )


def check_bears_on(setting: MediaSetting, clean: MediaSetting, modes: Sequence[Mode]) -> None:
    if all(in_mode(setting, mode) == in_mode(clean, mode) for mode in modes):
        fix = "whisper speech" if setting.degradation.changes_sound else "frames"
        raise InputError(
            f"{as_typed(setting.against(clean))}: changes nothing that the model gets in "
            f"{' or '.join(map(str, modes))}. Leave it out, or use a mode with {fix}."
        )


def _varied(text: str) -> Iterator[tuple[str, str | None, dict[str, str]]]:
    place, (key, _, listed) = f"--vary {text}", text.partition("=")
    key, values = _known_key(key, place), [value.strip() for value in listed.split(",")]
    if not all(values):
        raise InputError(f"{place}: lacks a value. Write KEY=VALUE,VALUE, as in side=320,160.")
    if any("=" in value for value in values):
        raise InputError(f"{place}: takes one key. Repeat --vary for another, or join keys with --setting.")
    for value in values:
        yield place, value if key == AS_DEVICE else None, {key: value}


def _combined(text: str) -> tuple[str, str | None, dict[str, str]]:
    place, found = f"--setting {text}", _NAMED.fullmatch(text)
    assert found
    pairs = [pair.partition("=") for pair in found["pairs"].split(",")]
    if not all(value.strip() for _, _, value in pairs):
        raise InputError(f"{place}: cannot be read. Write NAME:KEY=VALUE,KEY=VALUE, as in thrifty:side=320,mics=0+3.")
    keys = {_known_key(key, place): value.strip() for key, _, value in pairs}
    if len(keys) < len(pairs):
        raise InputError(f"{place}: gives a key twice. Keep one, or compare values with --vary.")
    return place, (found["name"] or "").strip() or (keys.get(AS_DEVICE) if len(keys) == 1 else None), keys


def _known_key(typed: str, place: str) -> str:
    known = {key.replace("_", "-"): key for key in (*KEYS, AS_DEVICE)}
    if (key := known.get(typed.strip().lower().replace("_", "-"))) is None:
        hint = did_you_mean(typed.strip().lower(), known.values())
        raise InputError(f"{place}: '{typed}' is not a key.{hint} The keys are {', '.join(known.values())}.")
    return key


def _setting(keys: dict[str, str], clean: MediaSetting, find_profile: Callable[[str], str]) -> MediaSetting:
    degraded = {key: value for key, value in keys.items() if key not in (FRAMES, AS_DEVICE)}
    profile = find_profile(keys[AS_DEVICE]) if AS_DEVICE in keys else None
    return MediaSetting(
        asked_degradation([as_typed(degraded)], profile), str(FramePolicy.parse(keys.get(FRAMES, clean.frames)))
    )
