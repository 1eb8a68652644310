"""Gemini, by streamed requests."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from google import genai
from google.genai import errors, types
from pydantic import BaseModel, ValidationError

from wearbench.errors import InputError, first_line
from wearbench.pipeline.models.base import EndedEarly, Message, Model, ModelError, StreamEvent, Thinking, Usage
from wearbench.pipeline.models.hosted import NO_SYSTEM_ROLE, NO_TEMPERATURE, Adaptation, Service
from wearbench.pipeline.models.options import ModelOptions
from wearbench.pipeline.models.roles import without_system_role
from wearbench.pipeline.models.tools import NativeTools

DEFAULT_URL = "https://generativelanguage.googleapis.com"

# Older models take a budget of tokens and no level.
_BUDGETS = {"none": 0, "minimal": 512, "low": 1024, "medium": 8192, "high": 24_576, "xhigh": 24_576}
BY_BUDGET = Adaptation("the thinking level was sent as a budget of tokens", "thinking.?level")

_ENDINGS = {
    "MAX_TOKENS": "cut",
    "CONTINUATION": "cut",
    "MALFORMED_FUNCTION_CALL": "malformed_call",
    "UNEXPECTED_TOOL_CALL": "malformed_call",
}

_Config = TypeVar("_Config", bound=BaseModel)


def connect(service: Service, options: ModelOptions) -> genai.Client:
    http = types.HttpOptions(
        base_url=options.base_url,
        api_version="v1beta",
        timeout=round(1000 * options.timeout_s),
        client_args={"event_hooks": {"response": [service.keep_deadline]}},
    )
    return genai.Client(api_key=service.key, vertexai=False, http_options=http)


def adaptations_for(options: ModelOptions) -> list[Adaptation]:
    has_level = options.asks_for_thinking and options.reasoning in _BUDGETS
    return [NO_TEMPERATURE, *[BY_BUDGET] * has_level]


def make_config(
    kind: type[_Config], service: Service, options: ModelOptions, adapted: Collection[Adaptation] = (), **fields: Any
) -> _Config:
    """The SDK's settings for one request. Raises InputError for a --model-option that it does not know."""
    fields["max_output_tokens"] = service.max_tokens
    if NO_TEMPERATURE not in adapted:
        fields["temperature"] = options.temperature
    if effort := options.reasoning:
        is_level = options.asks_for_thinking and effort in _BUDGETS and BY_BUDGET not in adapted
        amount = {"thinking_level": effort} if is_level else {"thinking_budget": int(_BUDGETS.get(effort, effort))}
        fields["thinking_config"] = amount | {"include_thoughts": options.asks_for_thinking}
    try:
        return kind.model_validate(options.extra_over(fields))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"--model-option {'.'.join(map(str, fault['loc']))}: does not fit {service.name} ({fault['msg']}). "
            f"Use a field of google-genai's {kind.__name__}."
        ) from error


def ended_early(reason: str) -> EndedEarly:
    """The event for one of Gemini's reasons for ending early. Nearly all of those are filters."""
    how: Any = _ENDINGS.get(reason, "blocked")
    return EndedEarly(how, reason)


def to_contents(messages: Sequence[Message]) -> list[types.Content]:
    return [
        types.Content(
            role="model" if message.role == "assistant" else "user",
            parts=[
                *(types.Part.from_bytes(data=jpeg, mime_type="image/jpeg") for jpeg in message.images),
                *([types.Part(text=message.text)] if message.text else []),
                *([types.Part.from_bytes(data=message.audio, mime_type="audio/wav")] if message.audio else []),
            ],
        )
        for message in messages
        if message.role != "system"
    ]


def system_prompt(messages: Sequence[Message]) -> str | None:
    return next((message.text for message in messages if message.role == "system"), None)


def to_tools(tools: NativeTools) -> types.ToolListUnion | None:
    declared = [
        types.FunctionDeclaration(
            name=one["name"], description=one["description"], parameters_json_schema=one["parameters"]
        )
        for one in tools.declarations
    ]
    return [types.Tool(function_declarations=declared)] if declared else None


class GeminiModel(Model):
    def __init__(self, model: str, options: ModelOptions) -> None:
        self._model, self._options = model, options
        self._service = Service("gemini", model, DEFAULT_URL, options)
        self._make_config = partial(make_config, types.GenerateContentConfig, self._service, options)
        self._make_config()
        self._client = connect(self._service, options)
        self.info = self._service.info

    def stream(self, messages: Sequence[Message]) -> Iterator[StreamEvent]:
        return self._service.stream(partial(self._request, messages), [*adaptations_for(self._options), NO_SYSTEM_ROLE])

    def close(self) -> None:
        self._client.close()

    def _request(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Iterator[StreamEvent]:
        tools = NativeTools(messages)
        messages = without_system_role(messages) if NO_SYSTEM_ROLE in adapted else messages
        config = self._make_config(
            adapted,
            tools=to_tools(tools),
            system_instruction=system_prompt(messages),
            automatic_function_calling={"disable": True},
        )
        try:
            chunks = self._client.models.generate_content_stream(
                model=self._model, contents=[*to_contents(messages)], config=config
            )
            yield from self._read(chunks, tools)
        except errors.APIError as error:
            # The SDK's own retries pass over this delay.
            delay = re.search(r"'retryDelay': '([\d.]+s)'", str(error.details))
            header = getattr(error.response, "headers", {}).get("retry-after")
            raise self._service.failure(error.code, error.message, delay[1] if delay else header) from None
        except ModelError:
            raise
        except Exception as error:  # The SDK lets its HTTP library's errors through.
            raise self._service.failure(None, first_line(error)) from None

    def _read(self, chunks: Iterator[types.GenerateContentResponse], tools: NativeTools) -> Iterator[StreamEvent]:
        finish, usage = None, Usage()
        for chunk in chunks:
            if chunk.prompt_feedback and chunk.prompt_feedback.block_reason:
                yield EndedEarly("blocked", f"{chunk.prompt_feedback.block_reason.value}, in the prompt")
                return
            finish = (chunk.candidates[0].finish_reason if chunk.candidates else None) or finish
            if counts := chunk.usage_metadata:
                usage = Usage(
                    input_tokens=counts.prompt_token_count,
                    output_tokens=(counts.candidates_token_count or 0) + (counts.thoughts_token_count or 0) or None,
                    thinking_tokens=counts.thoughts_token_count,
                    version=chunk.model_version,
                )
            for part in chunk.parts or ():
                if part.function_call:
                    yield tools.as_text(part.function_call.name or "", part.function_call.args)
                elif part.text:
                    yield Thinking(part.text) if part.thought else part.text
        if finish is None:
            raise self._service.failure(None, "the reply broke off")
        if finish is not types.FinishReason.STOP:
            yield ended_early(finish.value)
        yield usage
