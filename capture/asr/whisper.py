"""Speech to text with faster-whisper."""

import logging
import re
import tempfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from filelock import FileLock
from threadpoolctl import ThreadpoolController

from wearbench.base.cores import is_side_by_side, usable_cores
from wearbench.base.hub import ModelFiles, cache_folder, find_model, quieten_transformers
from wearbench.base.word_errors import words_of
from wearbench.capture.audio.framing import RATE
from wearbench.capture.choices import Rules
from wearbench.capture.settings import CaptureSettings
from wearbench.device.source import Samples
from wearbench.errors import InputError, did_you_mean, first_line

log = logging.getLogger(__name__)

WINDOW_S = 30
# Speech in heavy noise goes down to a confidence of about -0.7, and words made up from noise reach about -1.15.
MIN_CONFIDENCE = -1.0
MIN_CONFIDENCE_FROM_THE_MOUTH = -1.4
# The doubt over how to write a word, as "Two." or "2", is not spread over others. Right ones go down to about -1.2.
MIN_CONFIDENCE_IN_ONE_WORD = -1.35
# Given a vocabulary, Whisper reads it back when it hears only noise.
MIN_CONFIDENCE_IN_NAMES = -0.9
# Noise gets up to about 0.35 for some language.
MIN_CHANCE_OF_ANOTHER_LANGUAGE = 0.7
MAX_COMPRESSION = 2.4
_FIRST_IDEOGRAPH = "\u2e80"
BEAM_SIZE = 5
# Whisper loops in a window that is shorter than this, or nearly full.
SHORT_WINDOW_S, MAX_IN_SHORT_WINDOW_S = 10, 8
# Above this, the two windows seldom disagree.
MIN_CONFIDENCE_IN_SHORT_WINDOW = -0.25
# A second try here does as well as one in the full window, in a third of the time.
MIDDLE_WINDOW_S = 15
# Whether sound is speech at all is left to the full window, on which the limits above were set.
MIN_CONFIDENCE_FOR_MIDDLE_WINDOW, MIN_CONFIDENCE_IN_MIDDLE_WINDOW = -0.9, -0.6
# This is room for most lines, and keeps a loop short. A line that fills it is given more.
MIN_TOKENS, TOKENS_A_SECOND = 14, 8
# CTranslate2 writes at most half of Whisper's 448 tokens. A prompt has to fit in the other half.
MAX_TOKENS, MAX_VOCABULARY_TOKENS = 224, 200
# Nobody says that many tokens in less time than this.
_MIN_SPLIT_S = 4
# For one line, or for a line each. More would cost memory and gain little.
MAX_CORES = 4
# The decoding steps of tiny and base are so short that waking more threads for them can take longer than they do.
_DECODES_ALONE_BELOW_BYTES = 100e6


@dataclass(frozen=True)
class Transcript:
    text: str
    confidence: float = 0.0
    """The mean log-probability of its tokens, less Whisper's own probability that nobody spoke."""
    language: str | None = None
    is_other_language: bool = False
    """It is not in the language that was asked for."""

    def doubt(self, min_confidence: float | None = None) -> str | None:
        """Return why the text should not be trusted, or None if it can be."""
        if not any(map(str.isalnum, self.text)):
            return "Whisper heard no words"
        if self.is_other_language:
            return f"it seems to be in another language (pass --language {self.language}, or auto)"
        if self.confidence < (min_confidence or self._usual_limit()):
            return f"Whisper was guessing (confidence {self.confidence:.1f})"
        return "Whisper repeated itself" if self.is_a_loop else None

    @property
    def is_a_loop(self) -> bool:
        # A letter counts as one byte. At UTF-8's three, any long line of Hindi or Thai would compress like a loop.
        encoded = b"".join(bytes([ord(one) % 256]) if one < _FIRST_IDEOGRAPH else one.encode() for one in self.text)
        # Any long text compresses well, so this looks at a window's worth at a time.
        pieces = (encoded[start : start + 400] for start in range(0, len(encoded), 400))
        return all(len(piece) > MAX_COMPRESSION * len(zlib.compress(piece)) for piece in pieces)

    def _usual_limit(self) -> float:
        return MIN_CONFIDENCE_IN_ONE_WORD if len(words_of(self.text)) == 1 else MIN_CONFIDENCE


class Transcriber(Protocol):
    revision: str
    workers: int
    """How many lines it may be given at once."""

    def transcribe(self, audio: Samples, any_language: bool = False) -> Transcript:
        """Transcribe mono audio at 16 kHz. No line is passed, so a script cannot prime the result."""


class Whisper:
    def __init__(self, settings: CaptureSettings, on_cuda: bool = False) -> None:
        from faster_whisper.tokenizer import Tokenizer

        files = find_model(settings.whisper)
        self.workers = threads = min(usable_cores(), MAX_CORES)
        try:
            folder = converted(files)
            on_gpu = _load_on_cuda(str(folder)) if on_cuda else None
            self._on_all_cores = cache(lambda: on_gpu or _load_on_cpu(folder, threads, workers=1))
            decodes_alone = threads > 1 and (folder / "model.bin").stat().st_size < _DECODES_ALONE_BELOW_BYTES
            self._decoder = _load_on_cpu(folder, 1, threads) if decodes_alone and not on_gpu else self._on_all_cores()
        except (RuntimeError, ValueError, OSError) as error:
            raise InputError(
                f"{settings.whisper}: cannot be loaded as Whisper ({first_line(error)}). "
                "Pass a Whisper model to --whisper, such as openai/whisper-base."
            ) from error
        # A GPU's arithmetic can change a word, so its transcripts share neither a run nor a cache with a CPU's.
        self.revision = files.revision + "+cuda" * bool(on_gpu)
        languages = [*self._decoder.supported_languages, "auto"]
        if settings.language not in languages:
            raise InputError(
                f"{settings.whisper} has no language '{settings.language}'."
                + (did_you_mean(settings.language, languages) or " Pass a code such as en or de, or auto.")
            )
        self._language = None if settings.language == "auto" else settings.language
        is_multilingual = self._decoder.model.is_multilingual
        self._tokenizer = Tokenizer(self._decoder.hf_tokenizer, is_multilingual, "transcribe", self._language or "en")
        self._hotwords = ", ".join(settings.vocabulary) + "." if settings.vocabulary else None
        if (tokens := len(self._tokenizer.encode(self._hotwords or ""))) > MAX_VOCABULARY_TOKENS:
            raise InputError(
                f"--vocabulary: takes {tokens} of Whisper's tokens, and {MAX_VOCABULARY_TOKENS} fit. Give fewer names."
            )
        self._tries_short_window = settings.short_window
        self._tries_middle_window = settings.capture_rules is not Rules.FIRST
        self._blas = ThreadpoolController().select(internal_api="openblas")

    @property
    def _model(self) -> Any:
        return self._decoder if is_side_by_side() else self._on_all_cores()

    def transcribe(self, audio: Samples, any_language: bool = False) -> Transcript:
        # The mel filters' last bits depend on the number of threads, and in int8 they can change a word.
        with self._blas.limit(limits=1):
            heard = self._transcribe(audio, None if any_language else self._language)
        only_names = self._hotwords and set(words_of(heard.text)) <= set(words_of(self._hotwords))
        return Transcript("") if only_names and heard.confidence < MIN_CONFIDENCE_IN_NAMES else heard

    def _transcribe(self, audio: Samples, language: str | None) -> Transcript:
        audio = audio * np.float32(0.5 / max(float(np.abs(audio).max()), 1e-6))
        max_tokens = min(MAX_TOKENS, MIN_TOKENS + round(TOKENS_A_SECOND * len(audio) / RATE))
        encoded = cache(partial(self._encode, audio, SHORT_WINDOW_S))
        heard = None
        if self._tries_short_window and language and len(audio) <= MAX_IN_SHORT_WINDOW_S * RATE:
            quick = self._in_short_window(encoded(), max_tokens)
            if quick and _stands(quick, MIN_CONFIDENCE_IN_SHORT_WINDOW):
                return quick
            heard = self._in_middle_window(audio, max_tokens, quick) if self._tries_middle_window else None
        heard = heard or self._in_full_window(audio, max_tokens, language)
        if language and heard.doubt(MIN_CONFIDENCE_IN_SHORT_WINDOW):
            return self._in_another_language(audio, encoded, max_tokens, heard) or heard
        return heard

    def _in_middle_window(self, audio: Samples, max_tokens: int, quick: Transcript | None) -> Transcript | None:
        """Return words that are good enough for a line that the short window is unsure of, if there are any."""
        if quick and quick.confidence < MIN_CONFIDENCE_FOR_MIDDLE_WINDOW:
            return None
        again = self._in_short_window(self._encode(audio, MIDDLE_WINDOW_S), max_tokens)
        return again if again and _stands(again, MIN_CONFIDENCE_IN_MIDDLE_WINDOW) else None

    def _in_another_language(
        self, audio: Samples, encoded: Callable[[], Any], max_tokens: int, heard: Transcript
    ) -> Transcript | None:
        """Return the speaker's own words, if those that were `heard` are Whisper's try at translating them."""
        if not self._model.model.is_multilingual:
            return None
        (((token, chance), *_),) = self._model.model.detect_language(encoded())
        language = token.strip("<|>")
        if language == self._language or chance < MIN_CHANCE_OF_ANOTHER_LANGUAGE:
            return None
        # An accent can pass for its language, but then the words fit that language worse.
        own = self._in_full_window(audio, max_tokens, language)
        is_better = not own.doubt() and (own.confidence > heard.confidence or not heard.text)
        return replace(own, is_other_language=True) if is_better else None

    def _encode(self, audio: Samples, window_s: int) -> Any:
        window = audio[: window_s * RATE]
        features = self._model.feature_extractor(np.pad(window, (0, window_s * RATE - len(window))))
        return self._model.encode(features[:, :-1])

    def _in_short_window(self, encoded: Any, max_tokens: int) -> Transcript | None:
        """Return the transcript, or None if it does not end within `max_tokens`."""
        from faster_whisper.transcribe import get_suppressed_tokens

        prompt = self._prompt(without_timestamps=True)
        (result,) = self._decoder.model.generate(
            encoded,
            [prompt],
            beam_size=BEAM_SIZE,
            max_length=_max_length(prompt, max_tokens),
            suppress_tokens=get_suppressed_tokens(self._tokenizer, [-1]),
            return_scores=True,
            return_no_speech_prob=True,
        )
        if len(tokens := result.sequences_ids[0]) >= max_tokens:
            return None
        log_probability = result.scores[0] * len(tokens) / (len(tokens) + 1)  # As faster-whisper counts it.
        text = self._tokenizer.decode(tokens).strip()
        return Transcript(text, log_probability - result.no_speech_prob, self._language)

    def _in_full_window(self, audio: Samples, max_tokens: int, language: str | None) -> Transcript:
        """Return the transcript, whole however many tokens it takes."""
        heard, is_cut = self._decode(audio, max_tokens, language)
        if not is_cut or heard.is_a_loop:
            return heard
        if max_tokens < MAX_TOKENS:
            return self._in_full_window(audio, MAX_TOKENS, language)
        if len(audio) < _MIN_SPLIT_S * RATE:
            return heard
        halves = [self._in_full_window(half, MAX_TOKENS, heard.language) for half in _split_at_a_pause(audio)]
        spoken = [half for half in halves if half.text] or [heard]
        text, confidence = " ".join(half.text for half in spoken), max(half.confidence for half in spoken)
        return Transcript(text, confidence, heard.language)

    def _decode(self, audio: Samples, max_tokens: int, language: str | None) -> tuple[Transcript, bool]:
        """Return the transcript, and whether it ran out of tokens."""
        without_timestamps = len(audio) <= WINDOW_S * RATE
        prompt = self._prompt(without_timestamps)
        found, info = self._model.transcribe(
            audio,
            language=language,
            beam_size=BEAM_SIZE,
            temperature=0,  # Whisper's retries sample at random, and a replay must give the same words.
            condition_on_previous_text=False,
            without_timestamps=without_timestamps,
            no_speech_threshold=None,
            max_new_tokens=_max_length(prompt, max_tokens) - len(prompt),
            hotwords=self._hotwords,
        )
        segments = [segment for segment in found if any(map(str.isalnum, segment.text))]
        if not segments:
            return Transcript(""), False
        confidence = max(segment.avg_logprob - segment.no_speech_prob for segment in segments)
        heard = Transcript(" ".join(segment.text.strip() for segment in segments), confidence, info.language)
        return heard, any(len(segment.tokens) >= max_tokens for segment in segments)

    def _prompt(self, without_timestamps: bool) -> list[int]:
        return list(self._model.get_prompt(self._tokenizer, [], without_timestamps, hotwords=self._hotwords))


def _max_length(prompt: list[int], tokens: int) -> int:
    """Return the `max_length` that leaves room for so many tokens. CTranslate2 writes no more than half of it."""
    return max(2 * tokens, len(prompt) + tokens)


def _split_at_a_pause(audio: Samples) -> list[Samples]:
    """Split audio at the quietest tenth of a second in its middle third."""
    third, size = len(audio) // 3, RATE // 10
    levels = audio[third : third + third // size * size].reshape(-1, size).var(axis=1)
    return np.split(audio, [third + int(levels.argmin()) * size + size // 2])


def _keeping_openmp_count() -> Any:
    """Return a context that puts back the calling thread's OpenMP count, which loading sets and torch shares."""
    return ThreadpoolController().select(user_api="openmp").limit()


def _load_on_cpu(folder: Path, threads: int, workers: int) -> Any:
    from faster_whisper import WhisperModel

    with _keeping_openmp_count():
        return WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads, num_workers=workers)


def _load_on_cuda(folder: str) -> Any:
    """Load the model on the GPU, or warn and return None. CTranslate2 needs other CUDA libraries than torch does."""
    from faster_whisper import WhisperModel

    try:
        with _keeping_openmp_count():
            model = WhisperModel(folder, device="cuda", compute_type="int8")
        list(model.transcribe(np.zeros(RATE, np.float32), language="en")[0])  # They are loaded on first use.
    except (RuntimeError, ValueError) as error:
        log.warning(
            "Whisper cannot run on CUDA (%s), so it runs on the CPU. It needs a GPU, and cuBLAS for CUDA 12.",
            first_line(error),
        )
        return None
    return model


def _stands(transcript: Transcript, min_confidence: float) -> bool:
    return not (transcript.doubt(min_confidence) or _repeats_a_phrase(transcript.text))


def _repeats_a_phrase(text: str) -> bool:
    """Return whether three words come again, or the whole line is one thing said over."""
    words = re.findall(r"\w+", text.lower())
    phrases = list(zip(words, words[1:], words[2:], strict=False))
    return len(set(phrases)) < len(phrases) or 2 * len(set(words)) <= len(words)


def converted(files: ModelFiles) -> Path:
    """Return the folder of the model in CTranslate2's format, and convert it on first use."""
    if (files.folder / "model.bin").is_file():
        return files.folder
    target = cache_folder() / "whisper" / f"{files.revision}-int8"
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.is_dir():
            from ctranslate2.converters import TransformersConverter
            from transformers import WhisperProcessor

            log.info("Converting Whisper to int8, once, into %s", target)
            quieten_transformers()
            processor = WhisperProcessor.from_pretrained(files.folder)
            with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
                model = Path(TransformersConverter(str(files.folder)).convert(f"{scratch}/model", quantization="int8"))
                # faster-whisper reads these two files. Not every release of transformers saves them.
                processor.tokenizer.backend_tokenizer.save(str(model / "tokenizer.json"))
                processor.feature_extractor.to_json_file(model / "preprocessor_config.json")
                model.rename(target)
    return target
