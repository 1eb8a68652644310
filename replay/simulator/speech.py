"""Dry spoken lines, kept as files so that a simulation gives the same sound every time."""

import hashlib
import io
import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from wearbench.base.durable import write_whole
from wearbench.base.hub import cache_folder
from wearbench.capture.audio.framing import RATE
from wearbench.device.source import Samples
from wearbench.device.voice import Voice
from wearbench.errors import InputError

log = logging.getLogger(__name__)

SPEECH_FOLDER = "speech"
NATIVE_VOICES = {
    "de": "de_DE-thorsten-medium",
    "es": "es_ES-davefx-medium",
    "fr": "fr_FR-siwis-medium",
    "it": "it_IT-paola-medium",
    "pt": "pt_BR-faber-medium",
}

_load_voice = cache(Voice)


def speech_file(folder: Path, text: str) -> Path:
    """Return a line's path, named by its words so that a line that is reworded cannot keep its old sound."""
    slug = "-".join(re.findall(r"[a-z0-9]+", text.lower()))[:40].rstrip("-") or "line"
    return folder / f"{slug}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.flac"


@cache
def voice_for(language: str, english_voice: str) -> str:
    if language == "en":
        return english_voice
    with suppress(KeyError, InputError):
        _load_voice(NATIVE_VOICES[language])
        return NATIVE_VOICES[language]
    log.warning(
        "No Piper voice for '%s' could be had, so an English one speaks it. Whisper hears that badly.", language
    )
    return english_voice


class Talker:
    """Speaks lines from a set's own `folder` where it has them, and otherwise with Piper, once and then cached."""

    def __init__(self, voice: str, folder: Path | None = None) -> None:
        self._voice, self._folder = voice, folder
        self._cache = cache_folder() / SPEECH_FOLDER / hashlib.sha256(voice.encode()).hexdigest()[:12]

    def say(self, text: str, language: str = "en") -> Samples:
        if self._folder and speech_file(self._folder, text).is_file():
            return read_speech(speech_file(self._folder, text))
        voice_lines({text: language}, self._cache, self._voice)
        return read_speech(speech_file(self._cache, text))


def read_speech(path: Path) -> Samples:
    """Read a spoken line as mono at 16 kHz."""
    try:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise InputError(f"{path}: is damaged. Delete it, and it is made again.") from error
    if not samples.any():
        raise InputError(f"{path}: is silent. Delete it, and it is made again.")
    return np.asarray(soxr.resample(samples[:, 0], rate, RATE), np.float32)


def voice_lines(texts: Mapping[str, str], folder: Path, voice_name: str) -> int:
    """Speak each line that has no file yet with Piper, in the language that it maps to. Returns how many there were."""
    missing = [text for text in texts if not speech_file(folder, text).exists()]
    for text in missing:
        voice = _load_voice(voice_name)
        if not len(spoken := voice.say(text, texts[text])):
            raise InputError(f'"{text}": Piper finds nothing to say in this line. Reword it.')
        folder.mkdir(parents=True, exist_ok=True)
        samples = soxr.resample(spoken, voice.rate, RATE)
        encoded = io.BytesIO()
        soundfile.write(encoded, 0.25 * samples, RATE, format="FLAC", subtype="PCM_16")
        write_whole(speech_file(folder, text), encoded.getvalue())
    return len(missing)
