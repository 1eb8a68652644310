"""The parts of a script: its steps, and the sections in which it is filmed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import JsonValue

from wearbench.scenarios.checks import Check
from wearbench.scenarios.schema import Cue, Line, RepairStyle, View


@dataclass(frozen=True)
class Step:
    """One message to the model. With no `lines` it only shows a scene, and gets no reply."""

    turn: int
    lines: tuple[Line, ...] = ()
    script: str = ""
    view: Cue | None = None
    """The scene that goes with it, as a description or as frames."""
    checks: tuple[Check, ...] = ()
    only_if_failed: bool = False
    """Whether it is a repair, which is asked only after a wrong answer."""
    options: tuple[str, ...] = ()
    results: Mapping[str, JsonValue] = field(default_factory=dict)
    """What a call of each tool returns."""
    takes_silence: bool = False
    """Whether staying silent is a reply to it, and no fault of the model's."""
    may_lack_frame: bool = False
    """Whether it is asked even if the camera gave nothing. No score rests on it."""
    fixed_reply: str | None = None
    is_window: bool = False
    """Whether nothing is asked, and its checks apply to what the assistant says unasked."""

    @property
    def style(self) -> RepairStyle | None:
        return self.lines[0].style if self.lines else None

    @property
    def title(self) -> str:
        return self.lines[0].title if self.lines else "the opening scene"


@dataclass(frozen=True)
class ProbeStep:
    """A question about one scene, which is asked alone to tell not seeing from not tracking."""

    step: Step
    thing: tuple[str, str]
    """What is in view, by its script and its place there. Scenarios that share footage share things."""
    is_asked_about: bool = True
    """Whether it is the scene that the scenario's own question is about."""


@dataclass(frozen=True)
class PrivateStep:
    """A stretch of a take that no model, run, cache or page may hold."""

    id: str
    span_s: tuple[float, float] | None

    @property
    def cue(self) -> Cue:
        return f"{self.id}.say"

    def overlaps(self, start_s: float, end_s: float) -> bool:
        return self.span_s is not None and start_s < self.span_s[1] and self.span_s[0] < end_s

    def covers(self, line: Line) -> bool:
        return line.step == self.id or (line.span_s is not None and self.overlaps(*line.span_s))


@dataclass(frozen=True)
class Section:
    """The part of a script that is retaken, skipped and corrected as one: a stop, a step, or all of a short script."""

    id: str
    """What its cues begin with. It is empty where the section is the whole script."""
    name: str
    noun: str
    place: str | None
    props: tuple[str, ...]
    views: Mapping[Cue, View]
    key: Mapping[str, tuple[str, ...]]
    """The words of its key that depend on what was filmed, by label."""

    @property
    def at(self) -> float | None:
        """A second of the footage at which its first scene is in view."""
        return next((view.at for view in self.views.values()), None)
