"""What a reconnection does to the line that it falls in, so that the assistant is not charged for it."""

from collections.abc import Sequence

from wearbench.pipeline.play.stream.attribution import SpeechSpan
from wearbench.pipeline.play.stream.timed_reply import TimedReply
from wearbench.pipeline.runs.records import Exchange, Lapse
from wearbench.scenarios.checks import WithinMs
from wearbench.scenarios.steps import Step

CATCHING_UP_S = 1.0
"""For how long after a reconnection the service may still be working through the sound that had waited."""
# A reply that ends this shortly before a gap was probably ended by it.
_BROKEN_OFF_S = 0.25


def during(
    lapses: Sequence[Lapse], line: SpeechSpan, answers: Sequence[TimedReply], gives_up_s: float, patience_s: float
) -> list[Lapse]:
    """The reconnections between the start of a line and the end of its answer, or of the wait for one."""
    until_s = gives_up_s
    if answers:
        last = answers[-1]
        until_s = float("inf") if last.ended_s is None else last.ended_s + _BROKEN_OFF_S
        if last.result_s is not None and last.resumed_s is None:
            until_s = max(until_s, last.result_s + patience_s)
    return [one for one in lapses if one.is_reconnection and line.start_s <= one.time_s and one.start_s <= until_s]


def delays(lapse: Lapse, line: SpeechSpan) -> bool:
    return lapse.time_s + CATCHING_UP_S > line.end_s


def spoils(lapse: Lapse, line: SpeechSpan, answers: Sequence[TimedReply], exchange: Exchange, step: Step) -> bool:
    """Whether a reconnection `during` a line may have decided how it came out."""
    lost_the_line = lapse.lost_s > 0 or (lapse.forgot_media and lapse.start_s > line.start_s)
    broke_the_reply = bool(answers) and answers[0].start_s < lapse.time_s
    hid_the_time = delays(lapse, line) and any(isinstance(check, WithinMs) for check in step.checks)
    return bool(exchange.miss) or lost_the_line or broke_the_reply or hid_the_time
