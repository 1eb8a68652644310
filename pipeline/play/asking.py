"""Asking a chat model for its reply to one step, with the results of any tools that it calls."""

from collections.abc import Sequence
from dataclasses import replace

from wearbench.pipeline.models.base import EmptyReplyError, Message, SilenceError, total_usage
from wearbench.pipeline.models.client import AnswerHandler, ModelClient
from wearbench.pipeline.models.process_load import Load
from wearbench.pipeline.models.response.replies import Completion
from wearbench.pipeline.play.prompts import tool_round
from wearbench.scenarios.checks import Silent
from wearbench.scenarios.steps import Step

MAX_TOOL_ROUNDS = 4


def ask(
    client: ModelClient, step: Step, request: Sequence[Message], on_answer: AnswerHandler | None = None
) -> tuple[Completion | None, tuple[str, ...]]:
    """The whole reply, or None for silence, and its first parts, which called tools. Raises the model's error."""
    rounds: list[Completion] = []
    while True:
        try:
            reply = client.reply(request, on_answer)
        except EmptyReplyError as error:
            if not (_is_silence(error, step) and step.takes_silence):
                raise
            return _joined(rounds) if rounds else None, tuple(one.text for one in rounds)
        if len(rounds) == MAX_TOOL_ROUNDS or not (called := tool_round(reply.text, step.results)):
            return _joined([*rounds, reply]), tuple(one.text for one in rounds)
        rounds.append(reply)
        calls, results = called
        request = [*request, replace(calls, receipts=reply.receipts), results]


def _is_silence(error: EmptyReplyError, step: Step) -> bool:
    """An empty reply may be a broken server's, so it counts as silence only where no answer was due."""
    return isinstance(error, SilenceError) or not step.checks or Silent() in step.checks


def _joined(replies: Sequence[Completion]) -> Completion:
    """Several rounds as one reply. The wearer waits from the first request until the last round begins."""
    first, last = replies[0], replies[-1]
    if len(replies) == 1:
        return first
    return replace(
        last,
        text="\n".join(one.text for one in replies),
        thinking="\n".join(one.thinking for one in replies if one.thinking) or None,
        usage=total_usage(one.usage for one in replies),
        sent_bytes=sum(one.sent_bytes or 0 for one in replies),
        request_at=first.request_at,
        request_cpu_at=first.request_cpu_at,
        retry_wait_s=first.retry_wait_s,
        cold=first.cold,
        load=Load.of_rounds([one.load for one in replies]),
    )
