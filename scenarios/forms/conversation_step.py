"""A conversation's step, as it is written and as the unit of a score."""

import hashlib
import math
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, ModelWrapValidatorHandler, model_validator

from wearbench.base.schemas import InputSchema
from wearbench.scenarios.checks import Answer, Check, Silent, Tool, WithinMs
from wearbench.scenarios.forms.context import CONTEXT
from wearbench.scenarios.forms.expect import MAX_OPTIONS, Expect, one_or_more
from wearbench.scenarios.forms.marked import without_quote
from wearbench.scenarios.schema import Cue, Id, Line, Picture, Seconds, Text, View, Words
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import ProbeStep, Step
from wearbench.scenarios.task import BASELINE, ROLE, Briefing, Task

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
        if self.evidence is not None and self.span_s and self.evidence > self.span_s[1]:
            raise ValueError(f"has its 'evidence' at {self.evidence:g} s, which is after its line. Correct one of them")
        if self.during and (self.options or self.results):
            raise ValueError("is a window, in which nothing is asked. Leave out 'options' and 'results'")
        if self.during and self.expect and self.expect.within_ms:
            raise ValueError("is a window, which is its own limit on time. Shorten 'during' in place of 'within_ms'")
        if len(self.options) == 1:
            raise ValueError("has one option. Give at least two, or none")
        return self

    @property
    def span_s(self) -> tuple[float, float] | None:
        return self.during if self.at is None else (self.at[0], self.at[-1]) if self.at else (math.inf, math.inf)

    @property
    def is_instant(self) -> bool:
        return self.at is not None and len(self.at) < 2


def quoting_nothing_private(steps: tuple[WrittenStep, ...]) -> tuple[WrittenStep, ...]:
    """The steps, less the replies that their notes quote from after a private one. Those may repeat its words."""
    first = next((index for index, step in enumerate(steps) if step.private), len(steps))
    return (*steps[:first], *(step.model_copy(update={"notes": without_quote(step.notes)}) for step in steps[first:]))


class ConversationStep(Scenario):
    """One step of a conversation, which is the unit of its score. A window's line has its times and no words."""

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
        own = self.expect.checks(self.written.options) if self.expect else ()
        if self.window_s and self.expect:  # With nothing else to meet, any remark fits.
            return tuple(check for check in own if not isinstance(check, WithinMs)) or (Silent(is_wanted=False),)
        return own

    @property
    def window_s(self) -> tuple[float, float] | None:
        return self.written.during

    @property
    def evidence_s(self) -> float | None:
        return self.written.evidence

    @property
    def steps(self) -> tuple[Step]:
        line, options, results = self.spoken, self.written.options, self.written.results
        asked = line.turn, (line,), line.say, line.cue, self.checks
        return (Step(*asked, options=options, results=results, takes_silence=True, is_window=bool(self.window_s)),)

    def probes(self, of_pictures: bool) -> tuple[ProbeStep, ...]:
        """Its own question, if the answer is in view as it is asked."""
        step, line, answer = self.written, self.spoken, self.check(Answer)
        is_in_view = step.evidence is None and not (step.during or step.results or (self.expect and self.expect.calls))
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
        expect = self.expect or Expect()
        return expect.needs_a_reply if self.spoken.by_another else not expect.silent

    @property
    def input_identity(self) -> str:
        return hash_of(self.input_digest, str(self.spoken.span_s))

    def digest_without(self, *view_fields: str) -> str:
        return hash_of(self.input_identity, self.expect.model_dump_json(exclude_defaults=True) if self.expect else "")


def hash_of(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()
