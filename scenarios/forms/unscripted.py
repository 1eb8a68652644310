"""Conversations that nobody wrote, whose steps are the times at which the wearer was heard."""

from collections.abc import Sequence
from typing import Any

from wearbench.errors import InputError
from wearbench.scenarios.forms.conversation import MAX_STEPS, Conversation


def step_ids(starts_s: Sequence[float]) -> list[str]:
    """An id for each line, from the second in which it starts, so that it survives a new transcription."""
    ids: dict[str, None] = {}
    for start_s in starts_s:
        name = "{}m{:02}s".format(*divmod(int(start_s), 60))
        while name in ids:
            name += "b"
        ids[name] = None
    return list(ids)


def unscripted(number: int, spans_s: Sequence[tuple[float, float]], **fields: Any) -> Conversation:
    """The conversation of a run's clip. Its steps have no words, which only its transcripts hold."""
    if len(spans_s) > MAX_STEPS:
        raise InputError(f"Clip {number} holds {len(spans_s):,} lines, and the limit is {MAX_STEPS:,}. Split it.")
    ids = step_ids([start_s for start_s, _ in spans_s])
    steps = [{"id": name, "at": span_s} for name, span_s in zip(ids, spans_s, strict=True)]
    name = "conversation" if number == 1 else f"conversation-{number}"
    return Conversation.model_validate({"id": name, "unscripted": True, "steps": steps, **fields})
