"""The steps that a conversation has played, and the messages that stand for them in a later request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wearbench.pipeline.grading.checks import SILENCE
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.play.prompts import NO_REPLY, tool_round
from wearbench.pipeline.play.step_input import StepInput
from wearbench.pipeline.runs.records import Exchange
from wearbench.scenarios.steps import Step

_MUTE = "[Mute]"


@dataclass
class PlayedStep:
    """A step with what it was given and what came of it."""

    step: Step
    given: StepInput
    exchange: Exchange
    message: Message | None = None
    """There is none if its line was lost."""
    was_refused: bool = False
    """Whether the model would not take its message, which must then not spoil later requests too."""
    known_in: int | None = None
    """The model's lifetime in which it was given this step."""
    _messages: tuple[Exchange, list[Message]] | None = None

    @property
    def lacks_reply(self) -> bool:
        return bool(self.step.lines and self.message and self.exchange.reply is None)

    @property
    def messages(self) -> list[Message]:
        """Its part of a later request. After an outage that still holds the line, so later steps lose nothing by it."""
        if self.message is None or self.was_refused:
            return []
        if not self.step.lines:
            return [self.message]
        if self._messages is None or self._messages[0] is not self.exchange:  # Every later request asks for them.
            self._messages = self.exchange, [self.message, *self._replies()]
        return self._messages[1]

    def drop_media(self) -> None:
        """Let go of its frames and sound, once no request can hold them again."""
        if self.message and (self.message.images or self.message.audio):
            self.message, self.given = replace(self.message, images=(), audio=None), replace(self.given, frames=())
            self._messages = None

    def _replies(self) -> list[Message]:
        rounds, reply = self.exchange.tool_rounds, self.exchange.reply or NO_REPLY
        called = [message for one in rounds for message in tool_round(one, self.step.results)]
        last = reply.removeprefix("\n".join(rounds)).strip() if rounds else reply
        return [*called, Message("assistant", _MUTE if last in ("", SILENCE) else last)]


def recent(played: Sequence[PlayedStep], limit: int | None) -> list[PlayedStep]:
    """The last `limit` exchanges. A scene that has no line goes with the exchange after it."""
    sent = [one for one in played if one.message and not one.was_refused]
    starts = [index for index, one in enumerate(sent) if one.step.lines]
    if limit is None or len(starts) <= limit:
        return sent
    return sent[starts[-limit - 1] + 1 :]
