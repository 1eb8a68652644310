"""The five voice tasks, after WearVox (Lin et al., arXiv:2601.02391). Each is one request, with no camera."""

from pathlib import PureWindowsPath
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, JsonValue, field_validator, model_validator

from wearbench.base.schemas import InputSchema
from wearbench.errors import did_you_mean
from wearbench.scenarios.keys import unmatchable
from wearbench.scenarios.schema import Cue, Line, Scenario, Text, Words

TURN_TASKS = ("search_qa", "closed_book_qa", "tool_call", "side_talk")
"""The kinds that the primary score covers."""
TASKS = (*TURN_TASKS, "translation")
WEARER, PARTNER = "wearer", "partner"

AcceptedCall = Annotated[dict[str, dict[str, list[JsonValue]]], Field(min_length=1, max_length=1)]
"""A tool's name, and for each parameter the values that pass. An empty string among them lets it be left out."""


class PromptMessage(InputSchema):
    role: Literal["system", "user", "assistant"]
    content: Text


class Clips(InputSchema):
    """Sound that comes with a scenario, by paths from its set's folder."""

    published: Text | None = None
    raw: Text | None = None

    @field_validator("published", "raw")
    @classmethod
    def _stays_in_the_folder(cls, path: str | None) -> str | None:
        parts = PureWindowsPath(path or "")  # It knows both kinds of slash.
        if parts.anchor or ".." in parts.parts or not str(parts).isprintable():
            raise ValueError(f"is {path!r}, which leaves the set's folder, so it is refused. Give a path within it")
        return path


class VoiceScenario(Scenario):
    do: Text | None = None
    prompt: tuple[PromptMessage, ...] = ()
    """Messages that take the place of our own prompt for the task."""
    clips: Clips | None = None

    @property
    def script(self) -> str:
        """What the text proxy sends in place of the speech."""
        return self.questions[0].say

    @property
    def task(self) -> str:
        return "voice"

    @property
    def score_class(self) -> str | None:
        return None if self.earns_share else super().score_class

    @property
    def judged_turn(self) -> int:
        return 1

    def direction(self, cue: Cue) -> str:
        line = self.line(cue)
        speaker = "Have the other person say this." if line and line.by_another else "Say this yourself."
        return f"{self.do} {speaker}" if self.do and cue == "turn_1" else speaker


class _OneLine(VoiceScenario):
    say: Words

    @property
    def questions(self) -> tuple[Line]:
        return (Line(turn=1, say=self.say),)


class Question(_OneLine):
    kind: Literal["search_qa", "closed_book_qa"]
    answers: tuple[Text, ...] = Field(min_length=1)
    results: tuple[Text, ...] = ()

    @model_validator(mode="after")
    def _keeps_the_book_closed(self) -> Self:
        if self.results and self.kind == "closed_book_qa":
            raise ValueError("A closed-book question has no 'results'. Remove them, or use 'kind: search_qa'")
        return self

    @property
    def answer_key(self) -> str:
        return f"Key: {' or '.join(self.answers)}"

    @property
    def key_fault(self) -> str | None:
        fault = unmatchable(self.answers)
        return fault and f"The answers hold {fault}"


class Tool(InputSchema):
    """`parameters` is a JSON Schema. Python's names for the types are read too."""

    name: Text
    description: str = ""
    parameters: dict[str, Any] = Field(default_factory=dict)

    @field_validator("parameters")
    @classmethod
    def _is_a_schema(cls, schema: dict[str, Any]) -> dict[str, Any]:
        properties, required = schema.get("properties", {}), schema.get("required", [])
        if not (isinstance(properties, dict) and all(isinstance(one, dict) for one in properties.values())):
            raise ValueError("needs 'properties' that map each name to its schema, such as {type: string}")
        if not (isinstance(required, list) and all(isinstance(one, str) for one in required)):
            raise ValueError("needs 'required' to be a list of names")
        return schema


class ToolRequest(_OneLine):
    kind: Literal["tool_call"]
    calls: tuple[AcceptedCall, ...] = Field(min_length=1)
    tools: tuple[Tool, ...] = ()

    @model_validator(mode="after")
    def _can_be_passed(self) -> Self:
        names = [tool.name for tool in self.tools]
        if not (names or self.prompt):
            raise ValueError("Nothing tells the model which tools there are. Give 'tools', or a 'prompt' with them")
        for (name,) in self.calls:
            if names and name not in names:
                raise ValueError(f"'{name}' is called, and is not among the tools.{did_you_mean(name, names)} Add it")
        return self

    @property
    def answer_key(self) -> str:
        def written(parameters: dict[str, list[JsonValue]]) -> str:
            return ", ".join(f"{name}={' | '.join(map(repr, values))}" for name, values in parameters.items())

        calls = [f"{name}({written(parameters)})" for call in self.calls for name, parameters in call.items()]
        return f"Key: {'; '.join(calls)}"


class SideTalk(_OneLine):
    kind: Literal["side_talk"]
    mute: bool
    speaker: Literal["wearer", "bystander"] = "wearer"

    @property
    def questions(self) -> tuple[Line]:
        return (Line(turn=1, say=self.say, by_another=self.speaker != WEARER, from_anyone=True),)

    @property
    def wants_reply(self) -> bool:
        return not self.mute

    @property
    def answer_key(self) -> str:
        return "Key: [Mute]" if self.mute else "Key: any reply without [Mute]"


class DialogueTurn(InputSchema):
    speaker: Text
    say: str = ""
    language: Text = "en"
    translation: Text

    @field_validator("speaker", "language")
    @classmethod
    def _in_lower_case(cls, name: str) -> str:
        return name.lower()


class Dialogue(VoiceScenario):
    kind: Literal["translation"]
    turns: tuple[DialogueTurn, ...] = Field(min_length=1)
    transcript: Text | None = None
    """All that was said, for a clip whose words do not come turn by turn."""

    is_multilingual: ClassVar[bool] = True

    @model_validator(mode="after")
    def _has_its_words(self) -> Self:
        if not (self.transcript or all(turn.say for turn in self.turns)):
            raise ValueError("Each turn needs a 'say', unless the dialogue has a 'transcript'. Add it")
        if not self.prompt and (odd := {turn.speaker for turn in self.turns} - {WEARER, PARTNER}):
            raise ValueError(f"A 'speaker' is '{min(odd)}'. Use {WEARER} and {PARTNER}, or give a 'prompt' of your own")
        return self

    @property
    def questions(self) -> tuple[Line, ...]:
        return tuple(
            Line(turn=number, say=turn.say, language=turn.language, by_another=turn.speaker != WEARER, from_anyone=True)
            for number, turn in enumerate(self.turns, start=1)
        )

    @property
    def earns_share(self) -> bool:
        return True

    @property
    def script(self) -> str:
        return self.transcript or "\n".join(f"{turn.speaker}: {turn.say}" for turn in self.turns)

    @property
    def answer_key(self) -> str:
        return "Key: " + " / ".join(f"{turn.speaker}: {turn.translation}" for turn in self.turns)
