"""Dry spoken lines, kept as files so that a simulation gives the same sound every time."""

import hashlib
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from wearbench.capture.framing import RATE
from wearbench.device.source import Samples
from wearbench.device.voice import Voice
from wearbench.errors import InputError
from wearbench.replay.durable import write_whole

SPEECH_FOLDER = "speech"


def speech_file(folder: Path, text: str) -> Path:
    """Named by its words, so that a line that is reworded cannot keep its old sound."""
    slug = "-".join(re.findall(r"[a-z0-9]+", text.lower()))[:40].rstrip("-") or "line"
    return folder / f"{slug}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.flac"


def read_line(folder: Path, text: str) -> Samples:
    """The line as mono at 16 kHz."""
    path = speech_file(folder, text)
    if not path.is_file():
        raise InputError(f'{path}: no speech for "{text}". Make it with: wearbench voice SCENARIOS')
    try:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise InputError(f"{path}: is damaged. Delete it and run: wearbench voice SCENARIOS") from error
    if not samples.any():
        raise InputError(f"{path}: is silent. Delete it and run: wearbench voice SCENARIOS")
    return np.asarray(soxr.resample(samples[:, 0], rate, RATE), np.float32)


def voice_lines(texts: Iterable[str], folder: Path, voice_name: str) -> Iterator[Path]:
    """Speak each line that has no file yet with Piper, and yield the new files."""
    missing = [text for text in dict.fromkeys(texts) if not speech_file(folder, text).exists()]
    if not missing:
        return
    voice = Voice(voice_name)
    folder.mkdir(parents=True, exist_ok=True)
    for text in missing:
        if not len(spoken := voice.say(text)):
            raise InputError(f'"{text}": Piper finds nothing to say in this line. Reword it.')
        samples = soxr.resample(spoken, voice.rate, RATE)
        encoded = io.BytesIO()
        soundfile.write(encoded, 0.25 * samples, RATE, format="FLAC", subtype="PCM_16")
        write_whole(speech_file(folder, text), encoded.getvalue())
        yield speech_file(folder, text)
