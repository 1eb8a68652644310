"""An alignment: a take set against its script."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from wearbench.capture.turn import Turn
from wearbench.capture.video.frame_index import FrameIndex
from wearbench.device.source import Frame
from wearbench.scenarios.schema import Cue


@dataclass(frozen=True)
class Segment:
    """The turns that hold a line: several if a pause split it, and none if capture missed it."""

    turns: tuple[Turn, ...] = ()
    instead: Turn | None = None
    """For a missed line, the likeliest speech from where it should have been."""
    by_time: Turn | None = None
    """For a missed line whose time is known all the same, that stretch and its frames."""
    garbled: tuple[Turn, ...] = ()
    """The wearer's speech in that stretch. A model that hears can be sent it, whatever Whisper made of it."""
    is_typed: bool = False
    """The line is not in the sound, so the model gets the script's words."""
    fault: str | None = None
    """Why the footage does not fit the line, which is nothing to hold against the product."""

    @property
    def text(self) -> str:
        return " ".join(turn.text for turn in self.turns)


@dataclass
class Alignment:
    """Where each of a script's lines is in a take, whether words, marks or times placed it.

    A cue is absent from `lines` until its part has been recorded.
    """

    lines: dict[Cue, Segment] = field(default_factory=dict)
    unscripted: list[Turn] = field(default_factory=list)
    """Bystanders, noise and asides: all that was heard and matches no line."""
    opening: tuple[Frame, ...] | None = None
    """What was in view before Turn 1, for a scenario that has such a scene."""

    stills: dict[Cue, bytes] = field(default_factory=dict)
    """A JPEG for each scene, where the take has those in place of video."""
    shots: Mapping[Cue, Frame] = field(default_factory=dict)
    """Frames that stand in place of the lines' own."""
    reel: FrameIndex | None = None
    """The video of a take that goes by the clock, and so has no turns to bring it."""
    originals: Mapping[Cue, Frame] = field(default_factory=dict)
    """For a judge, the frames of a degraded take as they were recorded."""
    is_all_its_own: bool = False
    """Whether its clip holds nothing but this conversation, so that all before the first line is part of it."""

    def add(self, lines: dict[Cue, Segment], turns: Sequence[Turn]) -> None:
        self.lines |= lines
        scripted = {turn for heard in lines.values() for turn in heard.turns}
        self.unscripted += [turn for turn in turns if turn not in scripted]

    def turn_of(self, cue: Cue) -> Turn | None:
        """Return the turn whose frames go with a line: its last, or for a missed line the stretch of its time."""
        heard = self.lines.get(cue, Segment())
        return heard.turns[-1] if heard.turns else heard.by_time

    def frames(self, cue: Cue) -> tuple[Frame, ...]:
        turn = self.turn_of(cue)
        if cue in self.shots:
            return (self.shots[cue],)
        if cue in self.stills:
            return (Frame(turn.start_ms if turn else 0, self.stills[cue]),)
        if cue == "before":
            return self.opening or ()
        return turn.frames if turn else ()

    def so_far(self) -> "Alignment":
        """Return a copy without the lines after the last one that was heard, which may be still to come."""
        lines = list(self.lines.items())
        while lines and not lines[-1][1].turns:
            lines.pop()
        return replace(self, lines=dict(lines))

    def copy(self) -> "Alignment":
        return replace(self, lines=dict(self.lines), unscripted=list(self.unscripted))
