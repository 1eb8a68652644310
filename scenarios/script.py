"""What every form of scenario gives the rest of wearbench: lines to film, and steps to play and score."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar

from wearbench.scenarios.checks import Check
from wearbench.scenarios.keys import unmatchable
from wearbench.scenarios.schema import Cue, Labels, Line, RepairStyle, View
from wearbench.scenarios.sheet import Sheet
from wearbench.scenarios.steps import PrivateStep, ProbeStep, Section, Step
from wearbench.scenarios.task import Briefing, Task

_Check = TypeVar("_Check", bound=Check)


class Scenario(Labels):
    """A script and its answer key. A form subclasses this, and gives its `task`, `questions` and `steps`.

    One object may have three roles. As a script it is filmed, and gives `scenarios`. Each of those is a conversation
    that one model context meets, and gives `units`. Each unit has `steps`, and gets one result in a trial.
    """

    kind: str

    task: ClassVar[Task]
    score_classes: ClassVar[tuple[str, ...]] = ("all",)
    """The primary score is the mean of the pass rates of these classes, and needs a scenario of each."""
    is_multilingual: ClassVar[bool] = False
    """Whether the wearer and others all speak in it, each in their own language."""
    fills_a_take: ClassVar[bool] = False
    """Whether a video of it holds nothing else. Short scripts can be cut out of one video by their words."""

    shares_lines: ClassVar[bool] = False
    """Whether its lines recur from section to section, and are shared among several conversations."""

    # As a script.

    @property
    def questions(self) -> tuple[Line, ...]:
        """The lines that every trial needs."""
        raise NotImplementedError

    @property
    def repairs(self) -> tuple[Line, ...]:
        return ()

    @property
    def lines(self) -> tuple[Line, ...]:
        """All that a full take holds, in order."""
        return self.questions + self.repairs

    @property
    def views(self) -> dict[Cue, View]:
        """The scenes, in order."""
        return {}

    @property
    def staged_views(self) -> dict[Cue, View]:
        """The scenes as a simulation films them. Cues that share one object share a shot."""
        return self.views

    def title_of(self, cue: Cue) -> str:
        """What a message calls the scene at this cue."""
        return f"'{cue}'"

    @property
    def cues(self) -> list[Cue]:
        return list(dict.fromkeys([*self.views, *(line.cue for line in self.lines)]))

    def line(self, cue: Cue) -> Line | None:
        return next((line for line in self.lines if line.cue == cue), None)

    @property
    def sections(self) -> Sequence[Section]:
        return [Section("", self.id, "take", self.place, self.props, self.views, self.key_words)]

    def section(self, section_id: str) -> Section | None:
        return next((section for section in self.sections if section.id == section_id), None)

    def only(self, section_ids: Collection[str]) -> Self:
        """The script that is played if only these sections are filmed. In most, the others stay in, unscored."""
        return self

    def with_first_steps(self, count: int | None) -> Self:
        """The script cut short, where each of its steps has a result of its own."""
        return self

    def as_recorded(self, cues: Collection[Cue | None]) -> Self:
        """The script that is played from a take with only these cues."""
        return self

    def revised(self, section_id: str, scenes: Mapping[Cue, str], key: Mapping[str, Sequence[str]]) -> Self:
        """The script with other descriptions and key words in a section. Raises InputError if that is invalid."""
        return self

    def repair_line(self, style: RepairStyle) -> Line | None:
        """The repair in that style, or the named one where the scenario has no other."""
        return self.line(style) or self.line("named")

    def direction(self, cue: Cue) -> str:
        view = self.views.get(cue)
        return (view.do or f"Look at this: {view.scene}") if view else "Stay as you are."

    @property
    def is_timed(self) -> bool:
        """Whether every scene says when it is in view, so that no speech is needed to find it."""
        return bool(self.views) and all(view.at is not None for view in self.views.values())

    @property
    def turns_on_speaker(self) -> bool:
        """Whether its result depends on telling the wearer from others."""
        return any(line.from_anyone for line in self.lines)

    def own_media(self, channels: str | None = None) -> str | None:
        """The video, sound or recording that comes with it, by its path from the set's folder."""
        return None

    @property
    def own_clip(self) -> int | None:
        """Where its own media are a recording that was not guided by it, which of the clips it is about."""
        return None

    @property
    def private_steps(self) -> tuple[PrivateStep, ...]:
        return ()

    def with_private(self, steps: Sequence[PrivateStep]) -> Self:
        """The script with nothing left of the lines that these steps cover."""
        return self

    @property
    def own_stills(self) -> dict[Cue, str]:
        """The pictures that stand for its scenes, by their paths from the set's folder."""
        return {}

    @property
    def scenarios(self) -> Sequence["Scenario"]:
        """The conversations that one take of it gives."""
        return [self]

    @property
    def steps_with_frames_for_the_judge(self) -> list[Step]:
        units = (unit for scenario in self.scenarios for unit in scenario.units_and_windows)
        return [unit.step_of(unit.judged_turn) for unit in units if any(one.needs_frame for one in unit.checks)]

    @property
    def notices(self) -> list[str]:
        """What its author should know of how it is played."""
        return []

    @property
    def sheets(self) -> list[Sheet]:
        """Its descriptions and keys that `review` can correct in its file."""
        return []

    # As a conversation.

    @property
    def script_id(self) -> str:
        return self.id

    @property
    def script_cues(self) -> dict[Cue, Cue]:
        """If it shares a longer script's footage with other conversations, the cue there of each of its lines."""
        return {}

    @property
    def stop_ids(self) -> tuple[str, ...]:
        """The stops of that longer script that it passes, in order."""
        return ()

    @property
    def briefing(self) -> Briefing:
        return Briefing()

    @property
    def gives_script_away(self) -> bool:
        """Whether its briefing holds its own line, so that a model need not hear it."""
        return False

    @property
    def units(self) -> Sequence["Scenario"]:
        """Its parts that each get a result, in the order in which they are played."""
        return [self]

    @property
    def units_and_windows(self) -> Sequence["Scenario"]:
        """Those, and among them its windows, which get a result only where the assistant could speak unasked."""
        return self.units

    @property
    def windows(self) -> list["Scenario"]:
        return [unit for unit in self.units_and_windows if unit.window_s]

    # As a unit.

    @property
    def window_s(self) -> tuple[float, float] | None:
        """If it is a window, the stretch of the script's clock in which the assistant should speak unasked."""
        return None

    @property
    def evidence_s(self) -> float | None:
        """If it tests memory, the second of the script's clock at which its answer was last in view."""
        return None

    @property
    def steps(self) -> tuple[Step, ...]:
        """Its steps, with a repair in each style that it has."""
        raise NotImplementedError

    @property
    def judged_turn(self) -> int:
        """The turn whose verdict decides a trial."""
        return self.questions[-1].turn

    @property
    def checks(self) -> tuple[Check, ...]:
        """The checks that decide a trial. A unit that has none is played, and not scored."""
        return self.step_of(self.judged_turn).checks

    @property
    def judge_calls(self) -> int:
        return sum(check.judge_calls for check in self.checks)

    def check(self, kind: type[_Check]) -> _Check | None:
        return next((check for check in self.checks if isinstance(check, kind)), None)

    def step_of(self, turn: int, style: RepairStyle | None = None) -> Step:
        return next((step for step in self.steps if (step.turn, step.style) == (turn, style)), Step(turn))

    def probes(self, of_pictures: bool) -> tuple[ProbeStep, ...]:
        return ()

    @property
    def position(self) -> tuple[str, int] | None:
        """For one of a conversation's many units, that conversation and its number there."""
        return None

    @property
    def footage(self) -> str | None:
        """For a question that stands alone, its picture or video, which other questions may be about too."""
        return None

    @property
    def subtask(self) -> str | None:
        """The part of its task that it belongs to, where each part has a score of its own."""
        return None

    @property
    def lacks_material(self) -> bool:
        """Whether it is meant to come with something to read, such as search results, and has none."""
        return False

    @property
    def answer_key(self) -> str:
        """The key in words, for a report."""
        return f"Passes if the reply {', and '.join(map(str, self.checks))}." if self.checks else ""

    @property
    def shown_sheets(self) -> list[Sheet]:
        """The sheets of its script whose scenes it shows, with the wording that it holds."""
        return []

    @property
    def keyed_views(self) -> dict[str, Cue]:
        """The scene that each label of its `key_words` is about, where that is one scene."""
        return {}

    @property
    def verdict_labels(self) -> tuple[str, ...]:
        """The labels that a person may give its reply."""
        return self.task.labels

    @property
    def passing_label(self) -> str:
        return "correct"

    @property
    def score_class(self) -> str | None:
        """Which of the `score_classes` it is in, or None if it stands beside the primary score."""
        return self.score_classes[0]

    @property
    def recall_class(self) -> str:
        """The target under which its pass rate is given."""
        return self.passing_label

    @property
    def wants_reply(self) -> bool:
        """Whether its lines are meant for the assistant. To side talk, silence is the right answer."""
        return True

    @property
    def earns_share(self) -> bool:
        """Whether a reply is rated from 0 to 1, and does not pass or fail."""
        return False

    @property
    def groups(self) -> dict[str, str]:
        """Its value for each label that a score is broken down by."""
        named = self.task.breakdown_by or ("difficulty", "subset", "domain")
        own = {label: getattr(self, label) for label in named if label in type(self).model_fields}
        labels = self.task.breakdown_by or (*named, *self.tags)
        return {label: group for label in labels if (group := own.get(label) or self.tags.get(label))}

    @property
    def key_words(self) -> dict[str, tuple[str, ...]]:
        """The part of the key that depends on what was filmed, by label."""
        return {}

    @property
    def key_fault(self) -> str | None:
        """Why no reply could match the key, if none could."""
        fault = unmatchable(name for names in self.key_words.values() for name in names)
        return fault and f"The key holds {fault}"

    @property
    def digest(self) -> str:
        """The hash that runs and recordings store. It also changes with a scene's stage direction or picture."""
        return self.digest_without()

    @property
    def identity(self) -> str:
        """A hash of all that bears on a trial's outcome. Scenarios that share it can be resumed and compared."""
        return self.digest_without("do", "picture", "at")

    @property
    def input_identity(self) -> str:
        """A hash of all that bears on its replies. If only the rest changes, those can be judged again."""
        return self.identity

    def digest_without(self, *view_fields: str) -> str:
        left_out: dict[str, Any] = dict.fromkeys([*Labels.model_fields, "shift", "do", "clips"], True)
        left_out |= {cue: set(view_fields) for cue in self.views}
        return hashlib.sha256(self.model_dump_json(exclude=left_out, exclude_defaults=True).encode()).hexdigest()
