"""What the guide tells of: the cue to show, and what has been recorded."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wearbench.device.source import Frame
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Section


@dataclass(frozen=True)
class CueCard:
    script: Scenario
    section: Section
    cue: Cue
    title: str
    do: str
    left: int
    """How many sections of this take, and takes after it, are still to record."""
    retake: str | None
    """The scenario or section that the retake key would record again."""
    is_first: bool
    """Whether its take holds nothing yet."""
    is_retake: bool
    """Whether an earlier try is set aside, which the skip key would bring back."""
    is_recorded: bool
    """Whether its section's cues have been recorded before, so that the skip key keeps those."""
    correction: str = ""
    """What the wearer has changed in its scene or key since an earlier try, in words."""

    @property
    def where(self) -> str:
        return " · ".join(filter(None, [self.section.name, self.section.place, ", ".join(self.section.props)]))

    @property
    def is_anothers(self) -> bool:
        """Whether someone other than the wearer is to say it."""
        line = self.script.line(self.cue)
        return bool(line and line.by_another)

    @property
    def lead(self) -> str:
        return "They say:" if self.is_anothers else "Say:"

    @property
    def say(self) -> str:
        line = self.script.line(self.cue)
        return line.say if line else "Ready."


@dataclass(frozen=True)
class NotTheLine:
    text: str


@dataclass(frozen=True)
class TakeGrew:
    """A take has new parts, or other sections."""

    number: int
    script: Scenario
    captured: Alignment
    due: tuple[Cue, ...]
    """The cues that are still to come. What `captured` holds of them is from an earlier try."""
    tries: Mapping[Cue, int]
    """Which try each line is at, for those that were retaken."""
    changed: tuple[Cue, ...] = ()
    """This sitting's cues in each section where one is new."""
    spoken: Cue | None = None
    """The line that has just been spoken."""
    went_on: bool = False
    """The latest line was not over after all, and now has its rest."""


@dataclass(frozen=True)
class SectionFilmed:
    """A section is ready to be checked. Where it is not the whole take, the check has a number of its own."""

    number: int
    script: Scenario
    section: Section
    frames: Mapping[Cue, tuple[Frame, ...]]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class LeftOut:
    name: str


@dataclass(frozen=True)
class RetakeGivenUp:
    """The earlier try at a take or a section counts again."""

    name: str


@dataclass(frozen=True)
class AllDone:
    retake: str | None = field(default=None, compare=False)


GuideUpdate = CueCard | NotTheLine | TakeGrew | SectionFilmed | LeftOut | RetakeGivenUp | AllDone
