"""Encodes speech as a model gets it: a mono, 16-bit WAV file at 16 kHz."""

import io

import numpy as np
import soundfile

from wearbench.capture.audio.framing import RATE
from wearbench.device.source import Samples


def to_wav(audio: Samples) -> bytes:
    """Returns the audio as a WAV file, peak-normalised to the level that Whisper gets."""
    return _encode(0.5 * audio / max(float(np.abs(audio).max()), 1e-6))


def wav_seconds(wav: bytes | None) -> float:
    return float(soundfile.info(io.BytesIO(wav)).duration) if wav else 0.0


def cut_wav(wav: bytes, seconds: float) -> bytes:
    if wav_seconds(wav) <= seconds:
        return wav
    return _encode(soundfile.read(io.BytesIO(wav), frames=int(seconds * RATE), dtype="int16")[0])


def _encode(samples: object) -> bytes:
    encoded = io.BytesIO()
    soundfile.write(encoded, samples, RATE, format="WAV", subtype="PCM_16")
    return encoded.getvalue()
