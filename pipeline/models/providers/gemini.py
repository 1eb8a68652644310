"""Gemini, by streamed requests."""

import base64
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from google import genai
from google.genai import errors, types
from pydantic import BaseModel, ValidationError

from wearbench.errors import InputError, first_line
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import Capabilities, Message, ModelError, StreamEvent, Usage
from wearbench.pipeline.models.providers.hosted import NO_SYSTEM_ROLE, NO_TEMPERATURE, Adaptation, HostedModel
from wearbench.pipeline.models.providers.transport import socket_options
from wearbench.pipeline.models.request.roles import without_system_role
from wearbench.pipeline.models.request.tools import NativeTools, ToolRound
from wearbench.pipeline.models.response.events import CallReceipt, EndedEarly, Thinking

# Older models take a budget of tokens and no level.
_BUDGETS = {"none": 0, "minimal": 512, "low": 1024, "medium": 8192, "high": 24_576, "xhigh": 24_576}
BY_BUDGET = Adaptation("the thinking level was sent as a budget of tokens", "thinking.?level")

# Google's stand-in for a thought signature, as the bytes that the SDK writes out as these very words.
_UNSIGNED = base64.urlsafe_b64decode("skip_thought_signature_validator")

_ENDINGS = {
    "MAX_TOKENS": "cut",
    "CONTINUATION": "cut",
    "MALFORMED_FUNCTION_CALL": "malformed_call",
    "UNEXPECTED_TOOL_CALL": "malformed_call",
}


class GeminiBase(HostedModel):
    """The base of the Gemini and Gemini Live back ends, with the client and the settings of a request."""

    _provider: str
    _config_class: type[BaseModel]
    _own_adaptation: Adaptation
    _client: genai.Client

    def __init__(self, model: str, options: ModelOptions) -> None:
        super().__init__(self._provider, model, options)
        self._has_level = options.asks_for_thinking and options.reasoning in _BUDGETS
        own_http = self._config(adapted=()).http_options  # A bad option is refused now, and not at the first request.
        if own_http and own_http.base_url:
            raise InputError("--model-option http_options.base_url: has a flag of its own. Use --base-url.")
        http = types.HttpOptions(
            base_url=self._server.address.url,
            api_version="v1beta",
            timeout=round(1000 * options.timeout_s),
            client_args={"event_hooks": self._http.event_hooks},
            async_client_args=socket_options(self._server.address),
        )
        self._client = genai.Client(api_key=self._server.key or "none", vertexai=False, http_options=http)

    def close(self) -> None:
        super().close()
        self._client.close()

    def _possible_adaptations(self, messages: Sequence[Message]) -> list[Adaptation]:
        return [NO_TEMPERATURE, *[BY_BUDGET] * self._has_level, self._own_adaptation]

    def _config(self, adapted: Collection[Adaptation], **fields: Any) -> Any:
        """The SDK's settings for one request. Raises InputError for a --model-option that it does not know."""
        fields["max_output_tokens"] = self._max_tokens
        if NO_TEMPERATURE not in adapted:
            fields["temperature"] = self._options.temperature
        if effort := self._options.reasoning:
            is_level = self._has_level and BY_BUDGET not in adapted
            amount = {"thinking_level": effort} if is_level else {"thinking_budget": int(_BUDGETS.get(effort, effort))}
            fields["thinking_config"] = amount | {"include_thoughts": self._options.asks_for_thinking}
        try:
            return self._config_class.model_validate(self._options.extra_over(fields))
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(
                f"--model-option {'.'.join(map(str, fault['loc']))}: does not fit {self.info.name} ({fault['msg']}). "
                f"Use a field of google-genai's {self._config_class.__name__}."
            ) from error


def ended_early(reason: str) -> EndedEarly:
    """The event for one of Gemini's reasons for ending early. Nearly all of those are filters."""
    how: Any = _ENDINGS.get(reason, "blocked")
    return EndedEarly(how, reason)


def to_usage(counts: Any, answer_tokens: int | None, answer_details: Any, version: str | None = None) -> Usage:
    """Gemini's counts as a Usage, in which thinking is part of the output."""
    thought = counts.thoughts_token_count
    output = (answer_tokens or 0) + (thought or 0) or None
    usage = Usage(
        input_tokens=(counts.prompt_token_count or 0) + (counts.tool_use_prompt_token_count or 0) or None,
        output_tokens=output,
        thinking_tokens=thought,
        version=version,
        input_audio_tokens=_tokens_of(counts.prompt_tokens_details, "AUDIO"),
        input_image_tokens=_tokens_of(counts.prompt_tokens_details, "IMAGE", "VIDEO"),
        output_audio_tokens=_tokens_of(answer_details, "AUDIO"),
        cache_read_tokens=counts.cached_content_token_count,
        cache_audio_read_tokens=_tokens_of(counts.cache_tokens_details, "AUDIO"),
        cache_image_read_tokens=_tokens_of(counts.cache_tokens_details, "IMAGE", "VIDEO"),
    )
    return usage.reconciled(counts.total_token_count)


def _tokens_of(details: Sequence[types.ModalityTokenCount] | None, *modalities: str) -> int | None:
    return sum(one.token_count or 0 for one in details if one.modality in modalities) if details else None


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


def _tool_contents(round_: ToolRound) -> list[types.Content]:
    """The calls, and all their results in one piece. Only the current line's calls need their thought signatures."""
    calls: list[types.Part] = []
    results: list[types.Part] = []
    for call in round_.calls:
        call_id, signature = (call.receipt.id, call.receipt.signature) if call.receipt else (None, None)
        if round_.is_current and not (call.receipt or calls):
            signature = _UNSIGNED
        made = types.FunctionCall(id=call_id, name=call.name, args=call.arguments)
        calls.append(types.Part(function_call=made, thought_signature=signature))
        results.append(types.Part(function_response=to_response(call.name, call_id, call.result)))
    words = [types.Part(text=round_.words)] if round_.words else []
    return [types.Content(role="model", parts=[*words, *calls]), types.Content(role="user", parts=results)]


def to_response(name: str, call_id: str | None, result: object) -> types.FunctionResponse:
    return types.FunctionResponse(id=call_id, name=name, response={"output": result})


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


class GeminiModel(GeminiBase):
    """A Gemini model that is asked by HTTP requests."""

    capabilities = Capabilities(takes_schemas=True)
    _provider, _config_class, _own_adaptation = "gemini", types.GenerateContentConfig, NO_SYSTEM_ROLE

    def _request(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Iterator[StreamEvent]:
        tools, schema = NativeTools(messages), messages[0].reply_schema
        messages = without_system_role(messages) if NO_SYSTEM_ROLE in adapted else messages
        config = self._config(
            adapted,
            tools=to_tools(tools),
            system_instruction=system_prompt(messages),
            automatic_function_calling={"disable": True},
            **({"response_mime_type": "application/json", "response_json_schema": schema} if schema else {}),
        )
        contents: Any = []
        for part in tools.in_rounds(messages):
            contents += _tool_contents(part) if isinstance(part, ToolRound) else to_contents(part)
        try:
            chunks = self._client.models.generate_content_stream(model=self._model, contents=contents, config=config)
            yield from self._read(chunks, tools)
        except errors.APIError as error:
            # The SDK's own retries pass over this delay.
            delay = re.search(r"'retryDelay': '([\d.]+s)'", str(error.details))
            header = getattr(error.response, "headers", {}).get("retry-after")
            raise self._failure(error.code, error.message, delay[1] if delay else header) from None
        except ModelError:
            raise
        except Exception as error:  # The SDK lets its HTTP library's errors through.
            raise self._failure(None, first_line(error)) from None

    def _read(self, chunks: Iterator[types.GenerateContentResponse], tools: NativeTools) -> Iterator[StreamEvent]:
        finish, usage = None, Usage()
        for chunk in chunks:
            if chunk.prompt_feedback and chunk.prompt_feedback.block_reason:
                yield EndedEarly("blocked", f"{chunk.prompt_feedback.block_reason.value}, in the prompt")
                return
            finish = (chunk.candidates[0].finish_reason if chunk.candidates else None) or finish
            if counts := chunk.usage_metadata:
                usage = to_usage(
                    counts, counts.candidates_token_count, counts.candidates_tokens_details, chunk.model_version
                )
            for part in chunk.parts or ():
                if call := part.function_call:
                    yield CallReceipt(call.name or "", call.id, part.thought_signature)
                    yield tools.as_text(call.name or "", call.args)
                elif part.text:
                    yield Thinking(part.text) if part.thought else part.text
        if finish is None:
            raise self._failure(None, "the reply broke off")
        if finish is not types.FinishReason.STOP:
            yield ended_early(finish.value)
        yield usage
