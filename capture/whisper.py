"""Speech to text with faster-whisper."""

import logging
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from filelock import FileLock

from wearbench.capture.framing import RATE
from wearbench.capture.hub import ModelFiles, cache_folder, find_model, quieten_transformers
from wearbench.capture.settings import CaptureSettings
from wearbench.device.source import Samples
from wearbench.errors import InputError, did_you_mean, first_line

log = logging.getLogger(__name__)

WINDOW_S = 30
# Real speech in heavy noise goes down to about -0.8; words made up from noise lie below.
LEAST_LOG_PROBABILITY = -1.2
# The bar is higher where Whisper itself thinks that nobody spoke.
NO_SPEECH_PROBABILITY = 0.6
LEAST_LOG_PROBABILITY_IF_NO_SPEECH = -0.7
MOST_COMPRESSION = 2.4


@dataclass(frozen=True)
class Transcript:
    text: str
    doubt: str | None = None
    """Why the text should not be trusted, if it should not."""


class Transcriber(Protocol):
    @property
    def revision(self) -> str: ...

    def transcribe(self, audio: Samples) -> Transcript:
        """`audio` is mono at 16 kHz. Nothing else is passed, so a script cannot prime the result."""


class Whisper:
    def __init__(self, settings: CaptureSettings) -> None:
        from faster_whisper import WhisperModel

        files = find_model(settings.whisper)
        self.revision = files.revision
        try:
            self._model = WhisperModel(str(_converted(files)), device="cpu", compute_type="int8")
        except (RuntimeError, ValueError, OSError) as error:
            raise InputError(
                f"{settings.whisper}: cannot be loaded as Whisper ({first_line(error)}). "
                "Pass a Whisper model to --whisper, such as openai/whisper-base."
            ) from error
        languages = [*self._model.supported_languages, "auto"]
        if settings.language not in languages:
            raise InputError(
                f"{settings.whisper} has no language '{settings.language}'."
                + (did_you_mean(settings.language, languages) or " Pass a code such as en or de, or auto.")
            )
        self._language = None if settings.language == "auto" else settings.language

    def transcribe(self, audio: Samples) -> Transcript:
        seconds = len(audio) / RATE
        found, _ = self._model.transcribe(
            audio * np.float32(0.5 / max(float(np.abs(audio).max()), 1e-6)),
            language=self._language,
            temperature=0,  # Whisper's retries sample at random, and a replay must give the same words.
            condition_on_previous_text=False,
            without_timestamps=seconds <= WINDOW_S,
            no_speech_threshold=None,
            max_new_tokens=min(440, 24 + round(15 * seconds)),
        )
        segments = [segment for segment in found if any(map(str.isalnum, segment.text))]
        if not segments:
            return Transcript("", "Whisper heard no words")
        text = " ".join(segment.text.strip() for segment in segments)
        log_probability = float(np.mean([segment.avg_logprob for segment in segments]))
        no_speech = min(segment.no_speech_prob for segment in segments) > NO_SPEECH_PROBABILITY
        if log_probability < (LEAST_LOG_PROBABILITY_IF_NO_SPEECH if no_speech else LEAST_LOG_PROBABILITY):
            return Transcript(text, f"Whisper was guessing (log-probability {log_probability:.1f})")
        if min(segment.compression_ratio for segment in segments) > MOST_COMPRESSION:
            return Transcript(text, "Whisper repeated itself")
        return Transcript(text)


def _converted(files: ModelFiles) -> Path:
    """The model in CTranslate2's format, converted on first use."""
    if (files.folder / "model.bin").is_file():
        return files.folder
    target = cache_folder() / "whisper" / f"{files.revision}-int8"
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.is_dir():
            from ctranslate2.converters import TransformersConverter

            log.info("Converting Whisper to int8, once, into %s", target)
            quieten_transformers()
            converter = TransformersConverter(
                str(files.folder), copy_files=["tokenizer.json", "preprocessor_config.json"]
            )
            with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
                Path(converter.convert(f"{scratch}/model", quantization="int8")).rename(target)
    return target
