"""What a session tells whoever is showing it: the console, the terminal and the narrator."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wearbench.capture.turn import Turn
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Exchange, Outcome, Trial
from wearbench.replay.guide.updates import GuideUpdate
from wearbench.replay.recording.journal import Mark, MarkVerdict, Review
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Section


@dataclass(frozen=True)
class Asked:
    """A message has gone to the model, or its answer starts over."""

    message: Message
    slot: Slot
    turn: int


@dataclass(frozen=True)
class ReplyGrew:
    """The next piece of the latest answer."""

    text: str


@dataclass(frozen=True)
class Abandoned:
    """The wearer has gone on with the latest question, so its answer is of no use."""


@dataclass(frozen=True)
class Answered:
    """An exchange that is stored, with any verdict."""

    slot: Slot
    exchange: Exchange
    outcome: Outcome | None
    """Its outcome, if it was judged."""
    is_new: bool
    """Whether its reply is new, and not only its verdict."""


@dataclass(frozen=True)
class Planned:
    """The trials that now count. A retake, a correction or a key that leaves something out changes them."""

    slots: tuple[Slot, ...]
    units: tuple[Scenario, ...]


@dataclass(frozen=True)
class Stored:
    """A trial as the run in `folder` now holds it."""

    trial: Trial
    folder: Path
    blank_mark: Mark | None = None
    """What a mark of its reply would hold but for the verdict, if it is a step that has one."""


@dataclass(frozen=True)
class Markable:
    """A step's stored reply, as the wearer has marked it."""

    slot: Slot
    turn: int
    mark: Mark
    give: Callable[[MarkVerdict | None], None]
    """Marks this very reply, and with None clears its mark."""


@dataclass(frozen=True)
class Checkable:
    """The latest try at a section, as it has been corrected."""

    offer: int
    """A number that changes only when it is recorded again."""
    take: int
    script: Scenario
    section: Section
    frames: Mapping[Cue, Sequence[Callable[[], bytes]]]
    """What gives the JPEGs of each scene."""
    warnings: tuple[str, ...]
    review: Callable[[Mapping[str, str], Mapping[str, Sequence[str]]], None]
    """Takes the scenes and the key words to change, and with none confirms it."""
    outcome: Literal["confirmed", "corrected"] | None = None
    faults: tuple[str, ...] = ()
    """What `check` would find in it, once it has been corrected."""


@dataclass(frozen=True)
class OnlyChecking:
    """Nothing is left to record, and the session stays open for corrections."""

    stop: Callable[[], None]


@dataclass(frozen=True)
class Finishing:
    """The recording has stopped, and the last answers are awaited."""

    is_all_recorded: bool
    was_lost: bool
    stop_waiting: Callable[[], None]


_AnswerUpdate = Asked | ReplyGrew | Abandoned | Answered | Planned | Stored | Markable
Update = Turn | GuideUpdate | _AnswerUpdate | Review | Checkable | OnlyChecking | Finishing
UpdateHandler = Callable[[Update], None]
