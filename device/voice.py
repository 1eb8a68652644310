"""Text to speech with Piper, which is an extra because of its licence (GPL)."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from wearbench.device.source import Samples
from wearbench.errors import InputError, first_line, missing_package


class Voice:
    def __init__(self, name_or_path: str) -> None:
        try:
            from piper import PiperVoice
        except ImportError as error:
            raise missing_package("Speaking with Piper", "piper-tts", extra="piper") from error
        self._voice = PiperVoice.load(_find(name_or_path))
        self.rate: int = self._voice.config.sample_rate
        self._own_language: str = self._voice.config.espeak_voice

    def say(self, text: str, language: str | None = None) -> Samples:
        """Return mono speech at `rate`, empty if there is nothing to say. Another language gets this voice's accent."""
        is_foreign = language and not self._own_language.startswith(language)
        self._voice.config.espeak_voice = language if is_foreign else self._own_language
        # Piper reads [[ ... ]] as phonemes.
        chunks = self._voice.synthesize(text.replace("[", " ").replace("]", " "))
        try:
            return np.concatenate([np.zeros(0, np.float32), *(chunk.audio_float_array for chunk in chunks)])
        except RuntimeError as error:
            raise InputError(
                f"Piper cannot speak '{language}' ({first_line(error)}). Use a code such as de."
            ) from error


def _find(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    from huggingface_hub import hf_hub_download

    remote = f"{name.split('_')[0]}/{name.replace('-', '/')}/{name}.onnx"

    def fetch(cached_only: bool) -> Path:
        hf_hub_download("rhasspy/piper-voices", f"{remote}.json", local_files_only=cached_only)
        return Path(hf_hub_download("rhasspy/piper-voices", remote, local_files_only=cached_only))

    with suppress(OSError, ValueError):
        return fetch(cached_only=True)
    try:
        return fetch(cached_only=False)
    except Exception as error:  # The hub client's errors share no base class.
        raise InputError(
            f"{name}: is not a file, and could not be fetched from rhasspy/piper-voices ({first_line(error)}). "
            "Pass a name such as en_US-ljspeech-medium, or the path of an .onnx voice."
        ) from error
