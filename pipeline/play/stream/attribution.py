"""Deciding by its time what each reply was a reply to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wearbench.capture.turn import Turn
from wearbench.pipeline.play.stream.timed_reply import TimedReply
from wearbench.pipeline.runs.records import ReplyRole

# Capture places the end of speech no more exactly than this, so a reply that starts within it cuts nothing off.
OVERLAP_S = 0.1
# A reply that follows another this closely is more of the same, unless it only says that again.
JOIN_S = 0.5


@dataclass(frozen=True, eq=False)
class SpeechSpan:
    """Speech that a session was given, on that session's clock."""

    start_s: float
    end_s: float
    is_for_assistant: bool
    """Whether a reply to it is in order. A bystander's speech and side talk call for none."""
    turn: int | None = None
    """The scripted line that it is, with any hesitations in it."""
    turns: tuple[Turn, ...] = ()


class Attributed(NamedTuple):
    reply: TimedReply
    role: ReplyRole
    to: SpeechSpan | None
    stop_s: float | None
    """For how long it went on after the wearer began to speak over it."""


IsInWindow = Callable[[TimedReply, bool], bool]
"""Whether a reply begins in a window. If it could also be an answer, as the flag says, it must fit that window too."""


def attribute(
    replies: Sequence[TimedReply],
    speech: Sequence[SpeechSpan],
    patience_s: float,
    is_in_window: IsInWindow | None = None,
) -> list[Attributed]:
    """Each reply with its role, in order of time. One that starts `patience_s` after speech is not a reply to it."""
    found: list[Attributed] = []
    for reply in sorted(replies, key=lambda one: one.start_s):
        role, to = _role(reply, speech, found, patience_s)
        is_first = role in ("answer", "aside") and not any(one.to is to and one.role == role for one in found[-1:])
        if is_in_window and (role == "false" or is_first) and is_in_window(reply, is_first):
            role, to = "in_window", None
        over = [one.start_s for one in speech if one.is_for_assistant and reply.start_s < one.start_s < reply.end_s]
        found.append(Attributed(reply, role, to, reply.end_s - min(over) if over else None))
    return found


def _role(
    reply: TimedReply, speech: Sequence[SpeechSpan], earlier: Sequence[Attributed], patience_s: float
) -> tuple[ReplyRole, SpeechSpan | None]:
    at_s = reply.start_s
    for said in speech:
        if said.turn and said.is_for_assistant and said.start_s <= at_s < said.end_s - OVERLAP_S:
            return "cut_off", said
    begun = [one for one in speech if one.start_s <= at_s]
    wearers = max((one for one in begun if one.is_for_assistant or one.turn), key=_start, default=None)
    # Someone who talks over the wearer, or who is still talking, has not taken the floor from them.
    since_s = wearers.end_s if wearers else 0
    others = [one for one in begun if one is not wearers and since_s <= one.start_s and one.end_s <= at_s]
    to = max(others, key=_start, default=wearers)
    if last := next((one for one in reversed(earlier) if one.to is to and one.role != "cut_off"), None):
        after_s, result_s = at_s - last.reply.end_s, last.reply.result_s
        follows_result = result_s is not None and min(after_s, at_s - result_s) <= patience_s
        is_more = last.reply.is_filler or follows_result or (after_s <= JOIN_S and not reply.repeats(last.reply))
        return (last.role, to) if is_more else ("false", None)
    if to is None or at_s - to.end_s > patience_s:
        return "false", None
    return ("false" if not to.is_for_assistant else "answer" if to.turn else "aside"), to


def _start(said: SpeechSpan) -> float:
    return said.start_s
