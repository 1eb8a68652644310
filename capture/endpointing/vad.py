"""Voice activity detection, by WebRTC's detector or the Silero model that faster-whisper ships."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import onnxruntime

from wearbench.capture.array.spectra import NoiseFloor
from wearbench.capture.audio.conditioning import RumbleFilter
from wearbench.capture.audio.framing import RATE, Reblocker, steps_in
from wearbench.capture.choices import Detector
from wearbench.capture.endpointing.whispered_speech import WhisperedSpeech
from wearbench.device.source import Samples
from wearbench.errors import WearbenchError

_CONTEXT = 64
_STARTS_ABOVE = 0.5
_STOPS_BELOW = 0.35
# Both miss quiet speech, and raw microphones are often 40 dB below a finished recording.
_TARGET_PEAK = 0.2
_MAX_GAIN = 300
_PEAK_DECAY = 0.5 ** (1 / steps_in(10))
_STANDS_OUT, _HANGOVER = 2, steps_in(0.25)

Vad = Callable[[Samples], bool]
"""Says whether a step of mono audio is speech."""


def open_vad(detector: Detector) -> Vad:
    is_speech, without_rumble = SileroVad() if detector is Detector.SILERO else WebRtcVad(), RumbleFilter()
    return lambda step: is_speech(without_rumble(step))


def above_the_noise(is_speech: Vad) -> Vad:
    """Return a cheaper detector, which asks `is_speech` only about sound that stands out from the steady noise."""
    floor, quiet_for = NoiseFloor(), 0

    def detect(step: Samples) -> bool:
        nonlocal quiet_for
        changes = step[1:] - step[:-1]  # These weigh the upper frequencies, where a room has least noise.
        floor.add(level := np.atleast_1d(changes @ changes))
        quiet_for = 0 if level[0] > _STANDS_OUT * floor.level[0] else quiet_for + 1
        return quiet_for < _HANGOVER and is_speech(step)

    return detect


class _AutomaticGain:
    def __init__(self) -> None:
        self._peak = 0.0

    def gain_for(self, step: Samples) -> np.float32:
        self._peak = max(self._peak * _PEAK_DECAY, float(np.abs(step).max()), _TARGET_PEAK / _MAX_GAIN)
        return np.float32(max(_TARGET_PEAK / self._peak, 1))


class WebRtcVad:
    """WebRTC's detector in its strictest mode. It takes 10 ms at a time, so the frames within a step vote."""

    def __init__(self) -> None:
        import webrtcvad

        self._vad = webrtcvad.Vad(3)
        self._gain = _AutomaticGain()
        self._frames = Reblocker(RATE // 100, 1)

    def __call__(self, step: Samples) -> bool:
        frames = self._frames.push(np.clip(step * self._gain.gain_for(step), -1, 1)[:, None])
        votes = [self._vad.is_speech((frame * 32767).astype("<i2").tobytes(), RATE) for frame in frames]
        return bool(2 * sum(votes) > len(votes))


@cache
def _model() -> onnxruntime.InferenceSession:
    # Found by path, since importing faster-whisper would bring in torch.
    package = find_spec("faster_whisper")
    path = Path(package.origin).parent / "assets/silero_vad_v6.onnx" if package and package.origin else None
    if path is None or not path.is_file():
        raise WearbenchError("faster-whisper's Silero v6 model is missing. Run: pip install faster-whisper==1.2.1")
    options = onnxruntime.SessionOptions()
    options.inter_op_num_threads = options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


class SileroVad:
    """Silero's detector for one stream. faster-whisper's own wrapper forgets its state between calls."""

    def __init__(self) -> None:
        self._model = _model()
        self._hidden = np.zeros((1, 1, 128), np.float32)
        self._cell = np.zeros((1, 1, 128), np.float32)
        self._context: Samples = np.zeros(_CONTEXT, np.float32)
        self._gain = _AutomaticGain()
        self._speaking = False
        self._is_whispered = WhisperedSpeech()

    def __call__(self, step: Samples) -> bool:
        window = np.concatenate([self._context, step])[None] * self._gain.gain_for(step)
        inputs = {"input": window, "h": self._hidden, "c": self._cell}
        probability, self._hidden, self._cell = self._model.run(None, inputs)
        self._context = step[-_CONTEXT:]
        self._speaking = probability.item() >= (_STOPS_BELOW if self._speaking else _STARTS_ABOVE)
        return self._is_whispered(step, probability.item()) or self._speaking
