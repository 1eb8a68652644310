"""Asking a vision model what a frame shows, one simple question at a time."""

import hashlib
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from wearbench.base.durable import append_row, read_rows
from wearbench.pipeline.drafting import reading
from wearbench.pipeline.models.base import Message, NoAnswerError
from wearbench.pipeline.models.client import ModelClient

NAME_QUESTIONS = (
    "What is the main object in this picture? Answer with its name only.",
    "What is the main object in this picture?",
)
DESCRIBE = (
    "Describe the main object's shape, colour, material and position in one sentence. "
    'Call it "the object", and do not say what it is.'
)
# A small model names the thing anyway, but asked for detail it says enough to do without the name.
DESCRIBE_AGAIN = (
    "Without using the word {names}, describe in detail the shape, colour, material and position of the main object."
)
TRAIT_QUESTIONS = {
    "Colour": "What colour is the main object?",
    "Shape": "What shape is the main object? Answer in one or two words.",
    "Material": "What is the main object made of? Answer in one or two words.",
    "Position": "Where in the picture is the main object? Answer in a few words.",
}
# "A cleaver" names a thing in another word, and describes nothing.
MIN_DESCRIPTION_WORDS = 4
MAX_TRAIT_WORDS = 8


class _StoredReply(BaseModel):
    request: str
    """A hash of the model, its settings, the frame and the question."""
    question: str
    reply: str


class Captioner:
    """The questions to one model. Each reply is stored as it comes, and none is asked for twice."""

    def __init__(self, assistant: ModelClient, journal: Path) -> None:
        self._assistant, self._journal = assistant, journal
        self._replies = {row.request: row.reply for row in read_rows(journal, TypeAdapter(_StoredReply))}

    def names(self, jpeg: bytes) -> tuple[str, ...]:
        """Return the names of the thing in view, or none if the model gives none."""
        return next(filter(None, (reading.names_in(self.ask(jpeg, question)) for question in NAME_QUESTIONS)), ())

    def description(self, jpeg: bytes, names: tuple[str, ...]) -> str | None:
        """Return the model's own description, if it gives one that can do without the names."""
        tries = []
        for question in (DESCRIBE, DESCRIBE_AGAIN.format(names=" or ".join(f"'{name}'" for name in names))):
            tries.append(text := reading.description_in(self.ask(jpeg, question)))
            if _is_telling(text) and not reading.gives_away(text, names):
                return text
        return max(filter(_is_telling, (reading.without_names(text, names) for text in tries)), key=len, default=None)

    def traits(self, jpeg: bytes, names: tuple[str, ...]) -> str:
        """Return a description made of short answers, which even a small model can give without the names."""
        sentences = []
        for trait, question in TRAIT_QUESTIONS.items():
            answer = reading.gist(self.ask(jpeg, question)).lower().removeprefix("made of ")
            answer = answer.removesuffix(" in colour").removesuffix(" in color")
            if 0 < len(answer.split()) <= MAX_TRAIT_WORDS and not reading.gives_away(answer, names):
                sentences.append(f"{trait}: {answer}.")
        return " ".join(["One object is in view.", *sentences])

    def ask(self, jpeg: bytes, question: str) -> str:
        request = hashlib.sha256(
            f"{self._assistant.model.info.model_dump_json()}{question}".encode() + jpeg
        ).hexdigest()
        if request not in self._replies:
            self._assistant.clear_memory()
            try:
                reply = self._assistant.reply([Message("user", question, (jpeg,))]).text
            except NoAnswerError:  # Unlike an outage, this may last, and must not hold up the other views.
                return ""
            append_row(self._journal, _StoredReply(request=request, question=question, reply=reply))
            self._replies[request] = reply
        return self._replies[request]


def _is_telling(description: str) -> bool:
    later_sentences = description.partition(". ")[2]
    return len(f"{reading.gist(description)} {later_sentences}".split()) >= MIN_DESCRIPTION_WORDS
