"""Noise to fill a simulated room with."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np
import soxr
from scipy.fft import next_fast_len

from wearbench.capture.audio.framing import RATE
from wearbench.device.files.opening import open_file
from wearbench.device.source import Reals, audio_blocks
from wearbench.errors import InputError, did_you_mean
from wearbench.replay.simulator.speech import SPEECH_FOLDER, read_speech, speech_file
from wearbench.scenarios.loading import load_scenarios

Noise = Callable[[int, np.random.Generator], Reals]
"""Gives that many samples, mono at 16 kHz, and others on each call."""

WIND = "wind"
_TALKERS_A_PLACE = 3


def load_noise(name_or_path: str) -> Noise:
    kinds: dict[str, Noise] = {
        "white": partial(_coloured, slope=0),
        "pink": partial(_coloured, slope=1),
        "rumble": partial(_coloured, slope=2),
        "babble": _babble,
        WIND: _wind,
    }
    if name_or_path in kinds:
        return kinds[name_or_path]
    if not Path(name_or_path).is_file():
        raise InputError(
            f"{name_or_path}: is neither a kind of noise ({', '.join(kinds)}) nor a file."
            + (did_you_mean(name_or_path, kinds) or " Pass one of those, or a recording of noise.")
        )
    file = open_file(Path(name_or_path))
    blocks = [block[:, 0] for block in audio_blocks(file.events())]
    if not any(block.any() for block in blocks):
        raise InputError(f"{name_or_path}: is silent. Pass a recording of noise.")
    return partial(_excerpt, soxr.resample(np.concatenate(blocks), file.audio_format.rate, RATE))


def _excerpt(sound: Reals, length: int, random: np.random.Generator) -> Reals:
    return np.resize(np.roll(sound, random.integers(len(sound))), length)


def _coloured(length: int, random: np.random.Generator, slope: float) -> Reals:
    """Return noise whose power falls as frequency to the power of `slope`, from 100 Hz up."""
    size = next_fast_len(length, real=True)
    frequencies = np.maximum(np.fft.rfftfreq(size, 1 / RATE), 100)
    return np.fft.irfft(np.fft.rfft(random.standard_normal(length), size) / frequencies ** (slope / 2), size)[:length]


def _wind(length: int, random: np.random.Generator) -> Reals:
    gusts = random.lognormal(sigma=0.8, size=2 + 2 * length // RATE)
    return _coloured(length, random, slope=3) * np.interp(np.arange(length) * 2 / RATE, range(len(gusts)), gusts)


def _babble(length: int, random: np.random.Generator) -> Reals:
    """Return the starter set's lines at other pitches and backwards, so that none can be taken for a script's."""
    talk = _starter_speech()[::-1]
    talkers = [soxr.resample(talk, RATE * random.uniform(0.7, 1.1), RATE) for _ in range(_TALKERS_A_PLACE)]
    return np.asarray(np.sum([_excerpt(talker, length, random) for talker in talkers], axis=0))


@cache
def _starter_speech() -> Reals:
    starter = load_scenarios("starter")
    files = {speech_file(starter.folder / SPEECH_FOLDER, line.say) for one in starter.scenarios for line in one.lines}
    return np.concatenate([read_speech(file) for file in sorted(files)])
