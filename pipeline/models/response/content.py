"""What a model gave in one reply, sorted into its answer, its thinking and its fillers.

A chat reply and a session's reply are both read here, so one rule holds for both.
"""

from typing import NamedTuple

from wearbench.errors import whole_characters
from wearbench.pipeline.models.response import thinking
from wearbench.pipeline.models.response.events import AnswerBegan, Filler, PartBegan, Thinking


class Instant(NamedTuple):
    at: float
    cpu_at: float = 0


class TimedAnswer(NamedTuple):
    """An answer's text, and when each of its characters came."""

    text: str
    times: list[Instant]


class _Piece(NamedTuple):
    part: str
    text: str
    time: Instant


class ReplyContent:
    """The events of one reply, with their times."""

    def __init__(self) -> None:
        self.part = ""
        self.fillers: set[str] = set()
        self.length = 0
        """How many characters it holds, thinking included."""
        self._pieces: list[_Piece] = []
        self._thoughts: list[str] = []
        self._began: dict[str, Instant] = {}

    def add(self, event: str | Thinking | AnswerBegan | PartBegan | Filler, now: Instant) -> None:
        match event:
            case str() if event:
                follows_a_part = self._pieces and self._pieces[-1].part != self.part
                self._pieces.append(_Piece(self.part, f" {event}" if follows_a_part else event, now))
                self.length += len(event)
            case Thinking(text) if text:
                self._thoughts.append(text)
                self.length += len(text)
            case AnswerBegan():
                self._began.setdefault(self.part, now)
            case PartBegan(name):
                self.part = name
            case Filler(name):
                self.fillers.add(name)

    @property
    def text(self) -> str:
        """Its text without the fillers. Thinking between tags is still in it."""
        return "".join(piece.text for piece in self._pieces if piece.part not in self.fillers)

    @property
    def filler(self) -> str:
        return whole_characters("".join(piece.text for piece in self._pieces if piece.part in self.fillers).strip())

    @property
    def thinking(self) -> str | None:
        """All that is not the answer."""
        texts = ("".join(self._thoughts).strip(), self.filler, thinking.thinking_in(self.text))
        return whole_characters("\n".join(filter(None, texts))) or None

    @property
    def has_sounded(self) -> bool:
        return bool(self._began)

    @property
    def began(self) -> Instant | None:
        """When the answer showed that it was under way, other than by its text."""
        return min((time for part, time in self._began.items() if part not in self.fillers), default=None)

    def answer(self) -> TimedAnswer | None:
        text = self.text
        if not (places := thinking.answer_places(text)):
            return None
        times = [piece.time for piece in self._pieces if piece.part not in self.fillers for _ in piece.text]
        return TimedAnswer("".join(text[place] for place in places), [times[place] for place in places])
