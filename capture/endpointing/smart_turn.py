"""Smart Turn v3, Pipecat's model that tells from the sound of speech whether the speaker has finished."""

from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view

from wearbench.base.hub import find_model, hash_file
from wearbench.capture.audio.framing import RATE
from wearbench.device.source import Samples
from wearbench.errors import InputError, first_line

FILE = "smart-turn-v3.2-cpu.onnx"
WINDOW = 8 * RATE
# Its encoder is Whisper's, and so are its features.
_FFT_SIZE, _HOP, _MEL_BANDS = 400, 160, 80


class EndDetector(Protocol):
    revision: str

    def chance_of_an_end(self, audio: Samples) -> float:
        """Return the probability that mono speech at 16 kHz, which has just paused, is over."""


class SmartTurn:
    def __init__(self, name: str) -> None:
        from faster_whisper.feature_extractor import FeatureExtractor

        path = find_detector(name)
        self._mel_filters = FeatureExtractor.get_mel_filters(RATE, _FFT_SIZE, _MEL_BANDS)
        options = onnxruntime.SessionOptions()
        options.inter_op_num_threads = options.intra_op_num_threads = 1
        try:
            self._model = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
            self.chance_of_an_end(np.zeros(RATE, np.float32))
        except Exception as error:  # ONNX Runtime's errors share no base class.
            raise InputError(
                f"{path}: cannot be loaded as Smart Turn v3 ({first_line(error)}). Pass its {FILE} to --turn-model."
            ) from error
        self.revision = hash_file(path).hex()[:40]

    def chance_of_an_end(self, audio: Samples) -> float:
        (chance,) = self._model.run(None, {"input_features": self._features(audio)[None]})
        return float(chance.item())

    def _features(self, audio: Samples) -> Samples:
        """Return the log-mel spectrogram of the last 8 s, as (bands, frames)."""
        window = np.pad(audio[-WINDOW:].astype(float), (max(WINDOW - len(audio), 0), 0))
        window = (window - window.mean()) / max(window.std(), 1e-9)
        frames = sliding_window_view(np.pad(window, _FFT_SIZE // 2, "reflect"), _FFT_SIZE)[:-1:_HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(_FFT_SIZE + 1)[:-1])) ** 2
        # The last bits of a matrix product would depend on the number of threads, and a replay must be exact.
        levels = np.log10(np.einsum("bf,tf->bt", self._mel_filters, power).clip(1e-10))
        features: Samples = (levels.clip(levels.max() - 8) / 4 + 1).astype(np.float32)
        return features


def find_detector(name: str) -> Path:
    """Return the model's file, given that, its folder or its name on the hub."""
    path = Path(name)
    if path.suffix != ".onnx":
        try:
            path = find_model(name, [FILE]).folder / FILE
        except InputError as error:
            raise InputError(f"{error} The folder goes to --turn-model, and must hold {FILE}.") from error
    if not path.is_file():
        raise InputError(f"{path}: does not exist. Pass Smart Turn's .onnx file, or its folder, to --turn-model.")
    return path
