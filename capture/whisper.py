"""Speech to text with faster-whisper."""

import logging
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from filelock import FileLock

from wearbench.capture.cores import usable_cores
from wearbench.capture.framing import RATE
from wearbench.capture.hub import ModelFiles, cache_folder, find_model, quieten_transformers
from wearbench.capture.settings import CaptureSettings
from wearbench.device.source import Samples
from wearbench.errors import InputError, did_you_mean, first_line

log = logging.getLogger(__name__)

WINDOW_S = 30
# Speech in heavy noise goes down to a confidence of about -0.7, and words made up from noise reach about -1.15.
LEAST_CONFIDENCE = -1.0
LEAST_CONFIDENCE_FROM_THE_MOUTH = -1.4
MOST_COMPRESSION = 2.4
BEAM_SIZE = 5


@dataclass(frozen=True)
class Transcript:
    text: str
    confidence: float = 0.0
    """The mean log-probability of its tokens, less Whisper's own probability that nobody spoke."""
    language: str | None = None

    def doubt(self, least_confidence: float = LEAST_CONFIDENCE) -> str | None:
        """Why the text should not be trusted, if it should not."""
        if not any(map(str.isalnum, self.text)):
            return "Whisper heard no words"
        if self.confidence < least_confidence:
            return f"Whisper was guessing (confidence {self.confidence:.1f})"
        encoded = self.text.encode()
        # Any long text compresses well, so this looks at a window's worth at a time.
        pieces = (encoded[start : start + 400] for start in range(0, len(encoded), 400))
        if all(len(piece) > MOST_COMPRESSION * len(zlib.compress(piece)) for piece in pieces):
            return "Whisper repeated itself"
        return None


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
            self._model = WhisperModel(
                str(converted(files)), device="cpu", compute_type="int8", cpu_threads=usable_cores()
            )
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
        found, heard = self._model.transcribe(
            audio * np.float32(0.5 / max(float(np.abs(audio).max()), 1e-6)),
            language=self._language,
            beam_size=BEAM_SIZE,
            temperature=0,  # Whisper's retries sample at random, and a replay must give the same words.
            condition_on_previous_text=False,
            without_timestamps=seconds <= WINDOW_S,
            no_speech_threshold=None,
            max_new_tokens=min(440, 24 + round(15 * seconds)),
        )
        segments = [segment for segment in found if any(map(str.isalnum, segment.text))]
        if not segments:
            return Transcript("")
        confidence = max(segment.avg_logprob - segment.no_speech_prob for segment in segments)
        return Transcript(" ".join(segment.text.strip() for segment in segments), confidence, heard.language)


def converted(files: ModelFiles) -> Path:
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
