"""Gemini, by streamed requests."""

import re
from collections.abc import Iterator, Sequence

from google import genai
from google.genai import errors, types

from wearbench.errors import first_line
from wearbench.pipeline.models.base import Message, ModelError, Usage
from wearbench.pipeline.models.hosted import Service
from wearbench.pipeline.models.loading import ModelOptions
from wearbench.pipeline.models.tools import NativeTools

DEFAULT_URL = "https://generativelanguage.googleapis.com"
_FINISHED = (types.FinishReason.STOP, types.FinishReason.MAX_TOKENS)


def connect(service: Service, options: ModelOptions) -> genai.Client:
    http = types.HttpOptions(base_url=options.base_url, api_version="v1beta", timeout=round(1000 * options.timeout_s))
    return genai.Client(api_key=service.key, vertexai=False, http_options=http)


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


class GeminiModel:
    def __init__(self, model: str, options: ModelOptions) -> None:
        self._model, self._temperature = model, options.temperature
        self._service = Service("gemini", model, DEFAULT_URL, options)
        self._client = connect(self._service, options)
        self.info = self._service.info

    def stream(self, messages: Sequence[Message]) -> Iterator[str | Usage]:
        tools = NativeTools(messages)
        config = types.GenerateContentConfig(
            tools=to_tools(tools),
            system_instruction=system_prompt(messages),
            temperature=self._temperature,
            max_output_tokens=self._service.max_tokens,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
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

    def _read(self, chunks: Iterator[types.GenerateContentResponse], tools: NativeTools) -> Iterator[str | Usage]:
        finish, usage = None, Usage()
        for chunk in chunks:
            if chunk.prompt_feedback and chunk.prompt_feedback.block_reason:
                raise ModelError(f"{self.info.name} blocked the prompt ({chunk.prompt_feedback.block_reason.value})")
            finish = (chunk.candidates[0].finish_reason if chunk.candidates else None) or finish
            counts = chunk.usage_metadata or types.GenerateContentResponseUsageMetadata()
            output = (counts.candidates_token_count or 0) + (counts.thoughts_token_count or 0)
            usage = Usage(
                input_tokens=counts.prompt_token_count, output_tokens=output or None, version=chunk.model_version
            )
            for part in chunk.parts or ():
                if part.function_call:
                    yield tools.as_text(part.function_call.name or "", part.function_call.args)
                elif part.text and not part.thought:
                    yield part.text
        if finish is None:
            raise self._service.failure(None, "the reply broke off")
        if finish not in _FINISHED:
            raise ModelError(f"{self.info.name} blocked the reply ({finish.value})")
        yield usage
