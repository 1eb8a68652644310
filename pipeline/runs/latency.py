"""Measures how a turn's latency divides among its stages."""

import sys
from collections.abc import Sequence
from itertools import accumulate, pairwise

from pydantic import BaseModel, Field

from wearbench.capture.turn import Turn
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.source import Frame
from wearbench.pipeline.config.mode import Mode, Scene, Speech
from wearbench.pipeline.models.response.replies import Completion

STAGES = ("endpoint", "transcribe", "frames", "queue", "first_token")


class Marks(BaseModel, frozen=True):
    """A turn's timings: when each stage ended, in ms after the wearer's last speech sample, and related figures."""

    endpoint: float
    transcribe: float
    frames: float
    queue: float
    first_token: float
    last_token: float
    first_sentence: float | None = None
    first_audio: float | None = None
    cold: bool = False
    frame_age_ms: float | None = None
    ahead_ms: float = 0
    retry_wait_ms: float = 0
    cached_tokens: int = 0
    cpu_percent: float | None = None
    peak_memory_mb: float | None = None
    model_cpu_ms: float | None = None
    model_memory_mb: float | None = None
    capture_reused: bool = False
    frame_wait_ms: float | None = None
    link_delay_ms: float | None = None
    is_hurried: bool = Field(False, exclude=True)
    """The pause arrived faster than real time. No exchange keeps such marks."""

    def over_link(self, degradation: Degradation | None) -> "Marks":
        """Returns these marks with a degraded link's delay, which is not waited for, added to `queue`."""
        if not (degradation and (delay_ms := degradation.delay_ms)):
            return self
        later = ("queue", "first_token", "last_token", "first_sentence", "first_audio")
        moved = {name: at_ms + delay_ms for name, at_ms in self if name in later and at_ms is not None}
        return self.model_copy(update=moved | {"link_delay_ms": float(delay_ms)})

    def with_first_audio(self, after_first_token_s: float) -> "Marks":
        return self.model_copy(update={"first_audio": self.first_token + _ms(after_first_token_s)})

    @property
    def spans_ms(self) -> dict[str, float]:
        """Each stage's duration. The spans do not overlap, and add up to `first_token`."""
        ends = [0.0, *(getattr(self, stage) for stage in STAGES)]
        return {stage: round(end - start, 3) for stage, (start, end) in zip(STAGES, pairwise(ends), strict=True)}


def unpaced_marks(turn: Turn | None, frames: Sequence[Frame], reply: Completion, mode: Mode) -> Marks:
    """Returns marks from each stage's compute time alone. A stage that the mode skips takes no time."""
    spans = [0.0] * 4
    if turn:
        marks = turn.marks
        spans[0] = marks.endpoint_at - marks.speech_end_at
        spans[1] = (marks.transcribed_at - marks.endpoint_at) * (mode.speech is Speech.WHISPER)
        spans[2] = (marks.frames_at - marks.transcribed_at) * (mode.scene is Scene.FRAMES)
    return _build_marks(spans, turn, frames, reply, reply.request_at, reply.request_cpu_at)


def realtime_marks(turn: Turn, frames: Sequence[Frame], reply: Completion) -> Marks:
    """Returns marks for the pause as the wearer felt it, with every wait included."""
    marks = turn.marks
    times = (marks.speech_end_at, marks.endpoint_at, marks.transcribed_at, marks.frames_at, reply.request_at)
    spans = [end - start for start, end in pairwise(times)]
    return _build_marks(spans, turn, frames, reply, marks.speech_end_at, marks.cpu_at)


def outside_marks(first_token_s: float, first_audio_s: float | None, last_token_s: float) -> Marks:
    """Returns marks from times after the wearer's last speech sample. From outside, the pause has no stages."""
    first_s = max(first_token_s, 0)
    return Marks(
        **dict.fromkeys(STAGES[:-1], 0),
        first_token=_ms(first_s),
        last_token=_ms(max(last_token_s, first_s)),
        first_audio=None if first_audio_s is None else _ms(max(first_audio_s, 0)),
    )


def _build_marks(
    spans_s: list[float],
    turn: Turn | None,
    frames: Sequence[Frame],
    reply: Completion,
    since_at: float,
    since_cpu_at: float | None,
) -> Marks:
    """Returns marks from the spans before the request and the reply's own timings."""
    endpoint, transcribe, choosing, queue = spans_s
    model_s, wall_s = reply.first_token_at - reply.request_at, reply.first_token_at - since_at
    encoding = min(reply.local_work.frames_s, model_s)  # Image encoding counts as `frames`, though it comes later.
    ends = list(accumulate([endpoint, transcribe, choosing + encoding, queue, model_s - encoding]))
    cpu_s = None if since_cpu_at is None else reply.first_token_cpu_at - since_cpu_at
    return Marks(
        **{stage: _ms(end) for stage, end in zip(STAGES, ends, strict=True)},
        first_sentence=_ms(ends[-1] + reply.first_sentence_at - reply.first_token_at),
        last_token=_ms(ends[-1] + reply.last_token_at - reply.first_token_at),
        cold=reply.cold,
        frame_age_ms=turn.end_ms - frames[-1].taken_ms if turn and frames and frames[-1] in turn.frames else None,
        frame_wait_ms=(frames[-1].wait_ms or None) if frames else None,
        ahead_ms=_ms(reply.local_work.ahead_s + (turn.marks.ahead_s if turn else 0)),
        retry_wait_ms=_ms(reply.retry_wait_s),
        cached_tokens=reply.local_work.cached_tokens,
        cpu_percent=round(100 * cpu_s / wall_s) if cpu_s is not None and wall_s > 0 else None,
        peak_memory_mb=_peak_memory_mb(),
        model_cpu_ms=reply.load.cpu_s and _ms(reply.load.cpu_s),
        model_memory_mb=reply.load.memory_mb and round(reply.load.memory_mb),
        capture_reused=bool(turn and turn.marks.is_reused),
        is_hurried=bool(turn and turn.marks.is_hurried),
    )


def _ms(seconds: float) -> float:
    return round(1000 * seconds, 3)


def _peak_memory_mb() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6)
