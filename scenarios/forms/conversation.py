"""A conversation: any number of steps over one recording, in one model context, each with its own expectations."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, JsonValue, ModelWrapValidatorHandler, model_validator

from wearbench.base.schemas import InputSchema, validated
from wearbench.errors import InputError, did_you_mean
from wearbench.scenarios.checks import Answer, Check, Tool
from wearbench.scenarios.forms.context import CONTEXT
from wearbench.scenarios.forms.expect import MAX_OPTIONS, Expect, one_or_more
from wearbench.scenarios.forms.marked import without_quote
from wearbench.scenarios.schema import Cue, Id, Labels, Line, Picture, Seconds, Text, View, Words
from wearbench.scenarios.script import BASELINE, ROLE, Briefing, PrivateStep, ProbeStep, Scenario, Section, Step, Task

MAX_STEPS = 2000
END = "end"
"""As a step's `at`: the last instant of its video."""

_TOOLS_LEAD = (
    'When a request needs a tool, reply with nothing but JSON, as {"name": "the tool", "arguments": {...}}. '
    "Answer all else in words. The tools are:"
)
CONVERSATION = Task(
    name="conversation",
    about="The score is the share of steps at which the reply met every expectation.",
    prompts={
        **CONTEXT.prompts,
        BASELINE: f"{ROLE} Reply in one short sentence. If you cannot tell, say so. "
        "To speech that is not meant for you, reply [Mute].",
    },
    wording=f"\n{_TOOLS_LEAD}",
    score_name="steps passed",
    unit="step",
    is_stepwise=True,
    labels=("correct", "declined", "incorrect"),
    local_max_tokens=96,  # A tool call is longer than a spoken answer.
)


def _as_times(given: object) -> object:
    """A step's `at` as a tuple, which is empty for the video's end."""
    return () if isinstance(given, str) and given.strip().lower() == END else one_or_more(given)


class WrittenStep(InputSchema):
    """A step as it stands in a file."""

    id: Id | None = None
    at: Annotated[tuple[Seconds, ...], BeforeValidator(_as_times), Field(max_length=2)] | None = None
    during: tuple[Seconds, Seconds] | None = None
    say: Words | None = None
    scene: Text | None = None
    do: Text | None = None
    picture: Annotated[Picture, BeforeValidator(lambda one: {"file": one} if isinstance(one, str) else one)] | None = (
        None
    )
    speaker: Literal["wearer", "bystander"] = "wearer"
    private: bool = False
    options: Annotated[tuple[Words, ...], Field(max_length=MAX_OPTIONS)] = ()
    results: dict[Text, JsonValue] = Field(default_factory=dict)
    evidence: Seconds | None = None
    expect: Expect | None = None
    tags: dict[str, str] = Field(default_factory=dict)
    notes: str | None = None

    @model_validator(mode="wrap")
    @classmethod
    def _keeps_nothing_private(cls, given: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        step = validate(given)
        return step.as_private() if step.private else step

    def as_private(self) -> Self:
        """Only its name and its time, so that its words cannot reach a run."""
        return self.model_validate({"id": self.id, "at": self.at, "during": self.during}).model_copy(
            update={"private": True}
        )

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.during and (self.say or self.at is not None):
            raise ValueError("has 'during', which stands in place of 'say' and 'at'. Keep one or the other")
        for key, times in (("at", self.at), ("during", self.during)):
            if times and len(times) == 2 and times[1] <= times[0]:
                raise ValueError(f"has '{key}' from {times[0]:g} s to {times[1]:g} s. Give a start, and a later end")
        if self.evidence is not None and self.at and self.evidence > self.at[-1]:
            raise ValueError(f"has its 'evidence' at {self.evidence:g} s, which is after its line. Correct one of them")
        if len(self.options) == 1:
            raise ValueError("has one option. Give at least two, or none")
        return self

    @property
    def span_s(self) -> tuple[float, float] | None:
        return None if self.at is None else (self.at[0], self.at[-1]) if self.at else (math.inf, math.inf)

    @property
    def is_instant(self) -> bool:
        return self.at is not None and len(self.at) < 2


def _quoting_nothing_private(steps: tuple[WrittenStep, ...]) -> tuple[WrittenStep, ...]:
    """The steps, less the replies that their notes quote from after a private one. Those may repeat its words."""
    first = next((index for index, step in enumerate(steps) if step.private), len(steps))
    return (*steps[:first], *(step.model_copy(update={"notes": without_quote(step.notes)}) for step in steps[first:]))


class ConversationStep(Scenario):
    """One step of a conversation, which is the unit of its score."""

    kind: Literal["conversation"] = "conversation"
    conversation: str
    is_alone: bool
    media: str | None
    written: WrittenStep
    expect: Expect | None
    """Its own expectations, joined with those that hold always."""
    spoken: Line
    tools: tuple[Tool, ...]
    input_digest: str
    """A hash of what the model is given up to and with this step."""

    task: ClassVar[Task] = CONVERSATION

    @property
    def questions(self) -> tuple[Line]:
        return (self.spoken,)

    @property
    def views(self) -> dict[Cue, View]:
        step = self.written
        return {self.spoken.cue: View.model_construct(scene=step.scene or "", do=step.do, picture=step.picture)}

    def direction(self, cue: Cue) -> str:
        step = self.written
        look = step.do or (f"Look at this: {step.scene}" if step.scene else "Stay as you are.")
        return f"{look} Have the other person say this." if self.spoken.by_another else look

    @property
    def script_id(self) -> str:
        return self.conversation

    @property
    def briefing(self) -> Briefing:
        return Briefing(tools=self.tools, tools_lead=_TOOLS_LEAD)

    @property
    def checks(self) -> tuple[Check, ...]:
        return self.expect.checks(self.written.options) if self.expect else ()

    @property
    def steps(self) -> tuple[Step]:
        line, options, results = self.spoken, self.written.options, self.written.results
        return (Step(line.turn, (line,), line.say, line.cue, self.checks, False, options, results, takes_silence=True),)

    def probes(self, of_pictures: bool) -> tuple[ProbeStep, ...]:
        """Its own question, if the answer is in view as it is asked."""
        step, line, answer = self.written, self.spoken, self.check(Answer)
        is_in_view = step.evidence is None and not (step.results or (self.expect and self.expect.calls))
        if not (answer and is_in_view and (of_pictures or step.scene)):
            return ()
        asked = Step(1, (line,), line.say, line.cue, (answer,), options=step.options, takes_silence=True)
        return (ProbeStep(asked, (self.conversation, line.cue)),)

    @property
    def position(self) -> tuple[str, int] | None:
        return None if self.is_alone else (self.conversation, self.spoken.turn)

    @property
    def footage(self) -> str | None:
        picture = self.written.picture
        return ((picture and (picture.file or picture.photo)) or self.media) if self.is_alone else None

    @property
    def score_class(self) -> str | None:
        return super().score_class if self.checks else None

    @property
    def verdict_labels(self) -> tuple[str, ...]:
        """Only an answer can be declined. Under `abstain`, that is correct."""
        expect = self.expect
        may_decline = expect and (expect.answer or expect.rubric) and not expect.abstain
        return tuple(label for label in self.task.labels if self.checks and (may_decline or label != "declined"))

    @property
    def wants_reply(self) -> bool:
        return not (self.expect.silent if self.expect and self.expect.silent is not None else self.spoken.by_another)

    @property
    def input_identity(self) -> str:
        return _hash(self.input_digest, str(self.spoken.span_s))

    def digest_without(self, *view_fields: str) -> str:
        return _hash(self.input_identity, self.expect.model_dump_json(exclude_defaults=True) if self.expect else "")


class Conversation(Scenario):
    kind: Literal["conversation"] = "conversation"
    media: Text | None = None
    clip: Annotated[int, Field(ge=1)] | None = None
    unscripted: bool = False
    """Its steps were found by listening, and have times but no words."""
    tools: tuple[Tool, ...] = ()
    expect_always: Expect | None = None
    written: Annotated[tuple[WrittenStep, ...], Field(alias="steps", min_length=1, max_length=MAX_STEPS)]

    model_config = ConfigDict(serialize_by_alias=True)
    task: ClassVar[Task] = CONVERSATION
    fills_a_take: ClassVar[bool] = True

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        numbers: dict[str, int] = {}
        for number, (name, _) in enumerate(self._named, start=1):
            if (first := numbers.setdefault(name.casefold(), number)) != number:
                raise ValueError(f"Steps {first} and {number} share the id '{name}'. Give each its own")
        timed = [(name, step.span_s) for name, step in self._named if step.span_s]
        for (earlier, before), (name, span) in pairwise(timed):
            if span[0] < before[1]:
                fault = "overlaps" if span[1] > before[0] else "is before"
                raise ValueError(
                    f"The step '{name}' at {_in_words(span)} {fault} '{earlier}' at {_in_words(before)}. "
                    "Correct their 'at', and list the steps in the order of time"
                )
        for name, step in self._named:
            if not (step.say or step.during or step.private or (self.unscripted and step.at)):
                raise ValueError(f"The step '{name}' has no 'say'. Add its line, or 'during' for a window")
        tools = [tool.name for tool in self.tools]
        for unit in self.units:
            called = [name for call in (unit.expect and unit.expect.calls) or () for name in call]
            if unknown := [name for name in (*called, *unit.written.results) if name not in tools]:
                raise ValueError(
                    f"The step '{unit.spoken.step}' names the tool '{unknown[0]}', which is not among the 'tools'."
                    f"{did_you_mean(unknown[0], tools)} Add it there"
                )
        return self

    @model_validator(mode="wrap")
    @classmethod
    def _keeps_nothing_private(cls, given: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """A line within a private stretch is private too."""
        whole = validate(given)
        return whole.with_private(whole.private_steps) if whole.private_steps else whole

    @property
    def _named(self) -> list[tuple[str, WrittenStep]]:
        return [(step.id or str(number), step) for number, step in enumerate(self.written, start=1)]

    @cached_property
    def units(self) -> tuple[ConversationStep, ...]:
        return tuple(self._units())

    def _units(self) -> Iterator[ConversationStep]:
        spoken = [(name, step) for name, step in self._named if not step.during]
        labels = {name: getattr(self, name) for name in Labels.model_fields}
        digest = _hash(*(tool.model_dump_json() for tool in self.tools))
        for turn, (name, step) in enumerate(spoken, start=1):
            if step.private:  # It keeps its number, so that the others keep theirs.
                continue
            given = step.model_dump_json(include={"say", "scene", "speaker", "options", "results"})
            is_anothers = step.speaker == "bystander"
            line = Line(
                turn=turn,
                say=step.say or "",
                scene=step.scene,
                step=name,
                by_another=is_anothers,
                from_anyone=is_anothers,
                span_s=step.span_s,
                is_typed=step.is_instant,
            )
            own: dict[str, Any] = {
                "id": f"{self.id}.{name}" if step.id or len(self.written) > 1 else self.id,
                "tags": self.tags | step.tags,
                "notes": step.notes or self.notes,
            }
            yield ConversationStep.model_construct(
                **labels | own,
                conversation=self.id,
                is_alone=len(spoken) == 1,
                media=self.media,
                written=step,
                expect=step.expect and step.expect.joined(self.expect_always),
                spoken=line,
                tools=self.tools,
                input_digest=(digest := _hash(digest, given)),
            )

    @cached_property
    def questions(self) -> tuple[Line, ...]:
        return tuple(unit.spoken for unit in self.units)

    @cached_property
    def views(self) -> dict[Cue, View]:
        return {cue: view for unit in self.units for cue, view in unit.views.items()}

    @property
    def staged_views(self) -> dict[Cue, View]:
        """A step that has no picture of its own still has the last one in view."""
        staged, latest = {}, None
        for cue, view in self.views.items():
            latest = view if view.picture else latest
            staged[cue] = latest or view
        return staged

    def title_of(self, cue: Cue) -> str:
        return f"the step '{cue.rpartition('.')[0]}'"

    def direction(self, cue: Cue) -> str:
        return next(unit for unit in self.units if unit.spoken.cue == cue).direction(cue)

    @cached_property
    def sections(self) -> list[Section]:
        def section(unit: ConversationStep) -> Section:
            key = {"current": unit.expect.answer} if unit.expect and unit.expect.answer else {}
            return Section(str(unit.spoken.step), unit.id, "step", self.place, self.props, unit.views, key)

        return [section(unit) for unit in self.units]

    def revised(self, section_id: str, scenes: Mapping[Cue, str], key: Mapping[str, Sequence[str]]) -> Self:
        place = f"The correction to {self.id}.{section_id}"

        def revised(step: WrittenStep) -> WrittenStep:
            fields = dict(step) | {"scene": scenes.get(f"{section_id}.say", step.scene) or None}
            if step.expect and step.expect.answer:
                if not (answer := key.get("current", step.expect.answer)):
                    raise InputError(f"{place} leaves its key empty. Give at least one answer.")
                fields["expect"] = dict(step.expect) | {"answer": answer}
            return validated(WrittenStep, fields, place)

        written = tuple(revised(step) if name == section_id else step for name, step in self._named)
        if fault := (conversation := self.model_copy(update={"written": written})).key_fault:
            raise InputError(f"{place}: {fault}.")
        return conversation

    @property
    def is_timed(self) -> bool:
        return all(line.span_s or line.cue in self.own_stills for line in self.questions)

    def own_media(self, channels: str | None = None) -> str | None:
        return self.media

    @property
    def own_clip(self) -> int | None:
        return self.clip

    @property
    def private_steps(self) -> tuple[PrivateStep, ...]:
        return tuple(PrivateStep(name, step.during or step.span_s) for name, step in self._named if step.private)

    def with_private(self, steps: Sequence[PrivateStep]) -> Self:
        covered = {line.step for line in self.questions if any(step.covers(line) for step in steps)}
        covered |= {step.id for step in steps}
        written = tuple(step.as_private() if name in covered else step for name, step in self._named)
        return self.model_copy(update={"written": _quoting_nothing_private(written)})

    @cached_property
    def own_stills(self) -> dict[Cue, str]:
        return {cue: view.picture.file for cue, view in self.views.items() if view.picture and view.picture.file}

    @property
    def briefing(self) -> Briefing:
        return self.units[0].briefing

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for unit in self.units for step in unit.steps)

    @property
    def remarks(self) -> list[str]:
        windows = [name for name, step in self._named if step.during and not step.private]
        unchecked = [str(unit.spoken.step) for unit in self.units if self.expect_always and not unit.expect]
        remarks = {
            "Speaking unasked is not scored yet, so these windows are passed over: {}.": windows,
            "'expect_always' leaves out steps with no 'expect': {}. To score one, add 'expect: {{}}'.": unchecked,
        }
        return [f"{self.id}: {remark.format(', '.join(names))}" for remark, names in remarks.items() if names]

    @property
    def key_fault(self) -> str | None:
        if not self.units:
            return "It has no line to play. Add a step with 'say'"
        faults = ((one, one.expect.fault(one.written.options)) for one in self.units if one.expect)
        return next((f"At {unit.spoken.title}, {fault}" for unit, fault in faults if fault), None)

    def digest_without(self, *view_fields: str) -> str:
        return _hash(*(f"{unit.id} {unit.digest}" for unit in self.units))

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy that works its units out anew."""
        copy = super().model_copy(update=update, deep=deep)
        for cached in vars(copy).keys() - type(self).model_fields.keys():
            del vars(copy)[cached]
        return copy


def _hash(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def _in_words(span_s: tuple[float, float]) -> str:
    start, end = span_s
    return "the end" if start == math.inf else f"{start:g} s" if start == end else f"{start:g} to {end:g} s"
