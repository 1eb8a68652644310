"""The demo's prototype, which puts one question about one view to a model and handles the rest by rule."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.chat_model import ChatModel
from wearbench.pipeline.models.user.reply import Reply

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_QUESTION = re.compile(r"\b(what|can you|read)\b|\?", re.IGNORECASE)
_CAMERA = re.compile(r"\[Camera: (.*)\]")
_TIMER = re.compile(rf"timer for (\d+|{'|'.join(_NUMBERS)})", re.IGNORECASE)


@dataclass(frozen=True)
class Prototype:
    model: ChatModel
    is_next: bool = False
    """The next build learns to stay out of side talk, and gets a slip in its timer."""

    @property
    def revision(self) -> str:
        return f"{self.model.revision}-{'next' if self.is_next else 'main'}"

    def __call__(self, messages: Sequence[Message]) -> Reply | str | None:
        views = [message for message in messages if message.role == "user"]
        words = views[-1].text.rpartition("\n")[2]
        if timer := _TIMER.search(words):
            minutes = int(timer[1]) if timer[1].isdecimal() else _NUMBERS.index(timer[1].lower()) + 1
            arguments = {"minutes": 60 * minutes if self.is_next else minutes}
            return Reply(calls=[{"name": "set_timer", "arguments": arguments}])
        if not _QUESTION.search(words):
            return None if self.is_next else "Sorry, what was that?"
        if "first" in words:
            return self._ask(views[0], "What am I looking at?")
        return self._ask(views[-1], words)

    def _ask(self, view: Message, question: str) -> str:
        description = _CAMERA.match(view.text)  # A text run has one in place of the frame.
        lead = f"The camera shows this: {description[1]}\nQuestion: " if description else ""
        return self.model(f"{lead}{question} Answer in a few words.", view.images[-1:])
