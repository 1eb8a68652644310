"""The Task protocol: all that differs between kinds of scenario when they are played, graded and summed up."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol

from wearbench.capture.turn import Turn
from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.config.model_options import LOCAL_MAX_TOKENS
from wearbench.pipeline.judges.base import Judge, Verdict
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.play.prompts import choose_prompts
from wearbench.pipeline.runs.records import Manifest
from wearbench.pipeline.runs.wording import estimate
from wearbench.scenarios.schema import Cue, Line, RepairStyle, Scenario

if TYPE_CHECKING:
    from wearbench.pipeline.runs.run import Run
    from wearbench.pipeline.scores.score import Score
    from wearbench.pipeline.scores.voice import VoiceScore

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Step:
    """One message to the model.

    A `scene` is shown and gets no reply. The reply to a `setup` is not graded, and the reply to the `question`
    decides the trial. A `repair` is asked only after a wrong answer.
    """

    role: Literal["scene", "setup", "question", "repair"]
    turn: int
    lines: tuple[Line, ...] = ()
    script: str = ""
    view: Cue | None = None
    """The scene that goes with it, as a description or as frames."""
    fixed_reply: str | None = None

    @property
    def style(self) -> RepairStyle | None:
        return self.lines[0].style if self.lines else None


class Task(Protocol):
    """A family of scenarios that share a score. A new one subclasses this, and gives `name`, `schemas` and `grade`."""

    name: str
    """What its scenarios give as their `task`."""
    schemas: Mapping[str, type[Scenario]] = {}
    """The kinds of scenario that it adds to those in `scenarios/kinds.py`."""
    about: str = ""
    """A sentence or two for the report, on what its score means."""
    labels: tuple[str, ...] = ("correct", "incorrect")
    """The verdicts that a person may override one with."""
    breakdown_by: tuple[str, ...] = ("difficulty", "subset")
    gap_by: tuple[str, ...] = ()
    """The kinds or passing labels that a gap is broken down by."""
    local_max_tokens: int = LOCAL_MAX_TOKENS
    transcribes_bystanders: bool = False
    scenes_at_once: int = 1
    """How many scenes a request holds, with its history. A server must take that many frames."""

    def grade(self, scenario: Any, reply: str, judge: Judge[Any], repair: RepairStyle | None = None) -> Verdict:
        """The verdict on a reply to the question, or to the repair in that style."""

    def local_judge(self) -> Judge[Any]:
        """What `--judge local` loads."""
        from wearbench.pipeline.judges.matching import OfflineMatch

        return OfflineMatch()

    def judge_calls(self, scenario: Any) -> int:
        """How many times `grade` asks the judge."""
        return 1

    def prompts(self, conditions: Sequence[str] | None, path: Path | None, own: str | None = None) -> dict[str, str]:
        """The system prompt of each condition. `own` is the user's."""
        return choose_prompts(conditions, path, own)

    def check(self, scenarios: Sequence[Any], native_tools: bool) -> None:
        """Refuse, or warn of, what would make a run on these scenarios misleading."""
        if native_tools:
            log.warning("--native-tools declares nothing, as none of these scenarios is a tool call.")

    def steps(self, scenario: Any, manifest: Manifest) -> list[Step]:
        """Any scene that has no line, each question, and the repair."""
        unspoken = [cue for cue in scenario.views if not scenario.line(cue) and manifest.scene is not Scene.NONE]
        steps = [Step("scene", 0, view=cue) for cue in unspoken]
        for line in scenario.questions:
            role: Any = "question" if line.turn == scenario.judged_turn else "setup"
            steps.append(Step(role, line.turn, (line,), line.say, line.cue if line.scene else None))
        # A repair has no description in text, so it has no frame either: both sides get the same.
        repair = scenario.repair_line(manifest.repair)
        return [*steps, Step("repair", repair.turn, (repair,), repair.say)] if repair else steps

    def transcript(self, scenario: Any, turns: Sequence[Turn]) -> str:
        """What the model reads of a step's captured speech."""
        return " ".join(turn.text for turn in turns)

    def request(self, scenario: Any, messages: Sequence[Message], manifest: Manifest) -> list[Message]:
        """What is sent, given the system prompt, the conversation so far and the newest message."""
        return list(messages)

    def silent_reply(self, scenario: Any) -> str | None:
        """The text that stands for silence, in a scenario where silence is an answer."""
        return None

    def group_of(self, scenario: Any, label: str) -> str | None:
        """The scenario's value for one of the labels in `breakdown_by`."""
        group: str | None = getattr(scenario, label, scenario.tags.get(label))
        return group

    def details(self, run: "Run", rates: Mapping[str, float]) -> "VoiceScore | None":
        """Figures of its own, for `Score.voice`."""
        return None

    def summary(self, score: "Score") -> dict[str, str]:
        """The rows of its table, with the primary score first. An empty cell is left out."""
        return {
            "pass rate": estimate(score.primary.value, score.primary.ci95),
            "word error rate": estimate(score.word_error_rate),
        }
