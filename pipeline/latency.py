"""Where a turn's time went."""

from collections.abc import Iterable
from itertools import accumulate, pairwise

from pydantic import BaseModel, ConfigDict

from wearbench.capture.turn import CaptureMarks
from wearbench.pipeline.conversation import Reply
from wearbench.pipeline.mode import Mode, Scene, Speech

STAGES = ("endpoint", "transcribe", "frames", "queue", "first_token")


class Marks(BaseModel):
    """When each stage ended, in milliseconds after the wearer's last speech sample."""

    model_config = ConfigDict(frozen=True)

    endpoint: float
    transcribe: float
    frames: float
    queue: float
    first_token: float
    last_token: float
    cold: bool = False

    @property
    def spans_ms(self) -> dict[str, float]:
        """They do not overlap, and add up to `first_token`."""
        ends = [0.0, *(getattr(self, stage) for stage in STAGES)]
        return {stage: end - start for stage, (start, end) in zip(STAGES, pairwise(ends), strict=True)}


def unpaced_marks(captured: CaptureMarks | None, reply: Reply, mode: Mode) -> Marks:
    """Each stage's compute time, end to end. Nothing waits, and a stage that the mode skips takes no time."""
    endpoint = transcribe = frames = 0.0
    if captured:
        endpoint = captured.endpoint_at - captured.speech_end_at
        if mode.speech is Speech.WHISPER:
            transcribe = captured.transcribed_at - captured.endpoint_at
        if mode.scene is Scene.FRAMES:
            frames = captured.frames_at - captured.transcribed_at
    first_token = reply.first_token_at - reply.request_at
    rest = reply.last_token_at - reply.first_token_at
    return _marks(accumulate([endpoint, transcribe, frames, 0.0, first_token, rest]), reply)


def realtime_marks(captured: CaptureMarks, reply: Reply) -> Marks:
    """The pause as the wearer felt it, waits and all."""
    times = (
        captured.endpoint_at,
        captured.transcribed_at,
        captured.frames_at,
        reply.request_at,
        reply.first_token_at,
        reply.last_token_at,
    )
    return _marks((at - captured.speech_end_at for at in times), reply)


def _marks(ends_s: Iterable[float], reply: Reply) -> Marks:
    ends = (round(1000 * end, 3) for end in ends_s)
    return Marks(**dict(zip((*STAGES, "last_token"), ends, strict=True)), cold=reply.cold)
