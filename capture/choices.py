"""The names of capture's parts. The command line lists them without loading anything."""

from enum import IntEnum, StrEnum

DEFAULT_WHISPER = "openai/whisper-base"
DEFAULT_TURN_MODEL = "pipecat-ai/smart-turn-v3"


class Beamformer(StrEnum):
    SINGLE = "single"
    DELAY_SUM = "delay-sum"
    SUPERDIRECTIVE = "superdirective"
    MVDR = "mvdr"
    BLIND = "blind"


class Detector(StrEnum):
    SILERO = "silero"
    WEBRTC = "webrtc"


class Rules(IntEnum):
    """The editions of capture's fixed rules. A recording keeps the one that it was made under."""

    FIRST = 1
    SECOND = 2


class EndOfTurn(StrEnum):
    SILENCE = "silence"
    LEARNED = "learned"
