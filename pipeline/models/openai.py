"""OpenAI's chat completions, and any server that speaks them."""

import base64
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import openai

from wearbench.errors import first_line
from wearbench.pipeline.models.base import Message, ModelError, Usage
from wearbench.pipeline.models.hosted import Service
from wearbench.pipeline.models.loading import ModelOptions
from wearbench.pipeline.models.tools import NativeTools

DEFAULT_URL = "https://api.openai.com/v1"


class OpenAiModel:
    def __init__(self, model: str, options: ModelOptions) -> None:
        url = options.base_url or os.environ.get("OPENAI_BASE_URL")
        self._service = Service("openai", model, DEFAULT_URL, replace(options, base_url=url))
        self.info = self._service.info
        self._client = openai.OpenAI(
            api_key=self._service.key, base_url=self._service.url, timeout=options.timeout_s, max_retries=0
        )
        # OpenAI's own newer models refuse the old name, and many other servers know only that one.
        cap = "max_completion_tokens" if self._service.url == DEFAULT_URL else "max_tokens"
        self._settings: dict[str, Any] = {
            "model": model,
            "temperature": options.temperature,
            cap: self._service.max_tokens,
        }

    def stream(self, messages: Sequence[Message]) -> Iterator[str | Usage]:
        chat: Any = [{"role": message.role, "content": _content(message)} for message in messages]
        tools = NativeTools(messages)
        declared: Any = [{"type": "function", "function": tool} for tool in tools.declarations] or openai.omit
        try:
            with self._client.chat.completions.create(
                messages=chat, tools=declared, stream=True, stream_options={"include_usage": True}, **self._settings
            ) as chunks:
                yield from self._read(chunks, tools)
        except openai.APIStatusError as error:
            raise self._service.failure(
                error.status_code, error.message, error.response.headers.get("retry-after")
            ) from None
        except ModelError:
            raise
        except Exception as error:  # A stream that breaks raises the HTTP library's own errors.
            raise self._service.failure(None, first_line(error)) from None

    def _read(self, chunks: Any, tools: NativeTools) -> Iterator[str | Usage]:
        finish, usage = None, Usage()
        calls: dict[int, tuple[str, str]] = {}
        for chunk in chunks:
            counts = (
                {"input_tokens": chunk.usage.prompt_tokens, "output_tokens": chunk.usage.completion_tokens}
                if chunk.usage
                else {}
            )
            usage = usage.model_copy(update={"version": chunk.model, **counts})
            for choice in chunk.choices or ():
                finish = choice.finish_reason or finish
                if choice.delta and choice.delta.content:
                    yield choice.delta.content
                for piece in (choice.delta and choice.delta.tool_calls) or ():
                    if not calls:
                        yield " "  # The reply has begun, though a call can be written out only once it is whole.
                    if function := piece.function:
                        name, arguments = calls.get(piece.index, ("", ""))
                        calls[piece.index] = (name or function.name or "", arguments + (function.arguments or ""))
        if finish is None:
            raise self._service.failure(None, "the reply broke off")
        if finish == "content_filter":
            raise ModelError(f"{self.info.name} blocked the reply")
        yield from (tools.as_text(*call) for call in calls.values())
        yield usage


def _content(message: Message) -> str | list[dict[str, object]]:
    if not (message.images or message.audio):
        return message.text
    parts: list[dict[str, object]] = [
        {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"}}
        for jpeg in message.images
    ]
    if message.text:
        parts.append({"type": "text", "text": message.text})
    if message.audio:
        parts.append(
            {"type": "input_audio", "input_audio": {"data": base64.b64encode(message.audio).decode(), "format": "wav"}}
        )
    return parts
