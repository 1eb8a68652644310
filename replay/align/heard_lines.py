"""Finding a script in media that have none: a line for each request that capture heard."""

from collections.abc import Iterable
from dataclasses import dataclass

from wearbench.capture.turn import Turn


@dataclass
class HeardLine:
    """One turn, or several that the speaker went on with after a pause."""

    turns: list[Turn]

    @property
    def span_s(self) -> tuple[float, float]:
        return round(self.turns[0].start_s, 2), round(self.turns[-1].end_s, 2)

    @property
    def text(self) -> str:
        return " ".join(turn.text for turn in self.turns)

    @property
    def is_anothers(self) -> bool:
        return self.turns[0].speaker == "bystander"


def heard_lines(turns: Iterable[Turn]) -> list[HeardLine]:
    """The wearer's requests and other people's speech, in order and apart. Noise is left out."""
    lines: list[HeardLine] = []
    for turn in (one for one in turns if not one.rejected or one.speaker == "bystander"):
        if turn.continues and any(not line.is_anothers for line in lines):
            while lines[-1].is_anothers:  # What was said in the wearer's pause lies within their line.
                lines.pop()
            lines[-1].turns.append(turn)
        elif not (turn.rejected and lines and turn.start < lines[-1].turns[-1].stop):
            while lines and lines[-1].is_anothers and turn.start < lines[-1].turns[-1].stop:
                lines.pop()
            lines.append(HeardLine([turn]))
    return lines
