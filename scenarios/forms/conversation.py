"""A conversation: any number of steps over one recording, in one model context, each with its own expectations."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import ConfigDict, Field, ModelWrapValidatorHandler, model_validator

from wearbench.base.schemas import validated
from wearbench.errors import InputError, did_you_mean
from wearbench.scenarios.checks import Tool
from wearbench.scenarios.forms.conversation_step import (
    CONVERSATION,
    ConversationStep,
    WrittenStep,
    hash_of,
    quoting_nothing_private,
)
from wearbench.scenarios.forms.expect import Expect
from wearbench.scenarios.schema import Cue, Labels, Line, Text, View
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import PrivateStep, Section, Step
from wearbench.scenarios.task import Briefing, Task

MAX_STEPS = 2000
_GIVEN = {"say", "scene", "speaker", "options", "results"}
"""The keys of a step that reach the model."""


class Conversation(Scenario):
    kind: Literal["conversation"] = "conversation"
    media: Text | None = None
    clip: Annotated[int, Field(ge=1)] | None = None
    transcribed: bool = False
    """Its lines are in Whisper's own words, so they cannot show Whisper's errors."""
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
        for number, (name, _) in enumerate(self.named_steps, start=1):
            if (first := numbers.setdefault(name.casefold(), number)) != number:
                raise ValueError(f"Steps {first} and {number} share the id '{name}'. Give each its own")
        timed = [
            (name, one.span_s) for name, one in self.named_steps if one.span_s and not (one.during and one.private)
        ]
        for (earlier, before), (name, span) in pairwise(timed):
            if span[0] < before[1]:
                fault = "overlaps" if span[1] > before[0] else "is before"
                raise ValueError(
                    f"The step '{name}' at {_in_words(span)} {fault} '{earlier}' at {_in_words(before)}. "
                    "Correct their times, and list the steps in that order"
                )
        for name, step in self.named_steps:
            if not (step.say or step.during or step.private or (self.unscripted and step.at)):
                raise ValueError(f"The step '{name}' has no 'say'. Add its line, or 'during' for a window")
        tools = [tool.name for tool in self.tools]
        for unit in self.units_and_windows:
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
    def named_steps(self) -> list[tuple[str, WrittenStep]]:
        return [(step.id or str(number), step) for number, step in enumerate(self.written, start=1)]

    @cached_property
    def units(self) -> tuple[ConversationStep, ...]:
        return tuple(unit for unit in self.units_and_windows if not unit.window_s)

    @cached_property
    def units_and_windows(self) -> tuple[ConversationStep, ...]:
        return tuple(self._units())

    def _units(self) -> Iterator[ConversationStep]:
        labels = {name: getattr(self, name) for name in Labels.model_fields}
        turn, lines_digest = 0, hash_of(*(tool.model_dump_json() for tool in self.tools))
        for name, step in self.named_steps:
            turn += not step.during  # A window takes no number, and a private line keeps its own, so none shifts.
            if step.private:
                continue
            digest = hash_of(lines_digest, step.model_dump_json(include=_GIVEN))
            lines_digest = lines_digest if step.during else digest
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
                is_transcribed=self.transcribed or self.unscripted,
            )
            own: dict[str, Any] = {
                "id": f"{self.id}.{name}" if step.id or len(self.written) > 1 else self.id,
                "tags": self.tags | step.tags,
                "notes": step.notes or self.notes,
            }
            yield ConversationStep.model_construct(
                **labels | own,
                conversation=self.id,
                is_alone=len(self.written) == 1,
                media=self.media,
                written=step,
                expect=step.expect and step.expect.joined(self.expect_always),
                spoken=line,
                tools=self.tools,
                input_digest=digest,
            )

    @cached_property
    def questions(self) -> tuple[Line, ...]:
        return tuple(unit.spoken for unit in self.units)

    @cached_property
    def views(self) -> dict[Cue, View]:
        return {cue: view for unit in self.units or self.windows for cue, view in unit.views.items()}

    @property
    def staged_views(self) -> dict[Cue, View]:
        """A step that has no picture of its own still has the last one in view."""
        staged, latest = {}, None
        for cue, view in (pair for unit in self.units_and_windows for pair in unit.views.items()):
            latest = view if view.picture else latest
            staged[cue] = latest or view
        return staged

    def with_first_steps(self, count: int | None) -> Self:
        return self.model_copy(update={"written": self.written[:count]})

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

        written = tuple(revised(step) if name == section_id else step for name, step in self.named_steps)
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
        return tuple(PrivateStep(name, step.span_s) for name, step in self.named_steps if step.private)

    def with_private(self, steps: Sequence[PrivateStep]) -> Self:
        covered = {one.spoken.step for one in self.units_and_windows if any(step.covers(one.spoken) for step in steps)}
        covered |= {step.id for step in steps}
        written = tuple(step.as_private() if name in covered else step for name, step in self.named_steps)
        return self.model_copy(update={"written": quoting_nothing_private(written)})

    @cached_property
    def own_stills(self) -> dict[Cue, str]:
        return {cue: view.picture.file for cue, view in self.views.items() if view.picture and view.picture.file}

    @property
    def briefing(self) -> Briefing:
        return self.units_and_windows[0].briefing

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for unit in self.units for step in unit.steps)

    @property
    def notices(self) -> list[str]:
        unchecked = ", ".join(str(unit.spoken.step) for unit in self.units_and_windows if not unit.expect)
        notice = f"'expect_always' leaves out steps with no 'expect': {unchecked}. To score one, add 'expect: {{}}'."
        return [f"{self.id}: {notice}"] if self.expect_always and unchecked else []

    @property
    def key_fault(self) -> str | None:
        if not self.units_and_windows:
            return "It has no line to play. Add a step with 'say'"
        faults = ((one, one.expect.fault(one.written.options)) for one in self.units_and_windows if one.expect)
        return next((f"At {unit.spoken.title}, {fault}" for unit, fault in faults if fault), None)

    def digest_without(self, *view_fields: str) -> str:
        return hash_of(*(f"{unit.id} {unit.digest}" for unit in self.units))

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy that works its units out anew."""
        copy = super().model_copy(update=update, deep=deep)
        for cached in vars(copy).keys() - type(self).model_fields.keys():
            del vars(copy)[cached]
        return copy


def _in_words(span_s: tuple[float, float]) -> str:
    start, end = span_s
    return "the end" if start == math.inf else f"{start:g} s" if start == end else f"{start:g} to {end:g} s"
