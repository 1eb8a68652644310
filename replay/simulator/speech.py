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
from wearbench.errors import InputError, first_line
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
    try:
        from piper import PiperVoice
    except ImportError as error:
        raise InputError("Voicing lines needs Piper. From the checkout, run: pip install '.[piper]'") from error
    voice = PiperVoice.load(_find_voice(voice_name))
    folder.mkdir(parents=True, exist_ok=True)
    for text in missing:
        chunks = [chunk.audio_float_array for chunk in voice.synthesize(text)]
        if not chunks:
            raise InputError(f'"{text}": Piper finds nothing to say in this line. Reword it.')
        samples = soxr.resample(np.concatenate(chunks), voice.config.sample_rate, RATE)
        encoded = io.BytesIO()
        soundfile.write(encoded, 0.25 * samples, RATE, format="FLAC", subtype="PCM_16")
        write_whole(speech_file(folder, text), encoded.getvalue())
        yield speech_file(folder, text)


def _find_voice(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    from huggingface_hub import hf_hub_download

    remote = f"{name.split('_')[0]}/{name.replace('-', '/')}/{name}.onnx"
    try:
        hf_hub_download("rhasspy/piper-voices", f"{remote}.json")
        return Path(hf_hub_download("rhasspy/piper-voices", remote))
    except Exception as error:  # The hub client's errors share no base class.
        raise InputError(
            f"{name}: is not a file, and could not be fetched from rhasspy/piper-voices ({first_line(error)}). "
            "Pass a name such as en_US-ljspeech-medium, or the path of an .onnx voice."
        ) from error
